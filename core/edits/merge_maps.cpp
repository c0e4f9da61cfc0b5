#include "core/edits/merge_maps.h"

#include "core/edits/map_edits.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

/// Where a version's map lies, in the cells of the base. The east and south edges are just outside it.
struct Extent {
    int west = 0;
    int north = 0;
    int east = 0;
    int south = 0;

    static Extent of(const MapSize& size, const Cell& shift) {
        return {-shift.x, -shift.z, size.columns - shift.x, size.rows - shift.z};
    }

    MapSize size() const { return {east - west, south - north}; }
    bool holds(const Cell& cell) const { return cell.x >= west && cell.x < east && cell.z >= north && cell.z < south; }
    /// A cell of this map, as one of the base.
    Cell inBase(const Cell& cell) const { return {cell.x + west, cell.z + north, cell.level}; }
};

std::optional<Cell> recordedShift(const Track& base, const Track& side) {
    if (side.size() == base.size() && side.resized == base.resized) {
        return Cell{};
    }
    const auto recordOf = [](const Track& track) {
        return track.resized.value_or(Resizing{track.size(), track.size()});
    };
    const Resizing now = recordOf(side);
    const Resizing then = recordOf(base);
    if (now.to != side.size()) {
        return std::nullopt;
    }
    if (then.to != base.size()) {
        return now.from == base.size() ? std::optional(now.shift) : std::nullopt;
    }
    return now.from == then.from ? std::optional(Cell{now.shift.x - then.shift.x, now.shift.z - then.shift.z})
                                 : std::nullopt;
}

bool isSameTile(const TileMap& first, const Cell& inFirst, const TileMap& second, const Cell& inSecond) {
    const Tile one = first.at(inFirst);
    const Tile other = second.at(inSecond);
    return one && other && one.quarterTurns == other.quarterTurns && one.mirrored == other.mirrored &&
           first.refOf(one) == second.refOf(other);
}

/// How far each object that both have has moved.
std::vector<Vec3> movesOfObjects(const Track& base, const Track& side) {
    std::vector<Vec3> moves;
    forEachTable([&](auto table) {
        for (const auto& object : base.*table) {
            if (const auto* same = (side.*table).find(object.id)) {
                moves.push_back(same->placement().position - object.placement().position);
            }
        }
    });
    return moves;
}

Cell cornerOfTiles(const TileMap& tiles) {
    Cell corner{maxMapCells, maxMapCells};
    tiles.forEach([&](const Cell& cell, Tile) { corner = {std::min(corner.x, cell.x), std::min(corner.z, cell.z)}; });
    return corner;
}

/// For a resize that left no record: the one shift that puts every tile and object of the base where the side has it.
std::optional<Cell> provenShift(const Track& base, const Track& side) {
    const std::vector<Vec3> moves = movesOfObjects(base, side);
    const auto explainsAll = [&](const Cell& shift) {
        constexpr double roundingError = 0.01;
        const Vec3 offset{shift.x * cellSize, 0, shift.z * cellSize};
        bool holds =
            std::ranges::all_of(moves, [&](const Vec3& move) { return flatDistance(move, offset) < roundingError; });
        base.tiles.forEach([&](const Cell& cell, Tile) {
            const Cell there{cell.x + shift.x, cell.z + shift.z, cell.level};
            holds = holds && (!side.size().contains(there) || isSameTile(base.tiles, cell, side.tiles, there));
        });
        return holds;
    };
    std::vector<Cell> shifts;
    const auto consider = [&](const Cell& shift) {
        if (std::ranges::count(shifts, shift) == 0 && explainsAll(shift)) {
            shifts.push_back(shift);
        }
    };
    if (!moves.empty()) {
        consider(Cell::under(moves.front() + Cell{}.centre()));
    }
    if (base.tiles.count() > 0 && side.tiles.count() > 0) {
        const Cell before = cornerOfTiles(base.tiles);
        const Cell after = cornerOfTiles(side.tiles);
        consider({after.x - before.x, after.z - before.z});
    }
    for (int place = 0; place < 9; ++place) {
        consider(shiftOnResize(base.size(), side.size(), {place % 3, place / 3}));
    }
    return shifts.size() == 1 ? std::optional(shifts.front()) : std::nullopt;
}

std::optional<Extent> extentOf(const Track& base, const Track& side) {
    std::optional<Cell> shift = recordedShift(base, side);
    shift = shift ? shift : provenShift(base, side);
    return shift ? std::optional(Extent::of(side.size(), *shift)) : std::nullopt;
}

/// Each edge goes as far as either side moved it. Nothing if they moved one in opposite ways, or no map is left.
std::optional<Extent> mergeExtents(const Extent& base, const Extent& ours, const Extent& theirs) {
    Extent merged = base;
    for (int Extent::* const edge : {&Extent::west, &Extent::north, &Extent::east, &Extent::south}) {
        const int ourMove = ours.*edge - base.*edge;
        const int theirMove = theirs.*edge - base.*edge;
        if (ourMove * theirMove < 0) {
            return std::nullopt;
        }
        merged.*edge += std::abs(ourMove) > std::abs(theirMove) ? ourMove : theirMove;
    }
    return validate(merged.size()) ? std::optional(merged) : std::nullopt;
}

bool paintedOutside(const Extent& kept, const Track& base, const Track& side, const Extent& extent) {
    bool painted = false;
    side.tiles.forEach([&](const Cell& cell, Tile) {
        const Cell place = extent.inBase(cell);
        painted = painted || (!kept.holds(place) && !isSameTile(base.tiles, place, side.tiles, cell));
    });
    return painted;
}

Result<Track> reframed(const Track& track, const Extent& from, const Extent& to) {
    return resizeAndShiftMap(track, to.size(), {from.west - to.west, from.north - to.north});
}

} // namespace

Result<std::optional<std::string>> shareMap(Track& base, Track& ours, Track& theirs) {
    const Extent old = Extent::of(base.size(), {});
    const std::optional<Extent> ourMap = extentOf(base, ours);
    const std::optional<Extent> theirMap = extentOf(base, theirs);
    if (!ourMap || !theirMap) {
        return fail("{} resized the map with no record of how far things moved", ourMap ? "they" : "we");
    }
    std::optional<Extent> merged = mergeExtents(old, *ourMap, *theirMap);
    std::optional<std::string> conflict;
    if (!merged) {
        conflict = "both sides resized the map, in ways that do not go together";
    } else if (paintedOutside(*merged, base, ours, *ourMap) || paintedOutside(*merged, base, theirs, *theirMap)) {
        conflict = "one side cut off a part of the map that the other painted";
    }
    const Extent shared = merged && !conflict ? *merged : *ourMap;
    const std::array tracks{reframed(base, old, shared), reframed(ours, *ourMap, shared),
                            reframed(theirs, *theirMap, shared)};
    if (const auto* failed = std::ranges::find_if_not(tracks, &Result<Track>::has_value); failed != tracks.end()) {
        return failure(*failed);
    }
    base = *tracks[0];
    ours = *tracks[1];
    theirs = *tracks[2];
    if (conflict) {
        // What they cut off stays on our map, and must not look as if they had erased it.
        base.tiles.forEach([&](const Cell& cell, Tile tile) {
            if (!theirMap->holds(shared.inBase(cell))) {
                theirs.tiles.set(cell, theirs.tiles.adopt(base.tiles, tile));
            }
        });
    }
    return conflict;
}

} // namespace chicane
