#include "core/simulation/standings.h"

#include <tuple>

namespace chicane {
namespace {

constexpr double wrongWaySpeed = 5; ///< u/s

int splitsReached(const Route& route, const Progress& progress) {
    const double share = 1 - remainingInLap(route, progress) / route.waypoints.front().remaining;
    // Only the finish line ends a lap. On an arm that leads nowhere the share is not a number.
    const int within = share > 0 ? std::min(static_cast<int>(share * splitsPerLap), splitsPerLap - 1) : 0;
    return progress.current().lap * splitsPerLap + within;
}

void finish(const Route& route, Racer& racer) {
    // A pit lane has a line of its own.
    const RouteWaypoint& line =
        route.waypoints[route.closed ? route.edges[racer.progress.current().edge].from : route.finish];
    const Body& body = racer.car.body;
    const double speed = std::max(1.0, glm::dot(body.velocity, line.gateNormal));
    racer.finished = true;
    racer.finishLeadSeconds = glm::dot(body.position - line.position, line.gateNormal) / speed;
}

/// Lower is better.
std::tuple<bool, double, double> rankKey(const Route& route, const Racer& racer) {
    if (racer.finished) {
        return {false, racer.splitTicks[racer.splitCount - 1], -racer.finishLeadSeconds};
    }
    return {true, -racer.progress.current().lap, remainingInLap(route, racer.progress)};
}

} // namespace

void recordTravel(const Route& route, const Vec3& movedFrom, Racer& racer) {
    if (route.empty()) {
        return;
    }
    const Car& car = racer.car;
    trackProgress(route, {movedFrom, car.body.position, car.grounded() && !car.ride.held()}, racer.progress);

    const Vec3& direction = route.edges[racer.progress.current().edge].direction;
    const double advance = glm::dot(car.body.velocity, direction);
    if (advance < -wrongWaySpeed && glm::dot(car.body.forward(), direction) < 0) {
        ++racer.wrongWayTicks;
    } else if (advance > 0) {
        racer.wrongWayTicks = 0;
    }
}

void recordSplits(const Route& route, std::uint32_t tick, int laps, Racer& racer) {
    if (route.empty()) {
        return;
    }
    // Splits only ever grow, so reversing and coming back gains nothing.
    const int reached = std::min(splitsReached(route, racer.progress), laps * splitsPerLap);
    while (racer.splitCount < reached) {
        racer.splitTicks[racer.splitCount++] = tick;
    }
    if (!racer.finished && racer.lapsDone() >= laps) {
        finish(route, racer);
    }
}

void rankRacers(const Route& route, RaceState& state) {
    if (route.empty()) {
        return;
    }
    std::array<std::tuple<bool, double, double>, maxRacers> keys;
    for (int index = 0; index < state.racerCount; ++index) {
        keys[index] = rankKey(route, state.slots[index]);
        state.slots[index].place = 1;
    }
    for (int first = 0; first < state.racerCount; ++first) {
        for (int second = first + 1; second < state.racerCount; ++second) {
            ++state.slots[keys[second] < keys[first] ? first : second].place;
        }
    }
}

} // namespace chicane
