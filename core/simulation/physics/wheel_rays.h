#pragma once

#include "core/geometry/four.h"
#include "core/geometry/vector_code.h"
#include "core/level/level_queries.h"
#include "core/simulation/physics/contacts.h"
#include "core/simulation/physics/vicinity.h"

namespace chicane {

/// Of each mount, from the middle of the chassis.
inline constexpr Four wheelsLeft{wheelMounts[0].x, wheelMounts[1].x, wheelMounts[2].x, wheelMounts[3].x};
inline constexpr Four wheelsAhead{wheelMounts[0].z, wheelMounts[1].z, wheelMounts[2].z, wheelMounts[3].z};

/// What a car's four wheels and its chassis find under and round them in one step.
class WheelRays {
public:
    static constexpr std::uint32_t chassisMark = 1U << 4;

    /// Begins a step. Magnetic road is found from further off.
    void aim(const MovingBox& chassis, double reach, double magneticReach) {
        const Mat3 axes = chassis.axes;
        const Vec3 position = chassis.body->position;
        m_reach = reach;
        m_magneticReach = magneticReach;
        m_down = -axes[1];
        m_counts = {};
        m_hasLostClose = false;
        distances.fill(infinity);
        m_hits.fill(&nothing);
        CHICANE_VECTOR_LOOP
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            const Vec3 arm = axes * Vec3{wheelsLeft[wheel], wheelMounts[0].y, wheelsAhead[wheel]};
            arms.set(wheel, arm);
            m_mounts.set(wheel, position + arm);
        }
    }

    FourVectors arms;    ///< From the middle of the chassis to each mount.
    Four distances;      ///< Infinite for a wheel that found nothing.
    FourVectors normals; ///< Set by `cast`.

    bool found(std::size_t wheel) const { return distances[wheel] < infinity; }
    Surface surface(std::size_t wheel) const { return m_hits[wheel]->surface; }
    double length() const { return m_magneticReach; }

    /// `marks` has a bit for each wheel that may meet it, and then `chassisMark`. It must last until `release` or the
    /// end of the step, and there may be as many as a Vicinity holds.
    void note(const Obstacle& obstacle, std::uint32_t marks) {
        // Without a branch, which would often be mispredicted.
        for (std::size_t list = 0; list < m_lists.size(); ++list) {
            m_lists[list][m_counts[list]] = &obstacle;
            m_counts[list] += marks >> list & 1;
        }
    }

    /// Casts the rays at what was noted.
    void cast() {
        const std::uint32_t rounds = std::max({m_counts[0], m_counts[1], m_counts[2], m_counts[3]});
        for (std::uint32_t round = 0; round < rounds; ++round) {
            const auto next = [&](std::size_t wheel) {
                return round < m_counts[wheel] ? m_lists[wheel][round] : &nothing;
            };
            castAt({next(0), next(1), next(2), next(3)});
        }
        normals = normalsOf(m_hits);
    }

    /// Finishes with what was noted, to make room for more.
    void release() {
        cast();
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            m_kept[wheel] = *m_hits[wheel];
            m_hits[wheel] = &m_kept[wheel];
        }
        m_hasLostClose = m_hasLostClose || m_counts[4] > 0;
        m_counts = {};
    }

    /// To be asked once the chassis has its velocity for the step.
    bool mayTouch(const MovingBox& chassis) const {
        if (m_counts[4] == 0 || m_hasLostClose) {
            return m_hasLostClose;
        }
        const double margin = contactMargin(chassis);
        return std::ranges::any_of(std::span(m_lists[4]).first(m_counts[4]), [&](const Obstacle* close) {
            return canReachPlane(chassis, close->triangle, margin) && touches(chassis, close->triangle);
        });
    }

private:
    using Obstacles = std::array<const Obstacle*, 4>;

    /// Further off than any ray reaches.
    static constexpr Obstacle nothing{{{Vec3{-1e9}, Vec3{-1e9}, Vec3{-1e9}}, up}, Surface::Road};

    static FourVectors vectorsOf(const Obstacles& obstacles, const auto& part) {
        const auto [a, b, c, d] = obstacles;
        return {{part(a).x, part(b).x, part(c).x, part(d).x},
                {part(a).y, part(b).y, part(c).y, part(d).y},
                {part(a).z, part(b).z, part(c).z, part(d).z}};
    }
    static FourVectors normalsOf(const Obstacles& obstacles) {
        return vectorsOf(obstacles, [](const Obstacle* one) { return one->triangle.normal; });
    }
    static FourVectors cornersOf(const Obstacles& obstacles, int corner) {
        return vectorsOf(obstacles, [corner](const Obstacle* one) { return one->triangle.corners[corner]; });
    }

    /// A tie must not go by the order in which the triangles were found.
    static std::tuple<Surface, double, double, double> rankOf(const Obstacle& one) {
        return {one.surface, one.triangle.normal.y, one.triangle.normal.x, one.triangle.normal.z};
    }

    /// Tries each wheel's ray on a triangle of its own.
    void castAt(const Obstacles& obstacles) {
        const FourVectors faces = normalsOf(obstacles);
        const FourVectors firsts = cornersOf(obstacles, 0);
        const Vec3 down = m_down;
        Four gains;
        CHICANE_VECTOR_LOOP
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            gains[wheel] = -glm::dot(faces[wheel], down) * glm::min(distances[wheel], m_magneticReach) -
                           glm::dot(m_mounts[wheel] - firsts[wheel], faces[wheel]);
        }
        // The ground under a road is hidden from every wheel.
        if (glm::max(glm::max(gains[0], gains[1]), glm::max(gains[2], gains[3])) < -1e-9) {
            return;
        }
        const FourVectors seconds = cornersOf(obstacles, 1);
        const FourVectors thirds = cornersOf(obstacles, 2);
        const auto reachFor = [&](std::size_t wheel) {
            return obstacles[wheel]->surface == Surface::Magnetic ? m_magneticReach : m_reach;
        };
        const Four reaches{reachFor(0), reachFor(1), reachFor(2), reachFor(3)};
        Four own;
        CHICANE_VECTOR_LOOP
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            const Triangle triangle{{firsts[wheel], seconds[wheel], thirds[wheel]}, faces[wheel]};
            const double hit = RayTarget(triangle, down).distanceWithoutBranches(m_mounts[wheel], reaches[wheel]);
            own[wheel] = glm::dot(triangle.normal, down) > -0.5 ? infinity : hit;
        }
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            if (own[wheel] < distances[wheel] || (own[wheel] == distances[wheel] && found(wheel) &&
                                                  rankOf(*obstacles[wheel]) < rankOf(*m_hits[wheel]))) {
                m_hits[wheel] = obstacles[wheel];
            }
        }
        CHICANE_VECTOR_LOOP
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            distances[wheel] = glm::min(distances[wheel], own[wheel]);
        }
    }

    double m_reach;
    double m_magneticReach;
    Vec3 m_down;
    FourVectors m_mounts;
    Obstacles m_hits;
    std::array<Obstacle, 4> m_kept; ///< What was hit before a release.
    /// For each wheel, and then for the chassis.
    std::array<std::array<const Obstacle*, Vicinity::capacity + 1>, 5> m_lists;
    std::array<std::uint32_t, 5> m_counts;
    bool m_hasLostClose;
};

} // namespace chicane
