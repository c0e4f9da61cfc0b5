#include "core/edits/map_edits.h"

#include "core/edits/objects/motion.h"
#include "core/edits/terrain/landscapes.h"
#include "core/edits/tiles/poses.h"
#include "core/edits/tiles/road_cells.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

void recordResize(Track& track, const MapSize& size, const Cell& shift) {
    const bool isCurrent = track.resized && track.resized->to == track.size();
    const Resizing earlier = isCurrent ? *track.resized : Resizing{.from = track.size()};
    track.resized = {earlier.from, size, {earlier.shift.x + shift.x, earlier.shift.z + shift.z}};
    if (track.resized == Resizing{size, size}) {
        track.resized.reset();
    }
}

/// Moves all that names a place on the map but is no tile, object or cut.
void shiftNotes(Track& track, const Cell& shift, const Vec3& offset) {
    for (const auto& [key, distance] : {std::pair{sceneOffsetX, offset.x},
                                        {sceneOffsetZ, offset.z},
                                        {surveyOffsetX, offset.x},
                                        {surveyOffsetZ, offset.z}}) {
        const auto found = track.properties.find(key);
        if (found != track.properties.end() && std::holds_alternative<double>(found->second)) {
            std::get<double>(found->second) += distance;
        }
    }
    if (track.reference) {
        track.reference->corner += offset;
    }
    if (track.thumbnail) {
        track.thumbnail = {track.thumbnail->eye + offset, track.thumbnail->target + offset};
    }
    for (Dismissal& dismissal : track.dismissed) {
        dismissal.position += offset;
    }
    for (MergeConflict& conflict : track.mergeConflicts) {
        if (conflict.position) {
            *conflict.position += offset;
        }
    }
    for (const auto& [oldPlace, text] : std::exchange(track.comments, {})) {
        CommentPlace place = oldPlace;
        for (CommentStep& step : place.path) {
            if (step.row) {
                const auto [level, z, x] = *step.row;
                step.row = {level, z + shift.z, x + shift.x};
            }
        }
        track.comments.emplace(std::move(place), text);
    }
}

} // namespace

Result<Track> scatterTiles(Track track, const Assets& assets, std::span<const TileRef> kinds, std::uint64_t seed,
                           std::span<const Cell> cells) {
    if (kinds.empty()) {
        return fail("There is no scenery to choose from");
    }
    if (std::ranges::any_of(
            kinds, [&](const TileRef& ref) { return assets.find(ref) && assets.find(ref)->footprint.isLarge(); })) {
        return fail("Only tiles of one cell can be scattered");
    }
    std::vector<Tile> choices(kinds.size());
    std::ranges::transform(kinds, choices.begin(), [&](const TileRef& ref) { return track.tiles.tileFor(ref, 0); });
    const TileView view(track.tiles, assets);
    const std::set<Cell> underArcs = cellsUnderArcRoads(track, stylesOf(track, assets));
    const auto isRoad = [&](const Cell& cell) { return view.hasRoadAt(cell) || underArcs.contains({cell.x, cell.z}); };
    // Scenery would reach into a bridge, or roof a street.
    const auto isOverOrUnderRoad = [&](const Cell& cell) {
        const int levels = track.tiles.levelsIn(track.size().chunkOf(cell));
        bool found = false;
        for (int level = 0; level < levels && !found; ++level) {
            found = view.hasRoadAt({cell.x, cell.z, level});
        }
        return found;
    };
    for (const Cell& cell : cells) {
        if (!track.size().contains(cell) || isRoad(cell) || isOverOrUnderRoad(cell)) {
            continue;
        }
        Random random(seed + static_cast<std::uint64_t>(cell.z) * maxMapCells + cell.x);
        Tile tile = choices[random.below(choices.size())];
        tile.quarterTurns = random.below(4);
        if (view.kindOf(tile) != nullptr && view.kindOf(tile)->role == TileRole::Building) {
            const auto front = std::ranges::find_if(allSides, [&](Side side) { return isRoad(cell.neighbour(side)); });
            tile.quarterTurns = front == allSides.end() ? tile.quarterTurns : static_cast<std::uint8_t>(*front);
        }
        track.tiles.set(cell, tile);
    }
    return validateKindCount(track.tiles).map([&] { return track; });
}

Result<Track> replaceTiles(Track track, const Assets& assets, const TileRef& from, const TileRef& to,
                           std::span<const Cell> cells) {
    const TileKind* fresh = assets.find(to);
    if (fresh == nullptr) {
        return fail("The set \"{}\" has no tile \"{}\"", to.set, to.name);
    }
    const TileMap before = track.tiles;
    std::vector<bool> isOld{false};
    std::ranges::transform(before.kinds(), std::back_inserter(isOld),
                           [&](const TileRef& ref) { return ref.whole() == from.whole(); });
    bool fits = true;
    // Its turn is the one that has the old tile's openings, or else the old tile's own.
    std::map<std::tuple<int, int, bool>, Pose> poses;
    const auto replace = [&](const Cell& cell, Tile tile) {
        if (!isOld[tile.kind] || before.refOf(tile).part.index() > 0) {
            return;
        }
        const auto [entry, isNew] = poses.try_emplace({tile.kind, tile.quarterTurns, tile.mirrored});
        if (isNew) {
            const Pose same{fresh, cell, before.refOf(tile).part, tile.quarterTurns, tile.mirrored};
            const std::optional<Pose> old = Pose::at(before, assets, cell);
            entry->second = (old ? poseInPlaceOf(*fresh, *old) : std::nullopt).value_or(same);
            fits = fits && entry->second.part.footprint == fresh->footprint;
        }
        entry->second.cell = cell;
        entry->second.putOn(track.tiles);
    };
    if (cells.empty()) {
        before.forEach(replace);
    }
    for (const Cell& cell : cells) {
        replace(cell, before.at(cell));
    }
    if (!fits) {
        return fail(R"("{}" covers {} x {} cells, so it cannot take that one's place)", fresh->label,
                    fresh->footprint.columns, fresh->footprint.rows);
    }
    return validateKindCount(track.tiles).map([&] { return track; });
}

Cell shiftOnResize(const MapSize& from, const MapSize& to, MapAnchor anchor) {
    return {(to.columns - from.columns) * anchor.across / 2, (to.rows - from.rows) * anchor.down / 2};
}

Result<Track> resizeMap(Track track, MapSize size, MapAnchor anchor) {
    const Cell shift = shiftOnResize(track.size(), size, anchor);
    return resizeAndShiftMap(std::move(track), size, shift);
}

Result<Track> resizeAndShiftMap(Track track, MapSize size, Cell shift) {
    Result<> valid = validate(size);
    if (!valid) {
        return failure(valid);
    }
    if (size == track.size() && shift == Cell{}) {
        return track;
    }
    recordResize(track, size, shift);
    if (track.terrain) {
        track.terrain = shiftedTerrain(*track.terrain, track.size(), size, shift);
    }
    const TileMap old = std::exchange(track.tiles, track.tiles.emptied(size));
    old.forEach([&](const Cell& cell, Tile tile) {
        if (const Cell target{cell.x + shift.x, cell.z + shift.z, cell.level}; size.contains(target)) {
            track.tiles.set(target, tile);
        }
    });
    if (shift == Cell{}) {
        return track;
    }
    const Vec3 offset{shift.x * cellSize, 0, shift.z * cellSize};
    const Motion motion = Motion::shift(offset);
    shiftNotes(track, shift, offset);
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        std::vector<Object> objects;
        for (const Object& object : track.*table) {
            objects.push_back(moved(object, motion));
            valid = valid.and_then([&] { return validate(objects.back()); });
        }
        track.*table = ObjectTable<Object>(std::move(objects));
    });
    std::vector<Vec3> cuts = track.cuts;
    for (Vec3& cut : cuts) {
        cut = tidied(cut + offset);
    }
    return valid.and_then([&] { return setCuts(track, cuts); });
}

Result<Track> setCuts(Track track, std::vector<Vec3> cuts) {
    track.cuts = std::move(cuts);
    return validateTotals(track).map([&] { return track; });
}

} // namespace chicane
