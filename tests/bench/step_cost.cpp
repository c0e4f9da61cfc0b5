#include "core/edits/tiles/tile_edits.h"
#include "tests/bench/bench.h"

namespace chicane::bench {
namespace {

constexpr int racedTicks = 30 * ticksPerSecond;

Track loopOn(const Assets& assets, int size) {
    return trackFromRoads(assets, {size, size}, {{{2, 2}, {12, 2}, {12, 6}, {8, 6}, {8, 11}, {2, 11}, {2, 2}}}).value();
}

/// Every cell beyond the loop's own corner holds a building, with ramps and beams among them.
Track filled(Track track) {
    constexpr int clearCells = 16;
    const Tile office = track.tiles.tileFor({"city", "office"}, 0);
    track.size().forEachCellUnder(track.size().bounds(), [&](const Cell& cell) {
        if (std::max(cell.x, cell.z) < clearCells) {
            return;
        }
        track.tiles.set(cell, office);
        if (cell.x % 32 == 20 && cell.z % 32 == 20) {
            const std::string id = fmt::format("{},{}", cell.x, cell.z);
            const Vec3 velocity{0, 0, 60};
            track.ramps.put({"ramp" + id, cell.centre()});
            track.beams.put(
                {.id = "beam" + id, .points = {{{cell.centre(), velocity}}, {{cell.centre() + velocity, velocity}}}});
        }
    });
    return track;
}

/// Spread evenly over a square of this side, in whose corner the loop lies.
Track withTriggers(Track track, double side) {
    constexpr int perSide = 100;
    for (int index = 0; index < perSide * perSide; ++index) {
        const int row = index / perSide;
        track.objects.put(
            {std::to_string(index), "trigger", Vec3{index % perSide + 0.5, 0, row + 0.5} * (side / perSide)});
    }
    return track;
}

/// One car drives over a ramp on open grass, again and again.
Contender rampRuns(const AssetsPointer& assets, double heading) {
    const Vec3 foot = Cell{30, 30}.centre();
    Track track;
    track.ramps.put({"ramp", foot, heading, 30, 30, 5});
    Level level = bake(track, assets).level;
    level.grid = Placement::facing(foot, heading);
    return [level] {
        constexpr int runs = 400;
        constexpr int runTicks = 2 * ticksPerSecond;
        return runs * runTicks / secondsTakenBy([&] {
                   for (int run = 0; run < runs; ++run) {
                       RaceState state = startRace(level, {.racers = 1, .entrants = {{{.isComputer = false}}}});
                       for (int tick = 0; tick < runTicks; ++tick) {
                           step(level, {{{.throttle = 1}}}, state);
                       }
                   }
               });
    };
}

} // namespace

void stepCost(const AssetsPointer& assets) {
    const Level small = bake(loopOn(*assets, 16), assets).level;
    const Level large = bake(filled(loopOn(*assets, maxMapCells)), assets).level;
    compare("The same race", "full 1024 x 1024 map", ownRace(large, racedTicks), "16 x 16 map",
            ownRace(small, racedTicks));
    for (const int size : {256, MapSize{}.columns}) {
        const Level plain = bake(loopOn(*assets, size), assets).level;
        const Level busy = bake(withTriggers(loopOn(*assets, size), size * cellSize), assets).level;
        compare(fmt::format("On a {0} x {0} map", size), "10,000 triggers", ownRace(busy, racedTicks), "none",
                ownRace(plain, racedTicks));
    }
    compare("Over a ramp", "turned 37°", rampRuns(assets, 37), "straight", rampRuns(assets, 0));
}

} // namespace chicane::bench
