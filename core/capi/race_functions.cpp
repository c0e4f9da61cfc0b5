#include "core/capi/handles.h"
#include "core/simulation/fetch.h"

using namespace chicane;
using namespace chicane::capi;

static_assert(CHICANE_TICKS_PER_SECOND == ticksPerSecond && CHICANE_MAX_RACERS == maxRacers);
static_assert(CHICANE_EVENT_STEAL + 1 == static_cast<int>(EventKind::Count));

int32_t chicane_simulation_version() {
    return simulationVersion;
}

chicane_setup chicane_default_setup() {
    return {0, maxRacers, 0, {CHICANE_DRIVER_ACE, CHICANE_DRIVER_ACE, CHICANE_DRIVER_ACE, CHICANE_DRIVER_ACE}};
}

chicane_race* chicane_race_start(const chicane_level* level, const chicane_setup* setup, chicane_error* error) {
    const chicane_setup wanted = setup == nullptr ? chicane_default_setup() : *setup;
    if (wanted.racers < 1 || wanted.racers > maxRacers) {
        return failWith(error, "racers is " + std::to_string(wanted.racers) + ", but must be from 1 to 4");
    }
    if (wanted.laps < 0 || wanted.laps > maxLaps) {
        return failWith(error, "laps is " + std::to_string(wanted.laps) + ", but must be from 0 to 99");
    }
    if (!level->listed->level.grid) {
        return failWith(error, "the level has no grid to start from");
    }
    RaceSetup own{.racers = wanted.racers,
                  .laps = wanted.laps == 0 ? std::nullopt : std::optional(wanted.laps),
                  .seed = wanted.seed};
    for (int racer = 0; racer < wanted.racers; ++racer) {
        const int32_t driver = wanted.drivers[racer];
        if (driver < CHICANE_DRIVER_PLAYER || driver > CHICANE_DRIVER_ACE) {
            return failWith(error, "drivers[" + std::to_string(racer) + "] is not a chicane_driver");
        }
        const bool isComputer = driver != CHICANE_DRIVER_PLAYER;
        own.entrants[racer] = {isComputer,
                               isComputer ? static_cast<Skill>(driver - CHICANE_DRIVER_NOVICE) : Skill::Ace};
    }
    return new chicane_race{level->listed, startRace(level->listed->level, own)};
}

void chicane_race_destroy(chicane_race* race) {
    delete race;
}

bool chicane_race_set_input(chicane_race* race, int32_t racer, chicane_input input) {
    if (!isIndexOf(racer, race->state.racers())) {
        return false;
    }
    race->inputs[racer] = {input.throttle, input.steer, input.handbrake, input.respawn};
    return true;
}

void chicane_race_step(chicane_race* race) {
    step(race->listed->level, race->inputs, race->state);
}

uint32_t chicane_race_tick(const chicane_race* race) {
    return race->state.tick;
}

bool chicane_race_finished(const chicane_race* race) {
    return race->state.finished();
}

uint64_t chicane_race_hash(const chicane_race* race) {
    return stateHash(race->state);
}

int32_t chicane_race_car_count(const chicane_race* race) {
    return race->state.racerCount;
}

bool chicane_race_car(const chicane_race* race, int32_t racer, chicane_car* car) {
    if (!isIndexOf(racer, race->state.racers())) {
        return false;
    }
    const Racer& who = race->state.slots[racer];
    const Body& body = who.car.body;
    const CarArt& art = race->listed->level.carArt;
    *car = {.transform = toC(body.position, body.orientation),
            .velocity = toC(body.velocity),
            .speed = who.car.forwardSpeed(),
            .rpm = who.car.rpm,
            .gear = who.car.gear,
            .place = who.place,
            .laps_done = who.lapsDone(),
            .respawns = who.respawns,
            .score = who.score,
            .body_mesh = race->listed->numberOf(art.bodies[racer]),
            .wheel_mesh = race->listed->numberOf(art.wheel),
            .grounded = who.car.grounded(),
            .finished = who.finished};
    const double steerRadians = who.car.steering * steeringLockRadians(who.spec, car->speed);
    for (std::size_t index = 0; index < wheelMounts.size(); ++index) {
        const Wheel& wheel = who.car.wheels[index];
        const Vec3 hub = wheelMounts[index] - up * (wheel.reach - wheelRadius);
        const Quat turn =
            glm::angleAxis(index < 2 ? -steerRadians : 0.0, up) * glm::angleAxis(wheel.spinRadians, Vec3{1, 0, 0});
        car->wheels[index] = toC(body.position + body.orientation * hub, body.orientation * turn);
    }
    return true;
}

bool chicane_race_wrong_way(const chicane_race* race, int32_t racer) {
    return isIndexOf(racer, race->state.racers()) && race->state.slots[racer].goingWrongWay();
}

bool chicane_race_prize(const chicane_race* race, chicane_prize* prize) {
    const Level& level = race->listed->level;
    if (level.playsFetch()) {
        *prize = {toC(prizePosition(level, race->state)), race->state.prize.carrier};
    }
    return level.playsFetch();
}

bool chicane_race_object(const chicane_race* race, int32_t object, chicane_object_state* state) {
    const Level& level = race->listed->level;
    if (!isIndexOf(object, *level.objects)) {
        return false;
    }
    *state = {toC(placementAt(*level.objects, (*level.objects)[object], race->state.tick * stepSeconds)),
              isTaken(level, race->state, object)};
    return true;
}

int32_t chicane_race_loose_count(const chicane_race* race) {
    return race->state.looseCount;
}

bool chicane_race_loose(const chicane_race* race, int32_t index, chicane_instance* instance) {
    const std::vector<LooseBody>& loose = race->listed->level.loose;
    if (!isIndexOf(index, loose)) {
        return false;
    }
    const Body& body = race->state.loose[index].body;
    *instance = {toC(body.position - body.upward() * loose[index].radius, body.orientation),
                 race->listed->numberOf(loose[index].mesh)};
    return true;
}

int32_t chicane_race_event_count(const chicane_race* race) {
    return static_cast<int32_t>(race->state.events.all().size());
}

bool chicane_race_event(const chicane_race* race, int32_t index, chicane_event* event) {
    if (!isIndexOf(index, race->state.events.all())) {
        return false;
    }
    const Event& own = race->state.events.all()[index];
    *event = {own.speed, static_cast<int32_t>(own.kind), own.racer, own.object, own.number};
    return true;
}

chicane_snapshot* chicane_race_snapshot(const chicane_race* race) {
    return new chicane_snapshot{*race};
}

bool chicane_race_restore(chicane_race* race, const chicane_snapshot* snapshot, chicane_error* error) {
    if (snapshot->race.listed != race->listed) {
        failWith(error, "the snapshot was taken on another level");
        return false;
    }
    *race = snapshot->race;
    return true;
}

void chicane_snapshot_destroy(chicane_snapshot* snapshot) {
    delete snapshot;
}
