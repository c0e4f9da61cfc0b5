#include "formats/replay/replay_file.h"

#include "core/model/limits.h"
#include "formats/io/files.h"
#include "formats/track/car_json.h"

namespace chicane {
namespace {

constexpr std::string_view formatName = "chicane-replay";
constexpr int mostTicks = 3 * 3600 * ticksPerSecond;

/// A line for each run of equal inputs: how many ticks, then the input.
JsonText inputsJson(const lab::Replay& replay, int racer) {
    std::vector<JsonText> runs;
    for (std::size_t first = 0, end = 0; first < replay.inputs.size(); first = end) {
        const Input& input = replay.inputs[first][racer];
        while (end < replay.inputs.size() && replay.inputs[end][racer] == input) {
            ++end;
        }
        runs.push_back(JsonText::list({end - first, input.throttle, input.steer, input.handbrake, input.respawn}));
    }
    return JsonText::tallList(runs);
}

JsonText poseJson(const lab::Replay::Pose& pose) {
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000 + 0.0; };
    const auto& [position, turn] = pose;
    return JsonText::list(
        eachAsJson(std::array{position.x, position.y, position.z, turn.x, turn.y, turn.z, turn.w}, rounded));
}

JsonText carJson(const std::optional<CarSpec>& car) {
    return car ? JsonText::object(carMembers(*car)) : JsonText::verbatim("null");
}

JsonText numberJson(const auto& number) {
    return number ? JsonText(*number) : JsonText::verbatim("null");
}

void readRacer(const JsonNode& node, lab::Replay& replay) {
    const std::size_t racer = replay.poses.size();
    if (racer == maxRacers) {
        node.refuse(fmt::format("a race has at most {} racers", maxRacers));
    }
    node.read("computer", replay.setup.entrants[racer].isComputer);
    node.read("skill", replay.setup.entrants[racer].skill);
    if (const std::optional<JsonNode> car = node.find("car")) {
        replay.setup.entrants[racer].car = readCarSpec(*car);
    }
    std::size_t tick = 0;
    node.forEach("inputs", [&](const JsonNode& run) {
        const std::vector<JsonNode> parts = run.items(5);
        const std::size_t end = tick + parts[0].bits();
        if (end > mostTicks) {
            run.refuse("a replay is at most three hours long");
        }
        const Input input{parts[1].number(), parts[2].number(), parts[3].flag(), parts[4].flag()};
        replay.inputs.resize(std::max(replay.inputs.size(), end));
        for (; tick < end; ++tick) {
            replay.inputs[tick][racer] = input;
        }
    });
    std::vector<lab::Replay::Pose>& poses = replay.poses.emplace_back();
    node.forEach("poses", [&](const JsonNode& pose) {
        const std::vector<JsonNode> parts = pose.items(7);
        const Vec3 position{parts[0].number(), parts[1].number(), parts[2].number()};
        const Quat turn{parts[6].number(), parts[3].number(), parts[4].number(), parts[5].number()};
        pose.require(requireAll({{"x", position.x, coordinateRange},
                                 {"y", position.y, coordinateRange},
                                 {"z", position.z, coordinateRange},
                                 {"the quaternion's length", glm::length(turn), {0.9, 1.1}}}));
        poses.push_back({position, glm::normalize(turn)});
    });
    if (poses.empty()) {
        node.refuse("it has no poses");
    }
}

void readRoot(const JsonNode& root, lab::Replay& replay) {
    root.requireFormat(formatName, replayFileVersion);
    // A file that names none is from before there was a second.
    replay.simulation = 1;
    root.read("simulation", replay.simulation);
    if (const std::optional<JsonNode> checksum = root.find("level")) {
        replay.levelChecksum = checksum->bits();
    }
    if (const std::optional<JsonNode> car = root.find("car")) {
        replay.car = readCarSpec(*car);
    }
    if (const std::optional<JsonNode> laps = root.find("laps")) {
        replay.setup.laps = laps->integer();
    }
    replay.setup.seed = root["seed"].bits();
    replay.grid = {root["grid"].vector(), root["forward"].vector()};
    root.require(validatePosition(replay.grid.position, "grid"));
    if (std::abs(lengthSquared(flat(replay.grid.forward)) - 1) > 1e-6) {
        root["forward"].refuse("it is not a level direction");
    }
    if (const std::optional<JsonNode> seconds = root.find("seconds")) {
        replay.seconds = seconds->number();
        root.require(requireAll({{"seconds", *replay.seconds, {0, mostTicks * stepSeconds}}}));
    }
    root.forEach("racers", [&](const JsonNode& racer) { readRacer(racer, replay); });
    replay.setup.racers = static_cast<int>(replay.poses.size());
    if (replay.poses.empty()) {
        root.refuse("it has no racers");
    }
}

} // namespace

Result<> saveReplay(const lab::Replay& replay, const QString& path) {
    std::vector<JsonText> racers;
    for (int racer = 0; racer < std::ssize(replay.poses); ++racer) {
        const Entrant& entrant = replay.setup.entrants[racer];
        racers.push_back(
            JsonText::tallObject({{"computer", entrant.isComputer},
                                  {"skill", nameOf(entrant.skill)},
                                  {"car", carJson(entrant.car)},
                                  {"inputs", inputsJson(replay, racer)},
                                  {"poses", JsonText::tallList(eachAsJson(replay.poses[racer], poseJson))}}));
    }
    const JsonText text = JsonText::tallObject({{"format", formatName},
                                                {"version", replayFileVersion},
                                                {"simulation", replay.simulation},
                                                {"level", numberJson(replay.levelChecksum)},
                                                {"car", carJson(replay.car)},
                                                {"laps", numberJson(replay.setup.laps)},
                                                {"seconds", numberJson(replay.seconds)},
                                                {"seed", replay.setup.seed},
                                                {"grid", replay.grid.position},
                                                {"forward", replay.grid.forward},
                                                {"racers", JsonText::tallList(racers)}});
    return writeFile(path, QByteArray::fromStdString(text.document()));
}

Result<lab::Replay> loadReplay(const QString& path) {
    return readFile(path).and_then([&](const QByteArray& bytes) {
        lab::Replay replay;
        const Result<> read = readJson(textOf(bytes), [&](const JsonNode& root) { readRoot(root, replay); });
        return within(path.toStdString(), read.map([&] { return std::move(replay); }));
    });
}

} // namespace chicane
