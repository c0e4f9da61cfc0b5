#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/body.h"

namespace chicane {

/// A loose prop that is not a ball, in one pose.
class Tumbler {
public:
    Tumbler(const LooseBody& loose, Body& body);

    /// Of the largest ball that stays inside it however it lies.
    double innerRadius() const { return m_innerRadius; }
    /// Lifts its corners out of the world, and lets them bounce, grip and tip it over. Returns the normal of the most
    /// level thing that they met, or nothing.
    Vec3 meetWorld(const Level& level);
    /// Whether enough corners were touching then for it to lie still.
    bool isSupported() const { return m_touching >= 3; }

private:
    struct Touch {
        Vec3 arm{0};
        Vec3 normal{0};
        double depth = 0;
        double rebound = 0; ///< u/s
        double push = 0;    ///< So far, for each kg.
        Vec3 drag{0};       ///< The same.
    };

    Vec3 spinFrom(const Vec3& angularImpulse) const;
    /// The impulse that changes the touching corner's speed along a unit direction by one.
    double massAlong(const Touch& touch, const Vec3& direction) const;
    void apply(const Touch& touch, const Vec3& impulse);
    void relax(Touch& touch);

    Body& m_body;
    std::array<Vec3, LooseBody::mostCorners> m_corners{};
    std::size_t m_cornerCount = 0;
    int m_touching = 0;
    Vec3 m_inverseInertia{0}; ///< For each kg, about its own axes.
    double m_innerRadius = 0;
    double m_outerRadius = 0;
};

} // namespace chicane
