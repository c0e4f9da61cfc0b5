#include "core/baking/chunk_bake.h"

#include "core/baking/device_bake.h"
#include "core/baking/prop_bake.h"
#include "core/baking/ramp_bake.h"
#include "core/baking/sign_bake.h"
#include "core/baking/stack_bake.h"
#include "core/model/object_keys.h"

#include <unordered_map>

namespace chicane {
namespace {

constexpr std::size_t quickTiles = 12'000;

struct TeleporterGate {
    const Teleporter* teleporter;
    std::size_t gate;
};

template <typename... Objects>
std::tuple<std::vector<const Objects*>...> listsLike(std::tuple<ObjectTable<Objects> Track::*...> tables);

/// The objects that are baked into one chunk.
struct ChunkObjects {
    decltype(listsLike(objectTables)) standing;
    std::vector<TeleporterGate> gates;
    std::vector<const Contents*> arcSections;

    template <Standing Object>
    std::vector<const Object*>& all() {
        return std::get<std::vector<const Object*>>(standing);
    }
};

/// What each kind of standing object adds to its chunk.
struct StandingBaker {
    Contents& contents;
    PropBaker props;

    void add(const Ramp& ramp) { addRamp(contents, ramp.outline()); }
    void add(const PlacedMarker& marker) { addMarker(contents, marker); }
    void add(const ForceField& field) { addForceField(contents, field); }
    void add(const Prop& prop) { props.add(contents, prop); }
};

template <typename Visit>
void forEachStandingTable(Visit&& visit) {
    forEachTable([&]<typename Object>([[maybe_unused]] ObjectTable<Object> Track::* table) {
        if constexpr (Standing<Object>) {
            visit(table);
        }
    });
}

/// Unlike `placement()`, it spends nothing on the heading.
const Vec3& positionOf(const Standing auto& object) {
    return object.position;
}

const Vec3& positionOf(const Teleporter& teleporter) {
    return teleporter.gates[0].position;
}

int chunkOf(const MapSize& size, const Vec3& position) {
    return size.chunkOf(size.nearest(Cell::under(position)));
}

std::unordered_map<int, ChunkObjects> objectsByChunk(const Baked& baked) {
    const Track& track = baked.track;
    std::unordered_map<int, ChunkObjects> objects;
    const auto at = [&](const Vec3& position) -> ChunkObjects& { return objects[chunkOf(track.size(), position)]; };
    forEachStandingTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        for (const Object& object : track.*table) {
            at(object.position).template all<Object>().push_back(&object);
        }
    });
    for (const Teleporter& teleporter : track.teleporters) {
        for (const std::size_t gate : {0, 1}) {
            at(teleporter.gates[gate].position).gates.push_back({&teleporter, gate});
        }
    }
    for (const auto& arc : baked.arcs) {
        for (const Contents& section : arc->sections) {
            at(section.meshes.front().placement.position).arcSections.push_back(&section);
        }
    }
    return objects;
}

auto placeKey(const auto& placed) {
    return std::tuple(placed.position.x, placed.position.z, placed.position.y, placed.headingDegrees);
}

auto orderKey(const TeleporterGate& end) {
    const Teleporter& pair = *end.teleporter;
    return std::tuple(placeKey(pair.gates[end.gate]), placeKey(pair.gates[1 - end.gate]), end.gate, pair.width,
                      pair.height, pair.twoWay);
}

/// Objects are ordered by what they are and not by their ids, so renaming one changes no race.
template <Standing Object>
bool comesBefore(const Object* first, const Object* second) {
    std::partial_ordering order = placeKey(*first) <=> placeKey(*second);
    const auto breakTie = [&]<typename Value>(const Key& /*key*/, [[maybe_unused]] const Value& ours,
                                              [[maybe_unused]] const Value& theirs) {
        if constexpr (!std::is_same_v<Value, Vec3>) {
            order = std::is_eq(order) ? std::partial_ordering(ours <=> theirs) : order;
        }
    };
    forEachKey(breakTie, *first, *second);
    return std::is_lt(order);
}

void addObjects(Contents& contents, const Assets& assets, ChunkObjects& objects) {
    StandingBaker baker{contents, PropBaker(assets)};
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* /*table*/) {
        if constexpr (Standing<Object>) {
            std::ranges::stable_sort(objects.all<Object>(), comesBefore<Object>);
            for (const Object* object : objects.all<Object>()) {
                baker.add(*object);
            }
        } else if constexpr (std::is_same_v<Object, ArcRoad>) {
            // Those of walls are among them.
            for (const Contents* section : objects.arcSections) {
                contents.add(*section, {});
            }
        } else if constexpr (std::is_same_v<Object, Teleporter>) {
            std::ranges::stable_sort(objects.gates, {}, orderKey);
            for (const auto& [teleporter, gate] : objects.gates) {
                addTeleporterGate(contents, *teleporter, gate);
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

void bakeChunk(Baked& baked, const TileView& view, int index, ChunkObjects& objects) {
    Chunk chunk;
    StackBaker stacks(baked, view, index);
    baked.track.tiles.forEachInChunk(index, [&](const Cell& cell, Tile tile) {
        if (const TileKind* kind = view.kindOf(tile)) {
            stacks.addTile(chunk.contents, cell, *kind);
            chunk.tiled[cell.slotInChunk()] = chunk.tiled[cell.slotInChunk()] || cell.level == 0;
        } else {
            chunk.contents.meshes.push_back({tile.placementIn(cell), placeholderMesh(), placeholderMesh()});
        }
    });
    stacks.addArcColumns(chunk.contents);
    addObjects(chunk.contents, *baked.assets, objects);
    chunk.meshBounds = meshBoundsOf(chunk.contents);
    const bool isEmpty = chunk.contents.meshes.empty() && chunk.contents.loose.empty();
    baked.level.chunks[index] = isEmpty ? nullptr : std::make_shared<Chunk>(std::move(chunk));
    note(baked.clashes, index, stacks.clashes());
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
    const auto add = [&](const auto& placed) { changed.insert(chunkOf(track.size(), placed.position)); };
    forEachStandingTable([&](auto table) { (track.*table).forEachDifference(before.*table, add); });
    track.teleporters.forEachDifference(before.teleporters,
                                        [&](const Teleporter& pair) { std::ranges::for_each(pair.gates, add); });
    // Even one that cannot be baked decides whether the tiles at its ends count as joined.
    track.arcRoads.forEachDifference(before.arcRoads,
                                     [&](const ArcRoad& road) { std::ranges::for_each(road.points, add); });
    return changed;
}

std::set<int> changedChunks(const MapSize& size, const BakedArcs& arcs, const BakedArcs& before) {
    std::set<const BakedArc*> unshared;
    for (const BakedArcs* list : {&arcs, &before}) {
        for (const auto& arc : *list) {
            if (!unshared.insert(arc.get()).second) {
                unshared.erase(arc.get());
            }
        }
    }
    std::set<int> changed;
    for (const BakedArc* arc : unshared) {
        for (const ArcStation& station : arc->stations) {
            const Box reach = Box{station.position, station.position}.grown(station.halfDeckWidth() + cellSize);
            size.forEachChunkUnder(reach, [&](int chunk) { changed.insert(chunk); });
        }
    }
    return changed;
}

bool bakeChunks(Baked& baked, const std::set<int>& chunks, Task& task) {
    if (chunks.empty()) {
        return true;
    }
    std::unordered_map<int, ChunkObjects> objects = objectsByChunk(baked);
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
    const auto countAmongThem = [&](const auto& table) {
        return std::ranges::count_if(
            table, [&](const auto& object) { return chunks.contains(chunkOf(track.size(), positionOf(object))); });
    };
    std::size_t count = tilesPerObject * countAmongThem(track.teleporters);
    forEachStandingTable([&](auto table) { count += tilesPerObject * countAmongThem(track.*table); });
    for (auto chunk = chunks.begin(); chunk != chunks.end() && count <= quickTiles; ++chunk) {
        // A raised tile brings barriers, and a pier for each level below it.
        track.tiles.forEachInChunk(*chunk,
                                   [&](const Cell& cell, Tile) { count += cell.level == 0 ? 1 : 3 + cell.level; });
    }
    return count <= quickTiles;
}

} // namespace chicane
