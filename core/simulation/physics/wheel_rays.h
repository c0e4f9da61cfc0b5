#pragma once

#include "core/level/level_queries.h"
#include "core/simulation/physics/contacts.h"

#include <bit>

namespace chicane {

/// What a car's four wheels and its chassis find under and round them in one step.
class WheelRays {
public:
    /// Magnetic road is found from further off.
    WheelRays(const MovingBox& chassis, double reach, double magneticReach)
        : m_reach(reach), m_magneticReach(magneticReach), m_down(-chassis.axes[1]) {
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            arms[wheel] = chassis.axes * wheelMounts[wheel];
            m_mounts[wheel] = chassis.body->position + arms[wheel];
        }
    }

    std::array<Vec3, 4> arms; ///< From the middle of the chassis to each mount.
    std::array<RayHit, 4> hits;

    double length() const { return m_magneticReach; }

    /// `wheels` has a bit for each that is to be tried.
    void castAt(const Triangle& triangle, Surface surface, std::uint32_t wheels) {
        if (glm::dot(triangle.normal, m_down) > -0.5) {
            return;
        }
        const RayTarget target(triangle, m_down);
        const double reach = surface == Surface::Magnetic ? m_magneticReach : m_reach;
        for (; wheels != 0; wheels &= wheels - 1) {
            const int wheel = std::countr_zero(wheels);
            const RayHit own{target.distanceFrom(m_mounts[wheel], reach), triangle.normal, surface};
            RayHit& hit = hits[wheel];
            if (own.distance < hit.distance ||
                (own.distance == hit.distance && own.found() && rankOf(own) < rankOf(hit))) {
                hit = own;
            }
        }
    }

    void noteClose(const Triangle& triangle) {
        if (m_closeCount < m_close.size()) {
            m_close[m_closeCount] = triangle;
        }
        ++m_closeCount;
    }

    /// To be asked once the chassis has its velocity for the step.
    bool mayTouch(const MovingBox& chassis) const {
        return m_closeCount > m_close.size() ||
               std::any_of(m_close.begin(), m_close.begin() + m_closeCount,
                           [&](const Triangle& triangle) { return touches(chassis, triangle); });
    }

private:
    /// A tie must not go by the order in which the triangles were found.
    static std::tuple<Surface, double, double, double> rankOf(const RayHit& hit) {
        return {hit.surface, hit.normal.y, hit.normal.x, hit.normal.z};
    }

    double m_reach;
    double m_magneticReach;
    Vec3 m_down;
    std::array<Vec3, 4> m_mounts;
    std::array<Triangle, 64> m_close;
    std::size_t m_closeCount = 0;
};

} // namespace chicane
