#include "widgets/dialogs/heights_dialog.h"

#include "drawing/ground_painter.h"
#include "formats/heights/height_file.h"
#include "widgets/gestures/tool.h"
#include "widgets/shell/job.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>

namespace chicane {
namespace {

/// Green for its lowest and white for its highest, with shading.
QImage reliefOf(const HeightMap& map, int pixels) {
    constexpr std::array<Vec3, 4> tints{{{84, 140, 84}, {176, 178, 112}, {150, 116, 92}, {240, 240, 244}}};
    const double stride = 1.0 * std::max(map.size.x, map.size.y) / pixels;
    const auto [low, high] = std::ranges::minmax(map.heights);
    const auto shareAt = [&, floor = low, relief = high - low + 1e-6](const Vec2& place) {
        return (map.at(GridPoint(place)) - floor) / relief;
    };
    QImage image(std::max(1, qRound(map.size.x / stride)), std::max(1, qRound(map.size.y / stride)),
                 QImage::Format_RGB32);
    forEachBetween(GridPoint{0}, {image.width() - 1, image.height() - 1}, [&](const GridPoint& pixel) {
        const Vec2 place = Vec2(pixel) * stride;
        const double step = std::max(stride, 1.0);
        const Vec2 rise = Vec2{shareAt(place + Vec2{step, 0}), shareAt(place + Vec2{0, step})} - shareAt(place);
        const double tint = std::min(shareAt(place), 0.999) * (tints.size() - 1);
        const auto index = static_cast<std::size_t>(tint);
        const glm::ivec3 colour = glm::min(glm::mix(tints[index], tints[index + 1], tint - std::floor(tint)) *
                                               hillShadeOf(rise * (stride / step * pixels / 24)),
                                           255.0);
        image.setPixel(pixel.x, pixel.y, qRgb(colour.x, colour.y, colour.z));
    });
    return image;
}

} // namespace

HeightsDialog::HeightsDialog(const Document& document, QString path, QWidget* parent)
    : LandDialog(document, "Import", parent),
      m_path(std::move(path)),
      m_overview(new QLabel),
      m_encoding(new QComboBox),
      m_cells(new QSpinBox),
      m_spacing(new QDoubleSpinBox),
      m_relativeHeight(new QDoubleSpinBox),
      m_paints(new QCheckBox("Paint forest, rock and snow")) {
    setWindowTitle("Import Heights");
    m_overview->setObjectName("overview");
    m_overview->setFixedSize(previewPixels, previewPixels);
    m_overview->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_overview->setCursor(Qt::CrossCursor);
    m_overview->setToolTip("The whole file. Click or drag to choose where the map lies");
    m_overview->installEventFilter(this);
    columns().insertWidget(0, m_overview);

    m_encoding->setObjectName("encoding");
    m_encoding->addItems({"Grey", "Terrain-RGB", "Terrarium"});
    const MapSize& size = document.track().size();
    m_cells->setObjectName("cells");
    m_cells->setRange(size.columns, maxMapCells * size.columns / std::max(size.columns, size.rows));
    m_cells->setSingleStep(32);
    m_cells->setSuffix(" cells");
    m_spacing->setObjectName("spacing");
    m_spacing->setRange(0, sampleSpacingRange.most);
    m_spacing->setSuffix(" m");
    m_relativeHeight->setObjectName("white");
    m_relativeHeight->setRange(1, terrainHeightRange.most / unitsPerMetre);
    m_relativeHeight->setDecimals(0);
    m_relativeHeight->setValue(HeightPlacing{}.greyRange.most);
    m_relativeHeight->setSuffix(" m");
    m_paints->setChecked(true);
    form().insertRow(0, "Colours", m_encoding);
    form().insertRow(1, "Map's width", m_cells);
    form().insertRow(2, "Between samples", m_spacing);
    form().insertRow(3, "Black to white", m_relativeHeight);
    form().addRow(m_paints);
    form().setRowVisible(m_encoding, !isRawHeightsPath(m_path));

    const auto change = [this] {
        paintOverview();
        refresh();
    };
    for (QAbstractSpinBox* box : std::initializer_list<QAbstractSpinBox*>{m_cells, m_spacing, m_relativeHeight}) {
        box->setKeyboardTracking(false);
    }
    connect(m_cells, &QSpinBox::valueChanged, this, change);
    connect(m_spacing, &QDoubleSpinBox::valueChanged, this, change);
    connect(m_relativeHeight, &QDoubleSpinBox::valueChanged, this, change);
    connect(m_paints, &QCheckBox::toggled, this, change);
    connect(m_encoding, &QComboBox::currentIndexChanged, this, &HeightsDialog::load);
    suggestTheme("alpine");
    load();
}

void HeightsDialog::load() {
    m_map = runJob("Reading the heights",
                   [path = m_path, encoding = static_cast<HeightEncoding>(m_encoding->currentIndex())](Task& task) {
                       return unlessCancelled(loadHeights(path, encoding).map([](HeightMap map) {
                           return std::make_shared<const HeightMap>(std::move(map));
                       }),
                                              task);
                   });
    form().setRowVisible(m_relativeHeight, m_map && (*m_map)->isGrey);
    if (m_map) {
        const HeightMap& map = **m_map;
        m_relief = reliefOf(map, previewPixels);
        m_spacing->setSpecialValueText(map.spacing ? "As in the file" : "To cover the map");
        // Its summit is the likeliest thing to be wanted.
        const auto summit = static_cast<int>(std::ranges::max_element(map.heights) - map.heights.begin());
        m_middle = GridPoint{summit % map.size.x, summit / map.size.x};
    }
    paintOverview();
    refresh();
}

MapSize HeightsDialog::mapSize() const {
    const MapSize& size = document().track().size();
    return {m_cells->value(), size.rows * m_cells->value() / size.columns};
}

Vec2 HeightsDialog::mapExtent() const {
    const HeightPlacing spaced{.spacing = m_spacing->value() > 0 ? std::optional(m_spacing->value()) : std::nullopt};
    return Vec2{mapSize().columns, mapSize().rows} * (cellSize / unitsPerMetre) / spaced.spacingOf(**m_map, mapSize());
}

HeightPlacing HeightsDialog::placing() const {
    const Vec2 first =
        glm::max(glm::min(m_middle - mapExtent() / 2.0, Vec2((*m_map)->size - 1) - glm::max(mapExtent(), 1.0)), 0.0);
    return {m_spacing->value() > 0 ? std::optional(m_spacing->value()) : std::nullopt,
            {0, m_relativeHeight->value()},
            GridPoint(first)};
}

LandDialog::Maker HeightsDialog::maker() const {
    return
        [map = m_map, own = m_map ? placing() : HeightPlacing{}, paints = m_paints->isChecked()](const MapSize& size) {
            return map.and_then([&](const auto& heights) { return terrainFrom(*heights, own, size); })
                .map([&](const Terrain& bare) { return paints ? dressedByHeight(bare, size) : bare; });
        };
}

void HeightsDialog::paintOverview() {
    if (!m_map) {
        m_overview->clear();
        return;
    }
    QPixmap picture = QPixmap::fromImage(m_relief);
    QPainter painter(&picture);
    const double scale = 1.0 * m_relief.width() / (*m_map)->size.x;
    const Vec2 corner = Vec2(placing().first) * scale;
    const QRectF frame = QRectF(corner.x, corner.y, mapExtent().x * scale, mapExtent().y * scale) &
                         QRectF(picture.rect()).adjusted(1, 1, -1, -1);
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(accentColour, 2)}) {
        painter.setPen(pen);
        painter.drawRect(frame);
    }
    painter.end();
    m_overview->setPixmap(picture);
}

bool HeightsDialog::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched != m_overview || !m_map ||
        (type != QEvent::MouseButtonPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)) {
        return LandDialog::eventFilter(watched, event);
    }
    const QPointF pixel = static_cast<QMouseEvent*>(event)->position();
    m_middle = Vec2{pixel.x(), pixel.y()} * (1.0 * (*m_map)->size.x / m_relief.width());
    paintOverview();
    if (type == QEvent::MouseButtonRelease) {
        refresh();
    }
    return true;
}

} // namespace chicane
