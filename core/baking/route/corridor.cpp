#include "core/baking/route/corridor.h"

#include "core/baking/route/barriers.h"
#include "core/level/level_queries.h"

namespace chicane {
namespace {

constexpr double runUpLength = 35;

constexpr double lookFromHeight = 8;

/// The height of dry ground under a point, if there is any.
std::optional<double> dryGround(const Level& level, const Vec3& position) {
    const RayHit hit = footingNear(level, position, lookFromHeight);
    const double height = position.y - hit.distance;
    if (!hit.found() || isInWater(level, {position.x, height + 0.25, position.z})) {
        return std::nullopt;
    }
    return height;
}

double freeDistance(const Level& level, const Vec3& ground, const Vec3& direction, double limit) {
    // Low enough to meet a kerb.
    const RayHit hit = castRay(level, ground + up * 0.5, direction, limit);
    return hit.found() && hit.normal.y < 0.5 ? hit.distance : limit;
}

/// The speed at which a car from the lip just reaches the far side of the water or ditch after it; 0 if there is none.
double speedToClear(const Level& level, const RampOutline& ramp) {
    constexpr double stride = 4;
    constexpr double safety = 1.08;
    constexpr double ditchDepth = 1.5;
    double gap = 0;
    for (double ahead = stride; ahead < longestJump; ahead += stride) {
        const std::optional<double> ground = dryGround(level, ramp.placement.toWorld({0, 0, ramp.length + ahead}));
        if (!ground || *ground < ramp.placement.position.y - ditchDepth) {
            gap = ahead + stride / 2;
        } else if (gap > 0) {
            const double slope = ramp.height / ramp.length;
            const double drop = std::max(1.0, gap * slope + ramp.placement.position.y + ramp.height - *ground);
            return safety * gap * std::sqrt(gravity * (1 + slope * slope) / (2 * drop));
        } else if (ahead > cellSize) {
            break;
        }
    }
    return 0;
}

double flightLength(const RampOutline& ramp, double speed) {
    const double slope = ramp.height / ramp.length;
    const double level = speed / std::sqrt(1 + slope * slope);
    const double rise = level * slope;
    return level * (rise + std::sqrt(rise * rise + 2 * gravity * ramp.height)) / gravity;
}

double heightOfSlowFlight(const RampOutline& ramp, double pastLip) {
    constexpr double speed = 55; ///< u/s
    const double slope = ramp.height / ramp.length;
    return ramp.height + pastLip * slope - gravity * squared(std::max(0.0, pastLip) / speed) * (1 + slope * slope) / 2;
}

class Survey {
public:
    Survey(const Level& level, const Vec3& position, const Vec3& direction, double width)
        : m_level(level),
          m_position(position),
          m_direction(direction),
          m_right(rightOf(direction)),
          m_halfWidth(width / 2) {}

    Corridor run(double edgeMargin) {
        fitBetweenWalls(edgeMargin);
        meetObjects();
        followBeams();
        followRamps();
        meetDevices();
        return m_corridor;
    }

private:
    void fitBetweenWalls(double edgeMargin) {
        const std::optional<double> height = dryGround(m_level, m_position);
        const Vec3 ground{m_position.x, height.value_or(m_position.y), m_position.z};
        m_corridor.overGap = !height;
        const double sight = m_halfWidth + (passingClearance - edgeMargin);
        m_corridor.left = passingClearance - freeDistance(m_level, ground, -m_right, sight);
        m_corridor.right = freeDistance(m_level, ground, m_right, sight) - passingClearance;
        if (m_corridor.left > m_corridor.right) {
            m_corridor.left = m_corridor.right = (m_corridor.left + m_corridor.right) / 2;
        }
    }

    double offsetOf(const Vec3& point) const { return glm::dot(point - m_position, m_right); }

    void keepWithin(double middle, double slack) {
        const double limit = std::max(0.0, m_halfWidth - chassisHalfSize.x);
        m_corridor.left = std::clamp(std::clamp(m_corridor.left, middle - slack, middle + slack), -limit, limit);
        m_corridor.right = std::clamp(std::clamp(m_corridor.right, middle - slack, middle + slack), -limit, limit);
    }

    /// Goes over the boost pads, and round the slow zones where there is room. A ramp or a beam has the last word.
    void meetObjects() {
        constexpr double approach = 14;
        bool hasBoost = false;
        for (const std::int32_t index :
             m_level.objectIndex->objectsIn(Box{m_position, m_position}.grown(m_halfWidth + approach))) {
            const LevelObject& object = (*m_level.objects)[index];
            const ObjectEffect effect = object.action.effect;
            const Box near = Placement{m_position, m_direction}.toLocal(object.placement).toWorld(object.localBox);
            if (near.min.z > approach || near.max.z < -approach || near.min.y > carBox.max.y + 2 || near.max.y < -2) {
                continue;
            }
            // Its own x is to the left.
            const double left = -near.max.x;
            const double right = -near.min.x;
            if (effect == ObjectEffect::Slow) {
                const double roomLeft = left - passingClearance - m_corridor.left;
                const double roomRight = m_corridor.right - right - passingClearance;
                if (roomLeft >= 0 && roomLeft >= roomRight) {
                    m_corridor.right = std::min(m_corridor.right, left - passingClearance);
                } else if (roomRight >= 0) {
                    m_corridor.left = std::max(m_corridor.left, right + passingClearance);
                }
            } else if (effect == ObjectEffect::Boost && !hasBoost && right >= m_corridor.left - 1 &&
                       left <= m_corridor.right + 1) {
                hasBoost = true;
                const double middle = std::clamp((left + right) / 2, m_corridor.left, m_corridor.right);
                keepWithin(middle, std::max(0.0, (right - left) / 2 - 1));
            }
        }
    }

    void followBeams() {
        const Vec3 carMiddle = m_position + up * rideHeight;
        for (const std::int32_t index : m_level.beamsNear(carMiddle)) {
            const auto& beam = m_level.beams[index];
            const double guess = beam->bounds().contains(carMiddle) ? beam->roughPlace(carMiddle) : -1;
            if (guess < 0) {
                continue;
            }
            const CurveFrame frame = beam->frameAt(beam->refinePlace(guess, carMiddle));
            if (glm::dot(unitOr(flat(frame.tangent), m_direction), m_direction) > linedUpCosine) {
                keepWithin(offsetOf(frame.position), beam->spec().radius * 0.25);
                m_corridor.inBeam = m_corridor.isBinding = true;
                return;
            }
        }
    }

    void followRamps() {
        const RampOutline* taken = nullptr;

        const Box region = Box{m_position, m_position}.grown(longestJump);
        forEachNear(m_level, &ChunkIndex::ramps, region, [&](const RampOutline& ramp) {
            const Vec3 local = ramp.placement.toLocal(m_position);
            if (std::abs(local.y) >= levelHeight - 1) {
                return;
            }
            if (glm::dot(ramp.placement.forward, m_direction) > linedUpCosine && std::abs(local.x) < m_halfWidth) {
                const double pastLip = local.z - ramp.length;
                m_corridor.airborne |= pastLip > 0 && pastLip < flightLength(ramp, plannedJumpSpeed);
                m_corridor.flightHeight = std::max(m_corridor.flightHeight, heightOfSlowFlight(ramp, pastLip));
                if (local.z > -runUpLength && pastLip < runUpLength && (taken == nullptr || isNearer(ramp, *taken))) {
                    taken = &ramp;
                }
            }
        });
        if (taken != nullptr) {
            take(*taken);
        }
    }

    void meetDevices() {
        forEachNear(
            m_level, &ChunkIndex::volumes, Box{m_position, m_position}.grown(longestJump), [&](const Volume& sheet) {
                const Vec3 local = sheet.placement.toLocal(m_position);
                if (sheet.effect == Effect::Water ||
                    std::abs(m_position.y - sheet.placement.position.y) >= levelHeight - 1) {
                    return;
                }
                const double halfWidth = sheet.localBox.max.x;
                constexpr double approach = 20;
                const bool isNear = sheet.bounds().grown(approach).contains(m_position);
                const Vec3 facing = sheet.placement.forward;
                if (sheet.effect == Effect::Teleport) {
                    if (isNear && std::abs(local.x) < m_halfWidth + halfWidth &&
                        glm::dot(facing, m_direction) > linedUpCosine) {
                        keepWithin(offsetOf(sheet.placement.position), std::max(0.0, halfWidth - passingClearance));
                        m_corridor.isBinding = true;
                    }
                } else if (facing.y > 0.5) {
                    const Vec3 middle = sheet.bounds().centre();
                    const double past = glm::dot(m_position - middle, m_direction);
                    const double flight = plannedJumpSpeed * 2 * sheet.strength * facing.y / gravity;
                    if (std::abs(offsetOf(middle)) < halfWidth) {
                        m_corridor.airborne |= past > 0 && past < flight;
                        // Down its middle, since that is where it was aimed from.
                        if (past > -runUpLength && past < runUpLength) {
                            keepWithin(offsetOf(middle), chassisHalfSize.x + 1);
                        }
                    }
                }
            });
    }

    bool isNearer(const RampOutline& ramp, const RampOutline& other) const {
        return std::abs(offsetOf(ramp.placement.position)) < std::abs(offsetOf(other.placement.position));
    }

    void take(const RampOutline& ramp) {
        const Vec3 local = ramp.placement.toLocal(m_position);
        keepWithin(offsetOf(ramp.placement.toWorld({0, 0, local.z})), std::max(0.0, ramp.width / 2 - passingClearance));
        if (local.z < ramp.length) {
            m_corridor.leastSpeed = speedToClear(m_level, ramp);
            m_corridor.isBinding |= m_corridor.leastSpeed > 0;
        }
    }

    const Level& m_level;
    Vec3 m_position;
    Vec3 m_direction;
    Vec3 m_right;
    double m_halfWidth;
    Corridor m_corridor;
};

} // namespace

Corridor surveyCorridor(const Level& level, const Vec3& position, const Vec3& direction, double width, bool isOnCurve) {
    return Survey(level, position, direction, width).run(isOnCurve ? chassisHalfSize.x : passingClearance);
}

Vec3 roadNormalAt(const Level& level, const Vec3& position) {
    // Higher than for the ground, since the line may be on the high side of a bank.
    constexpr double lookFrom = 12;
    const RayHit hit = footingNear(level, position, lookFrom);
    return hit.normal.y < 0.5 || isOnRamp(level, position - up * std::min(hit.distance, lookFrom)) ? up : hit.normal;
}

} // namespace chicane
