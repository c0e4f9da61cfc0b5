#include "core/simulation/respawn.h"

#include "core/level/level_queries.h"
#include "core/simulation/zones.h"

namespace chicane {
namespace {

constexpr double laneSpacing = 18;
constexpr double rowSpacing = 18;
constexpr double rowsToPole = 0.6;
/// From a waypoint to the middle of a respawned car.
constexpr double respawnLead = 12;
constexpr int maxEdgesBack = 64;
constexpr int ghostTicksAfterRespawn = ticksPerSecond;
constexpr int helplessTickLimit = 3 * ticksPerSecond / 2;
constexpr int stuckTickLimit = 5 * ticksPerSecond;
/// Below the lowest ground.
constexpr double lostDepth = 40;

/// The ground under a place near the route, looking from below any bridge above it.
RayHit groundUnder(const Level& level, const Vec3& place) {
    return footingNear(level, place, 12);
}

Placement settled(const Level& level, Placement place) {
    const RayHit ground = groundUnder(level, place.position);
    place.position.y -= ground.found() ? ground.distance : 0;
    return place;
}

Placement spotOn(const Route& route, const RouteEdge& edge) {
    const Vec3 position = route.waypoints[edge.from].position + edge.direction * std::min(respawnLead, edge.length / 2);
    return {position, unitOr(flat(edge.direction), {0, 0, 1})};
}

/// Whether a car that starts here from rest reaches the speed of every gap and stunt ahead.
bool hasRunUp(const Route& route, const RouteEdge& edge, const CarSpec& spec) {
    // Its thrust falls through the gears, and bends cost some more.
    const double acceleration = 0.55 * spec.acceleration;
    const double horizon = squared(spec.topSpeed) / (2 * acceleration);
    double distance = -respawnLead;
    Vec3 last = route.line[edge.from].position;
    std::int32_t point = edge.firstLinePoint;
    for (int count = 0; count < 256 && point != noIndex && distance < horizon; ++count) {
        const LinePoint& ahead = route.line[point];
        distance += glm::distance(last, ahead.position);
        const bool lastBeforeGap = ahead.next == noIndex || route.line[ahead.next].leastSpeed == 0;
        if (ahead.leastSpeed > 0 && (lastBeforeGap || ahead.isOnStunt) &&
            squared(ahead.leastSpeed) > 2 * acceleration * distance) {
            return false;
        }
        last = ahead.position;
        point = ahead.next;
    }
    return true;
}

bool beginsOnStunt(const Route& route, const RouteEdge& edge) {
    return !route.line.empty() && route.line[edge.from].isOnStunt;
}

bool isOnStunt(const Route& route, const RouteEdge& edge) {
    return !route.line.empty() && (route.line[edge.from].isOnStunt || route.line[edge.to].isOnStunt);
}

/// It can pass no more gates from down there.
bool hasFallenOffStunt(const Route& route, const Racer& racer) {
    const std::int32_t edge = racer.progress.current().edge;
    if (route.empty() || racer.finished || !beginsOnStunt(route, route.edges[edge])) {
        return false;
    }
    const RouteWaypoint& gate = route.waypoints[route.edges[edge].from];
    return route.distanceToEdge(edge, racer.car.body.position) >
           gate.gateReach + std::abs(gate.girth) + route.edges[edge].length / 3;
}

bool isGoodStart(const Level& level, const Route& route, const RouteEdge& edge, const CarSpec& spec) {
    // Room to steer round what stands ahead.
    constexpr double clearAhead = 14;
    // Any higher, and it would stand on top of an obstacle.
    constexpr double highestStep = 3;
    if (isOnStunt(route, edge)) {
        return !edge.isShunned && route.line[edge.from].isMagnetic && route.line[edge.to].isMagnetic &&
               hasRunUp(route, edge, spec);
    }
    const auto [position, forward, upward] = spotOn(route, edge);
    const RayHit ground = groundUnder(level, position);
    return !edge.isShunned && edge.kind != EdgeKind::Jump && edge.kind != EdgeKind::Teleport && ground.found() &&
           ground.normal.y > 0.8 && !isOnRamp(level, position - up * ground.distance) &&
           !isInWater(level, position - up * (ground.distance - 0.5)) && hasRunUp(route, edge, spec) &&
           !isInRespawnZone(level, {position - up * ground.distance, forward}) &&
           !isInRespawnZone(level, {position - up * ground.distance + forward * clearAhead, forward}) &&
           -ground.distance < highestStep &&
           solidInWayOf(level, Placement::lyingOn(position - up * ground.distance, ground.normal, forward),
                        clearAhead) == nullptr;
}

bool isLost(const Level& level, const Vec3& point) {
    return !(level.size.bounds().contains(flat(point)) && point.y > level.ground.lowest - lostDepth);
}

bool overlapsAnother(const RaceState& state, const Racer& racer) {
    return std::ranges::any_of(state.racers(), [&](const Racer& other) {
        return &other != &racer &&
               lengthSquared(other.car.body.position - racer.car.body.position) < 4 * lengthSquared(chassisHalfSize);
    });
}

} // namespace

Placement placeOnGrid(const Placement& grid, int racer, int racerCount) {
    const int row = racer / 2;
    const double left = racerCount == 1 ? 0 : laneSpacing * (0.5 - racer % 2);
    const Placement slot{{left, 0, -rowSpacing * (row + rowsToPole)}};
    return grid.toWorld(slot);
}

Placement gridSlot(const Level& level, int racer, int racerCount) {
    return settled(level, placeOnGrid(level.grid.value_or(Placement{}), racer, racerCount));
}

Car carOnGround(const Level& level, const Placement& place) {
    return carAt(settled(level, place), groundUnder(level, place.position).normal);
}

bool isInWaterOrLost(const Level& level, const Vec3& point) {
    return isLost(level, point) || isInWater(level, point);
}

bool isTooFarForOneTick(const Vec3& from, const Vec3& to) {
    return glm::distance(from, to) > 2 * chassisHalfSize.z;
}

Placement gridFor(const Placement& car) {
    return {car.toWorld({0, 0, rowSpacing * rowsToPole}), car.forward};
}

void respawn(const Level& level, int racer, RaceState& state) {
    Racer& who = state.slots[racer];
    const Route& route = routeOf(level, who);
    who.respawns += who.finished ? 0 : 1;
    who.ghostTicks = ghostTicksAfterRespawn;
    who.helplessTicks = who.stuckTicks = who.wrongWayTicks = 0;
    who.isBoosted = false;
    who.noticed.airTicks = 0;
    who.driver = {who.driver.skill, who.driver.seed};
    who.car = carOnGround(level, gridSlot(level, racer, state.racerCount));
    if (route.empty()) {
        return;
    }
    RouteCursor cursor = who.progress.current();
    for (int count = 0; count < maxEdgesBack && !isGoodStart(level, route, route.edges[cursor.edge], who.spec);
         ++count) {
        const auto& edgesIn = route.waypoints[route.edges[cursor.edge].from].edgesIn;
        if (edgesIn.empty() && who.isHomeward) {
            // The way home has no grid to fall back on.
            break;
        }
        if (edgesIn.empty()) {
            who.progress = progressAt(route, cursor, who.car.body.position);
            return;
        }
        cursor = steppedBack(route, cursor, edgesIn.front());
    }
    const RouteEdge& edge = route.edges[cursor.edge];
    who.car = beginsOnStunt(route, edge) ? carOnStunt(route.line[edge.from].placement())
                                         : carOnGround(level, spotOn(route, edge));
    who.progress = progressAt(route, cursor, who.car.body.position);
}

bool needsRespawn(const Level& level, const Input& input, int racer, RaceState& state) {
    Racer& who = state.slots[racer];
    const Body& body = who.car.body;
    const bool isOnRoof =
        glm::dot(body.upward(), who.car.roadUp) < 0.35 && !who.car.ride.held() && std::abs(body.velocity.y) < 8;
    const bool helpless = isOnRoof || hasFallenOffStunt(routeOf(level, who), who);
    const bool stuck = input.throttle != 0 && !input.handbrake && lengthSquared(body.velocity) < 1;
    who.helplessTicks = helpless ? who.helplessTicks + 1 : 0;
    who.stuckTicks = stuck ? who.stuckTicks + 1 : 0;
    // A held key asks once: no second respawn until the first has worn off.
    const bool asked = input.respawn && who.ghostTicks <= 1;
    if (who.ghostTicks > 1 || (who.ghostTicks == 1 && !overlapsAnother(state, who))) {
        --who.ghostTicks;
    }
    const Vec3 floor = body.position - up * chassisHalfSize.y;
    return asked || who.helplessTicks > helplessTickLimit || who.stuckTicks > stuckTickLimit || isLost(level, floor) ||
           (state.vicinities[racer].isFreeOfVolumes(floor) ? level.ground.isUnderWater(floor)
                                                           : isInWater(level, floor));
}

} // namespace chicane
