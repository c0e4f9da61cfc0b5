#include "core/analysis/lab/replay.h"

#include "core/level/level_file.h"

namespace chicane::lab {

Replay::Pose Replay::poseAt(int racer, double tick) const {
    const std::vector<Pose>& own = poses[racer];
    const double place = std::clamp(tick / ticksPerPose, 0.0, static_cast<double>(own.size() - 1));
    const auto index = static_cast<std::size_t>(place);
    const Pose& before = own[index];
    const Pose& after = own[std::min(index + 1, own.size() - 1)];
    const bool teleports = glm::distance(before.position, after.position) > cellSize / 2;
    const double share = teleports ? 0 : place - static_cast<double>(index);
    return {glm::mix(before.position, after.position, share), glm::slerp(before.orientation, after.orientation, share)};
}

Replay replayFrom(const Level& level, RaceState state, std::span<const Inputs> inputs) {
    Replay replay;
    replay.poses.resize(state.racerCount);
    for (std::size_t tick = 0; tick <= inputs.size(); ++tick) {
        for (int racer = 0; racer < state.racerCount && tick % Replay::ticksPerPose == 0; ++racer) {
            const Body& body = state.slots[racer].car.body;
            replay.poses[racer].push_back({body.position, body.orientation});
        }
        if (!replay.seconds && state.slots[0].finished && !level.playsFetch()) {
            replay.seconds = state.tick * stepSeconds;
        }
        if (tick < inputs.size()) {
            step(level, inputs[tick], state);
        }
    }
    return replay;
}

Replay recordReplay(const Level& level, const RaceSetup& setup, std::vector<Inputs> inputs) {
    Replay replay = replayFrom(level, startRace(level, setup), inputs);
    replay.setup = setup;
    replay.car = level.car;
    replay.grid = level.grid.value_or(Placement{});
    replay.inputs = std::move(inputs);
    return replay;
}

std::optional<int> firstDifference(Level level, const Replay& replay) {
    /// More than a file's rounding.
    constexpr double leastDifference = 0.05;
    level.grid = replay.grid;
    const std::vector<Replay::Pose> now =
        replayFrom(level, startRace(level, replay.setup), replay.inputs).poses.front();
    const auto isSame = [](const Replay::Pose& first, const Replay::Pose& second) {
        return glm::distance(first.position, second.position) < leastDifference;
    };
    const auto [differing, recorded] = std::ranges::mismatch(now, replay.poses.front(), isSame);
    if (differing == now.end() || recorded == replay.poses.front().end()) {
        return std::nullopt;
    }
    return static_cast<int>(differing - now.begin()) * Replay::ticksPerPose;
}

bool wasDrivenOn(const Level& level, const Replay& replay) {
    if (replay.levelChecksum && replay.simulation == simulationVersion) {
        return *replay.levelChecksum == raceChecksum(level);
    }
    return !firstDifference(level, replay);
}

} // namespace chicane::lab
