#pragma once

#include "core/simulation/race.h"

#include <vector>

namespace chicane::lab {

/// A race as it was driven. Its inputs can be run again on any state of the track; its poses show what happened on
/// the state that it was made on.
struct Replay {
    static constexpr int ticksPerPose = 6;

    struct Pose {
        Vec3 position{0};
        Quat orientation{1, 0, 0, 0};
    };

    RaceSetup setup;
    Placement grid;
    std::vector<Inputs> inputs;           ///< One for each tick. A run that did not begin on the grid has none.
    std::vector<std::vector<Pose>> poses; ///< For each racer, from tick 0.
    std::optional<double> seconds;        ///< That the first car took to finish.
    int simulation = simulationVersion;
    /// The level's car and its raceChecksum, when it was driven. Not every file has them.
    std::optional<CarSpec> car;
    std::optional<std::uint32_t> levelChecksum;

    /// What happened to the first car, but for gates. A file does not hold these.
    struct Mark {
        int tick = 0;
        EventKind kind = EventKind::Lap;
        std::string text;
    };
    std::vector<Mark> marks;

    int tickCount() const { return (static_cast<int>(poses.front().size()) - 1) * ticksPerPose; }
    /// Past the end, it stays at the last.
    Pose poseAt(int racer, double tick) const;
};

/// "Took coin", "Lap 2 done", "Crash at 40 u/s".
std::string describeEvent(const Level& level, const Event& event);

/// Runs the inputs from this state, and notes the poses.
Replay replayFrom(const Level& level, RaceState state, std::span<const Inputs> inputs);
Replay recordReplay(const Level& level, const RaceSetup& setup, std::vector<Inputs> inputs);

/// The first tick at which the same inputs now take the first car somewhere else.
std::optional<int> firstDifference(Level level, const Replay& replay);

/// Whether it is the race that this simulation makes of its inputs on this level.
bool wasDrivenOn(const Level& level, const Replay& replay);

} // namespace chicane::lab
