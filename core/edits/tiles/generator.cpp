#include "core/edits/tiles/generator.h"

#include "core/baking/route/road_route.h"
#include "core/edits/tiles/decorate.h"
#include "core/edits/tiles/meander.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane {
namespace {

constexpr int startIndex = 2;
constexpr int mapMargin = 5;
constexpr int riverReach = 3;

Side headingAt(const CellCourse& course, std::size_t index) {
    return sideTowards(course[index], course[index + 1]);
}

/// Turns the course one of four ways, and moves it to the middle of a map that holds it.
MapSize placeOnMap(CellCourse& course, Random& random) {
    const Placement turn{Vec3{0}, sideVector(allSides[random.below(4)])};
    Box bounds;
    for (Cell& cell : course) {
        cell = Cell::under(turn.toWorld(cell.centre()));
        bounds.include(cell.centre());
    }
    const Cell low = Cell::under(bounds.min);
    const Cell high = Cell::under(bounds.max);
    const MapSize size{std::max(MapSize{}.columns, high.x - low.x + 1 + 2 * mapMargin),
                       std::max(MapSize{}.rows, high.z - low.z + 1 + 2 * mapMargin)};
    for (Cell& cell : course) {
        cell.x += (size.columns - (high.x - low.x)) / 2 - low.x;
        cell.z += (size.rows - (high.z - low.z)) / 2 - low.z;
    }
    return size;
}

/// A straight that jumps a river, and that river. Both are null if the assets have no such pair.
std::pair<const TileKind*, const TileKind*> riverTiles(const Assets& assets) {
    for (const TileKind* jump : assets.allTiles()) {
        for (const TileKind* river : assets.allTiles()) {
            if (jump->jumps(*river) && jump->openings == Openings{Side::North, Side::South}) {
                return {jump, river};
            }
        }
    }
    return {};
}

void addJumps(TileMap& tiles, const Assets& assets, const CellCourse& course, int count, Random& random) {
    const auto [jump, river] = riverTiles(assets);
    std::vector<int> sites = jumpSitesOf(course);
    for (; jump != nullptr && count > 0 && !sites.empty(); --count) {
        const auto site = sites.begin() + random.below(sites.size());
        const Cell& cell = course[*site];
        const Side heading = headingAt(course, *site);
        tiles.set(cell, tiles.tileFor(jump->ref, static_cast<int>(heading)));
        for (const Side bank : {turned(heading, 1), turned(heading, 3)}) {
            Cell next = cell.neighbour(bank);
            for (int reach = 0; reach < riverReach && !tiles.at(next); ++reach) {
                tiles.set(next, tiles.tileFor(river->ref, static_cast<int>(heading)));
                next = next.neighbour(bank);
            }
        }
        sites.erase(site);
    }
}

Result<> validate(const GeneratorSettings& settings) {
    return requireAll({{"the length", static_cast<double>(settings.length), generatedLengthRange},
                       {"the curviness", settings.curviness, curvinessRange},
                       {"the jump frequency", settings.jumpsPerHundredTiles, jumpFrequencyRange}});
}

} // namespace

Result<Track> generateTrack(const Assets& assets, const GeneratorSettings& settings) {
    if (const Result<> valid = validate(settings); !valid) {
        return failure(valid);
    }
    Random random(settings.seed);
    const bool closed = settings.mode == RaceMode::Circuit;
    const auto jumps = static_cast<int>(settings.length * settings.jumpsPerHundredTiles / 100 + random.between(0, 1));
    CellCourse course = growCourse({closed, settings.length, settings.curviness, jumps}, random);
    const MapSize size = placeOnMap(course, random);
    Track blank;
    blank.name = fmt::format("Generated {}", settings.seed);
    blank.race = {settings.mode, closed ? 3 : 1};
    blank.tiles = TileMap(size);

    return validate(size)
        .and_then([&] { return paintRoad(blank, assets, course); })
        .and_then([&](Track track) -> Result<Track> {
            if (const Result<> cleared = removeMarkerTiles(track.tiles, assets, MarkerKind::Grid); !cleared) {
                return failure(cleared);
            }
            const bool hasEnds = placeMarkerTile(track.tiles, assets, course[startIndex], MarkerKind::Grid,
                                                 headingAt(course, startIndex)) &&
                                 (closed || placeMarkerTile(track.tiles, assets, course.back(), goalOf(settings.mode),
                                                            headingAt(course, course.size() - 2)));
            if (!hasEnds) {
                return fail("the tile set lacks a start or an end for this mode");
            }
            addJumps(track.tiles, assets, course, jumps, random);
            return decorate(std::move(track), assets, random);
        });
}

} // namespace chicane
