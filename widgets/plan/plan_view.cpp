#include "widgets/plan/plan_view.h"

#include "core/model/limits.h"

#include <QPainter>

namespace chicane {
namespace {

constexpr double leastZoom = 0.004;
constexpr double mostZoom = 16;
constexpr double mostFramingZoom = 1.2;

} // namespace

PlanView::PlanView(Document& document, ToolBox& tools) : EditingView(tools), m_document(document) {
    setObjectName("plan");
    connect(&document, &Document::shownChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::replaced, this, &PlanView::frameTrack);
    connect(&document, &Document::problemsChanged, this, [this] {
        if (m_framesWhenBaked && m_framed) {
            frameTrack();
        }
    });
    frameTrack();
}

void PlanView::frameTrack() {
    const Track& track = m_document.track();
    const bool isBlank = track.tiles.count() == 0 && objectCount(track) == 0;
    // On a blank map, a patch in the middle that is large enough to paint in.
    const Vec3 middle = track.size().bounds().centre();
    frame(isBlank ? Box{middle, middle}.grown(6 * cellSize) : m_document.baked().level.builtBounds());
    m_framesWhenBaked = !m_document.baked().staleChunks.empty();
}

void PlanView::frame(const Box& box) {
    m_framed = box;
    m_framesWhenBaked = false;
    moved();
}

void PlanView::centreOn(const Vec3& position) {
    m_projection.zoom = std::max(m_projection.zoom, 0.7);
    panTo(position);
}

void PlanView::panTo(const Vec3& centre) {
    m_framed.reset();
    m_projection.centre = flat(centre);
    moved();
}

void PlanView::zoomBy(double factor) {
    zoomAt(QRectF(rect()).center(), factor);
}

void PlanView::setGridShown(bool shown) {
    m_gridShown = shown;
    update();
}

void PlanView::moved() {
    m_projection.pixels = size();
    if (m_framed) {
        m_projection.frame(*m_framed);
        m_projection.zoom = std::clamp(m_projection.zoom, leastZoom, mostFramingZoom);
    }
    const Box limits = m_document.track().size().bounds().grown(8 * cellSize);
    m_projection.centre = glm::clamp(m_projection.centre, limits.min, limits.max);
    update();
    Q_EMIT viewMoved();
}

std::optional<Pointer> PlanView::pointerAt(const QPointF& pixel) const {
    return Pointer{.origin = m_projection.groundAt(pixel), .reach = handleReachPixels / m_projection.zoom};
}

void PlanView::dragView(Qt::MouseButton /*button*/, Qt::KeyboardModifiers /*modifiers*/, const QPointF& from,
                        const QPointF& to) {
    m_framed.reset();
    m_projection.centre += m_projection.groundAt(from) - m_projection.groundAt(to);
    moved();
}

void PlanView::zoomAt(const QPointF& pixel, double factor) {
    m_framed.reset();
    const Vec3 anchor = m_projection.groundAt(pixel);
    m_projection.zoom = std::clamp(m_projection.zoom * factor, leastZoom, mostZoom);
    m_projection.centre += anchor - m_projection.groundAt(pixel);
    moved();
}

void PlanView::resizeEvent(QResizeEvent* /*event*/) {
    if (m_projection.pixels != size()) {
        moved();
    }
}

void PlanView::paintReference(QPainter& painter) {
    const std::optional<ReferencePicture>& picture = m_document.shown().track.reference;
    if (const std::string path = picture ? picture->path : ""; std::exchange(m_referencePath, path) != path) {
        m_reference = QImage(textOf(path)).convertToFormat(QImage::Format_ARGB32_Premultiplied);
    }
    if (!picture) {
        return;
    }
    const double scale = picture->unitsPerPixel * m_projection.zoom;
    painter.save();
    if (m_reference.isNull()) {
        painter.setPen(Qt::white);
        painter.drawText(rect().adjusted(8, 8, -8, -8), Qt::AlignBottom | Qt::TextWordWrap,
                         "The reference picture cannot be read: " + textOf(picture->path));
    } else {
        painter.setOpacity(picture->opacity);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(QRectF(m_projection.pixelOf(picture->corner), QSizeF(m_reference.size()) * scale),
                          m_reference);
    }
    painter.restore();
}

void PlanView::paintGrid(QPainter& painter) const {
    constexpr double leastCellPixels = 10;
    if (!m_gridShown || m_projection.zoom * cellSize < leastCellPixels) {
        return;
    }
    const MapSize& map = m_document.track().size();
    const Cell first = map.nearest(Cell::under(m_projection.visible().min));
    const Cell last = map.nearest(Cell::under(m_projection.visible().max));
    const auto corner = [&](int x, int z) { return m_projection.pixelOf({x * cellSize, 0, z * cellSize}).toPoint(); };
    const QRect area = QRect(corner(first.x, first.z), corner(last.x + 1, last.z + 1)) & rect();
    // Qt blends a thin image much faster than it draws a translucent line.
    const auto strip = [&](int width, int height) {
        QImage image(width, height, QImage::Format_ARGB32_Premultiplied);
        image.fill(QColor(0, 0, 0, 36));
        image.setDevicePixelRatio(devicePixelRatioF());
        return image;
    };
    const QSize pixels = area.size() * devicePixelRatioF();
    const QImage upright = strip(1, pixels.height());
    const QImage level = strip(pixels.width(), 1);
    for (int x = first.x; x <= last.x + 1; ++x) {
        painter.drawImage(corner(x, first.z).x(), area.top(), upright);
    }
    for (int z = first.z; z <= last.z + 1; ++z) {
        painter.drawImage(area.left(), corner(first.x, z).y(), level);
    }
}

void PlanView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_painter.paint(painter, m_document.shown(), m_projection, m_document.visibility().hidden, tools().levelInFocus(),
                    [&] { paintReference(painter); });
    paintGrid(painter);
    if (const std::optional<Ghost> ghost = tools().ghost()) {
        painter.setOpacity(0.75);
        PlanPainter::paintLooseTile(painter, *ghost->kind, ghost->placement, m_projection);
        painter.setOpacity(1);
    }
    paintOverlay(painter, tools().overlay(m_projection.visible()), m_projection);
}

} // namespace chicane
