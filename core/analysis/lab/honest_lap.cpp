#include "core/analysis/lab/honest_lap.h"

#include "core/simulation/respawn.h"

namespace chicane::lab {
namespace {

/// A car has missed a gate if it is at the one after it, and well clear of the link that it should still be on.
void skipMissedGate(const Route& route, const Vec3& position, Progress& progress, std::vector<Vec3>& missedGates) {
    const RouteCursor cursor = progress.current();
    const RouteWaypoint& due = route.waypoints[route.edges[cursor.edge].to];
    for (const std::int32_t edge : due.edgesOut) {
        const RouteWaypoint& after = route.waypoints[route.edges[edge].to];
        if (glm::distance(position, after.position) < after.gateReach && route.edges[edge].length > 0 &&
            progress.along > route.edges[cursor.edge].length && isOffRoute(route, progress, position)) {
            missedGates.push_back(due.position);
            progress = progressAt(route, {edge, cursor.lap, cursor.passed + 1}, position);
            return;
        }
    }
}

} // namespace

HonestLap driveHonestly(const Level& road, const Route& route, const Task& task) {
    RaceState state = loneCar(road, road.car);
    const Car& car = state.slots[0].car;
    Progress progress = startingProgress(route, car.body.position);
    double distance = 0;
    HonestLap lap;
    driveAlone(road, state, task, [&](const Racer& before, const Input& /*input*/) {
        const Vec3& from = before.car.body.position;
        if (state.slots[0].isHomeward) {
            return;
        }
        if (isTooFarForOneTick(from, car.body.position)) {
            followTeleport(route, from, car.body.position, progress);
        } else {
            trackProgress(route, {from, car.body.position, car.grounded() && !car.ride.held()}, progress);
        }
        distance += glm::length(car.body.velocity) * stepSeconds;
        if (state.tick % HonestLap::ticksPerMoment == 0) {
            skipMissedGate(route, car.body.position, progress, lap.missedGates);
            lap.moments.push_back({car, progress, distance});
        }
    });
    return lap;
}

} // namespace chicane::lab
