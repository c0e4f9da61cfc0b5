#include "core/simulation/driver.h"

#include "core/geometry/vector_code.h"
#include "core/level/level_queries.h"
#include "core/simulation/fetch.h"
#include "core/simulation/stunt_speed.h"
#include "core/simulation/traffic.h"

namespace chicane {
namespace {

constexpr double takeOffLength = 20; ///< Too late to brake.
constexpr double slowestSpeed = 15;  ///< u/s

struct SkillLimits {
    double gripShare; ///< Of the tyres' limit that it dares use in a bend.
    double brakingShare;
    double speedShare;
};

constexpr std::array<SkillLimits, 3> skillLimits{{{0.45, 0.45, 0.72}, {0.6, 0.6, 0.86}, {0.76, 0.72, 1.5}}};

/// How sharply the ground falls away under a car between two points of the line, as 1 / radius.
double crestCurvature(const LinePoint& from, const LinePoint& to) {
    const Vec3 span = flat(to.position - from.position);
    const double fall = glm::dot(to.groundNormal - from.groundNormal, span);
    return fall > 0 ? fall / (lengthSquared(span) + 1e-9) : 0;
}

class Driver : DriverView {
public:
    using DriverView::DriverView;

    Input decide() {
        constexpr double stoppedSpeed = 2;       ///< u/s
        constexpr double throttlePerSpeed = 0.5; ///< For each u/s that it is too slow.
        constexpr double liftAtFullLock = 0.6;   ///< Of the throttle, so that driven rear wheels keep their grip.
        // High in a beam there is nothing to do, and the way may lead straight up or back over itself.
        if (m_racer.car.ride.held() && !m_racer.car.grounded()) {
            m_memory.nextPoint = noIndex;
            return {.throttle = 1, .respawn = isHopeless()};
        }
        keepPlaceOnLine();
        if (const LinePoint& next = point(m_memory.nextPoint); next.isOnStunt && !next.airborne) {
            m_up = m_racer.car.grounded() ? m_body.upward() : next.groundNormal;
        }
        if (m_racer.finished && !m_route.closed) {
            return {m_speed > stoppedSpeed ? -1.0 : 0.0};
        }
        // The lane first, in a statement of its own: compilers differ in the order of a call's arguments.
        const double speedInTraffic = passTraffic(*this, heedsMovers() ? speedForRoad() : infinity);
        m_chaseTarget = hasMissedGate() ? pastGate() : findChaseTarget();
        const double wantedSpeed = std::min({speedForRoad(), speedInTraffic, speedForChase()});
        Input input{std::clamp((wantedSpeed - m_speed) * throttlePerSpeed, -1.0, 1.0), steerForLine()};
        if (const LinePoint& next = point(m_memory.nextPoint);
            m_racer.spec.drive == Drive::Rear && !(next.isOnStunt && next.leastSpeed > 0)) {
            input.throttle = std::min(input.throttle, 1 - liftAtFullLock * std::abs(input.steer));
        }
        backOutIfStalled(input);
        input.respawn = isHopeless();
        return input;
    }

private:
    /// In fetch, the prize or its carrier, once that is near and in plain sight.
    std::optional<Vec3> findChaseTarget() const {
        constexpr double sight = 55;
        constexpr double mostHeightApart = 6;
        constexpr double aheadCosine = 0.5;
        constexpr double bumperHeight = 0.6; ///< Low enough to meet a kerb.
        const Racer* carrier = rivalCarrier();
        const bool isWaiting = m_level.playsFetch() && m_state.prize.carrier == noIndex;
        if (!isWaiting && (carrier == nullptr || carrier->isGhost() || m_state.prize.heldTicks < graceTicks / 2)) {
            return std::nullopt;
        }
        const Vec3 place = isWaiting ? m_level.prize + up * rideHeight : carrier->car.body.position;
        const Vec3 offset = place - m_body.position;
        const double distance = glm::length(offset);
        const LinePoint& next = point(m_memory.nextPoint);
        if (distance > sight || distance < 1 || std::abs(offset.y) > mostHeightApart || next.leastSpeed > 0 ||
            next.airborne || (!isWaiting && glm::dot(offset, m_forward) < aheadCosine * distance)) {
            return std::nullopt;
        }
        const Vec3 bumper = m_body.position - up * (rideHeight - bumperHeight);
        return castRay(m_level, bumper, offset / distance, distance).found() ? std::nullopt : std::optional(place);
    }

    /// Slow enough to turn round at the market, and to let a carrier that is behind catch up.
    double speedForChase() const {
        constexpr double turningSpeed = 22;
        constexpr double turningRoom = 10;
        if (!m_level.playsFetch() || point(m_memory.nextPoint).leastSpeed > 0) {
            return infinity;
        }
        const double remaining = remainingInLap(m_route, m_racer.progress);
        if (!m_racer.isHomeward) {
            return std::sqrt(squared(turningSpeed) + m_racer.spec.braking * std::max(0.0, remaining - turningRoom));
        }
        const Racer* carrier = rivalCarrier();
        const bool isAhead =
            carrier != nullptr && remaining < remainingInLap(m_route, carrier->progress) - 2 * chassisHalfSize.z;
        return isAhead && !hasGapAhead() ? turningSpeed : infinity;
    }

    bool hasGapAhead() const {
        constexpr int pointsAhead = 12;
        std::int32_t index = m_memory.nextPoint;
        for (int count = 0; count < pointsAhead && index != noIndex; ++count, index = pointAfter(index)) {
            if (point(index).leastSpeed > 0) {
                return true;
            }
        }
        return false;
    }

    /// On a detour it may run wide of a gate, and at a hairpin of waypoints turn back before the gate has counted.
    bool hasMissedGate() const {
        constexpr double hairpinCosine = -0.5;
        const Progress& progress = m_racer.progress;
        const RouteEdge& edge = m_route.edges[progress.current().edge];
        const auto& onward = m_route.waypoints[edge.to].edgesOut;
        if (edge.kind == EdgeKind::Teleport || onward.empty()) {
            return false;
        }
        const bool hasRunWide = progress.along > edge.length + chassisHalfSize.z && m_racer.car.grounded();
        return hasRunWide || (m_memory.lastPoint == edge.to &&
                              glm::dot(edge.direction, m_route.edges[onward.front()].direction) < hairpinCosine);
    }

    Vec3 pastGate() const {
        const RouteEdge& edge = m_route.edges[m_racer.progress.current().edge];
        return m_route.waypoints[edge.to].position + edge.direction * (2 * chassisHalfSize.z);
    }

    /// Just past a fork, a car is still on all its arms.
    std::int32_t edgeToTake() const {
        const Progress& progress = m_racer.progress;
        const auto cursors = std::span(progress.cursors).first(progress.cursorCount);
        const auto wanted = std::ranges::find_if(cursors, [&](const RouteCursor& cursor) {
            const RouteEdge& edge = m_route.edges[cursor.edge];
            return m_arms.empty() ? !edge.isShunned && m_route.remainingAfter(edge) < infinity
                                  : m_arms[edge.from] == cursor.edge;
        });
        return wanted == cursors.end() ? progress.current().edge : wanted->edge;
    }

    bool hasPassed(const LinePoint& next, const LinePoint& after) const {
        constexpr double turningSpeed = 20; ///< u/s
        constexpr double turningRoom = 12;
        // Turning inside a kink of the line, a car might circle a point for ever.
        const bool hasCutInside =
            !next.isOnStunt && std::abs(m_speed) < turningSpeed &&
            flatDistance(m_body.position, next.position) < turningRoom &&
            flatDistance(m_body.position, after.position) < flatDistance(next.position, after.position);
        return hasCutInside || glm::dot(m_body.position - next.position, next.placement().forward) >= 0;
    }

    void keepPlaceOnLine() {
        if (m_memory.nextPoint == noIndex) {
            const RouteEdge& edge = m_route.edges[edgeToTake()];
            m_memory.lastPoint = edge.from;
            m_memory.nextPoint = edge.kind == EdgeKind::Teleport ? edge.from : edge.firstLinePoint;
        }
        for (int count = 0; count < mostPointsAhead; ++count) {
            const LinePoint& next = point(m_memory.nextPoint);
            const std::int32_t after = pointAfter(m_memory.nextPoint);
            if (after == noIndex || teleports(m_memory.nextPoint, after) || hasMissedGate() ||
                !hasPassed(next, point(after))) {
                return;
            }
            m_memory.lastPoint = m_memory.nextPoint;
            m_memory.nextPoint = after;
        }
    }

    double laneAt(const LinePoint& at) const { return std::clamp(m_memory.laneOffset, -at.roomLeft, at.roomRight); }
    Vec3 inLane(std::int32_t index) const { return point(index).position + point(index).right * laneAt(point(index)); }

    /// The place in its lane that is this far ahead.
    Vec3 aimPoint(double distance) const {
        std::int32_t next = m_memory.nextPoint;
        Vec3 to = inLane(next);
        Vec3 from = nearestOnSegment(inLane(m_memory.lastPoint), to, m_body.position);
        for (int count = 0; count < mostPointsAhead; ++count) {
            const double length = glm::distance(from, to);
            if (length > distance) {
                return glm::mix(from, to, distance / length);
            }
            distance -= length;
            const std::int32_t after = pointAfter(next);
            if (after == noIndex || teleports(next, after)) {
                break;
            }
            from = to;
            next = after;
            to = inLane(next);
        }
        return to + point(next).placement().forward * distance;
    }

    bool isCarried() const {
        constexpr double carriedWeight = 0.5; ///< Of the beam's hold on the car.
        return m_racer.car.ride.weight > carriedWeight && point(m_memory.nextPoint).carried;
    }

    /// In a beam it aims as if the way were straight, since the beam turns the car.
    Vec3 towardsAim(double distance) const {
        constexpr double carriedLookShare = 1.5;
        if (m_chaseTarget) {
            return flat(*m_chaseTarget - m_body.position);
        }
        if (isCarried()) {
            return flat(aimPoint(0) - m_body.position) +
                   unitOr(flat(m_racer.car.ride.midTangent), m_forward) * (carriedLookShare * distance);
        }
        return flatIn(aimPoint(distance) - m_body.position, m_up);
    }

    /// Pure pursuit: the arc from the car's course to a point ahead.
    double steerForLine() const {
        constexpr double leastPace = 5; ///< u/s
        constexpr double lookAhead = 11;
        constexpr double lookAheadSeconds = 0.2;
        constexpr double skidSpeed = 15; ///< u/s. Above it, the course may differ from the heading.
        constexpr double yawDamping = 0.6;
        const double pace = std::max(std::abs(m_speed), leastPace);
        const Vec3 toAim = towardsAim(lookAhead + lookAheadSeconds * pace);
        const Vec3 course = m_speed > skidSpeed ? m_forward + m_body.velocity / m_speed : m_forward;
        const double toRight = glm::dot(toAim, rightIn(course, m_up));
        if (glm::dot(toAim, m_forward) < 0) {
            return toRight < 0 ? -1 : 1;
        }
        // Rates of turn to the right.
        const double wantedRate = 2 * toRight / std::max(lengthSquared(toAim), 1.0) * pace;
        const double rate = -glm::dot(m_body.angularVelocity, m_up);
        const double radians = wheelbase / pace * (wantedRate + yawDamping * (wantedRate - rate));
        return std::clamp(radians / steeringLockRadians(m_racer.spec, m_speed), -1.0, 1.0);
    }

    /// The highest speed from which it can still brake for every bend ahead.
    double speedForRoad() const {
        constexpr double beamSpeedMargin = 2;        ///< u/s
        constexpr double brakingMargin = 6;          ///< It is slow enough this far before a bend.
        constexpr double horizonSpeedMargin = 5;     ///< u/s
        constexpr double leastCorneringShare = 0.25; ///< However badly the road is banked.
        constexpr double leastLoadShare = 0.2;       ///< On the tyres, over a crest.
        constexpr double rejoinAhead = 16;
        constexpr double rejoinSeconds = 0.35;
        constexpr double rejoinGripShare = 0.9;
        constexpr double aboutTurnFactor = 4; ///< An aim behind the car counts as this many times as far aside.
        const CarSpec& spec = m_racer.spec;
        const SkillLimits& limits = skillLimits[static_cast<std::size_t>(m_memory.skill)];
        const double fullGrip = spec.grip * std::min(1.0, spec.rearGripShare) * gravity;
        const double gripHere = point(m_memory.nextPoint).grip;
        const double braking = std::min(spec.braking, spec.grip * gravity) * limits.brakingShare * gripHere;
        // However timid, it brakes against a beam or a boost only for what lies ahead.
        double limitSquared = squared(std::max(spec.topSpeed * limits.speedShare,
                                               isCarried() || m_racer.isBoosted ? m_speed + beamSpeedMargin : 0));

        std::int32_t index = m_memory.nextPoint;
        Vec3 before = inLane(m_memory.lastPoint);
        Vec3 here = inLane(index);
        double distance = std::max(0.0, glm::length(flatIn(here - m_body.position, m_up)) - brakingMargin);
        for (int count = 0; count < mostPointsAhead && 2 * braking * distance < squared(m_speed + horizonSpeedMargin);
             ++count) {
            const std::int32_t next = pointAfter(index);
            if (next == noIndex) {
                break;
            }
            const Vec3 after = inLane(next);
            if (teleports(index, next)) {
                before = here = after;
                index = next;
                continue;
            }
            const double leftward = point(index).carried ? 0 : flatCurvature(before, here, after);
            // A bank helps in a bend that it leans into. Over a crest the tyres bear less, and at some speed
            // nothing.
            const double bankSine = glm::dot(point(index).groundNormal, point(index).right) * (leftward > 0 ? -1 : 1);
            const double cornering = fullGrip * limits.gripShare * point(index).grip;
            const double sideways = std::max(cornering * leastCorneringShare, cornering + gravity * bankSine);
            const double crest =
                point(index).carried || point(index).isOnStunt || point(next).isOnStunt || point(next).airborne
                    ? 0
                    : crestCurvature(point(index), point(next));
            const double loadShare =
                crest == 0 ? 1 : std::clamp(1 - (squared(m_speed) * crest - crestHold) / gravity, leastLoadShare, 1.0);
            const double fastestSquared =
                point(index).isOnStunt
                    ? fastestSquaredOnStunt(point(index),
                                            point(index).airborne ? Vec3{0} : curvatureThrough(before, here, after),
                                            cornering / gravity)
                    : sideways / (std::abs(leftward) + sideways * crest / (gravity + crestHold) + 1e-9);
            limitSquared = std::min(limitSquared, fastestSquared + 2 * braking * distance);
            if (point(index).mostSpeed > 0) {
                limitSquared = std::min(limitSquared, squared(point(index).mostSpeed) + 2 * braking * distance);
            } else if (point(next).airborne && !point(index).airborne) {
                limitSquared = std::min(
                    limitSquared,
                    squared(m_racer.isBoosted ? std::max(plannedJumpSpeed, point(index).leastSpeed + beamSpeedMargin)
                                              : plannedJumpSpeed) +
                        2 * braking * std::max(0.0, distance - takeOffLength));
            }
            distance += point(next).airborne ? 0 : glm::distance(here, after) * loadShare;
            before = here;
            here = after;
            index = next;
        }
        if (!isCarried()) {
            // Off its line, the way back is a bend of its own.
            const Vec3 toAim = towardsAim(rejoinAhead + rejoinSeconds * std::abs(m_speed));
            const double aside = glm::dot(toAim, m_forward) > 0 ? glm::dot(toAim, rightIn(m_forward, m_up))
                                                                : aboutTurnFactor * glm::length(toAim);
            limitSquared = std::min(limitSquared, fullGrip * gripHere * rejoinGripShare * lengthSquared(toAim) /
                                                      (2 * std::abs(aside) + 1e-9));
        }
        return std::max({std::sqrt(limitSquared), slowestSpeed, point(m_memory.nextPoint).leastSpeed});
    }

    /// How many times longer than a brisk car this one takes to get going.
    double sluggishness() const {
        constexpr double briskAcceleration = 25; ///< u/s²
        return std::max(1.0, briskAcceleration / m_racer.spec.acceleration);
    }

    /// Reverses on opposite lock, clear of what it hit and then on until it faces the way ahead.
    void backOutIfStalled(Input& input) {
        constexpr double stalledSpeed = 3; ///< u/s
        constexpr double lookAhead = 12;
        constexpr double facingCosine = 0.7;
        const auto longestTicks = static_cast<int>(2 * ticksPerSecond * std::sqrt(sluggishness()));
        const auto shortestTicks = static_cast<int>(0.75 * ticksPerSecond * std::sqrt(sluggishness()));
        m_memory.stalledTicks = std::abs(m_speed) < stalledSpeed ? m_memory.stalledTicks + decisionTicks : 0;
        if (m_memory.stalledTicks > 0.5 * ticksPerSecond * sluggishness()) {
            m_memory.reversingTicks = m_memory.reversingTicks > 0 ? 0 : longestTicks;
            m_memory.stalledTicks = 0;
        }
        if (m_memory.reversingTicks <= 0) {
            return;
        }
        const bool isClear = m_memory.reversingTicks < longestTicks - shortestTicks;
        const bool facesWay = glm::dot(unitOr(towardsAim(lookAhead), m_forward), m_forward) > facingCosine;
        m_memory.reversingTicks = isClear && facesWay ? 0 : m_memory.reversingTicks - decisionTicks;
        input = {-1, input.steer < 0 ? 1.0 : -1.0};
    }

    bool isHopeless() {
        constexpr double leastProgress = 5;
        constexpr double crawlSpeed = 25; ///< u/s
        constexpr double patienceSeconds = 7;
        constexpr double longestSetback = 60;
        const double lapLength = m_route.waypoints.front().remaining;
        const double reached = m_racer.progress.current().lap * lapLength - remainingInLap(m_route, m_racer.progress);
        if (reached > m_memory.furthest + leastProgress) {
            m_memory.furthest = reached;
            m_memory.fruitlessTicks = 0;
        }
        // Taking a fork's longer arm sets it back.
        m_memory.furthest = std::min(m_memory.furthest, reached + longestSetback);
        const bool astray = isOffRoute(m_route, m_racer.progress, m_body.position);
        m_memory.fruitlessTicks +=
            astray || m_speed < std::min(crawlSpeed, m_racer.spec.topSpeed / 2) ? decisionTicks : 0;
        return m_memory.fruitlessTicks > patienceSeconds * ticksPerSecond * std::sqrt(sluggishness());
    }

    std::optional<Vec3> m_chaseTarget;
};

CHICANE_VECTOR_CODE Input decideFor(const Level& level, RaceState& state, int racer, ArmChoices arms) {
    return Driver(level, state, racer, arms).decide();
}

} // namespace

Input driveByComputer(const Level& level, RaceState& state, int racer, ArmChoices arms) {
    DriverMemory& memory = state.slots[racer].driver;
    if (!level.route->empty() && state.tick % decisionTicks == 0) {
        memory.input = decideFor(level, state, racer, arms);
    }
    return memory.input;
}

} // namespace chicane
