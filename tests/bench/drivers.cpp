#include "core/model/names.h"
#include "tests/bench/bench.h"

#include <numeric>

namespace chicane::bench {
namespace {

void survey(const std::vector<Level>& levels, CarPreset car, Skill skill) {
    int finished = 0;
    int clean = 0;
    int steals = 0;
    std::vector<double> speeds;
    for (const Level& level : levels) {
        RaceSetup setup;
        setup.entrants.fill({.skill = skill, .car = specOf(car)});
        RaceState state = startRace(level, setup);
        raceToEnd(level, state);
        finished += state.finished() ? 1 : 0;
        clean += std::ranges::count(state.racers(), 0, &Racer::respawns) == maxRacers ? 1 : 0;
        steals += state.prize.steals;
        for (const Racer& racer : state.racers()) {
            if (racer.lapsDone() > 0) {
                speeds.push_back(level.route->length * state.laps * ticksPerSecond / racer.lapStartTick(state.laps));
            }
        }
    }
    fmt::print(
        "{} {}: all four finished {} of {}, with no respawn in {}, at {:.1f} u/s; {:.1f} steals to a fetch round\n",
        nameOf(skill), nameOf(car), finished, levels.size(), clean,
        std::accumulate(speeds.begin(), speeds.end(), 0.0) / static_cast<double>(speeds.size()),
        steals / static_cast<double>(std::ranges::count_if(levels, &Level::playsFetch)));
}

} // namespace

void drivers(const AssetsPointer& assets) {
    constexpr int trackCount = 200;
    std::vector<Level> levels;
    double jumps = 0;
    for (int index = 0; index < trackCount; ++index) {
        levels.push_back(bake(generateTrack(*assets, surveyTrack(index)).value(), assets).level);
        jumps += static_cast<double>(std::ranges::count(levels.back().route->edges, EdgeKind::Jump, &RouteEdge::kind));
    }
    fmt::print("{} generated tracks, with {:.2f} river jumps on average\n", trackCount, jumps / trackCount);
    for (const Skill skill : {Skill::Ace, Skill::Club, Skill::Novice}) {
        survey(levels, CarPreset::Rally, skill);
    }
    for (const CarPreset car : {CarPreset::Hatch, CarPreset::Muscle}) {
        survey(levels, car, Skill::Ace);
    }
}

} // namespace chicane::bench
