#include "core/baking/bake.h"

#include "core/baking/racing_line.h"
#include "core/baking/ramp_bake.h"
#include "core/baking/road_route.h"

#include "core/baking/sign_bake.h"

#include <unordered_map>

namespace chicane {
namespace {

/// Up to these, a bake takes a few hundredths of a second.
constexpr std::size_t quickTiles = 12'000;
constexpr double quickRouteLength = 400 * cellSize;

/// The objects that are baked into one chunk.
struct ChunkObjects {
    std::vector<const Ramp*> ramps;
    std::vector<const PlacedMarker*> markers;
};

int chunkOf(const MapSize& size, const Vec3& position) {
    return size.chunkOf(size.nearest(Cell::under(position)));
}

std::set<int> changedChunks(const Track& track, const Track& before) {
    const std::vector<int> retiled = track.tiles.chunksChangedFrom(before.tiles);
    std::set<int> changed(retiled.begin(), retiled.end());
    const auto note = [&](const auto& object) { changed.insert(chunkOf(track.size(), object.position)); };
    track.ramps.forEachDifference(before.ramps, note);
    track.markers.forEachDifference(before.markers, note);
    return changed;
}

/// Objects are ordered by what they are and not by their ids, so renaming one changes no race.
auto orderKey(const Ramp* ramp) {
    return std::tie(ramp->position.x, ramp->position.z, ramp->position.y, ramp->headingDegrees, ramp->length,
                    ramp->width, ramp->height);
}

auto orderKey(const PlacedMarker* marker) {
    return std::tie(marker->position.x, marker->position.z, marker->position.y, marker->headingDegrees, marker->kind);
}

std::vector<double> orderKey(const BeamSpec& beam) {
    std::vector<double> key;
    for (const auto& [position, velocity] : beam.points) {
        key.insert(key.end(), {position.x, position.z, position.y, velocity.x, velocity.z, velocity.y});
    }
    key.insert(key.end(), {beam.radius, beam.grip, beam.closed ? 1.0 : 0.0});
    return key;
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

/// Returns false if it was cancelled.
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

void bakeBeams(const Track& track, Level& level) {
    std::map<std::string_view, std::shared_ptr<const BeamPath>> earlier;
    for (const auto& path : level.beams) {
        earlier[path->spec().id] = path;
    }
    std::multimap<std::vector<double>, std::shared_ptr<const BeamPath>> ordered;
    for (const Beam& beam : track.beams) {
        const BeamSpec spec = beam.spec();
        const auto same = earlier.find(beam.id);
        if (same != earlier.end() && same->second->spec() == spec) {
            ordered.emplace(orderKey(spec), same->second);
        } else if (spec.sound()) {
            ordered.emplace(orderKey(spec), std::make_shared<BeamPath>(spec));
        }
    }
    level.beams.clear();
    for (const auto& [key, path] : ordered) {
        level.beams.push_back(path);
    }
    indexBeams(level);
}

void bakeTags(Baked& baked) {
    std::unordered_map<std::string_view, std::int32_t> routeIndexes;
    std::vector<TaggedObject> tagged;
    forEachObject(baked.track, [&](const auto& object) {
        if (!object.tags.empty()) {
            tagged.push_back(
                {object.category, object.id, object.tags.name, object.placement(), noIndex, object.tags.properties});
        }
    });
    for (std::int32_t index = 0; !tagged.empty() && index < std::ssize(baked.waypointIds); ++index) {
        routeIndexes[baked.waypointIds[index]] = index;
    }
    for (TaggedObject& object : tagged) {
        const auto found = routeIndexes.find(object.id);
        if (object.category == Category::Waypoint && found != routeIndexes.end()) {
            object.waypoint = found->second;
            object.placement.forward = baked.level.route->waypoints[object.waypoint].gateNormal;
        }
    }
    baked.level.objects = std::make_shared<std::vector<TaggedObject>>(std::move(tagged));
}

/// A route whose edges add up to more than `longestLine` gets no racing line.
void bakeRoute(Baked& baked, double longestLine) {
    Level& level = baked.level;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    level.grid = grids.empty() ? std::nullopt : std::optional(grids.front());

    RouteGraph graph;
    if (!baked.track.waypoints.empty()) {
        graph = inRouteOrder(graphOfWaypoints(baked.track, level.grid));
    } else if (level.grid) {
        graph = inRouteOrder(graphOfRoad(baked.track, *baked.assets, *level.grid, baked.markersOf(goalOf(level.mode))));
    }
    Route route = routeOf(graph);
    double length = 0;
    for (const RouteEdge& edge : route.edges) {
        length += edge.length;
    }
    baked.lacksRacingLine = length > longestLine;
    if (!baked.lacksRacingLine) {
        addRacingLine(level, route);
    }
    if (!level.grid && !route.empty()) {
        level.grid = {route.waypoints.front().position, unitOr(flat(route.edges.front().direction), {0, 0, 1})};
    }
    level.route = std::make_shared<Route>(std::move(route));
    baked.waypointIds.clear();
    for (const RouteGraph::Node& node : graph.nodes) {
        baked.waypointIds.push_back(node.id);
    }
    bakeTags(baked);
}

} // namespace

std::vector<Placement> Baked::markersOf(MarkerKind kind) const {
    std::vector<Placement> placements;
    for (const Marker& marker : markers) {
        if (marker.kind == kind) {
            placements.push_back(marker.placement);
        }
    }
    return placements;
}

Baked bake(Track track, std::shared_ptr<const Assets> assets, const Baked* previous) {
    Task neverCancelled;
    return finishBake(bakeQuickly(std::move(track), std::move(assets), previous), neverCancelled).value();
}

Result<Baked> finishBake(Baked baked, Task& task) {
    if (baked.isWhole()) {
        return baked;
    }
    if (!bakeChunks(baked, std::exchange(baked.staleChunks, {}), task)) {
        return cancelled();
    }
    bakeRoute(baked, infinity);
    return baked;
}

Baked bakeQuickly(Track track, std::shared_ptr<const Assets> assets, const Baked* previous) {
    if (previous != nullptr && (previous->assets != assets || previous->track.size() != track.size())) {
        previous = nullptr;
    }
    Baked baked = previous != nullptr ? *previous : Baked{};
    baked.track = std::move(track);
    baked.assets = std::move(assets);
    const Track& source = baked.track;

    Level& level = baked.level;
    level.name = source.name;
    level.size = source.size();
    level.mode = source.race.mode;
    level.laps = source.race.laps;
    level.car = source.car.spec;
    level.carArt = baked.assets->carArt;
    level.counts = {source.tiles.count(), static_cast<std::int32_t>(source.waypoints.size()),
                    static_cast<std::int32_t>(source.ramps.size())};

    level.properties = source.properties;
    level.chunks.resize(level.size.chunkCount());
    level.indexes.resize(level.size.chunkCount());

    std::set<int> chunks =
        changedChunks(source, previous != nullptr ? previous->track : Track{.tiles = TileMap(level.size)});
    if (areQuickToBake(source, chunks)) {
        Task neverCancelled;
        bakeChunks(baked, chunks, neverCancelled);
    } else {
        baked.staleChunks.merge(chunks);
    }
    if (previous == nullptr || source.beams != previous->track.beams) {
        bakeBeams(source, level);
    }
    bakeRoute(baked, baked.staleChunks.empty() ? quickRouteLength : 0);
    return baked;
}

} // namespace chicane
