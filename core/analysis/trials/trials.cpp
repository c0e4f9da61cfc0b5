#include "core/analysis/trials/trials.h"

#include "core/level/level_queries.h"
#include "core/simulation/driver.h"
#include "core/simulation/respawn.h"

namespace chicane::lab {

RaceState loneCar(const Level& level, const CarSpec& spec, Skill skill) {
    return startRace(level,
                     {.racers = 1, .entrants = {{{.isComputer = false, .skill = skill, .car = spec}}}, .laps = 1});
}

RaceState loneCarAt(const Level& level, const CarSpec& spec, const Car& car, double speed) {
    RaceState state = loneCar(level, spec);
    Car& own = state.slots[0].car = car;
    own.body.velocity = own.body.forward() * speed;
    own.gear = static_cast<std::int32_t>(std::clamp(std::ceil(speed / spec.topSpeed * spec.gears), 1.0, spec.gears));
    return state;
}

void driveAlone(const Level& level, RaceState& state, const Task& task,
                const std::function<void(const Racer&, const Input&)>& watch, const Orders& orders) {
    constexpr double graceSeconds = 20;

    constexpr int mostRespawnsAtOneGate = 8;
    Racer& racer = state.slots[0];
    Patience patience(level, state, graceSeconds);
    std::int32_t respawnsAtAdvance = 0;
    while (!racer.finished && !task.isCancelled() && patience.lasts(level, state) &&
           !(orders.isDone && orders.isDone())) {
        if (patience.hasJustAdvanced(state)) {
            respawnsAtAdvance = racer.respawns;
        } else if (racer.respawns - respawnsAtAdvance >= mostRespawnsAtOneGate) {
            return;
        }
        Input input = driveByComputer(level, state, 0, orders.arms);
        if (orders.meddle) {
            orders.meddle(input);
        }
        const Racer before = racer;
        step(level, {input}, state);
        watch(before, input);
    }
}

bool canBeRaced(const Level& level) {
    return level.grid && !level.route->empty() && level.route->finish != noIndex &&
           (level.route->closed || level.mode != RaceMode::Circuit);
}

bool isCrash(const Racer& before, const Racer& after) {
    constexpr double leastJolt = 18; ///< u/s
    const Body& earlier = before.car.body;
    const bool wasMoved =
        after.respawns > before.respawns || isTooFarForOneTick(earlier.position, after.car.body.position);
    return !wasMoved && flatDistance(earlier.velocity, after.car.body.velocity) > leastJolt;
}

bool isByWater(const Level& level, const Vec3& position) {
    bool found = level.ground.isUnderWater(position - up * rideHeight);
    forEachNear(level, &ChunkIndex::volumes, Box{position, position}.grown(rideHeight + 1),
                [&](const Volume& volume) { found = found || volume.effect == Effect::Water; });
    return found;
}

bool isOverGrass(const Level& level, const Vec3& position) {
    const RayHit ground = castRay(level, position, -up, levelHeight);
    const bool isTerrain =
        level.ground.isTerrain && std::abs(level.ground.clearanceOf(position) - ground.distance) < 0.01;
    return ground.found() && (ground.surface == Surface::Grass || isTerrain);
}

} // namespace chicane::lab
