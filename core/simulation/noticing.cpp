#include "core/simulation/noticing.h"
#include <utility>

namespace chicane {

void noticeCrash(int racer, const Vec3& velocityBefore, std::int32_t mover, RaceState& state) {
    constexpr double leastBlow = 6; ///< u/s
    constexpr int ticksOfOneCrash = ticksPerSecond / 4;
    EventMemory& memory = state.slots[racer].noticed;
    // A blow falls in two steps: one closes the gap, and the next stops the car.
    const Vec3 first = std::exchange(memory.blow, state.slots[racer].car.body.velocity - velocityBefore);
    const std::int32_t met = std::max(mover, std::exchange(memory.mover, mover));
    if (memory.crashTicks > 0) {
        --memory.crashTicks;
    } else if (first != Vec3{0} && lengthSquared(first + memory.blow) > squared(leastBlow)) {
        memory.crashTicks = ticksOfOneCrash;
        state.events.add({EventKind::Crash, racer, met, 0, glm::length(first + memory.blow)});
    }
}

void noticeFlight(int racer, RaceState& state) {
    // A hop off a kerb is no flight.
    constexpr int shortestFlight = ticksPerSecond / 10;
    const Car& car = state.slots[racer].car;
    EventMemory& memory = state.slots[racer].noticed;
    if (car.grounded()) {
        if (memory.airTicks >= shortestFlight) {
            state.events.add({EventKind::Landing, racer, noIndex, 0, memory.fallSpeed});
        }
        memory.airTicks = 0;
        return;
    }
    memory.fallSpeed = std::max(0.0, -car.body.velocity.y);
    if (++memory.airTicks == shortestFlight) {
        state.events.add({EventKind::TakeOff, racer, noIndex, 0, glm::length(car.body.velocity)});
    }
}

void noticeGates(const Level& level, int racer, RaceState& state) {
    Racer& who = state.slots[racer];
    const RouteCursor& cursor = who.progress.current();
    if (cursor.passed <= who.noticed.mostPassed || who.finished) {
        return;
    }
    // A teleporter, or gates that stand close, take it through several in one step.
    const Route& route = routeOf(level, who);
    std::array<std::int32_t, 3> gates{};
    std::int32_t count = 0;
    for (std::int32_t gate = route.edges[cursor.edge].from;
         count < std::min<std::int32_t>(gates.size(), cursor.passed - who.noticed.mostPassed);) {
        gates[count++] = gate;
        if (route.waypoints[gate].edgesIn.size() != 1) {
            break;
        }
        gate = route.edges[route.waypoints[gate].edgesIn.front()].from;
    }
    who.noticed.mostPassed = cursor.passed;
    while (count > 0) {
        // On the way home the first and the last have changed places.
        const std::int32_t gate = gates[--count];
        const std::int32_t finish = level.route->finish;
        const bool isSwapped = who.isHomeward && (gate == 0 || gate == finish);
        state.events.add({EventKind::Gate, racer, noIndex, isSwapped ? finish - gate : gate});
    }
}

} // namespace chicane
