#include "widgets/painter/paint_canvas.h"

#include "core/baking/parts/voxel_mesh.h"
#include "widgets/shell/art_pictures.h"

#include <QMouseEvent>
#include <QPainter>

namespace chicane {
namespace {

/// How much of each neighbour shows, in voxels.
constexpr int marginVoxels = 7;

Square squareOf(const Vec2& point) {
    return Square(glm::floor(point));
}

} // namespace

PaintCanvas::PaintCanvas(const PaintSettings& settings) : m_settings(settings) {
    setObjectName("canvas");
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
}

void PaintCanvas::showTile(const TileKind& kind, std::vector<Neighbour> neighbours) {
    m_kind = kind;
    m_neighbours = std::move(neighbours);
    cancelStroke();
}

bool PaintCanvas::cancelStroke() {
    m_draft.reset();
    update();
    return !std::exchange(m_points, {}).empty();
}

PlanProjection PaintCanvas::projection() const {
    PlanProjection view;
    // Whole pixels to a voxel, and an even size, keep every square alike.
    view.zoom = std::max(1, std::min(width(), height()) / (tileVoxels + 2 * marginVoxels));
    view.pixels = QSize{width() - width() % 2, height() - height() % 2};
    return view;
}

QPointF PaintCanvas::pixelOf(const Vec2& point) const {
    return projection().pixelOf({point.x - cellSize / 2, 0, point.y - cellSize / 2});
}

Vec2 PaintCanvas::pointAt(const QPointF& pixel) const {
    const Vec3 ground = projection().groundAt(pixel);
    return Vec2{ground.x, ground.z} + cellSize / 2;
}

Vec2 PaintCanvas::snapped(const Vec2& point) const {
    constexpr double reach = marginVoxels;
    const bool isPath = m_settings.tool == PaintTool::Line || m_settings.tool == PaintTool::Arc;
    for (const Side side : allSides) {
        const Vec2 middle = (Vec2{sideVector(side).x, sideVector(side).z} + 1.0) * (cellSize / 2);
        if (isPath && m_settings.width % 2 == 0 &&
            glm::distance(point, middle) < std::min(reach, m_settings.width / 2.0)) {
            return middle;
        }
    }
    return m_settings.width % 2 == 0 ? glm::round(point) : glm::floor(point) + 0.5;
}

Squares PaintCanvas::squaresOf(const std::vector<Vec2>& points) const {
    std::vector<Vec2> path(points.size());
    std::ranges::transform(points, path.begin(), [this](const Vec2& point) { return snapped(point); });
    switch (m_settings.tool) {
    case PaintTool::Pencil:
        return squaresAlong(path, m_settings.width);
    case PaintTool::Line:
        return squaresAlong(std::array{path.front(), path.back()}, m_settings.width);
    case PaintTool::Arc:
        return squaresAlong(quarterCircle(path.front(), path.back(), !m_bulgesOutwards), m_settings.width);
    case PaintTool::Rectangle:
        return squaresBetween(squareOf(points.front()), squareOf(points.back()));
    case PaintTool::Fill:
        return floodedSquares(*m_kind.voxels, squareOf(points.back()), m_settings.layerFor(roadHeight()));
    case PaintTool::Pick:
        break;
    }
    return {};
}

void PaintCanvas::followStroke() {
    m_draft =
        painted(*m_kind.voxels, withMirrors(squaresOf(m_points), m_settings.symmetry), m_settings.dabFor(roadHeight()));
    update();
}

void PaintCanvas::pick(const Square& square) {
    const VoxelModel& model = *m_kind.voxels;
    const int layer = m_settings.layerFor(roadHeight()).value_or(model.heightAt(square.x, square.y) - 1);
    if (const std::uint8_t index = model.at({square.x, layer, square.y}); index != 0) {
        Q_EMIT picked(model.palette[index], layer + 1 - roadHeight());
    }
}

void PaintCanvas::mousePressEvent(QMouseEvent* event) {
    const Vec2 point = pointAt(event->position());
    if (!m_kind.voxels || cancelStroke()) {
        return;
    }
    if (event->button() == Qt::RightButton || m_settings.tool == PaintTool::Pick) {
        pick(squareOf(point));
    } else if (event->button() == Qt::LeftButton) {
        m_points = {point};
        followStroke();
    }
}

void PaintCanvas::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 point = pointAt(event->position());
    const Square square = squareOf(point);
    m_hover = point;
    m_bulgesOutwards = event->modifiers().testFlag(Qt::ShiftModifier);
    if (isPainting() && snapped(point) != snapped(m_points.back())) {
        m_points.push_back(point);
        followStroke();
    } else if (isPainting() && m_settings.tool != PaintTool::Pencil) {
        m_points.resize(1);
        m_points.push_back(point);
        followStroke();
    }
    if (m_kind.voxels && SquareGrid{}.contains(square)) {
        const int height = m_kind.voxels->heightAt(square.x, square.y) - roadHeight();
        Q_EMIT pointed(QString("%1, %2   height %3").arg(square.x).arg(square.y).arg(height));
    }
    update();
}

void PaintCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && m_draft) {
        const Result<VoxelModel> model = std::move(*m_draft);
        cancelStroke();
        Q_EMIT stroked(model);
        // The height under the pointer has just changed.
        mouseMoveEvent(event);
    }
}

void PaintCanvas::leaveEvent(QEvent* /*event*/) {
    m_hover.reset();
    Q_EMIT pointed({});
    update();
}

QImage PaintCanvas::pictureOf(const VoxelModel& model) const {
    const std::optional<int> layer = m_settings.layerFor(roadHeight());
    const Texture shaded = planOf(model);
    QImage image(tileVoxels, tileVoxels, QImage::Format_RGB32);
    for (int slot = 0; slot < tileVoxels * tileVoxels; ++slot) {
        const Square square = SquareGrid{}.at(slot);
        const int top = layer.value_or(model.heightAt(square.x, square.y) - 1);
        int shown = top;
        while (shown >= 0 && !model.filled({square.x, shown, square.y})) {
            --shown;
        }
        Colour colour = Colour::fromHex((square.x / 2 + square.y / 2) % 2 == 0 ? 0x20242C : 0x2C313B);
        if (shown >= 0) {
            // What lies under a slice shows through it, dimmed.
            const Colour own = model.palette[model.at({square.x, shown, square.y})];
            colour = layer ? own.scaled(shown == top ? 1 : 0.35) : shaded.texels[slot];
        }
        image.setPixelColor(square.x, square.y, qColourOf(colour));
    }
    return image;
}

void PaintCanvas::paintGrid(QPainter& painter) const {
    for (int line = 0; line <= tileVoxels; ++line) {
        const bool isQuarter = line % (tileVoxels / 4) == 0;
        painter.setPen(isQuarter ? QColor{255, 255, 255, 60} : QColor{0, 0, 0, 28});
        painter.drawLine(pixelOf({line, 0}), pixelOf({line, tileVoxels}));
        painter.drawLine(pixelOf({0, line}), pixelOf({tileVoxels, line}));
    }
}

void PaintCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!m_kind.voxels) {
        return;
    }
    painter.save();
    painter.setClipRect(QRectF(pixelOf(Vec2{-marginVoxels}), pixelOf(Vec2{tileVoxels + marginVoxels})));
    for (const Neighbour& neighbour : m_neighbours) {
        PlanPainter::paintLooseTile(painter, neighbour.kind, neighbour.placement, projection());
    }
    painter.fillRect(rect(), QColor{24, 27, 34, 110});
    painter.restore();

    const bool hasDraft = m_draft && m_draft->has_value();
    painter.drawImage(QRectF(pixelOf(Vec2{0}), pixelOf(Vec2{tileVoxels})),
                      pictureOf(hasDraft ? **m_draft : *m_kind.voxels));
    paintGrid(painter);
    if (isPainting()) {
        return;
    }
    paintRoadMarks(painter, m_kind, projection());
    if (m_hover) {
        const bool hasWidth = m_settings.tool == PaintTool::Pencil || m_settings.tool == PaintTool::Line ||
                              m_settings.tool == PaintTool::Arc;
        const Squares under = hasWidth ? squaresAlong(std::array{snapped(*m_hover)}, m_settings.width)
                                       : squaresBetween(squareOf(*m_hover), squareOf(*m_hover));
        for (const Square& square : withMirrors(under, m_settings.symmetry)) {
            painter.fillRect(QRectF(pixelOf(square), pixelOf(square + 1)), QColor{255, 176, 32, 90});
        }
    }
}

} // namespace chicane
