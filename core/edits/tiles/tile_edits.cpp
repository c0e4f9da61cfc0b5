#include "core/edits/tiles/tile_edits.h"

#include "core/edits/tiles/brush_choice.h"
#include "core/edits/tiles/slope_edits.h"
#include "core/model/arc_path.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

Result<> requireSomeOnMap(const MapSize& size, std::span<const Cell> cells) {
    if (std::ranges::none_of(cells, [&](const Cell& cell) { return size.contains(cell); })) {
        return fail("That is off the map");
    }
    return {};
}

bool anyTileCarries(const TileView& view, MarkerKind marker) {
    return view.hasAny([&](const TileKind* kind) { return kind != nullptr && kind->marker(marker) != nullptr; });
}

std::vector<Cell> cellsCarrying(const TileMap& tiles, const Assets& assets, MarkerKind marker) {
    const TileView view(tiles, assets);
    std::vector<Cell> cells;
    if (anyTileCarries(view, marker)) {
        tiles.forEach([&](const Cell& cell, Tile tile) {
            if (view.kindOf(tile) != nullptr && view.kindOf(tile)->marker(marker) != nullptr) {
                cells.push_back(cell);
            }
        });
    }
    return cells;
}

bool hasStart(const Track& track, const Assets& assets) {
    return !track.waypoints.empty() || std::ranges::count(track.markers, MarkerKind::Grid, &PlacedMarker::kind) > 0 ||
           anyTileCarries(TileView(track.tiles, assets), MarkerKind::Grid);
}

/// Moves a start that a junction has replaced to the nearest straight of the same run.
void keepStartNear(Track& track, const Assets& assets, const Cell& lost, Side heading) {
    const TileView view(track.tiles, assets);
    for (const Side way : {opposite(heading), heading}) {
        for (Cell cell = lost; view.joinsTileAt(cell, way);) {
            cell = view.beyond(cell, way);
            if (placeMarkerOn(track, assets, cell, MarkerKind::Grid, heading)) {
                return;
            }
        }
    }
}

/// Tries the middle of the first run, then the cells nearest to it along the stroke.
void placeStart(Track& track, const Assets& assets, std::span<const Cell> stroke) {
    const auto last = static_cast<int>(stroke.size()) - 1;
    int runEnd = 1;
    while (runEnd < last && sideTowards(stroke[runEnd], stroke[runEnd + 1]) == sideTowards(stroke[0], stroke[1])) {
        ++runEnd;
    }
    for (int distance = 0; distance < last; ++distance) {
        for (const int index : {runEnd / 2 + distance, runEnd / 2 - distance}) {
            if (index >= 0 && index < last &&
                placeMarkerOn(track, assets, stroke[index], MarkerKind::Grid,
                              sideTowards(stroke[index], stroke[index + 1]))) {
                return;
            }
        }
    }
}

/// The roads that run straight in from these edges until they meet.
std::map<Cell, Openings> cellsBetween(std::span<const TileEdge> mouths) {
    std::map<Cell, Openings> cells;
    Cell hub = mouths.empty() ? Cell{} : mouths.front().cell;
    for (const auto& [cell, side] : mouths) {
        (side == Side::North || side == Side::South ? hub.x : hub.z) =
            side == Side::North || side == Side::South ? cell.x : cell.z;
    }
    for (auto [cell, side] : mouths) {
        cell.level = hub.level;
        cells[cell].add(side);
        for (const Cell& next : cellsTowards(cell, hub)) {
            cells[cell].add(sideTowards(cell, next));
            cells[next].add(sideTowards(next, cell));
            cell = next;
        }
    }
    return cells;
}

Result<std::vector<Cell>> strokeThrough(const MapSize& size, const std::vector<Cell>& corners) {
    std::vector<Cell> stroke;
    for (const Cell& corner : corners) {
        if (!size.contains(corner)) {
            return size.contains({corner.x, corner.z})
                       ? fail("level {} is not from 0 to {}", corner.level, maxLevels - 1)
                       : fail("cell {},{} is off the {} x {} map", corner.x, corner.z, size.columns, size.rows);
        }
        if (stroke.empty()) {
            stroke.push_back(corner);
        }
        const Cell from = stroke.back();
        if (from.x != corner.x && from.z != corner.z) {
            return fail("{},{} to {},{} is not a straight run along a row or column", from.x, from.z, corner.x,
                        corner.z);
        }
        const std::vector<Cell> run = cellsTowards({from.x, from.z, corner.level}, corner);
        if (const int climb = std::abs(corner.level - from.level); climb > 0 && std::ssize(run) <= 2 * climb) {
            return fail("{},{} to {},{} is too short: each change of level takes two cells between them", from.x,
                        from.z, corner.x, corner.z);
        }
        stroke.insert(stroke.end(), run.begin(), run.end());
    }
    if (stroke.size() < 2) {
        return fail("a road needs at least two different cells");
    }
    return stroke;
}

} // namespace

Result<> fitRoad(TileMap& tiles, const Assets& assets, const TileView& view, const Cell& cell, Openings wanted) {
    const TileKind* old = view.kindAt(cell);
    const Openings present = view.openingsAt(cell);
    const bool oldServes =
        old != nullptr && old->role == TileRole::Feature ? present.includes(wanted) : present == wanted;
    if ((oldServes && present.count() > 0) || view.courseAt(cell) != nullptr) {
        return {};
    }
    if (wanted.count() == 0) {
        // No tile is road with no way out, so a lone cell is a stub.
        wanted = present.count() == 1 ? present : Openings{Side::South};
    }
    const int oldTurns = tiles.at(cell).quarterTurns;
    for (const TileKind* kind : assets.allTiles()) {
        if (old != nullptr && kind->jumps(*old) && !kind->footprint.isLarge() &&
            kind->openings.turnedBy(oldTurns) == wanted) {
            tiles.set(cell, tiles.tileFor(kind->ref, oldTurns));
            return {};
        }
    }
    if (const std::optional<Pose> plain = plainRoadFor(assets, cell, wanted)) {
        plain->putOn(tiles);
        return {};
    }
    return fail("No tile set of this track has a road tile of the shape that cell {}, {} needs", cell.x, cell.z);
}

Side sideTowards(const Cell& from, const Cell& to) {
    return nearestSide(to.centre() - from.centre());
}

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
                         std::span<const Cell> cells, bool mirrored) {
    const TileKind* kind = assets.find(ref);
    if (kind != nullptr && (kind->footprint.isLarge() || !kind->carried.markers.empty())) {
        std::vector<Pose> poses(cells.size());
        std::ranges::transform(cells, poses.begin(),
                               [&](const Cell& cell) { return Pose::of(*kind, cell, quarterTurns, mirrored); });
        return paintPoses(std::move(track), assets, poses);
    }
    return requireSomeOnMap(track.size(), cells).and_then([&] {
        const Tile tile = track.tiles.tileFor(ref, quarterTurns, mirrored);
        for (const Cell& cell : cells) {
            if (track.size().contains(cell)) {
                track.tiles.set(cell, tile);
            }
        }
        return validateKindCount(track.tiles).map([&] { return track; });
    });
}

Result<Track> paintPoses(Track track, const Assets& assets, std::span<const Pose> poses) {
    if (!poses.empty() && !poses.back().kind->carried.markers.empty()) {
        poses = poses.last(1);
        const TileKind& kind = *poses.back().kind;
        if (kind.marker(MarkerKind::Grid) != nullptr) {
            track.race.start.clear();
        }
        if (const Result<> removed = removeMarkers(track, assets, kind.carried.markers.front().kind); !removed) {
            return failure(removed);
        }
    }
    std::set<Cell> taken;
    for (const Pose& pose : poses) {
        const std::vector<Cell> cells = taken.contains(pose.cell) ? std::vector{pose.cell} : pose.cells();
        if (std::ranges::all_of(
                cells, [&](const Cell& cell) { return track.size().contains(cell) && !taken.contains(cell); })) {
            pose.putOn(track.tiles);
            taken.insert(cells.begin(), cells.end());
        }
    }
    return (taken.empty() ? fail("That is off the map") : validateKindCount(track.tiles)).map([&] { return track; });
}

Result<Track> paintRoad(Track track, const Assets& assets, std::span<const Cell> stroke, int widestCorner) {
    const MapSize size = track.size();
    const Result<std::vector<Cell>> laid =
        requireSomeOnMap(size, stroke).and_then([&] { return laySlopes(track.tiles, assets, stroke); });
    if (!laid) {
        return failure(laid);
    }
    stroke = *laid;

    std::map<Cell, Openings> wanted;
    const TileView before = viewOf(track, assets);
    for (std::size_t index = 0; index < stroke.size(); ++index) {
        const Cell& cell = stroke[index];
        if (!size.contains(cell) || isRigid(before, cell)) {
            continue;
        }
        wanted[cell].add(before.joinedOpeningsAt(cell));
        for (const std::size_t other : {index - 1, index + 1}) {
            if (other < stroke.size() && size.contains(stroke[other])) {
                wanted[cell].add(sideTowards(cell, stroke[other]));
            }
        }
    }
    for (auto& [cell, openings] : wanted) {
        // A road that already points at this cell, such as one beside a gap, is met.
        for (const Side side : allSides) {
            const Cell neighbour = before.beyond(cell, side);
            const bool pointsHere =
                before.isMetAt(cell, side) && !wanted.contains(neighbour) &&
                (before.joinedOpeningsAt(neighbour).count() > 0 || before.courseAt(neighbour) != nullptr);
            if (pointsHere || before.hasArcEndAt({cell, side})) {
                openings.add(side);
            }
        }
    }
    std::optional<std::pair<Cell, Side>> lostStart;
    for (const auto& [cell, openings] : wanted) {
        const Tile old = track.tiles.at(cell);
        if (const Result<> fitted = fitRoad(track.tiles, assets, before, cell, openings); !fitted) {
            return failure(fitted);
        }
        const Marker* grid = before.kindOf(old) == nullptr ? nullptr : before.kindOf(old)->marker(MarkerKind::Grid);
        if (grid != nullptr && track.tiles.at(cell) != old) {
            lostStart = {cell, nearestSide(old.placementIn(cell).turn(grid->placement.forward))};
        }
    }
    if (widestCorner > 1) {
        widenCorners(track.tiles, assets, stroke, widestCorner);
    }
    if (lostStart) {
        keepStartNear(track, assets, lostStart->first, lostStart->second);
    }
    if (!hasStart(track, assets)) {
        placeStart(track, assets, stroke);
    }
    return track;
}

Result<Track> eraseTiles(Track track, const Assets& assets, std::span<const Cell> cells) {
    if (const Result<> onMap = requireSomeOnMap(track.size(), cells); !onMap) {
        return failure(onMap);
    }
    const TileView view(track.tiles, assets);
    std::vector<std::pair<Cell, Side>> looseEnds;
    const auto erase = [&](const Cell& cell) {
        for (const Cell& part : track.tiles.cellsOfPieceAt(cell)) {
            for (const Side side : allSides) {
                if (view.joinsTileAt(part, side)) {
                    looseEnds.emplace_back(view.beyond(part, side), opposite(side));
                }
            }
        }
        // It stands in for a start or finish tile that the kit lacks, and goes as that would.
        for (const PlacedMarker& marker : view.kindAt(cell) != nullptr && view.kindAt(cell)->isFromKit
                                              ? track.markers
                                              : ObjectTable<PlacedMarker>{}) {
            if (marker.position == cell.centre() && marker.tags.empty()) {
                track.markers.erase(marker.id);
            }
        }
        track.tiles.set(cell, {});
    };
    for (const Cell& aimedAt : cells) {
        const Cell cell = cellOrSlopeBelow(view, aimedAt);
        if (const std::optional<Cell> half = otherHalfOf(view, cell)) {
            erase(*half);
        }
        if (track.tiles.at(cell)) {
            erase(cell);
        }
    }
    for (const auto& [cell, side] : looseEnds) {
        Openings left = view.openingsAt(cell);
        left.remove(side);
        if (const Result<> fitted = track.tiles.at(cell) ? fitRoad(track.tiles, assets, view, cell, left) : Result<>{};
            !fitted) {
            return failure(fitted);
        }
    }
    return track;
}

bool canJoinBeyond(const TileView& view, const Cell& cell, Side side) {
    const TileKind* beyond = view.kindAt(view.beyond(cell, side));
    return beyond != nullptr && beyond->role == TileRole::Road && view.edgeOf(cell, side);
}

Result<Track> fixOpenEnd(Track track, const Assets& assets, const Cell& cell, Side side) {
    const TileView view = viewOf(track, assets);
    const Cell beyond = view.beyond(cell, side);
    const bool joins = canJoinBeyond(view, cell, side);
    if (!joins && isRigid(view, cell)) {
        // It is closed by a dead end past it. Half of a slope is no use.
        const bool hasRoom = view.edgeOf(cell, side) && track.size().contains(beyond) && !track.tiles.at(beyond);
        return hasRoom ? paintRoad(std::move(track), assets, std::array{beyond})
                       : eraseTiles(std::move(track), assets, std::array{cell});
    }
    const Cell changed = joins ? beyond : cell;
    Openings wanted = view.joinedOpeningsAt(changed);
    if (joins) {
        wanted.add(opposite(side));
    }
    track.tiles.set(changed, {});
    if (wanted.count() == 0) {
        return track;
    }
    return fitRoad(track.tiles, assets, view, changed, wanted).map([&] { return track; });
}

Result<> makePlainRoad(TileMap& tiles, const Assets& assets, const Cell& cell) {
    const TileView view(tiles, assets);
    const std::optional<Pose> old = Pose::at(tiles, assets, cell);
    std::map<Cell, Openings> wanted{{cell, view.openingsAt(cell)}};
    if (old && old->kind->footprint.isLarge()) {
        wanted = cellsBetween(old->mouths());
    }
    tiles.set(cell, {});
    Result<> laid;
    for (const auto& road : wanted) {
        laid = laid.and_then([&] { return fitRoad(tiles, assets, view, road.first, road.second); });
    }
    return laid;
}

Result<> removeMarkers(Track& track, const Assets& assets, MarkerKind marker) {
    for (const PlacedMarker& placed : ObjectTable(track.markers)) {
        if (placed.kind == marker) {
            track.markers.erase(placed.id);
        }
    }
    return removeMarkerTiles(track.tiles, assets, marker);
}

Result<> removeMarkerTiles(TileMap& tiles, const Assets& assets, MarkerKind marker) {
    Result<> removed;
    for (const Cell& cell : cellsCarrying(tiles, assets, marker)) {
        removed = removed.and_then([&] { return makePlainRoad(tiles, assets, cell); });
    }
    return removed;
}

bool placeMarkerTile(TileMap& tiles, const Assets& assets, const Cell& cell, MarkerKind marker, Side heading) {
    const TileView view(tiles, assets);
    // A gantry would reach through a deck on either of the next two levels.
    const bool isCovered = tiles.at({cell.x, cell.z, cell.level + 1}) || tiles.at({cell.x, cell.z, cell.level + 2});
    if (view.kindAt(cell) == nullptr || view.kindAt(cell)->role != TileRole::Road || isCovered) {
        return false;
    }
    for (const TileKind* kind : assets.allTiles()) {
        const TileKind& road = *view.kindAt(cell);
        const bool suits = !kind->footprint.isLarge() && (!road.isFromKit || kind->ref.set == road.ref.set);
        if (const Marker* carried = suits ? kind->marker(marker) : nullptr) {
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

bool placeMarkerOn(Track& track, const Assets& assets, const Cell& cell, MarkerKind marker, Side heading) {
    if (placeMarkerTile(track.tiles, assets, cell, marker, heading)) {
        return true;
    }
    const TileView view(track.tiles, assets);
    const TileKind* road = view.kindAt(cell);
    const Openings straight{heading, opposite(heading)};
    if (road == nullptr || !road->isFromKit || road->role != TileRole::Road ||
        (view.openingsAt(cell) != straight &&
         (marker == MarkerKind::Grid || !straight.includes(view.openingsAt(cell))))) {
        return false;
    }
    Random random(static_cast<std::uint64_t>(cell.z) * maxMapCells + cell.x);
    track.markers.put({freshId(track, random), cell.centre(), 90.0 * static_cast<int>(heading), marker});
    return true;
}

Result<Track> trackFromRoads(const Assets& assets, MapSize size, const std::vector<std::vector<Cell>>& roads,
                             int widestCorner) {
    if (const Result<> valid = validate(size); !valid) {
        return failure(valid);
    }
    Result<Track> track = Track{.tiles = TileMap(size)};
    std::vector<Cell> first;
    for (const std::vector<Cell>& corners : roads) {
        const Result<std::vector<Cell>> stroke = strokeThrough(size, corners);
        track = stroke.and_then(
            [&](const std::vector<Cell>& cells) { return paintRoad(*track, assets, cells, widestCorner); });
        if (!track) {
            return track;
        }
        first = first.empty() ? *stroke : first;
    }
    if (!first.empty() && first.front() != first.back()) {
        track->race = {RaceMode::Sprint, 1};
        placeMarkerOn(*track, assets, first.back(), MarkerKind::Finish,
                      sideTowards(first[first.size() - 2], first.back()));
    }
    // A later stroke may have turned the start into a junction.
    if (!first.empty() && !hasStart(*track, assets)) {
        placeStart(*track, assets, first);
    }
    return track;
}

} // namespace chicane
