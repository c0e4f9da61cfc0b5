#include "core/baking/chunk_bake.h"

#include "core/baking/arcs/roadside.h"
#include "core/baking/arcs/start_paint.h"
#include "core/baking/objects/object_bake.h"
#include "core/baking/objects/typed_bake.h"
#include "core/baking/tiles/stack_bake.h"
#include "core/model/limits.h"

#include <unordered_map>

namespace chicane {
namespace {

constexpr std::size_t quickTiles = 12'000;

/// An object, or one of a pair, by where it stands.
template <typename Object>
struct Placed {
    const Object* object;
    std::size_t point;
};

template <typename... Objects>
std::tuple<std::vector<Placed<Objects>>...> listsLike(std::tuple<ObjectTable<Objects> Track::*...> tables);

/// What is baked into one chunk.
struct ChunkObjects {
    decltype(listsLike(objectTables)) placed;
    std::vector<const Contents*> arcSections;

    template <typename Object>
    std::vector<Placed<Object>>& all() {
        return std::get<std::vector<Placed<Object>>>(placed);
    }
};

template <typename Object>
concept BakedInChunks =
    requires(ObjectBaker baker, Object object) { baker.add(object); } || Object::about.form == Form::Pair;

template <typename Visit>
void forEachBakedTable(Visit&& visit) {
    forEachTable([&]<typename Object>([[maybe_unused]] ObjectTable<Object> Track::* table) {
        if constexpr (BakedInChunks<Object>) {
            visit(table);
        }
    });
}

int chunkOf(const MapSize& size, const Vec3& position) {
    return size.chunkOf(size.nearest(Cell::under(position)));
}

std::unordered_map<int, ChunkObjects> objectsByChunk(const Baked& baked, const std::set<int>& wanted) {
    const Track& track = baked.track;
    std::unordered_map<int, ChunkObjects> objects;
    const auto at = [&](const Vec3& position) -> ChunkObjects& { return objects[chunkOf(track.size(), position)]; };
    forEachBakedTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        for (const Object& object : track.*table) {
            std::size_t point = 0;
            forEachPosition(object, {}, [&](const Vec3& position) {
                at(position).template all<Object>().push_back({&object, point++});
            });
        }
    });
    for (const auto& arc : baked.arcs) {
        for (const auto& piece : arc->pieces) {
            for (const ArcSection& section : piece->sections) {
                if (wanted.contains(chunkOf(track.size(), section.middle))) {
                    at(section.middle).arcSections.push_back(&section.contents);
                }
            }
        }
    }
    return objects;
}

template <typename Object>
std::array<double, 4> placeOf(const Placed<Object>& placed) {
    std::array<double, 4> place{};
    forEachPosition(*placed.object, placed.point,
                    [&](const Vec3& position) { place = {position.x, position.z, position.y}; });
    forEachKeyAt(*placed.object, placed.point, only<double>([&](const Key& key, double value) {
        place[3] = key.role == Role::Heading ? value : place[3];
    }));
    return place;
}

/// Objects are ordered by what they are and not by their ids, so renaming one changes no race.
template <typename Object>
bool comesBefore(const Placed<Object>& first, const Placed<Object>& second) {
    std::partial_ordering order = placeOf(first) <=> placeOf(second);
    const auto breakTie = [&]<typename Value>(const Key& /*key*/, const Value& ours, const Value& theirs) {
        if constexpr (std::is_same_v<Value, Vec3>) {
            order =
                std::is_eq(order) ? std::tie(ours.x, ours.z, ours.y) <=> std::tie(theirs.x, theirs.z, theirs.y) : order;
        } else {
            order = std::is_eq(order) ? std::partial_ordering(ours <=> theirs) : order;
        }
    };
    forEachKey(breakTie, *first.object, *second.object);
    return std::is_lt(order);
}

void addObjects(Contents& contents, const Baked& baked, ChunkObjects& objects, std::span<const PlacedObject> carried) {
    ObjectBaker baker(contents, baked);
    for (const PlacedObject& object : carried) {
        baker.add(object);
    }
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* /*table*/) {
        if constexpr (BakedInChunks<Object>) {
            std::ranges::stable_sort(objects.all<Object>(), comesBefore<Object>);
            for (const Placed<Object>& placed : objects.all<Object>()) {
                if constexpr (hasOwnPoints<Object>) {
                    baker.add(*placed.object, placed.point);
                } else if constexpr (std::is_same_v<Object, PlacedMarker>) {
                    if (!addMarkerOnArcRoad(contents, baked, *placed.object)) {
                        baker.add(*placed.object);
                    }
                } else {
                    baker.add(*placed.object);
                }
            }
        } else if constexpr (std::is_same_v<Object, ArcRoad>) {
            // Those of walls are among them.
            for (const Contents* section : objects.arcSections) {
                contents.add(*section, {});
            }
        }
    });
}

template <typename Finding>
void note(std::map<int, std::shared_ptr<const std::vector<Finding>>>& byChunk, int chunk,
          std::vector<Finding> findings) {
    byChunk.erase(chunk);
    if (!findings.empty()) {
        byChunk[chunk] = std::make_shared<std::vector<Finding>>(std::move(findings));
    }
}

/// In the chunks before this one.
std::size_t carriedCount(const Baked& baked, int chunk) {
    std::size_t count = 0;
    for (auto entry = baked.carriedObjects.begin(); entry != baked.carriedObjects.lower_bound(chunk); ++entry) {
        count += entry->second->size();
    }
    return count;
}

void bakeChunk(Baked& baked, const TileView& view, int index, ChunkObjects& objects) {
    Chunk chunk;
    StackBaker stacks(baked, view, index);
    std::vector<PlacedObject> carried;
    const bool hasRoomToCarry = carriedCount(baked, index) <= maxObjects;
    baked.track.tiles.forEachInChunk(index, [&](const Cell& cell, Tile tile) {
        if (const TileKind* kind = view.kindOf(tile)) {
            stacks.addTile(chunk.contents, cell, *kind);
            if (hasRoomToCarry) {
                addCarriedObjects(carried, cell, *kind, tile.placementIn(cell));
            }
            chunk.tiled[cell.slotInChunk()] = chunk.tiled[cell.slotInChunk()] || cell.level == 0;
        } else {
            chunk.contents.meshes.push_back({tile.placementIn(cell), placeholderMesh(), placeholderMesh()});
        }
    });
    stacks.addArcColumns(chunk.contents);
    for (const auto& piece : stacks.pieces()) {
        for (const RoadsideSpot& spot : piece->roadside) {
            if (chunkOf(baked.track.size(), spot.placement.position) == index) {
                addRoadsideItem(chunk.contents, baked, spot, [&](const Vec3& point) { return stacks.isTaken(point); });
            }
        }
    }

    addObjects(chunk.contents, baked, objects, carried);
    chunk.meshBounds = meshBoundsOf(chunk.contents);
    const bool isEmpty = chunk.contents.meshes.empty() && chunk.contents.loose.empty() &&
                         chunk.contents.solids.empty() && chunk.contents.lights.empty();
    baked.level.chunks[index] = isEmpty ? nullptr : std::make_shared<Chunk>(std::move(chunk));
    note(baked.clashes, index, stacks.clashes());
    note(baked.cutTiles, index, stacks.cutTiles());
    note(baked.carriedObjects, index, std::move(carried));
}

void findOpenEnds(Baked& baked, const TileView& view, int chunk) {
    std::vector<TileEdge> ends;
    baked.track.tiles.forEachInChunk(chunk, [&](const Cell& cell, Tile) {
        const Openings openings = view.openingsAt(cell);
        const Openings joined = openings.count() == 0 ? openings : view.joinedOpeningsAt(cell);
        for (const Side side : allSides) {
            if (openings.has(side) && !joined.has(side)) {
                ends.push_back({cell, side});
            }
        }
    });
    note(baked.openEnds, chunk, std::move(ends));
}

} // namespace

std::set<int> changedChunks(const Track& track, const Track& before) {
    const std::vector<int> retiled = track.tiles.chunksChangedFrom(before.tiles);
    std::set<int> changed(retiled.begin(), retiled.end());
    const auto add = [&](const auto& object) {
        forEachPosition(object, {}, [&](const Vec3& position) { changed.insert(chunkOf(track.size(), position)); });
    };
    forEachBakedTable([&](auto table) { (track.*table).forEachDifference(before.*table, add); });
    // Even one that cannot be baked decides whether the tiles at its ends count as joined.
    track.arcRoads.forEachDifference(before.arcRoads, [&](const ArcRoad& road) {
        for (const bool atFront : {true, false}) {
            if (const std::optional<TileEdge> edge = tileEdgeAt(road, atFront)) {
                changed.insert(chunkOf(track.size(), edge->cell.centre()));
            }
        }
    });
    return changed;
}

std::set<int> chunksWithTypedObjects(const Baked& baked) {
    std::set<int> chunks;
    for (const PlacedObject& object : baked.track.objects) {
        chunks.insert(chunkOf(baked.track.size(), object.position));
    }
    for (const auto& [chunk, carried] : baked.carriedObjects) {
        chunks.insert(chunk);
    }
    return chunks;
}

std::set<int> changedChunks(const MapSize& size, const BakedArcs& arcs, const BakedArcs& before) {
    std::array<std::vector<const BakedPiece*>, 2> pieces;
    for (const BakedArcs* list : {&arcs, &before}) {
        std::vector<const BakedPiece*>& own = pieces[list == &arcs ? 0 : 1];
        for (const auto& arc : *list) {
            std::ranges::transform(arc->pieces, std::back_inserter(own), [](const auto& piece) { return piece.get(); });
        }
        std::ranges::sort(own);
    }
    std::vector<const BakedPiece*> unshared;
    std::ranges::set_symmetric_difference(pieces[0], pieces[1], std::back_inserter(unshared));
    std::set<int> changed;
    for (const BakedPiece* piece : unshared) {
        for (const ArcSection& section : piece->sections) {
            size.forEachChunkUnder(section.bounds.grown(2 * cellSize), [&](int chunk) { changed.insert(chunk); });
        }
    }
    return changed;
}

bool bakeChunks(Baked& baked, const std::set<int>& chunks, Task& task) {
    if (chunks.empty()) {
        return true;
    }
    std::unordered_map<int, ChunkObjects> objects = objectsByChunk(baked, chunks);
    const TileView view = viewOf(baked.track, *baked.assets);
    const std::vector<int> affected = withNeighbours(baked.track.size(), chunks);
    double workDone = 0;
    const auto carryOn = [&] {
        return task.carryOn(++workDone / static_cast<double>(chunks.size() + affected.size()));
    };
    for (const int chunk : chunks) {
        bakeChunk(baked, view, chunk, objects[chunk]);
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
    gatherLooseBodies(baked.level);
    return true;
}

bool areQuickToBake(const Track& track, const std::set<int>& chunks) {
    // An object may have a mesh and a shape of its own, where a tile shares them.
    constexpr std::size_t tilesPerObject = 6;
    std::size_t count = 0;
    forEachBakedTable([&](auto table) {
        for (const auto& object : track.*table) {
            forEachPosition(object, 0, [&](const Vec3& position) {
                count += chunks.contains(chunkOf(track.size(), position)) ? tilesPerObject : 0;
            });
        }
    });
    for (auto chunk = chunks.begin(); chunk != chunks.end() && count <= quickTiles; ++chunk) {
        // A raised tile brings barriers, and a pier for each level below it.
        track.tiles.forEachInChunk(*chunk,
                                   [&](const Cell& cell, Tile) { count += cell.level == 0 ? 1 : 3 + cell.level; });
    }
    return count <= quickTiles;
}

} // namespace chicane
