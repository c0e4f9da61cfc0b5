#include "core/simulation/race.h"

#include "core/geometry/random.h"
#include "core/level/level_queries.h"
#include "core/simulation/devices.h"
#include "core/simulation/driver.h"
#include "core/simulation/fetch.h"
#include "core/simulation/loose_bodies.h"
#include "core/simulation/movers.h"
#include "core/simulation/noticing.h"
#include "core/simulation/physics/contact_solver.h"
#include "core/simulation/respawn.h"
#include "core/simulation/standings.h"
#include "core/simulation/zones.h"

#include "core/geometry/vector_code.h"
#include <utility>

namespace chicane {
namespace {

/// A hard hit sends a car towards things that the first search did not reach, so the search is repeated.
constexpr int maxCollisionRounds = 4;
constexpr double hardHitSpeed = 4; ///< u/s

using CarSteps = std::array<CarStep, maxRacers>;

void findAllContacts(const Level& level, const RaceState& state, const CarSteps& cars, bool everywhere,
                     ContactList& contacts) {
    const auto racers = state.racers();
    contacts.clear();
    for (std::size_t first = 0; first < racers.size(); ++first) {
        for (std::size_t second = first + 1; second < racers.size(); ++second) {
            const Body& a = racers[first].car.body;
            const Body& b = racers[second].car.body;
            const bool near = lengthSquared(a.position - b.position) < squared(4 * chassisHalfSize.z);
            if (near && !racers[first].isGhost() && !racers[second].isGhost() &&
                racers[first].spec.filter.meets(racers[second].spec.filter)) {
                findContacts(cars[first].chassis, cars[second].chassis, contacts);
            }
        }
    }
    for (std::size_t index = 0; index < racers.size(); ++index) {
        const MovingBox& box = cars[index].chassis;
        if (everywhere || cars[index].isNearWorld) {
            forEachTriangleNear(level, sweptBounds(box), racers[index].spec.filter,
                                [&](const Triangle& triangle, Surface) { findContacts(box, triangle, contacts); });
        }
    }
}

void collide(const Level& level, RaceState& state, const CarSteps& cars, Movers* movers) {
    std::array<Vec3, maxRacers> velocities;
    std::array<std::int32_t, maxRacers> moversMet{};
    for (int index = 0; index < state.racerCount; ++index) {
        velocities[index] = state.slots[index].car.body.velocity;
        moversMet[index] = noIndex;
    }
    ContactList contacts;
    for (int round = 0; round < maxCollisionRounds; ++round) {
        findAllContacts(level, state, cars, round > 0, contacts);
        for (int index = 0; movers != nullptr && index < state.racerCount; ++index) {
            if (!state.slots[index].isGhost()) {
                moversMet[index] = std::max(moversMet[index], movers->findContacts(cars[index].chassis, contacts));
            }
        }
        if (contacts.all().empty() || solveContacts(contacts.all()) < hardHitSpeed) {
            break;
        }
    }
    if (!contacts.all().empty()) {
        separateOverlaps(contacts.all());
    }
    for (int index = 0; index < state.racerCount; ++index) {
        noticeCrash(index, velocities[index], moversMet[index], state);
    }
}

/// Keeps a racer's progress and its driver's place in step with a car that has been teleported.
void arrive(const Route& route, const Vec3& movedFrom, const Vec3& takenFrom, RaceState& state, Racer& racer) {
    const Body& body = racer.car.body;
    if (!route.empty()) {
        trackProgress(route, {movedFrom, takenFrom, racer.car.grounded()}, racer.progress);
        followTeleport(route, takenFrom, body.position, racer.progress);
    }
    racer.driver.nextPoint = noIndex;
    for (const Racer& other : state.racers()) {
        const Vec3 apart = glm::abs((other.car.body.position - body.position) * body.orientation);
        if (&other != &racer && glm::all(glm::lessThan(apart, 2.0 * chassisHalfSize))) {
            racer.ghostTicks = std::max(racer.ghostTicks, 1);
        }
    }
}

void moveRacer(const Level& level, const Input& input, const BodyPose& moved, int index, RaceState& state) {
    Racer& racer = state.slots[index];
    Body& body = racer.car.body;
    Vec3 before = std::exchange(body.position, moved.position);
    body.orientation = moved.orientation;
    finishBeamTurn(level, racer.car.ride, body);
    // The wheels hang below the chassis, and touch a field that lies on the road.
    constexpr double wheelReach = rideHeight - chassisHalfSize.y + 0.5;
    const Vec3 velocity = body.velocity;
    const Vicinity& vicinity = state.vicinities[index];
    const bool isInTheOpen = vicinity.isFreeOfVolumes(before) && vicinity.isFreeOfVolumes(body.position);
    if (const auto takenFrom = isInTheOpen
                                   ? std::nullopt
                                   : meetDevices(level, before, chassisHalfSize, wheelReach, body, racer.car.ride)) {
        arrive(routeOf(level, racer), std::exchange(before, body.position), *takenFrom, state, racer);
        state.events.add({EventKind::Teleport, index});
    } else if (body.velocity != velocity) {
        state.events.add({EventKind::Bounce, index, noIndex, 0, glm::distance(body.velocity, velocity)});
    }
    recordTravel(routeOf(level, racer), before, racer);
    noticeGates(level, index, state);
    noticeFlight(index, state);
    const std::int32_t respawnZone = meetZones(level, input, index, state);
    if (!level.playsFetch()) {
        const int laps = racer.lapsDone();
        recordSplits(*level.route, state.tick, state.laps, racer);
        if (racer.lapsDone() > laps) {
            state.events.add({EventKind::Lap, index, noIndex, racer.lapsDone()});
        }
    }
    if (needsRespawn(level, input, index, state) || respawnZone != noIndex) {
        respawn(level, index, state);
        state.events.add({EventKind::Respawn, index, respawnZone});
    }
}

Input bounded(Input input) {
    const auto toUnitRange = [](double value) { return std::isnan(value) ? 0 : std::clamp(value, -1.0, 1.0); };
    input.throttle = toUnitRange(input.throttle);
    input.steer = toUnitRange(input.steer);
    return input;
}

} // namespace

RaceState startRace(const Level& level, const RaceSetup& setup) {
    RaceState state;
    const bool hasLaps = level.mode == RaceMode::Circuit && level.route->closed;
    state.laps = hasLaps ? std::clamp(setup.laps.value_or(level.laps), 1, maxLaps) : 1;
    state.racerCount = std::clamp(setup.racers, 1, maxRacers);
    for (int index = 0; index < state.racerCount; ++index) {
        const Entrant& entrant = setup.entrants[index];
        Racer& racer = state.slots[index];
        racer.spec = entrant.car.value_or(level.car);
        racer.isComputer = entrant.isComputer;
        racer.driver.skill = entrant.skill;
        racer.driver.seed = scramble(setup.seed * maxRacers + index + 1);
        const int slot = level.playsFetch() ? static_cast<int>((index + setup.seed) % state.racerCount) : index;
        racer.place = slot + 1;
        racer.car = carOnGround(level, gridSlot(level, slot, state.racerCount));
        if (!level.route->empty()) {
            racer.progress = startingProgress(*level.route, racer.car.body.position);
            racer.noticed.mostPassed = racer.progress.current().passed;
        }
    }
    for (const LooseBody& loose : level.loose) {
        state.loose[state.looseCount++] = startingState(loose);
    }
    return state;
}

void step(const Level& level, const Inputs& inputs, RaceState& state) {
    state.events.clear();
    CarSteps cars;
    for (int index = 0; index < state.racerCount; ++index) {
        Racer& racer = state.slots[index];
        CarStep& car = cars[index];
        car.spec = &racer.spec;
        // Past the flag, a computer driver brings a person's car home.
        car.input = bounded(racer.isComputer || racer.finished ? driveByComputer(level, state, index) : inputs[index]);
        car.car = &racer.car;
        car.vicinity = &state.vicinities[index];
    }
    driveCars(level, std::span(cars).first(state.racerCount));
    if (level.objectIndex->hasMovers()) {
        Movers movers(level, state.tick);
        collide(level, state, cars, &movers);
    } else {
        collide(level, state, cars, nullptr);
    }

    ++state.tick;
    returnPickups(state);
    std::array<bool, maxRacers> hadFinished{};
    // All are worked out before any is used, so that they overlap. A car still sees those after it where they were.
    std::array<BodyPose, maxRacers> moved;
    for (int index = 0; index < state.racerCount; ++index) {
        moved[index] = poseAfter(state.slots[index].car.body, stepSeconds);
    }
    for (int index = 0; index < state.racerCount; ++index) {
        hadFinished[index] = state.slots[index].finished;
        moveRacer(level, cars[index].input, moved[index], index, state);
    }
    stepLooseBodies(level, state);
    level.playsFetch() ? playFetch(level, state) : rankRacers(*level.route, state);
    for (int index = 0; index < state.racerCount; ++index) {
        if (const Racer& racer = state.slots[index]; racer.finished && !hadFinished[index]) {
            state.events.add({EventKind::Finish, index, noIndex, racer.place});
        }
    }
}

Patience::Patience(const Level& level, const RaceState& state, double graceSeconds)
    : m_graceSeconds(graceSeconds), m_lastAdvance(state.tick) {
    // On grass, a weak car reaches little more in u/s than its acceleration is in u/s².
    for (const Racer& racer : state.racers()) {
        m_crawlSpeed = std::min(m_crawlSpeed, racer.spec.acceleration / 2);
    }
    // An arm of a fork may be far longer than the main way.
    double length = 0;
    for (const RouteEdge& edge : level.route->edges) {
        length += edge.length;
    }
    // The prize goes back as far as it was fetched, and is fought over on the way.
    const int lengths = level.playsFetch() ? 3 : state.laps;
    m_lastTick = (graceSeconds + length * lengths / m_crawlSpeed) * ticksPerSecond;
    for (int index = 0; index < state.racerCount; ++index) {
        m_mostPassed[index] = state.slots[index].progress.current().passed;
    }
}

bool Patience::lasts(const Level& level, const RaceState& state) {
    double longestEdge = 0;
    for (int index = 0; index < state.racerCount; ++index) {
        const Racer& racer = state.slots[index];
        if (racer.finished) {
            continue;
        }
        longestEdge = std::max(longestEdge, routeOf(level, racer).edges[racer.progress.current().edge].length);
        if (racer.progress.current().passed > m_mostPassed[index]) {
            m_mostPassed[index] = racer.progress.current().passed;
            m_lastAdvance = state.tick;
        }
    }
    return state.tick < m_lastTick &&
           (state.tick - m_lastAdvance) * stepSeconds <= m_graceSeconds + longestEdge / m_crawlSpeed;
}

void raceToEnd(const Level& level, RaceState& state) {
    Patience patience(level, state);
    while (!state.finished() && patience.lasts(level, state)) {
        step(level, {}, state);
    }
}

} // namespace chicane
