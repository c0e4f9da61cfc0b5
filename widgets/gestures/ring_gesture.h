#pragma once

#include "core/edits/objects/chain_edits.h"
#include "core/edits/terrain/grading.h"
#include "widgets/gestures/chain_gesture.h"

namespace chicane {

/// The middles of the closed chains, which a new ring snaps to.
inline std::vector<Vec3> ringCentresOf(const Track& track) {
    std::vector<Vec3> centres;
    forEachChain(track, [&](const auto& chain) {
        if (chain.closed && !chain.points.empty()) {
            Vec3 sum{0};
            for (const ChainPoint& point : chain.points) {
                sum += point.position;
            }
            centres.push_back(tidied(sum / static_cast<double>(chain.points.size())));
        }
    });
    return centres;
}

/// Drags a whole circle out from its centre.
template <Chain Object>
class RingGesture final : public Gesture {
public:
    RingGesture(QString name, Document& document, Object like, const Vec3& centre)
        : Gesture(std::move(name)), m_document(document), m_ring(std::move(like)), m_centre(centre), m_rim(centre) {
        m_ring.id = document.newId();
    }

    Result<Track> drag(const Pointer& pointer) override {
        constexpr double leastRadius = 4;
        const Vec3 spoke = pointer.atHeight(m_centre.y) - m_centre;
        m_radius = pointer.snapped({glm::length(spoke), -cellSize, 0}).x;
        m_rim = m_centre + unitOr(spoke, Vec3{0}) * m_radius;
        if (!pointer.dragged || m_radius < leastRadius) {
            return fail("Drag from the ring's centre out to its edge");
        }
        const bool clockwise = !pointer.modifiers.testFlag(Qt::ShiftModifier);
        Object ring = asRing(m_ring, m_centre, m_centre + sideVector(nearestSide(spoke)) * m_radius, clockwise);
        if (pointer.isOnTerrain() && pointer.level == 0) {
            const Ground& ground = pointer.baked->level.ground;
            if constexpr (std::is_same_v<Object, ArcRoad>) {
                ring = Grader(m_document.track(), ground).laid(ring);
            } else if constexpr (std::is_same_v<Object, Wall>) {
                std::ranges::for_each(ring.points,
                                      [&](WallPoint& point) { point.position = tidied(ground.under(point.position)); });
            }
        }
        return putChain(m_document, ring);
    }

    std::optional<Selection> selection() const override { return Selection::of(refOf(m_ring)); }

    void mark(Overlay& overlay) const override {
        overlay.lines.push_back({{m_centre, m_rim}, accentColour, 1.5, true});
        overlay.labels.push_back({m_rim, QString("r %1 u").arg(m_radius), handleColour});
    }

private:
    Document& m_document;
    Object m_ring;
    Vec3 m_centre;
    Vec3 m_rim;
    double m_radius = 0;
};

} // namespace chicane
