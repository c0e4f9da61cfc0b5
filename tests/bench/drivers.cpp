#include "core/model/names.h"
#include "tests/bench/bench.h"

namespace chicane::bench {
namespace {

void survey(const std::vector<Level>& levels, CarPreset car, Skill skill) {
    int finished = 0;
    int clean = 0;
    double speedSum = 0;
    for (const Level& level : levels) {
        RaceSetup setup;
        setup.entrants.fill({.skill = skill, .car = specOf(car)});
        RaceState state = startRace(level, setup);
        raceToEnd(level, state);
        finished += state.finished() ? 1 : 0;
        clean += std::ranges::count(state.racers(), 0, &Racer::respawns) == maxRacers ? 1 : 0;
        for (const Racer& racer : state.racers()) {
            speedSum +=
                racer.finished ? level.route->length * state.laps * ticksPerSecond / racer.lapStartTick(state.laps) : 0;
        }
    }
    fmt::print("{} {}: all four finished {} of {}, with no respawn in {}, at {:.1f} u/s\n", nameOf(skill), nameOf(car),
               finished, levels.size(), clean, speedSum / static_cast<double>(levels.size() * maxRacers));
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
