#include "core/analysis/lab/replay.h"

#include "core/level/level_file.h"
#include "core/model/names.h"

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

std::string describeEvent(const Level& level, const Event& event) {
    std::string what;
    bool isPickup = false;
    if (event.object != noIndex) {
        const LevelObject& object = (*level.objects)[event.object];
        what =
            (*level.objectTypes)[object.type].name + (object.name.empty() ? "" : fmt::format(" \"{}\"", object.name));
        isPickup = object.action.effect == ObjectEffect::Pickup;
    }
    switch (event.kind) {
    case EventKind::Gate:
        return fmt::format("Gate {}", event.number + 1);
    case EventKind::Lap:
        return fmt::format("Lap {} done", event.number);
    case EventKind::Finish:
        return fmt::format("Finish, in place {}", event.number);
    case EventKind::Respawn:
        return what.empty() ? "Respawn" : "Respawn, by " + what;
    case EventKind::Enter:
        return (isPickup ? "Take " : "Enter ") + what;
    case EventKind::Leave:
        return "Leave " + what;
    case EventKind::Crash:
        return fmt::format("Crash{}{}, {:.0f} u/s", what.empty() ? "" : " into ", what, event.speed);
    case EventKind::TakeOff:
        return fmt::format("Take-off, {:.0f} u/s", event.speed);
    case EventKind::Landing:
        return fmt::format("Landing, {:.0f} u/s down", event.speed);
    case EventKind::Bounce:
        return "Bounce";
    case EventKind::Teleport:
        return "Teleport";
    case EventKind::Prize:
        return "Pick up the prize";
    default:
        return "Steal the prize";
    }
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
            for (const Event& event : state.events.all()) {
                if (event.racer == 0 && event.kind != EventKind::Gate) {
                    replay.marks.push_back({static_cast<int>(tick) + 1, event.kind, describeEvent(level, event)});
                }
            }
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
