#pragma once

#include "core/geometry/turned_box.h"
#include "core/level/level.h"
#include "core/simulation/physics/body.h"

namespace chicane {

class WheelRays;

struct Obstacle {
    Triangle triangle;
    Surface surface;
};

/// The triangles round a car and a little way ahead of it, kept from step to step. It only saves looking them up: a
/// race goes the same way whatever it holds.
class Vicinity {
public:
    static constexpr std::size_t capacity = 128;

    /// Shows the rays each triangle that they or the chassis may meet in this step.
    void probe(const Level& level, const CollisionFilter& filter, const MovingBox& chassis, WheelRays& rays);

    /// Whether no water, force field or teleporter can be within reach of a car here.
    bool isFreeOfVolumes(const Vec3& position) const { return !m_hasVolumes && m_covered.bounds().contains(position); }

private:
    /// Of each triangle, from the middle of what is covered. Floats are enough to rule things out, and twice as quick.
    struct Planes {
        std::array<float, capacity> x{};
        std::array<float, capacity> y{};
        std::array<float, capacity> z{};
        std::array<float, capacity> offset{};
    };

    TurnedBox wayAhead(const MovingBox& chassis, const Vec3& middle, const Vec3& half) const;
    void gather(const Level& level, const MovingBox& chassis, WheelRays& rays);
    void findPlanes();
    void sift(const MovingBox& chassis, WheelRays& rays) const;

    const Route* m_route =
        nullptr; ///< Each bake has its own, so it tells one level from another. It is never followed.
    CollisionFilter m_filter;
    TurnedBox m_covered;
    std::int32_t m_ticksAhead = 0;
    bool m_hasVolumes = true;
    std::size_t m_count = 0;
    std::array<Obstacle, capacity> m_obstacles{};
    Planes m_faces;
    std::array<Planes, 3> m_edges; ///< These look inwards.
};

} // namespace chicane
