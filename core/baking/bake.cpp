#include "core/baking/bake.h"

#include "core/baking/racing_line.h"
#include "core/baking/ramp_bake.h"
#include "core/baking/road_route.h"

#include <map>
#include <numeric>
#include <set>

namespace chicane {
namespace {

int chunkOf(const MapSize& size, const Ramp& ramp) {
    return size.chunkOf(size.nearest(Cell::under(ramp.position)));
}

std::vector<int> chunksToBake(const Track& track, const Baked* previous) {
    if (previous == nullptr) {
        std::vector<int> all(track.size().chunkCount());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    const std::vector<int> retiled = track.tiles.chunksChangedFrom(previous->track.tiles);
    std::set<int> changed(retiled.begin(), retiled.end());
    track.ramps.forEachDifference(previous->track.ramps,
                                  [&](const Ramp& ramp) { changed.insert(chunkOf(track.size(), ramp)); });
    return {changed.begin(), changed.end()};
}

/// Objects are ordered by what they are and not by their ids, so renaming one changes no race.
auto orderKey(const Ramp* ramp) {
    return std::tie(ramp->position.x, ramp->position.z, ramp->position.y, ramp->headingDegrees, ramp->length,
                    ramp->width, ramp->height);
}

std::vector<double> orderKey(const BeamSpec& beam) {
    std::vector<double> key;
    for (const auto& [position, velocity] : beam.points) {
        key.insert(key.end(), {position.x, position.z, position.y, velocity.x, velocity.z, velocity.y});
    }
    key.insert(key.end(), {beam.radius, beam.grip, beam.closed ? 1.0 : 0.0});
    return key;
}

std::shared_ptr<const Chunk> bakeChunk(const TileMap& tiles, const TileView& view, int index,
                                       std::vector<const Ramp*> ramps) {
    Chunk chunk;
    tiles.forEachInChunk(index, [&](const Cell& cell, Tile tile) {
        if (const TileKind* kind = view.kindOf(tile)) {
            chunk.contents.add(kind->contents, tile.placementIn(cell));
            chunk.tiled[cell.slotInChunk()] = chunk.tiled[cell.slotInChunk()] || cell.level == 0;
        }
    });
    std::ranges::stable_sort(ramps, {}, [](const Ramp* ramp) { return orderKey(ramp); });
    for (const Ramp* ramp : ramps) {
        addRamp(chunk.contents, ramp->outline());
    }
    chunk.meshBounds = meshBoundsOf(chunk.contents);
    return chunk.contents.meshes.empty() ? nullptr : std::make_shared<Chunk>(std::move(chunk));
}

void bakeChunks(Baked& baked, const std::vector<int>& chunks) {
    const Track& track = baked.track;
    std::map<int, std::vector<const Ramp*>> rampsByChunk;
    for (const Ramp& ramp : track.ramps) {
        const int chunk = chunkOf(track.size(), ramp);
        if (std::ranges::binary_search(chunks, chunk)) {
            rampsByChunk[chunk].push_back(&ramp);
        }
    }
    const TileView view(track.tiles, *baked.assets);
    baked.level.chunks.resize(track.size().chunkCount());
    for (const int chunk : chunks) {
        baked.level.chunks[chunk] = bakeChunk(track.tiles, view, chunk, rampsByChunk[chunk]);
    }
    indexChunks(baked.level, chunks);
    baked.markers = baked.level.all(&Contents::markers);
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

void bakeRoute(Baked& baked) {
    Level& level = baked.level;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    level.grid = grids.empty() ? std::nullopt : std::optional(grids.front());

    RouteGraph graph;
    if (!baked.track.waypoints.empty()) {
        graph = inRouteOrder(graphOfWaypoints(baked.track, level.grid));
    } else if (level.grid) {
        graph = inRouteOrder(graphOfRoad(baked.track, *baked.assets, *level.grid));
    }
    Route route = routeOf(graph);
    addRacingLine(level, route);
    if (!level.grid && !route.empty()) {
        level.grid = {route.waypoints.front().position, unitOr(flat(route.edges.front().direction), {0, 0, 1})};
    }
    level.route = std::make_shared<Route>(std::move(route));
    baked.waypointIds.clear();
    for (const RouteGraph::Node& node : graph.nodes) {
        baked.waypointIds.push_back(node.id);
    }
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

    if (const std::vector<int> chunks = chunksToBake(source, previous); !chunks.empty()) {
        bakeChunks(baked, chunks);
    }
    if (previous == nullptr || source.beams != previous->track.beams) {
        bakeBeams(source, level);
    }
    bakeRoute(baked);
    return baked;
}

} // namespace chicane
