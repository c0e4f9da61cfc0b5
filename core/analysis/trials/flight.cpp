#include "core/analysis/trials/flight.h"

#include "core/simulation/respawn.h"

namespace chicane::lab {

Flight flyOff(const Level& level, const CarSpec& spec, const RampOutline& ramp, double speed) {
    constexpr int longestTicks = 20 * ticksPerSecond;
    constexpr int touchdownTicks = ticksPerSecond / 4;
    const Placement start{ramp.placement.toWorld({0, 0, -chassisHalfSize.z - 1}), ramp.placement.forward};
    RaceState state = loneCarAt(level, spec, carOnGround(level, start), speed);
    Racer& racer = state.slots[0];
    Body& body = racer.car.body;
    const auto pastLip = [&] { return ramp.placement.toLocal(body.position).z - ramp.length; };
    const auto goOn = [&](double throttle) {
        const Racer before = racer;
        step(level, {Input{throttle}}, state);
        return racer.respawns == 0 && state.tick < longestTicks && !isCrash(before, racer);
    };
    Flight flight;
    const auto endedBadly = [&] {
        flight.ending = racer.respawns > 0 ? Flight::Ending::Lost : Flight::Ending::Crash;
        return flight;
    };

    while (pastLip() < 0) {
        body.velocity = unitOr(body.velocity, ramp.placement.forward) * speed;
        step(level, {Input{1}}, state);
        if (racer.respawns > 0 || state.tick >= longestTicks) {
            return endedBadly();
        }
    }
    // Its rear wheels are still on the ramp for half its length.
    while (pastLip() < chassisHalfSize.z || !racer.car.grounded()) {
        flight.path.push_back(body.position);
        if (!goOn(1)) {
            return endedBadly();
        }
    }
    flight.path.push_back(body.position);
    const bool isAstray = isOverGrass(level, body.position) && !isOverGrass(level, start.position + up * rideHeight);
    // It has not made it until it has driven clear of the edge.
    for (int tick = 0; tick < touchdownTicks || (tick < ticksPerSecond && racer.car.forwardSpeed() < 25); ++tick) {
        if (!goOn(1)) {
            return endedBadly();
        }
    }
    flight.ending = isAstray ? Flight::Ending::OffRoad : Flight::Ending::OnRoad;
    return flight;
}

} // namespace chicane::lab
