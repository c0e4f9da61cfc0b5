#include "widgets/tools/gizmo.h"

#include "core/edits/chain_edits.h"
#include "widgets/tools/aiming.h"
#include "widgets/tools/object_marks.h"

namespace chicane {
namespace {

using Part = Gizmo::Part;

constexpr std::array allParts{Part::East, Part::Up, Part::South, Part::Tilt, Part::Turn};

// In handles' reaches. An arrow starts clear of the handle that it stands on.
constexpr double arrowStart = 1.6;
constexpr double arrowEnd = 8;
constexpr double tiltArrowEnd = 5;
constexpr double ringRadius = 4.5;

Vec3 axisOf(Part part) {
    return part == Part::East ? Vec3{1, 0, 0} : part == Part::South ? Vec3{0, 0, 1} : up;
}

QColor colourOf(Part part) {
    constexpr std::array<QColor, 5> colours{QColor(255, 86, 86), QColor(104, 235, 110), QColor(84, 156, 255),
                                            QColor(255, 222, 89), QColor(255, 140, 235)};
    return colours[static_cast<std::size_t>(part)];
}

class GizmoGesture final : public Gesture {
public:
    GizmoGesture(const Document& document, Part part, const Vec3& centre, const Pointer& pressed)
        : Gesture(nameOf(part)),
          m_track(document.track()),
          m_before(document.selection()),
          m_part(part),
          m_centre(centre),
          m_pressed(pressed) {}

    Result<Track> drag(const Pointer& pointer) override {
        if (!pointer.dragged) {
            m_edited = Edited{m_track, m_before};
        } else if (m_part == Part::Tilt) {
            m_edited = tilt(pointer);
        } else if (const Motion motion = m_part == Part::Turn ? turn(pointer) : shift(pointer); motion != m_motion) {
            m_motion = motion;
            m_edited = moveSelectedPoint(m_track, m_before, motion);
        }
        return m_edited.map([](const Edited& edited) { return edited.track; });
    }

    std::optional<Selection> selection() const override { return m_edited ? m_edited->selection : m_before; }

    void mark(Overlay& overlay) const override {
        if (m_part == Part::Turn) {
            overlay.labels.push_back({m_centre, QString("%1°").arg(std::abs(m_motion.turnDegrees)), colourOf(m_part)});
        } else if (m_part != Part::Tilt) {
            overlay.lines.push_back({{m_centre, m_centre + m_motion.to}, colourOf(m_part), 1.5, true});
            overlay.labels.push_back(
                {m_centre, QString("%1 u").arg(glm::length(m_motion.to), 0, 'g', 5), colourOf(m_part)});
        }
        visitChain(m_edited ? m_edited->track : m_track, m_before.point ? *m_before.objects.begin() : ObjectRef{},
                   [&](const auto& chain) {
                       const BeamSpec spec = chain.spec();
                       for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
                           if (piece == m_before.point || (piece + 1) % spec.points.size() == m_before.point) {
                               markConstruction(overlay, spec.points[piece], spec.pieceEnd(piece));
                           }
                       }
                   });
    }

private:
    static QString nameOf(Part part) { return part == Part::Tilt ? "Tilt" : part == Part::Turn ? "Turn" : "Move"; }

    Motion shift(const Pointer& pointer) const {
        const Vec3 axis = axisOf(m_part);
        const double travel = pointer.along(m_centre, axis) - m_pressed.along(m_centre, axis);
        if (!m_before.cells.empty()) {
            const double step = m_part == Part::Up ? levelHeight : cellSize;
            return Motion::shift(axis * (std::round(travel / step) * step));
        }
        const double step = pointer.snapping.grid ? 1 : 0.01;
        return Motion::shift(axis * (std::round(travel / step) * step));
    }

    Motion turn(const Pointer& pointer) const {
        const auto bearing = [&](const Pointer& at) { return headingDegrees(at.atHeight(m_centre.y) - m_centre); };
        const double step = !m_before.cells.empty() ? 90 : pointer.snapping.angle ? 15 : 1;
        const double degrees =
            std::round((wrapDegrees(bearing(pointer) - bearing(m_pressed) + 180) - 180) / step) * step;
        Motion motion =
            m_before.cells.empty() ? Motion{m_centre, m_centre} : motionOf(m_track, m_before, Reorientation::TurnLeft);
        motion.turnDegrees = degrees;
        // Only a quarter turn needs the shift that keeps tiles on the grid.
        motion.to = std::abs(degrees) == 90 ? motion.to : motion.from;
        return motion;
    }

    Result<Edited> tilt(const Pointer& pointer) const {
        const auto tiltPoint = [&](auto& chain) {
            Vec3& velocity = chain.points[*m_before.point].velocity;
            velocity = tilted(velocity, m_pressed, pointer);
        };
        return changeChains(m_track, m_before.objects, tiltPoint).map([&](const Track& track) {
            return Edited{track, m_before};
        });
    }

    Track m_track;
    Selection m_before;
    Part m_part;
    Vec3 m_centre;
    Pointer m_pressed;
    Motion m_motion;
    Result<Edited> m_edited;
};

} // namespace

std::optional<Gizmo> Gizmo::of(const Track& track, const Selection& selection, const Eye& eye) {
    const Box bounds = boundsOf(track, selection);
    if (bounds.empty()) {
        return std::nullopt;
    }
    Gizmo gizmo(bounds.centre(), std::nullopt, eye);
    if (selection.point) {
        visitObject(track, *selection.objects.begin(), [&]<typename Object>(const Object& object) {
            const std::vector<Vec3> points = pointsOf(object);
            if (*selection.point >= points.size()) {
                return;
            }
            gizmo.m_centre = points[*selection.point];
            if constexpr (Chain<Object>) {
                gizmo.m_tip = velocityHandleOf(object.points[*selection.point]);
            }
        });
    }
    return gizmo;
}

std::vector<Vec3> Gizmo::lineOf(Part part) const {
    const double reach = m_eye.reachAt(m_centre);
    if (part == Part::Turn) {
        std::vector<Vec3> ring;
        for (int degrees = 0; degrees <= 360; degrees += 10) {
            ring.push_back(m_centre + headingVector(degrees) * (ringRadius * reach));
        }
        return ring;
    }
    if (part == Part::Tilt) {
        return m_tip ? std::vector{*m_tip + up * (arrowStart * reach), *m_tip + up * (tiltArrowEnd * reach)}
                     : std::vector<Vec3>{};
    }
    return {m_centre + axisOf(part) * (arrowStart * reach), m_centre + axisOf(part) * (arrowEnd * reach)};
}

std::optional<Part> Gizmo::partUnder(const Pointer& pointer) const {
    // The handles themselves stay free for the tool.
    if (pointer.touches(m_centre) || (m_tip && pointer.distanceTo(*m_tip) < 0.8 * pointer.reach)) {
        return std::nullopt;
    }
    std::optional<Part> nearest;
    double leastDistance = 0.8 * pointer.reach;
    for (const Part part : allParts) {
        const std::vector<Vec3> line = lineOf(part);
        for (std::size_t index = 1; index < line.size(); ++index) {
            // Where the ring crosses an arrow, the arrow counts.
            const double distance = pointer.distanceTo(pointer.nearestOn(line[index - 1], line[index])) +
                                    (part == Part::Turn ? pointer.reach / 4 : 0);
            if (distance < leastDistance) {
                leastDistance = distance;
                nearest = part;
            }
        }
    }
    return nearest;
}

void Gizmo::mark(Overlay& overlay, std::optional<Part> lit) const {
    for (const Part part : allParts) {
        const std::vector<Vec3> line = lineOf(part);
        if (line.empty()) {
            continue;
        }
        const QColor colour = part == lit ? handleColour : colourOf(part);
        overlay.lines.push_back({line, colour, part == lit ? 4.0 : 2.6});
        if (part != Part::Turn) {
            overlay.arrowheads.push_back({line.back(), axisOf(part), colour, true});
        }
    }
}

std::unique_ptr<Gesture> Gizmo::press(const Document& document, Part part, const Pointer& pointer) const {
    return std::make_unique<GizmoGesture>(document, part, m_centre, pointer);
}

} // namespace chicane
