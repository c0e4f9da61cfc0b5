#include "core/baking/chunk_bake.h"

#include "core/baking/ramp_bake.h"
#include "core/baking/sign_bake.h"

#include <unordered_map>

namespace chicane {
namespace {

constexpr std::size_t quickTiles = 12'000;

/// The objects that are baked into one chunk.
struct ChunkObjects {
    std::vector<const Ramp*> ramps;
    std::vector<const PlacedMarker*> markers;
};

int chunkOf(const MapSize& size, const Vec3& position) {
    return size.chunkOf(size.nearest(Cell::under(position)));
}

/// Objects are ordered by what they are and not by their ids, so renaming one changes no race.
auto orderKey(const Ramp* ramp) {
    return std::tie(ramp->position.x, ramp->position.z, ramp->position.y, ramp->headingDegrees, ramp->length,
                    ramp->width, ramp->height);
}

auto orderKey(const PlacedMarker* marker) {
    return std::tie(marker->position.x, marker->position.z, marker->position.y, marker->headingDegrees, marker->kind);
}

std::shared_ptr<const Chunk> bakeChunk(const TileMap& tiles, const TileView& view, int index, ChunkObjects objects) {
    Chunk chunk;
    tiles.forEachInChunk(index, [&](const Cell& cell, Tile tile) {
        if (const TileKind* kind = view.kindOf(tile)) {
            chunk.contents.add(kind->contents, tile.placementIn(cell));
            chunk.tiled[cell.slotInChunk()] = chunk.tiled[cell.slotInChunk()] || cell.level == 0;
        } else {
            chunk.contents.meshes.push_back({tile.placementIn(cell), placeholderMesh(), placeholderMesh()});
        }
    });
    const auto byContent = [](const auto* object) { return orderKey(object); };
    std::ranges::stable_sort(objects.ramps, {}, byContent);
    for (const Ramp* ramp : objects.ramps) {
        addRamp(chunk.contents, ramp->outline());
    }
    std::ranges::stable_sort(objects.markers, {}, byContent);
    for (const PlacedMarker* marker : objects.markers) {
        addMarker(chunk.contents, *marker);
    }
    chunk.meshBounds = meshBoundsOf(chunk.contents);
    return chunk.contents.meshes.empty() ? nullptr : std::make_shared<Chunk>(std::move(chunk));
}

void findOpenEnds(Baked& baked, const TileView& view, int chunk) {
    std::vector<OpenEnd> ends;
    baked.track.tiles.forEachInChunk(chunk, [&](const Cell& cell, Tile) {
        const Openings openings = view.openingsAt(cell);
        for (const Side side : allSides) {
            if (openings.has(side) && !view.openingsAt(cell.neighbour(side)).has(opposite(side))) {
                ends.push_back({cell, side});
            }
        }
    });
    baked.openEnds.erase(chunk);
    if (!ends.empty()) {
        baked.openEnds[chunk] = std::make_shared<std::vector<OpenEnd>>(std::move(ends));
    }
}

} // namespace

std::set<int> changedChunks(const Track& track, const Track& before) {
    const std::vector<int> retiled = track.tiles.chunksChangedFrom(before.tiles);
    std::set<int> changed(retiled.begin(), retiled.end());
    const auto note = [&](const auto& object) { changed.insert(chunkOf(track.size(), object.position)); };
    track.ramps.forEachDifference(before.ramps, note);
    track.markers.forEachDifference(before.markers, note);
    return changed;
}

bool bakeChunks(Baked& baked, const std::set<int>& chunks, Task& task) {
    if (chunks.empty()) {
        return true;
    }
    const Track& track = baked.track;
    std::unordered_map<int, ChunkObjects> objects;
    for (const Ramp& ramp : track.ramps) {
        objects[chunkOf(track.size(), ramp.position)].ramps.push_back(&ramp);
    }
    for (const PlacedMarker& marker : track.markers) {
        objects[chunkOf(track.size(), marker.position)].markers.push_back(&marker);
    }
    const TileView view(track.tiles, *baked.assets);
    const std::vector<int> affected = withNeighbours(track.size(), chunks);
    double workDone = 0;
    const auto carryOn = [&] {
        return task.carryOn(++workDone / static_cast<double>(chunks.size() + affected.size()));
    };
    for (const int chunk : chunks) {
        baked.level.chunks[chunk] = bakeChunk(track.tiles, view, chunk, objects[chunk]);
        if (!carryOn()) {
            return false;
        }
    }
    for (const int chunk : affected) {
        indexChunk(baked.level, chunk);
        findOpenEnds(baked, view, chunk);
        if (!carryOn()) {
            return false;
        }
    }
    baked.markers = baked.level.all(&Contents::markers);
    return true;
}

bool areQuickToBake(const Track& track, const std::set<int>& chunks) {
    // A ramp has a mesh and a shape of its own, where a tile shares them.
    constexpr std::size_t tilesPerRamp = 6;
    const TileMap& tiles = track.tiles;
    const auto isAmongThem = [&](const Ramp& ramp) { return chunks.contains(chunkOf(track.size(), ramp.position)); };
    std::size_t count = tilesPerRamp * std::ranges::count_if(track.ramps, isAmongThem);
    for (auto chunk = chunks.begin(); chunk != chunks.end() && count <= quickTiles; ++chunk) {
        tiles.forEachInChunk(*chunk, [&](const Cell&, Tile) { ++count; });
    }
    return count <= quickTiles;
}

} // namespace chicane
