#include "drawing/overlay.h"
#include "drawing/object_icons.h"

#include <QPainter>

#include <map>
#include <span>
#include <unordered_set>

namespace chicane {
namespace {

constexpr QColor shadow{12, 14, 20, 170};

QPointF unit(const QPointF& vector) {
    const double length = std::hypot(vector.x(), vector.y());
    return length > 1e-9 ? vector / length : QPointF{1, 0};
}

QPointF across(const QPointF& vector) {
    return {-vector.y(), vector.x()};
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Projection& projection)
        : m_painter(painter), m_projection(projection), m_window(painter.window()) {}

    void paint(const Overlay::Band& band) {
        if (band.radius * m_projection.pixelsPerUnit(band.points.front()) < 1) {
            paint(Overlay::Line{band.points, band.colours.front()});
            return;
        }
        std::optional<QLineF> lastRung;
        for (std::size_t index = 0; index < band.points.size(); ++index) {
            const std::optional<QLineF> rung = rungAt(band, index);
            if (rung && lastRung) {
                // Smoothed edges would leave a seam between the quads.
                m_painter.setRenderHint(QPainter::Antialiasing, false);
                m_painter.setPen(Qt::NoPen);
                m_painter.setBrush(withAlpha(band.colours[index], 80));
                m_painter.drawPolygon(QPolygonF({lastRung->p1(), rung->p1(), rung->p2(), lastRung->p2()}));
                m_painter.setRenderHint(QPainter::Antialiasing);
                m_painter.setPen(QPen(band.colours[index], 1.2));
                m_painter.drawLine(lastRung->p1(), rung->p1());
                m_painter.drawLine(lastRung->p2(), rung->p2());
                m_painter.setPen(QPen(band.colours[index], 3));
                m_painter.drawLine(lastRung->center(), rung->center());
            }
            lastRung = rung;
        }
    }

    void paint(const Overlay::Patch& patch) {
        if (paintAsSpeck(patch.corners, patch.edge.alpha() > 0 ? patch.edge : patch.fill)) {
            return;
        }
        const std::vector<QPolygonF> runs = runsOf(patch.corners);
        if (runs.size() == 1 && runs.front().size() == std::ssize(patch.corners)) {
            m_painter.setPen(QPen(patch.edge, 1.5));
            m_painter.setBrush(patch.fill);
            m_painter.drawPolygon(runs.front());
        }
    }

    void paint(const Overlay::Line& line) {
        const std::optional<QPointF> spared = line.spared ? m_projection.toPixels(line.spared->centre()) : std::nullopt;
        if (!spared) {
            stroke(line);
            return;
        }
        constexpr double mostPixels = 26;
        const double radius = std::min(mostPixels, 3 + glm::length(line.spared->size()) / 2 *
                                                           m_projection.pixelsPerUnit(line.spared->centre()));
        m_painter.save();
        m_painter.setOpacity(0.22);
        stroke(line);
        m_painter.setOpacity(1);
        const QRect hole = QRectF(*spared - QPointF{radius, radius}, QSizeF{2 * radius, 2 * radius}).toRect();
        m_painter.setClipRegion(QRegion(m_window.toRect()) - QRegion(hole, QRegion::Ellipse), Qt::IntersectClip);
        stroke(line);
        m_painter.restore();
    }

    void stroke(const Overlay::Line& line) {
        if (paintAsSpeck(line.points, line.colour)) {
            return;
        }
        for (const QPolygonF& run : runsOf(line.points)) {
            if (line.pixels <= 1) {
                m_painter.setPen(QPen(line.colour, line.pixels, line.dashed ? Qt::DashLine : Qt::SolidLine));
                m_painter.drawPolyline(run);
                continue;
            }
            // Qt draws wide lines five times as quickly one by one. Where their ends overlap, only an opaque one
            // looks the same.
            const QList<QLineF> pieces = piecesInView(run);
            if (line.dashed) {
                drawDashed(pieces, line);
                continue;
            }
            const auto draw = [&](const QColor& colour, double pixels) {
                const bool isOpaque = colour.alpha() == 255 && m_painter.opacity() == 1;
                m_painter.setPen(QPen(colour, pixels, Qt::SolidLine, isOpaque ? Qt::SquareCap : Qt::FlatCap));
                m_painter.drawLines(pieces);
            };
            draw(withAlpha(shadow, line.colour.alpha() / 3), line.pixels + 2);
            draw(line.colour, line.pixels);
        }
    }

    void paint(const Overlay::Arrowhead& arrowhead) {
        const std::optional<QPointF> at = m_projection.toPixels(arrowhead.position);
        const std::optional<QPointF> ahead = m_projection.toPixels(arrowhead.position + arrowhead.direction);
        if (!at || !ahead || (isFarOff(arrowhead.position) && !arrowhead.large)) {
            return;
        }
        const double size =
            arrowhead.large ? 8 : std::clamp(11 * m_projection.pixelsPerUnit(arrowhead.position), 3.0, 7.0);
        const QPointF forward = unit(*ahead - *at) * size;
        const QPointF side = across(forward) * 0.8;
        m_painter.setPen(QPen(shadow, 1));
        m_painter.setBrush(arrowhead.colour);
        m_painter.drawPolygon(
            QPolygonF({*at + forward, *at - forward + side, *at - forward * 0.4, *at - forward - side}));
    }

    void paint(const Overlay::Badge& badge) {
        const std::optional<QPointF> at = m_projection.toPixels(badge.position);
        if (!at || (badge.onlyFromAbove && !m_projection.isFromAbove()) ||
            !m_window.adjusted(-12, -12, 12, 12).contains(*at)) {
            return;
        }
        if (isFarOff(badge.position)) {
            paintSpeck(*at, 3, badge.colour);
            return;
        }
        const auto pixels = static_cast<int>(std::clamp(16 * m_projection.pixelsPerUnit(badge.position), 7.0, 20.0));
        QImage& picture = m_badges[{badge.icon, badge.colour.rgb(), pixels}];
        if (picture.isNull()) {
            picture = pictureOfIcon(badge.icon, badge.colour, qRound(pixels * m_painter.device()->devicePixelRatioF()));
        }
        m_painter.drawImage(QRect(at->toPoint() - QPoint{pixels / 2, pixels / 2}, QSize{pixels, pixels}), picture);
    }

    void paint(const Overlay::Handle& handle) {
        const std::optional<QPointF> at = m_projection.toPixels(handle.position);
        if (!at || !m_window.adjusted(-12, -12, 12, 12).contains(*at)) {
            return;
        }
        if (handle.isOptional && !hasRoomForDot(*at)) {
            return;
        }
        if (handle.knob != Overlay::Knob::Alert && isFarOff(handle.position)) {
            paintSpeck(*at, handle.large ? 5 : 2, handle.colour);
            return;
        }
        if (!isFirstAt(*at / 3.0, handle.colour, m_handlePlaces)) {
            return;
        }
        const double scale = m_projection.pixelsPerUnit(handle.position);
        const double radius =
            std::min(handle.large ? 6.5 : std::clamp(12 * scale, 2.5, 4.5), std::max(2.0, handle.mostRadius * scale));
        const QPointF right{radius * 1.3, 0};
        m_painter.setPen(QPen(withAlpha(shadow, 255), radius < 2.5 ? 0.8 : 1.5));
        m_painter.setBrush(handle.colour);
        if (handle.knob == Overlay::Knob::Alert) {
            m_painter.drawEllipse(*at, 9, 9);
            m_painter.fillRect(QRectF(at->x() - 1.2, at->y() - 5.5, 2.4, 7), Qt::white);
            m_painter.fillRect(QRectF(at->x() - 1.2, at->y() + 3, 2.4, 2.4), Qt::white);
        } else if (handle.knob == Overlay::Knob::Round) {
            m_painter.drawEllipse(*at, radius, radius);
        } else if (handle.knob == Overlay::Knob::Square) {
            m_painter.drawRect(QRectF(at->x() - radius, at->y() - radius, 2 * radius, 2 * radius));
        } else {
            m_painter.drawPolygon(QPolygonF({*at + right, *at + across(right), *at - right, *at - across(right)}));
        }
    }

    void paint(const Overlay::Label& label) {
        const std::optional<QPointF> at = m_projection.toPixels(label.position);
        if (!at || !m_window.contains(*at)) {
            return;
        }
        if (label.isOptional && !hasRoomForMoreLabels(label.position)) {
            return;
        }
        constexpr int flags = Qt::AlignCenter | Qt::TextWordWrap;
        constexpr int widestName = 110;
        const QString text =
            label.isOptional ? m_painter.fontMetrics().elidedText(label.text.simplified(), Qt::ElideRight, widestName)
                             : label.text;
        QRectF box = m_painter.boundingRect(QRectF(0, 0, 310, 200), flags, text).adjusted(-5, -2, 5, 2);
        box.moveBottomLeft(*at + QPointF{9, label.isBelow ? 9 + box.height() : -9});
        if (const std::optional<QPointF> spared = label.spared ? m_projection.toPixels(*label.spared) : std::nullopt) {
            // Behind its place and to one side, so that the way up to it shows too.
            const QPointF away = unit(*at - *spared);
            const QPointF side = across(away) * (across(away).y() < 0 ? -1 : 1);
            const QPointF way = unit(away + side);
            box.moveCenter(*at + way * 14 +
                           QPointF{std::copysign(box.width(), way.x()), std::copysign(box.height(), way.y())} / 2);
            box.moveLeft(std::max(box.left(), 2.0));
        }
        box.moveRight(std::min(box.right(), m_window.right() - 2));
        box.moveTop(std::max(box.top(), 2.0));
        const auto overlaps = [&](const QRectF& other) { return other.intersects(box.adjusted(-2, -2, 2, 2)); };
        if (label.isOptional && std::ranges::any_of(m_labelBoxes, overlaps)) {
            return;
        }
        while (std::ranges::any_of(m_labelBoxes, overlaps)) {
            box.translate(0, 6);
        }
        m_labelBoxes.push_back(box);
        m_labelArea += box.width() * box.height();
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(withAlpha(shadow, label.isOptional ? 170 : 215));
        m_painter.drawRoundedRect(box, 4, 4);
        m_painter.setPen(label.colour);
        m_painter.drawText(box.adjusted(4, 0, -4, 0), flags, text);
    }

    const std::vector<QRectF>& labelBoxes() const { return m_labelBoxes; }

private:
    /// From here on, outlined handles would run together and hide the road.
    bool isFarOff(const Vec3& position) const {
        constexpr double leastPixelsPerUnit = 0.1;
        return m_projection.pixelsPerUnit(position) < leastPixelsPerUnit;
    }

    static bool isFirstAt(const QPointF& place, const QColor& colour, std::unordered_set<std::uint64_t>& places) {
        const QPoint whole = place.toPoint();
        return places.insert(std::uint64_t{colour.rgba()} << 32 | (whole.x() & 0xFFFFU) << 16 | (whole.y() & 0xFFFFU))
            .second;
    }

    bool hasRoomForDot(const QPointF& place) {
        constexpr double leastPixelsApart = 44;
        if (std::ranges::any_of(m_dots,
                                [&](const QPointF& dot) { return QLineF(dot, place).length() < leastPixelsApart; })) {
            return false;
        }
        m_dots.push_back(place);
        return true;
    }

    void paintSpeck(const QPointF& at, int pixels, const QColor& colour) {
        if (m_window.contains(at)) {
            m_painter.fillRect(QRect(at.toPoint() - QPoint{pixels / 2, pixels / 2}, QSize{pixels, pixels}), colour);
        }
    }

    /// Stroking a shape takes a hundred times as long, which tells when a whole large map is in view.
    bool paintAsSpeck(std::span<const Vec3> points, const QColor& colour) {
        const std::optional<QPointF> at = m_projection.toPixels(points.front());
        const double reach = 2.5 / m_projection.pixelsPerUnit(points.front());
        const auto isNear = [&](const Vec3& point) { return lengthSquared(point - points.front()) < squared(reach); };
        if (!at || !std::ranges::all_of(points, isNear)) {
            return false;
        }
        paintSpeck(*at, 2, colour);
        return true;
    }

    bool hasRoomForMoreLabels(const Vec3& position) const {
        constexpr double mostCovered = 0.04;
        // Further out, a name would be wider than several cells.
        constexpr double leastPixelsPerUnit = 0.25;
        return m_projection.pixelsPerUnit(position) >= leastPixelsPerUnit &&
               m_labelArea < mostCovered * m_window.width() * m_window.height();
    }
    /// The line across a band at one of its points.
    std::optional<QLineF> rungAt(const Overlay::Band& band, std::size_t index) const {
        const auto before = m_projection.toPixels(band.points[index == 0 ? 0 : index - 1]);
        const auto here = m_projection.toPixels(band.points[index]);
        const auto after = m_projection.toPixels(band.points[std::min(index + 1, band.points.size() - 1)]);
        if (!before || !here || !after) {
            return std::nullopt;
        }
        const QPointF side =
            across(unit(*after - *before)) * band.radius * m_projection.pixelsPerUnit(band.points[index]);
        return QLineF(*here - side, *here + side);
    }

    void drawDashed(const QList<QLineF>& pieces, const Overlay::Line& line) {
        QPen pen(line.colour, line.pixels, Qt::SolidLine, Qt::FlatCap);
        pen.setDashPattern({4, 2});
        for (const QLineF& piece : pieces) {
            m_painter.setPen(pen);
            m_painter.drawLine(piece);
            pen.setDashOffset(std::fmod(pen.dashOffset() + piece.length() / line.pixels, 6));
        }
    }

    /// Points that crowd on the screen are passed over.
    QList<QLineF> piecesInView(const QPolygonF& run) const {
        constexpr double leastPixels = 4;
        constexpr double widestPen = 8;
        QList<QLineF> pieces;
        for (qsizetype from = 0, to = 1; to < run.size(); ++to) {
            if ((run[to] - run[from]).manhattanLength() < leastPixels && to + 1 < run.size()) {
                continue;
            }
            const QRectF bounds = QRectF(run[from], run[to]).normalized();
            if (bounds.adjusted(-widestPen, -widestPen, widestPen, widestPen).intersects(m_window)) {
                pieces.emplace_back(run[from], run[to]);
            }
            from = to;
        }
        return pieces;
    }

    /// The stretches of a polyline that are in front of the viewer.
    std::vector<QPolygonF> runsOf(const std::vector<Vec3>& points) const {
        std::vector<QPolygonF> runs(1);
        for (const Vec3& point : points) {
            if (const std::optional<QPointF> at = m_projection.toPixels(point)) {
                runs.back().push_back(*at);
            } else if (!runs.back().empty()) {
                runs.emplace_back();
            }
        }
        return runs;
    }

    QPainter& m_painter;
    const Projection& m_projection;
    QRectF m_window;
    std::vector<QRectF> m_labelBoxes;
    std::vector<QPointF> m_dots;
    double m_labelArea = 0;
    std::unordered_set<std::uint64_t> m_handlePlaces;
    std::map<std::tuple<ObjectIcon, QRgb, int>, QImage> m_badges;
};

} // namespace

std::vector<QRectF> paintOverlay(QPainter& painter, const Overlay& overlay, const Projection& projection) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    OverlayPainter marks(painter, projection);
    const auto paintAll = [&](const auto& list) {
        for (const auto& mark : list) {
            marks.paint(mark);
        }
    };
    paintAll(overlay.bands);
    paintAll(overlay.patches);
    paintAll(overlay.lines);
    paintAll(overlay.arrowheads);
    paintAll(overlay.badges);
    paintAll(overlay.handles);
    for (const bool isOptional : {false, true}) {
        for (const Overlay::Label& label : overlay.labels) {
            if (label.isOptional == isOptional) {
                marks.paint(label);
            }
        }
    }
    painter.restore();
    return marks.labelBoxes();
}

} // namespace chicane
