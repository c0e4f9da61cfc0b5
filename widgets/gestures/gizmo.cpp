#include "widgets/gestures/gizmo.h"

#include "core/edits/objects/chain_edits.h"
#include "widgets/gestures/aiming.h"
#include "widgets/gestures/object_marks.h"

namespace chicane {
namespace {

using Part = Gizmo::Part;

constexpr std::array allParts{Part::East, Part::Up, Part::South, Part::Tilt, Part::Turn, Part::Pitch, Part::Roll};

// In handles' reaches. An arrow starts clear of the handle that it stands on.
constexpr double arrowStart = 1.6;
constexpr double arrowEnd = 8;
constexpr double tiltArrowEnd = 5;
constexpr double ringRadius = 4.5;
constexpr double tiltRingRadius = 6;

bool isRing(Part part) {
    return part == Part::Turn || part == Part::Pitch || part == Part::Roll;
}

Vec3 axisOf(Part part) {
    return part == Part::East ? Vec3{1, 0, 0} : part == Part::South ? Vec3{0, 0, 1} : up;
}

QColor colourOf(Part part) {
    constexpr std::array<QColor, 7> colours{QColor(255, 86, 86),  QColor(104, 235, 110), QColor(84, 156, 255),
                                            QColor(255, 222, 89), QColor(255, 140, 235), QColor(255, 150, 70),
                                            QColor(110, 235, 235)};
    return colours[static_cast<std::size_t>(part)];
}

double signedDegrees(double degrees) {
    return wrapDegrees(degrees + 180) - 180;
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
        const double degrees = std::round(signedDegrees(bearing(pointer) - bearing(m_pressed)) / step) * step;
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

/// Drags the pitch or the roll of one object round its ring.
class RingTiltGesture final : public Gesture {
public:
    RingTiltGesture(const Document& document, Part part, const Placement& ring, const Pointer& pressed)
        : Gesture(part == Part::Pitch ? "Pitch" : "Roll"),
          m_track(document.track()),
          m_objects(document.selection().objects),
          m_part(part),
          m_ring(ring),
          m_pressed(pressed) {}

    Result<Track> drag(const Pointer& pointer) override {
        const double step = pointer.snapping.angle ? 15 : 1;
        const double turn = pointer.dragged ? std::round(degreesTo(pointer) / step) * step : 0;
        const auto addTurn = only<double>([&](const Key& key, double& degrees) {
            if (key.role == (m_part == Part::Pitch ? Role::Pitch : Role::Roll)) {
                m_degrees = degrees = turn == 0 ? degrees : signedDegrees(degrees + turn);
            }
        });
        return changeObjects(m_track, m_objects, [&](auto& object) { forEachKey(addTurn, object); });
    }

    void mark(Overlay& overlay) const override {
        overlay.labels.push_back({m_ring.position, QString("%1 %2°").arg(name()).arg(m_degrees), colourOf(m_part)});
    }

private:
    /// By how far the pointer has gone along the ring where it was taken, which works even if the ring is seen edge on.
    double degreesTo(const Pointer& pointer) const {
        const double radius = tiltRingRadius * m_pressed.reachAt(m_ring.position);
        const auto placeAt = [&](int degrees) { return m_ring.toWorld(headingVector(degrees) * radius); };
        int taken = 0;
        for (int degrees = 0; degrees < 360; ++degrees) {
            taken = m_pressed.distanceTo(placeAt(degrees)) < m_pressed.distanceTo(placeAt(taken)) ? degrees : taken;
        }
        const Vec3 tangent = m_ring.turn(headingVector(taken + 90));
        return (pointer.along(placeAt(taken), tangent) - m_pressed.along(placeAt(taken), tangent)) / radius * 180 / pi;
    }

    Track m_track;
    std::set<ObjectRef> m_objects;
    Part m_part;
    Placement m_ring;
    Pointer m_pressed;
    double m_degrees = 0;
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
    if (selection.cells.empty() && selection.objects.size() == 1) {
        // A prop's bounds are only its foot.
        gizmo.m_spared = selection.point ? std::nullopt : std::optional(bounds.grown(5));
        Placement::Angles angles;
        const auto note = only<double>([&](const Key& key, double degrees) {
            angles.heading = key.role == Role::Heading ? degrees : angles.heading;
            if (key.role == Role::Pitch) {
                gizmo.m_angles = {angles.heading, degrees};
            }
        });
        visitObject(track, *selection.objects.begin(), [&](const auto& object) { forEachKey(note, object); });
    }
    return gizmo;
}

Placement Gizmo::frameOf(Part ring) const {
    if (ring == Part::Turn) {
        return {m_centre};
    }
    const Placement pitched = Placement::facing(m_centre, m_angles->heading, m_angles->pitch);
    const Vec3 left = pitched.axes()[0];
    return ring == Part::Pitch ? Placement{m_centre, pitched.forward, -left}
                               : Placement{m_centre, left, pitched.forward};
}

std::vector<Vec3> Gizmo::lineOf(Part part) const {
    const double reach = m_eye.reachAt(m_centre);
    if (isRing(part)) {
        std::vector<Vec3> ring;
        const double radius = (part == Part::Turn ? ringRadius : tiltRingRadius) * reach;
        for (int degrees = 0; degrees <= 360 && (part == Part::Turn || m_angles); degrees += 10) {
            ring.push_back(frameOf(part).toWorld(headingVector(degrees) * radius));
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
                                    (isRing(part) ? pointer.reach / 4 : 0);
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
        overlay.lines.push_back({.points = line,
                                 .colour = colour,
                                 .pixels = part == lit ? 4.0 : 2.6,
                                 .spared = part == lit ? std::nullopt : m_spared});
        if (!isRing(part)) {
            overlay.arrowheads.push_back({line.back(), axisOf(part), colour, true});
        }
    }
}

std::unique_ptr<Gesture> Gizmo::press(const Document& document, Part part, const Pointer& pointer) const {
    if (part == Part::Pitch || part == Part::Roll) {
        return std::make_unique<RingTiltGesture>(document, part, frameOf(part), pointer);
    }
    return std::make_unique<GizmoGesture>(document, part, m_centre, pointer);
}

} // namespace chicane
