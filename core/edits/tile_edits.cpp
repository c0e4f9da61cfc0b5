#include "core/edits/tile_edits.h"

#include "core/model/limits.h"

namespace chicane {
namespace {

Side sideTowards(const Cell& from, const Cell& to) {
    return nearestSide(to.centre() - from.centre());
}

Result<> requireSomeOnMap(const MapSize& size, std::span<const Cell> cells) {
    if (std::ranges::none_of(cells, [&](const Cell& cell) { return size.contains(cell); })) {
        return fail("That is off the map");
    }
    return {};
}

/// Gives the cell the plain road tile with exactly these openings. A feature that has them all stays.
Result<> fitRoad(TileMap& tiles, const Assets& assets, const Cell& cell, Openings wanted) {
    const TileView view(tiles, assets);
    const TileKind* old = view.kindAt(cell);
    const Openings present = view.openingsAt(cell);
    const bool oldServes =
        old != nullptr && old->role == TileRole::Feature ? present.includes(wanted) : present == wanted;
    if (oldServes && present.count() > 0) {
        return {};
    }
    if (wanted.count() == 0) {
        // No tile is road with no way out, so a lone cell is a stub.
        wanted = present.count() == 1 ? present : Openings{Side::South};
    }
    for (const TileKind* kind : assets.allTiles()) {
        for (int turns = 0; kind->role == TileRole::Road && turns < 4; ++turns) {
            if (kind->openings.turnedBy(turns) == wanted) {
                tiles.set(cell, tiles.tileFor(kind->ref, turns));
                return {};
            }
        }
    }
    return fail("No tile set of this track has a road tile of the shape that cell {}, {} needs", cell.x, cell.z);
}

std::vector<Cell> startCells(const TileMap& tiles, const Assets& assets) {
    const TileView view(tiles, assets);
    std::vector<Cell> cells;
    tiles.forEach([&](const Cell& cell, Tile tile) {
        if (view.kindOf(tile) != nullptr && view.kindOf(tile)->marker(MarkerKind::Grid) != nullptr) {
            cells.push_back(cell);
        }
    });
    return cells;
}

bool hasStart(const Track& track, const Assets& assets) {
    return !track.waypoints.empty() || !startCells(track.tiles, assets).empty();
}

/// Tries the middle of the first run, then the cells nearest to it along the stroke.
void placeStart(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke) {
    const auto last = static_cast<int>(stroke.size()) - 1;
    int runEnd = 1;
    while (runEnd < last && sideTowards(stroke[runEnd], stroke[runEnd + 1]) == sideTowards(stroke[0], stroke[1])) {
        ++runEnd;
    }
    for (int distance = 0; distance < last; ++distance) {
        for (const int index : {runEnd / 2 + distance, runEnd / 2 - distance}) {
            if (index >= 0 && index < last &&
                placeMarkerTile(tiles, assets, stroke[index], MarkerKind::Grid,
                                sideTowards(stroke[index], stroke[index + 1]))) {
                return;
            }
        }
    }
}

Result<std::vector<Cell>> strokeThrough(const MapSize& size, const std::vector<Cell>& corners) {
    std::vector<Cell> stroke;
    for (const Cell& corner : corners) {
        if (!size.contains(corner)) {
            return fail("cell {},{} is off the {} x {} map", corner.x, corner.z, size.columns, size.rows);
        }
        if (stroke.empty()) {
            stroke.push_back(corner);
        }
        const Cell from = stroke.back();
        if (from.x != corner.x && from.z != corner.z) {
            return fail("{},{} to {},{} is not a straight run along a row or column", from.x, from.z, corner.x,
                        corner.z);
        }
        std::ranges::copy(cellsTowards(from, corner), std::back_inserter(stroke));
    }
    if (stroke.size() < 2) {
        return fail("a road needs at least two different cells");
    }
    return stroke;
}

} // namespace

std::vector<Cell> cellsTowards(const Cell& from, const Cell& to) {
    const std::int64_t columns = std::abs(to.x - from.x);
    const std::int64_t rows = std::abs(to.z - from.z);
    std::vector<Cell> cells;
    for (Cell at = from; at.x != to.x || at.z != to.z; cells.push_back(at)) {
        // Cross whichever grid line the straight line between the two centres meets next.
        if ((2 * std::abs(at.x - from.x) + 1) * rows <= (2 * std::abs(at.z - from.z) + 1) * columns) {
            at.x += to.x > from.x ? 1 : -1;
        } else {
            at.z += to.z > from.z ? 1 : -1;
        }
    }
    return cells;
}

Result<Track> paintTiles(Track track, const Assets& assets, const TileRef& ref, int quarterTurns,
                         std::span<const Cell> cells) {
    const TileKind* kind = assets.find(ref);
    const bool isStart = kind != nullptr && kind->marker(MarkerKind::Grid) != nullptr && !cells.empty();
    cells = isStart ? cells.last(1) : cells;
    const auto makeRoom = [&] { return isStart ? removeStarts(track.tiles, assets) : Result<>{}; };
    return requireSomeOnMap(track.size(), cells).and_then(makeRoom).map([&] {
        const Tile tile = track.tiles.tileFor(ref, quarterTurns);
        for (const Cell& cell : cells) {
            if (track.size().contains(cell)) {
                track.tiles.set(cell, tile);
            }
        }
        return track;
    });
}

Result<Track> paintRoad(Track track, const Assets& assets, std::span<const Cell> stroke) {
    const MapSize size = track.size();
    if (const Result<> onMap = requireSomeOnMap(size, stroke); !onMap) {
        return failure(onMap);
    }
    std::map<Cell, Openings> wanted;
    const TileView before(track.tiles, assets);
    for (std::size_t index = 0; index < stroke.size(); ++index) {
        const Cell& cell = stroke[index];
        if (!size.contains(cell)) {
            continue;
        }
        wanted[cell].add(before.joinedOpeningsAt(cell));
        if (index > 0 && size.contains(stroke[index - 1])) {
            wanted[cell].add(sideTowards(cell, stroke[index - 1]));
            wanted[stroke[index - 1]].add(sideTowards(stroke[index - 1], cell));
        }
    }
    for (auto& [cell, openings] : wanted) {
        // A road that already points at this cell, such as one beside a gap, is met.
        for (const Side side : allSides) {
            const Cell neighbour = cell.neighbour(side);
            const bool pointsHere = before.openingsAt(neighbour).has(opposite(side));
            if (pointsHere && !wanted.contains(neighbour) && before.joinedOpeningsAt(neighbour).count() > 0) {
                openings.add(side);
            }
        }
    }
    for (const auto& [cell, openings] : wanted) {
        if (const Result<> fitted = fitRoad(track.tiles, assets, cell, openings); !fitted) {
            return failure(fitted);
        }
    }
    if (!hasStart(track, assets)) {
        placeStart(track.tiles, assets, stroke);
    }
    return track;
}

Result<Track> eraseTiles(Track track, const Assets& assets, std::span<const Cell> cells) {
    if (const Result<> onMap = requireSomeOnMap(track.size(), cells); !onMap) {
        return failure(onMap);
    }
    for (const Cell& cell : cells) {
        if (!track.tiles.at(cell)) {
            continue;
        }
        const Openings joined = TileView(track.tiles, assets).joinedOpeningsAt(cell);
        track.tiles.set(cell, {});
        for (const Side side : allSides) {
            if (!joined.has(side)) {
                continue;
            }
            const Cell neighbour = cell.neighbour(side);
            Openings left = TileView(track.tiles, assets).openingsAt(neighbour);
            left.remove(opposite(side));
            if (const Result<> fitted = fitRoad(track.tiles, assets, neighbour, left); !fitted) {
                return failure(fitted);
            }
        }
    }
    return track;
}

Result<> removeStarts(TileMap& tiles, const Assets& assets) {
    Result<> removed;
    for (const Cell& cell : startCells(tiles, assets)) {
        const Openings openings = TileView(tiles, assets).openingsAt(cell);
        tiles.set(cell, {});
        removed = removed.and_then([&] { return fitRoad(tiles, assets, cell, openings); });
    }
    return removed;
}

bool placeMarkerTile(TileMap& tiles, const Assets& assets, const Cell& cell, MarkerKind marker, Side heading) {
    const TileView view(tiles, assets);
    if (view.kindAt(cell) == nullptr || view.kindAt(cell)->role != TileRole::Road) {
        return false;
    }
    for (const TileKind* kind : assets.allTiles()) {
        if (const Marker* carried = kind->marker(marker)) {
            const int turns =
                (static_cast<int>(heading) - static_cast<int>(nearestSide(carried->placement.forward))) & 3;
            if (kind->openings.turnedBy(turns) == view.openingsAt(cell)) {
                tiles.set(cell, tiles.tileFor(kind->ref, turns));
                return true;
            }
        }
    }
    return false;
}

Result<Track> trackFromRoads(const Assets& assets, MapSize size, const std::vector<std::vector<Cell>>& roads) {
    if (const Result<> valid = validate(size); !valid) {
        return failure(valid);
    }
    Result<Track> track = Track{.tiles = TileMap(size)};
    std::vector<Cell> first;
    for (const std::vector<Cell>& corners : roads) {
        const Result<std::vector<Cell>> stroke = strokeThrough(size, corners);
        track = stroke.and_then([&](const std::vector<Cell>& cells) { return paintRoad(*track, assets, cells); });
        if (!track) {
            return track;
        }
        first = first.empty() ? *stroke : first;
    }
    if (!first.empty() && first.front() != first.back()) {
        track->race = {RaceMode::Sprint, 1};
        placeMarkerTile(track->tiles, assets, first.back(), MarkerKind::Finish,
                        sideTowards(first[first.size() - 2], first.back()));
    }
    // A later stroke may have turned the start into a junction.
    if (!first.empty() && !hasStart(*track, assets)) {
        placeStart(track->tiles, assets, first);
    }
    return track;
}

} // namespace chicane
