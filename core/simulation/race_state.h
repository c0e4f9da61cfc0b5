#pragma once

#include "core/simulation/events.h"
#include "core/simulation/progress.h"
#include "core/simulation/vehicle/car.h"

#include <type_traits>

namespace chicane {

enum class Skill : std::uint8_t { Novice, Club, Ace };

/// All that a computer driver remembers.
struct DriverMemory {
    Skill skill = Skill::Ace;
    std::uint64_t seed = 0;
    std::int32_t lastPoint = noIndex; ///< Of the racing line; noIndex makes it find its place again.
    std::int32_t nextPoint = noIndex;
    double laneOffset = 0; ///< To the right of the line, to pass another car.
    std::int32_t stalledTicks = 0;
    std::int32_t reversingTicks = 0;
    std::int32_t fruitlessTicks = 0; ///< Since it last got further along the route.
    double furthest = -1e18;
    Input input; ///< Held between decisions.
};

inline constexpr int splitsPerLap = 3;

struct Racer {
    CarSpec spec;
    Car car;
    Progress progress;
    bool isHomeward = false; ///< In fetch: whether `progress` is along the way home.
    bool isComputer = true;
    DriverMemory driver;

    std::int32_t place = 1;
    std::int32_t respawns = 0;
    std::int32_t score = 0;
    bool finished = false;
    double finishLeadSeconds = 0; ///< How long before the end of its last tick it crossed the line.
    std::int32_t splitCount = 0;
    /// The tick at which each third of each lap was done.
    std::array<std::uint32_t, maxLaps * splitsPerLap> splitTicks{};

    std::int32_t wrongWayTicks = 0;
    std::int32_t helplessTicks = 0; ///< Spent on its roof or side.
    std::int32_t stuckTicks = 0;
    std::int32_t ghostTicks = 0; ///< After a respawn it passes through other cars, until it is clear of them.

    bool isBoosted = false; ///< From a boost until it is back at its top speed.
    EventMemory noticed;

    /// A finisher parks past the line, and must not block those behind it.
    bool isGhost() const { return ghostTicks > 0 || finished; }
    int lapsDone() const { return splitCount / splitsPerLap; }
    /// The tick at which a lap began, counting laps from 0.
    std::uint32_t lapStartTick(int lap) const { return lap == 0 ? 0 : splitTicks[lap * splitsPerLap - 1]; }
    double lapSeconds(int lap) const { return (lapStartTick(lap + 1) - lapStartTick(lap)) / double{ticksPerSecond}; }
    bool goingWrongWay() const { return wrongWayTicks > ticksPerSecond / 2; }
};

struct LooseState {
    Body body;
    BeamRide ride;
    bool resting = false; ///< Then it costs nothing until it is hit.
};

/// The paper roll of a fetch round.
struct Prize {
    std::int32_t carrier = noIndex; ///< None while it waits at the market.
    std::int32_t heldTicks = 0;     ///< By this carrier.
    std::int32_t steals = 0;
    bool isDelivered = false;
};

/// Which pickups are gone, by their numbers in the level's ObjectIndex.
struct Pickups {
    /// If more than this are waiting to come back, the one that is due first comes back at once.
    static constexpr std::size_t mostReturns = 512;

    struct Return {
        std::uint32_t tick = 0;
        std::int32_t pickup = 0;
    };

    std::array<std::uint64_t, (maxPickups + 63) / 64> takenBits{};
    std::array<Return, mostReturns> returns{}; ///< The next is last.
    std::int32_t returnCount = 0;

    bool isTaken(std::int32_t pickup) const { return (takenBits[pickup / 64] >> (pickup % 64) & 1) != 0; }
    void toggle(std::int32_t pickup) { takenBits[pickup / 64] ^= std::uint64_t{1} << (pickup % 64); }
};

/// Everything that changes during a race. A copy is a snapshot that can be resumed.
struct RaceState {
    std::uint32_t tick = 0;
    std::int32_t laps = 1;
    std::int32_t racerCount = 0;
    std::array<Racer, maxRacers> slots;
    Prize prize;
    std::int32_t looseCount = 0;
    std::array<LooseState, maxLooseBodies> loose; ///< Beside the level's.
    Pickups pickups;
    Events events;                              ///< Of the last step.
    std::array<Vicinity, maxRacers> vicinities; ///< Beside `slots`.

    std::span<Racer> racers() { return {slots.data(), static_cast<std::size_t>(racerCount)}; }
    std::span<const Racer> racers() const { return {slots.data(), static_cast<std::size_t>(racerCount)}; }
    bool finished() const { return std::ranges::all_of(racers(), &Racer::finished); }
};

static_assert(std::is_trivially_copyable_v<RaceState>);

/// The one that the racer's progress is along.
inline const Route& routeOf(const Level& level, const Racer& racer) {
    return racer.isHomeward ? *level.routeHome : *level.route;
}

/// Whether one of the level's objects is a pickup that is gone for now.
inline bool isTaken(const Level& level, const RaceState& state, std::int32_t object) {
    const ObjectIndex::Entry* entry = level.objectIndex->find(object);
    return entry != nullptr && entry->pickup != noIndex && state.pickups.isTaken(entry->pickup);
}

/// Covers every field that is in use but the events and the vicinities, and no padding. It is the same on every 64-bit
/// platform.
std::uint64_t stateHash(const RaceState& state);

} // namespace chicane
