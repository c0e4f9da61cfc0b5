#include "widgets/dialogs/generate_dialog.h"

#include "drawing/plan_painter.h"

#include "core/edits/roads/track_styles.h"
#include "widgets/dialogs/seed_row.h"
#include "widgets/document/wording.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

namespace chicane {
namespace {

constexpr QSize previewSize{560, 460};

/// The preview keeps up with the controls to about here. The command line goes further.
constexpr int longestTrack = 500;

QSpinBox* spinBox(const QString& name, int least, int most, int value, const QString& suffix) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

} // namespace

GenerateDialog::GenerateDialog(std::shared_ptr<const Assets> assets, TrackStyle style, Units units, QWidget* parent)
    : QDialog(parent),
      m_assets(std::move(assets)),
      m_units(units),
      m_seed(new QSpinBox),
      m_style(new QComboBox),
      m_mode(new QComboBox),
      m_length(spinBox("length", generatedLengthRange.least, longestTrack, GeneratorSettings{}.length, " tiles")),
      m_curviness(new QSlider(Qt::Horizontal)),
      m_jumps(spinBox("jumps", 0, jumpFrequencyRange.most, GeneratorSettings{}.jumpsPerHundredTiles, " per 100 tiles")),
      m_preview(new QLabel),
      m_summary(new QLabel) {
    setWindowTitle("Generate a Track");
    m_style->setObjectName("style");
    m_style->addItems(labelsOf<TrackStyle>());
    m_mode->setObjectName("mode");
    m_mode->addItems(labelsOf<RaceMode>());
    m_length->setSingleStep(4);
    m_curviness->setObjectName("curviness");
    m_curviness->setRange(0, 100);
    m_curviness->setValue(static_cast<int>(100 * GeneratorSettings{}.curviness));
    m_preview->setObjectName("preview");
    m_preview->setFixedSize(previewSize);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* create = buttons->addButton("Create", QDialogButtonBox::AcceptRole);
    create->setObjectName("create");
    auto* empty = new QPushButton("Start Empty, and Draw My Own");
    empty->setObjectName("startEmpty");
    empty->setToolTip("Keeps this kind's land, theme and car, and leaves the road to you");
    connect(empty, &QPushButton::clicked, this, &GenerateDialog::startEmpty);
    auto* side = new QVBoxLayout;
    side->addLayout(makeForm());
    side->addSpacing(8);
    side->addWidget(m_summary);
    side->addStretch();
    side->addWidget(empty);
    side->addWidget(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(m_preview);
    layout->addSpacing(6);
    layout->addLayout(side);
    create->setDefault(true);

    for (const QSpinBox* box : {m_seed, m_length, m_jumps}) {
        connect(box, &QSpinBox::valueChanged, this, &GenerateDialog::regenerate);
    }
    connect(m_style, &QComboBox::currentIndexChanged, this, [this](int index) {
        const auto chosen = static_cast<TrackStyle>(index);
        const bool isCity = chosen == TrackStyle::City;
        m_mode->setEnabled(isCity);
        m_jumps->setEnabled(isCity);
        m_mode->setCurrentIndex(isCity ? m_mode->currentIndex() : static_cast<int>(modeOf(chosen)));
        m_length->setMinimum(static_cast<int>(lengthRangeOf(chosen).least));
        regenerate();
    });
    connect(m_mode, &QComboBox::currentIndexChanged, this, &GenerateDialog::regenerate);
    connect(m_curviness, &QSlider::valueChanged, this, &GenerateDialog::regenerate);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    style == TrackStyle::City ? regenerate() : m_style->setCurrentIndex(static_cast<int>(style));
}

void GenerateDialog::startEmpty() {
    m_roadToDraw = m_track.arcRoads.empty() ? "" : m_track.arcRoads.begin()->style;
    Track empty;
    empty.race.mode = m_track.race.mode;
    empty.car = m_track.car;
    empty.theme = m_track.theme;
    if (m_track.terrain) {
        empty.tiles = TileMap(m_track.size());
        empty.terrain = m_track.terrain;
    }
    m_track = std::move(empty);
    accept();
}

QLayout* GenerateDialog::makeForm() {
    auto* form = new QFormLayout;
    form->addRow("Style", m_style);
    form->addRow("Seed", seedRow(m_seed));
    form->addRow("Mode", m_mode);
    form->addRow("Length", m_length);
    form->addRow("Curviness", m_curviness);
    form->addRow("River jumps", m_jumps);
    return form;
}

void GenerateDialog::regenerate() {
    const Result<Track> track =
        generateTrack(*m_assets, static_cast<TrackStyle>(m_style->currentIndex()),
                      {static_cast<std::uint64_t>(m_seed->value()), static_cast<RaceMode>(m_mode->currentIndex()),
                       m_length->value(), m_curviness->value() / 100.0, static_cast<double>(m_jumps->value())});
    if (!track) {
        m_summary->setText(QString::fromStdString(track.error().message));
        return;
    }
    m_track = *track;
    const Baked baked = bake(m_track, m_assets);
    QPixmap picture = QPixmap::fromImage(planPicture(baked, previewSize * devicePixelRatioF()));
    picture.setDevicePixelRatio(devicePixelRatioF());
    m_preview->setPixmap(picture);
    const Route& route = *baked.level.route;
    m_summary->setText(QString("Route: %1\nJumps: %2")
                           .arg(inUnits(m_units, lengthText(route.length)))
                           .arg(std::ranges::count(route.edges, EdgeKind::Jump, &RouteEdge::kind)));
}

} // namespace chicane
