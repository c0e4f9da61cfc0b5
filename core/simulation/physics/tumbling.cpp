#include "core/simulation/physics/tumbling.h"

#include "core/level/level_queries.h"

namespace chicane {

Tumbler::Tumbler(const LooseBody& loose, Body& body)
    : m_body(body), m_cornerCount(loose.hull.empty() ? 8 : loose.hull.size()) {
    Vec3 half{0.1};
    for (std::size_t index = 0; index < m_cornerCount; ++index) {
        const Vec3 ofCube = (Vec3{index & 1, index >> 1 & 1, index >> 2 & 1} * 2.0 - 1.0) * loose.radius;
        m_corners[index] = loose.hull.empty() ? ofCube : loose.hull[index];
        half = glm::max(half, glm::abs(m_corners[index]));
        m_outerRadius = std::max(m_outerRadius, glm::length(m_corners[index]));
    }
    const Vec3 squares = half * half;
    m_inverseInertia = 3.0 / Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y};
    // A cone is half as wide at its middle.
    m_innerRadius = 0.45 * std::min({half.x, half.y, half.z});
}

Vec3 Tumbler::spinFrom(const Vec3& angularImpulse) const {
    return m_body.orientation * (m_inverseInertia * (angularImpulse * m_body.orientation));
}

double Tumbler::massAlong(const Touch& touch, const Vec3& direction) const {
    const Vec3 lever = glm::cross(touch.arm, direction);
    return 1 / (1 + glm::dot(lever, spinFrom(lever)));
}

void Tumbler::apply(const Touch& touch, const Vec3& impulse) {
    m_body.velocity += impulse;
    m_body.angularVelocity += spinFrom(glm::cross(touch.arm, impulse));
}

void Tumbler::relax(Touch& touch) {
    constexpr double friction = 0.8;
    const double lacking = touch.rebound - glm::dot(m_body.velocityAt(touch.arm), touch.normal);
    const double push = std::max(0.0, touch.push + lacking * massAlong(touch, touch.normal));
    apply(touch, touch.normal * (push - touch.push));
    touch.push = push;

    const Vec3 slip = flatIn(m_body.velocityAt(touch.arm), touch.normal);
    const Vec3 wanted = touch.drag - slip * massAlong(touch, unitOr(slip, touch.normal));
    const Vec3 drag = unitOr(wanted, Vec3{0}) * std::min(glm::length(wanted), friction * push);
    apply(touch, drag - touch.drag);
    touch.drag = drag;
}

Vec3 Tumbler::meetWorld(const Level& level) {
    constexpr double margin = 0.05;
    constexpr double bounciness = 0.3;
    constexpr double leastBounceSpeed = 6; ///< u/s
    constexpr int rounds = 8;
    std::array<Touch, LooseBody::mostCorners> all{};
    const std::span touches = std::span(all).first(m_cornerCount);
    for (std::size_t index = 0; index < m_cornerCount; ++index) {
        touches[index].arm = m_body.orientation * m_corners[index];
    }
    // Each corner meets the first face between the middle and itself.
    const Box region = Box{m_body.position, m_body.position}.grown(m_outerRadius + margin);
    forEachTriangleNear(level, region, level.car.filter, [&](const Triangle& triangle, Surface) {
        const double clearance = glm::dot(m_body.position - triangle.corners[0], triangle.normal);
        for (Touch& touch : touches) {
            const double depth = -glm::dot(touch.arm, triangle.normal) - clearance;
            if (clearance > 0 && depth > -margin && (touch.normal == Vec3{0} || depth > touch.depth) &&
                triangle.rayDistance(m_body.position, unitOr(touch.arm, up), 2 * m_outerRadius) < infinity) {
                touch.normal = triangle.normal;
                touch.depth = depth;
            }
        }
    });
    Vec3 footing{0};
    Vec3 lift{0};
    m_touching = 0;
    for (Touch& touch : touches) {
        m_touching += touch.normal == Vec3{0} ? 0 : 1;
        const double closingSpeed = -glm::dot(m_body.velocityAt(touch.arm), touch.normal);
        // A corner that is not quite down may still close the gap.
        touch.rebound =
            closingSpeed > leastBounceSpeed ? bounciness * closingSpeed : std::min(0.0, touch.depth) / stepSeconds;
        lift += touch.normal * std::max(0.0, touch.depth - glm::dot(lift, touch.normal));
        footing = touch.normal.y > footing.y ? touch.normal : footing;
    }
    m_body.position += lift;
    for (int round = 0; round < rounds; ++round) {
        for (Touch& touch : touches) {
            if (touch.normal != Vec3{0}) {
                relax(touch);
            }
        }
    }
    // A hard blow on one corner would else spin it so fast that the next touch flings it sky high.
    constexpr double mostSpin = 20; ///< rad/s
    m_body.angularVelocity *= mostSpin / std::max(mostSpin, glm::length(m_body.angularVelocity));
    return footing;
}

} // namespace chicane
