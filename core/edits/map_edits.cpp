#include "core/edits/map_edits.h"

#include "core/edits/motion.h"
#include "core/model/object_keys.h"

namespace chicane {
namespace {

/// The turn of the new kind that has the old tile's openings, or else the old tile's own.
int turnsToFit(const TileKind* old, const TileKind& fresh, Tile tile) {
    const Openings openings = tile.mirrored ? fresh.openings.mirrored() : fresh.openings;
    for (int extra = 0; old != nullptr && extra < 4; ++extra) {
        if (openings.turnedBy(extra) == old->openings) {
            return tile.quarterTurns + extra;
        }
    }
    return tile.quarterTurns;
}

} // namespace

Result<Track> scatterTiles(Track track, const Assets& assets, std::span<const TileRef> kinds, std::uint64_t seed,
                           std::span<const Cell> cells) {
    if (kinds.empty()) {
        return fail("There is no scenery to choose from");
    }
    std::vector<Tile> choices(kinds.size());
    std::ranges::transform(kinds, choices.begin(), [&](const TileRef& ref) { return track.tiles.tileFor(ref, 0); });
    const TileView view(track.tiles, assets);
    const auto isRoad = [&](const Cell& cell) { return view.openingsAt(cell).count() > 0; };
    for (const Cell& cell : cells) {
        if (!track.size().contains(cell) || isRoad(cell)) {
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
    const std::uint16_t oldKind = track.tiles.tileFor(from, 0).kind;
    const std::uint16_t newKind = track.tiles.tileFor(to, 0).kind;
    const TileMap before = track.tiles;
    const TileView view(before, assets);
    const auto replace = [&](const Cell& cell, Tile tile) {
        if (tile.kind == oldKind) {
            const int turns = turnsToFit(view.kindOf(tile), *fresh, tile);
            track.tiles.set(cell, {newKind, static_cast<std::uint8_t>(turns & 3), tile.mirrored});
        }
    };
    if (cells.empty()) {
        before.forEach(replace);
    }
    for (const Cell& cell : cells) {
        replace(cell, before.at(cell));
    }
    return validateKindCount(track.tiles).map([&] { return track; });
}

Cell shiftOnResize(const MapSize& from, const MapSize& to, MapAnchor anchor) {
    return {(to.columns - from.columns) * anchor.across / 2, (to.rows - from.rows) * anchor.down / 2};
}

Result<Track> resizeMap(Track track, MapSize size, MapAnchor anchor) {
    Result<> valid = validate(size);
    if (!valid) {
        return failure(valid);
    }
    const Cell shift = shiftOnResize(track.size(), size, anchor);
    const TileMap old = std::exchange(track.tiles, track.tiles.emptied(size));
    old.forEach([&](const Cell& cell, Tile tile) {
        if (const Cell target{cell.x + shift.x, cell.z + shift.z, cell.level}; size.contains(target)) {
            track.tiles.set(target, tile);
        }
    });
    const Motion motion = Motion::shift({shift.x * cellSize, 0, shift.z * cellSize});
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
        cut = tidied(cut + Vec3{shift.x * cellSize, 0, shift.z * cellSize});
    }
    return valid.and_then([&] { return setCuts(track, cuts); });
}

Result<Track> setCuts(Track track, std::vector<Vec3> cuts) {
    track.cuts = std::move(cuts);
    return validateTotals(track).map([&] { return track; });
}

} // namespace chicane
