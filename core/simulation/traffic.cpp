#include "core/simulation/traffic.h"

#include "core/simulation/movers.h"

namespace chicane {
namespace {

constexpr double decisionSeconds = decisionTicks * stepSeconds;
constexpr double passingGap = 9;       ///< Sideways, between the middles of two cars.
constexpr double laneChangeSpeed = 16; ///< u/s

class Traffic : DriverView {
public:
    Traffic(const DriverView& view, double roadSpeed) : DriverView(view), m_roadSpeed(roadSpeed) {}

    double pass() {
        constexpr double sight = 90;
        constexpr double mostHeightApart = 10;
        constexpr double overlapBehind = 2.2 * chassisHalfSize.z;
        constexpr double overlapAside = 2.3 * chassisHalfSize.x;
        constexpr double followingGap = 3;
        constexpr double closingSeconds = 0.9;
        constexpr double slowestFollowing = 10; ///< u/s
        constexpr double followingBraking = 20; ///< u/s²
        const LinePoint& last = point(m_memory.lastPoint);
        const LinePoint& next = point(m_memory.nextPoint);
        const Vec3 right = &last == &next || next.isOnStunt ? next.right : rightOf(next.position - last.position);
        const double ownOffset = glm::dot(m_body.position - next.position, right);
        double wantedOffset = 0;
        double safeSpeed = infinity;
        double nearest = infinity;
        for (const Racer& other : m_state.racers()) {
            const Vec3 toOther = other.car.body.position - m_body.position;
            if (&other == &m_racer || &other == rivalCarrier() || other.isGhost() ||
                lengthSquared(toOther) > squared(sight) || std::abs(glm::dot(toOther, m_up)) > mostHeightApart) {
                continue;
            }
            const double ahead = glm::dot(toOther, m_forward);
            const double aside = glm::dot(toOther, right);
            const double otherSpeed = glm::dot(other.car.body.velocity, m_forward);
            const double clearance = ahead - 2 * chassisHalfSize.z;
            const bool inTheWay =
                ahead > -overlapBehind && clearance < followingGap + (m_speed - otherSpeed) * closingSeconds;
            if (!inTheWay || std::abs(aside) > 2 * passingGap) {
                continue;
            }
            if (std::abs(ahead) < nearest) {
                nearest = std::abs(ahead);
                wantedOffset = laneBeside(ownOffset + aside, aside, clearance < 0, next);
            }
            if (clearance > -1 && std::abs(aside) < overlapAside) {
                const double spare = std::max(0.0, clearance - followingGap);
                safeSpeed = std::min(safeSpeed, std::max(otherSpeed - 1, slowestFollowing) +
                                                    std::sqrt(2 * followingBraking * spare));
            }
        }
        if (heedsMovers()) {
            safeSpeed = std::min(safeSpeed, dodgeMovers(ownOffset, wantedOffset));
        }
        const double maxChange = laneChangeSpeed * decisionSeconds;
        m_memory.laneOffset += std::clamp(wantedOffset - m_memory.laneOffset, -maxChange, maxChange);
        return std::max(safeSpeed, next.leastSpeed);
    }

private:
    /// Whether it would miss every moving solid, if it made for this lane and this speed.
    bool wouldMissMovers(double ownOffset, double lane, double speed) const {
        constexpr double strideSeconds = 0.1;
        constexpr int strides = 18;
        constexpr double clearance = 2;
        std::int32_t index = m_memory.nextPoint;
        Vec3 place = nearestOnSegment(point(m_memory.lastPoint).position, point(index).position, m_body.position);
        double pace = std::max(m_speed, 0.0);
        double offset = ownOffset;
        for (int stride = 1; stride <= strides; ++stride) {
            const CarSpec& spec = m_racer.spec;
            pace +=
                std::clamp(speed - pace, -0.7 * spec.braking * strideSeconds, 0.6 * spec.acceleration * strideSeconds);
            double travel = pace * strideSeconds;
            for (int count = 0; count < mostPointsAhead && travel >= glm::distance(place, point(index).position);
                 ++count) {
                const std::int32_t after = pointAfter(index);
                if (after == noIndex || teleports(index, after)) {
                    return true;
                }
                travel -= glm::distance(place, point(index).position);
                place = point(index).position;
                index = after;
            }
            const LinePoint& ahead = point(index);
            place += unitOr(ahead.position - place, Vec3{0}) * travel;
            // A car answers the wheel late, and cannot move aside without moving on.
            const double sideways = stride <= 2 ? 0 : std::min(0.8 * laneChangeSpeed, pace / 3) * strideSeconds;
            offset += std::clamp(std::clamp(lane, -ahead.roomLeft, ahead.roomRight) - offset, -sideways, sideways);
            const Placement car{place + ahead.right * offset + ahead.upward() * rideHeight, ahead.placement().forward,
                                ahead.upward()};
            if (!isClearOfMovers(m_level, car, m_state.tick * stepSeconds + stride * strideSeconds, clearance)) {
                return false;
            }
        }
        return true;
    }

    /// Takes the nearest lane in which it will miss the moving solids, and returns the speed at which it will.
    [[gnu::noinline]] double dodgeMovers(double ownOffset, double& lane) const {
        constexpr double laneStep = 5;
        constexpr int lanesAside = 6;
        constexpr double creepingSpeed = 8; ///< u/s. Any slower, and it would think itself stuck.
        const double fastest = std::max(m_speed, std::min(m_racer.spec.topSpeed, m_roadSpeed));
        if (wouldMissMovers(ownOffset, lane, fastest)) {
            return infinity;
        }
        for (const double share : {1.0, 0.75, 0.5, 0.3, 0.0}) {
            const double speed = std::max(creepingSpeed, fastest * share);
            // Outwards from the lane that it has, so that it does not dither.
            for (int step = 0; step <= 2 * lanesAside; ++step) {
                const double tried = m_memory.laneOffset + laneStep * (step % 2 == 0 ? step : -step - 1) / 2;
                if (wouldMissMovers(ownOffset, tried, speed)) {
                    lane = tried;
                    return share == 1 ? infinity : speed;
                }
            }
        }
        return creepingSpeed;
    }

    /// The lane nearest to the line that clears a car, on the side it is already on unless there is no room there.
    static double laneBeside(double otherOffset, double aside, bool alongside, const LinePoint& at) {
        const double onLeft = std::min(0.0, otherOffset - passingGap);
        const double onRight = std::max(0.0, otherOffset + passingGap);
        const bool leftFits = onLeft >= -at.roomLeft;
        const bool rightFits = onRight <= at.roomRight;
        if (alongside || leftFits == rightFits) {
            return aside > 0 ? onLeft : onRight;
        }
        return leftFits ? onLeft : onRight;
    }

    double m_roadSpeed;
};

} // namespace

double passTraffic(const DriverView& view, double roadSpeed) {
    return Traffic(view, roadSpeed).pass();
}

} // namespace chicane
