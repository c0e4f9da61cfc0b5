#include "core/baking/bake.h"

#include "core/baking/arcs/arc_bake.h"
#include "core/baking/chunk_bake.h"
#include "core/baking/objects/typed_bake.h"
#include "core/baking/route/racing_line.h"
#include "core/baking/route/road_route.h"
#include "core/baking/terrain/ground_bake.h"
#include "core/baking/terrain/theme_bake.h"
#include "core/model/typed_values.h"

#include "core/baking/tiles/tile_forms.h"
#include <unordered_map>

namespace chicane {
namespace {

/// Up to this, a racing line takes a few hundredths of a second.
constexpr double quickRouteLength = 400 * cellSize;
/// Near obstacles, a length of line takes about this many times as long.
constexpr double detourCostShare = 40;
/// And on an arc road, whose surface has many more triangles.
constexpr double curveCostShare = 6;

/// Beams are ordered by what they are and not by their ids, so renaming one changes no race.
std::vector<double> beamOrderKey(const BeamSpec& beam) {
    std::vector<double> key;
    for (const auto& [position, velocity] : beam.points) {
        key.insert(key.end(), {position.x, position.z, position.y, velocity.x, velocity.z, velocity.y});
    }
    key.insert(key.end(), {beam.radius, beam.grip, beam.closed ? 1.0 : 0.0});
    return key;
}

void bakeBeams(const Track& track, const ObjectTable<Beam>& earlier, Level& level) {
    std::set<std::string_view> changed;
    track.beams.forEachDifference(earlier, [&](const Beam& beam) { changed.insert(beam.id); });
    std::erase_if(level.beams, [&](const auto& path) { return changed.contains(path->spec().id); });
    const auto orderOf = [](const std::shared_ptr<const BeamPath>& path) {
        return std::pair(beamOrderKey(path->spec()), std::string_view(path->spec().id));
    };
    std::map<std::pair<std::vector<double>, std::string_view>, std::shared_ptr<const BeamPath>> added;
    for (const std::string_view id : changed) {
        if (const Beam* beam = track.beams.find(std::string(id)); beam != nullptr && beam->spec().sound()) {
            const auto path = std::make_shared<const BeamPath>(beam->spec());
            added.emplace(orderOf(path), path);
        }
    }
    std::vector<std::shared_ptr<const BeamPath>> merged;
    auto next = level.beams.begin();
    for (const auto& [order, path] : added) {
        const auto place = std::ranges::lower_bound(next, level.beams.end(), order, {}, orderOf);
        std::move(std::exchange(next, place), place, std::back_inserter(merged));
        merged.push_back(path);
    }
    std::move(next, level.beams.end(), std::back_inserter(merged));
    level.beams = std::move(merged);
    indexBeams(level);
}

void bakeTags(Baked& baked) {
    std::unordered_map<std::string_view, std::int32_t> routeIndexes;
    std::vector<LevelObject> tagged;
    forEachObject(baked.track, [&]<typename Object>(const Object& source) {
        if (!Typed<Object> && !source.tags.empty()) {
            LevelObject& object = tagged.emplace_back();
            object.placement = source.placement();
            object.source = object.category = Object::category;
            std::tie(object.id, object.name, object.properties) =
                std::tie(source.id, source.tags.name, source.tags.properties);
            if constexpr (std::is_same_v<Object, Prop>) {
                object.model = source.model.set + '/' + source.model.name;
            }
        }
    });
    for (std::int32_t index = 0; !tagged.empty() && index < std::ssize(baked.waypointIds); ++index) {
        routeIndexes[baked.waypointIds[index]] = index;
    }
    for (LevelObject& object : tagged) {
        const auto found = routeIndexes.find(object.id);
        if (object.category == Category::Waypoint && found != routeIndexes.end()) {
            object.waypoint = found->second;
            object.placement.forward = baked.level.route->waypoints[object.waypoint].gateNormal;
        }
    }
    if (!tagged.empty()) {
        tagged.insert(tagged.begin(), baked.typedObjects->begin(), baked.typedObjects->end());
        baked.level.objects = std::make_shared<LevelObjects>(std::move(tagged));
    }
}

/// The start and the finish change places, since a route begins at its first waypoint.
Route wayHomeOf(const Route& out) {
    const auto indexHome = [&](std::int32_t index) {
        return index == 0 ? out.finish : (index == out.finish ? 0 : index);
    };
    Route home;
    for (std::int32_t index = 0; index < std::ssize(out.waypoints); ++index) {
        const RouteWaypoint& gate = out.waypoints[indexHome(index)];
        home.waypoints.push_back({gate.position, gate.width, gate.runOff, gate.upward, gate.girth});
    }
    for (const RouteEdge& edge : out.edges) {
        home.edges.push_back(
            {indexHome(edge.to), indexHome(edge.from), edge.kind == EdgeKind::Teleport ? edge.kind : EdgeKind::Road});
    }
    linkRoute(home);
    return home;
}

void bakeFetch(Baked& baked, std::vector<Vec3> courses) {
    Level& level = baked.level;
    const Route& out = *level.route;
    Route home;
    level.prize = Vec3{0};
    if (level.mode == RaceMode::Fetch && !out.empty() && out.finish > 0 && !baked.lacksRacingLine) {
        home = wayHomeOf(out);
        std::swap(courses[0], courses[out.finish]);
        for (Vec3& course : courses) {
            course = 0.0 - course;
        }
        addRacingLine(level, baked.arcs, home, courses, baked.lineHome);
        const Vec3& end = out.waypoints[out.finish].position;
        const std::vector<Placement> prizes = baked.markersOf(MarkerKind::Prize);
        const auto distance = [&](const Placement& prize) { return glm::distance(prize.position, end); };
        level.prize = prizes.empty() ? end : std::ranges::min(prizes, {}, distance).position;
    }
    level.routeHome = std::make_shared<Route>(std::move(home));
}

/// A route whose edges add up to more than `longestLine` gets no racing line.
void bakeRoute(Baked& baked, double longestLine) {
    Level& level = baked.level;
    level.objects = baked.typedObjects;
    const std::vector<Placement> grids = baked.markersOf(MarkerKind::Grid);
    level.grid = grids.empty() ? std::nullopt : std::optional(grids.front());

    RouteGraph graph;
    if (!baked.track.waypoints.empty()) {
        graph = inRouteOrder(graphOfWaypoints(baked.track, level.grid));
    } else if (level.grid) {
        graph = inRouteOrder(graphOfRoad(baked, *level.grid));
    }
    Route route = routeOf(graph, baked);
    std::vector<Vec3> courses(graph.nodes.size());
    std::ranges::transform(graph.nodes, courses.begin(), &RouteGraph::Node::course);
    double length = 0;
    for (const RouteEdge& edge : route.edges) {
        length += edge.length * (courses[edge.to] == Vec3{0} ? 1 : curveCostShare);
    }
    const auto blockages = length > longestLine ? std::nullopt
                                                : addRacingLine(level, baked.arcs, route, courses, baked.lineOut,
                                                                longestLine / detourCostShare);
    baked.lacksRacingLine = !blockages;
    baked.blockages = blockages.value_or(std::vector<Blockage>{});
    if (!level.grid && !route.empty()) {
        level.grid = {route.waypoints.front().position, unitOr(flat(route.edges.front().direction), {0, 0, 1})};
    }
    level.route = std::make_shared<Route>(std::move(route));
    bakeFetch(baked, std::move(courses));
    baked.waypointIds.clear();
    for (const RouteGraph::Node& node : graph.nodes) {
        baked.waypointIds.push_back(node.id);
    }
    bakeTags(baked);
}

/// Arc roads decide their earthworks from the designer's terrain, the ground is fitted to those, and walls stand on
/// that. It adds to the chunks that have changed.
void bakeRoadsAndGround(Baked& baked, const Baked* previous, std::set<int>& chunks) {
    const Track& track = baked.track;
    const auto differsIn = [&](auto... part) {
        return previous == nullptr || ((track.*part != previous->track.*part) || ...);
    };
    if (differsIn(&Track::theme)) {
        bakeTheme(baked);
        baked.lawn = std::make_shared<Mesh>(lawnMesh(baked.level.theme->colourOf(Surface::Grass)));
        if (TileView(track.tiles, *baked.assets).hasAny([](const TileKind* kind) {
                return kind != nullptr && kind->lawnDepth;
            })) {
            chunks.merge(changedChunks(track, Track{.tiles = TileMap(track.size())}));
        }
    }
    if (differsIn(&Track::theme, &Track::roadStyles)) {
        baked.styles = std::make_shared<KnownStyles>(stylesOf(track, *baked.assets));
    }
    if (!differsIn(&Track::theme, &Track::roadStyles, &Track::arcRoads, &Track::walls, &Track::terrain) &&
        (chunks.empty() || (track.arcRoads.empty() && !track.terrain)) &&
        !(track.terrain && differsIn(&Track::waypoints))) {
        return;
    }
    const BakedArcs earlier = std::exchange(baked.arcs, bakeArcRoads(baked));
    for (const int chunk : track.terrain ? bakeGround(baked, previous) : std::set<int>{}) {
        if (baked.level.indexes[chunk]) {
            chunks.insert(chunk);
        }
    }
    addWalls(baked, earlier);
    chunks.merge(changedChunks(track.size(), baked.arcs, earlier));
    baked.level.arcRoads = factsOf(baked.arcs);
}

} // namespace

Baked bake(Track track, std::shared_ptr<const Assets> assets, const Baked* previous) {
    Task neverCancelled;
    return finishBake(bakeQuickly(std::move(track), std::move(assets), previous), neverCancelled).value();
}

Result<Baked> finishBake(Baked baked, Task& task) {
    if (baked.isWhole()) {
        return baked;
    }
    const auto carriedBefore = baked.carriedObjects;
    if (!bakeChunks(baked, std::exchange(baked.staleChunks, {}), task)) {
        return cancelled();
    }
    if (baked.carriedObjects != carriedBefore) {
        bakeTypedObjects(baked);
    }
    bakeRoute(baked, infinity);
    return baked;
}

Baked bakeQuickly(Track track, std::shared_ptr<const Assets> assets, const Baked* previous) {
    if (previous != nullptr && (previous->assets != assets || previous->track.size() != track.size() ||
                                previous->track.terrain.has_value() != track.terrain.has_value())) {
        previous = nullptr;
    }
    Baked baked = previous != nullptr ? *previous : Baked{};
    baked.track = std::move(track);
    baked.assets = std::move(assets);
    baked.identity = std::make_shared<char>();
    const Track& source = baked.track;

    Level& level = baked.level;
    level.name = source.name;
    level.size = source.size();
    level.mode = source.race.mode;
    level.laps = source.race.laps;
    level.rounds = source.race.rounds;
    level.timeOfDay = source.timeOfDay;
    level.lighting = source.timeOfDay && source.race.lighting != Lighting::Blackout ? lightingNearest(*source.timeOfDay)
                                                                                    : source.race.lighting;
    level.car = source.car.spec;
    level.carArt = baked.assets->carArt;
    for (int racer = 0; racer < maxRacers; ++racer) {
        if (const CarBodyKind* body = baked.assets->findCar(source.car.bodies[racer].value_or(TileRef{}))) {
            level.carArt.bodies[racer] = body->mesh;
        }
    }
    level.counts = {source.tiles.count(), static_cast<std::int32_t>(source.waypoints.size()),
                    static_cast<std::int32_t>(source.ramps.size()), static_cast<std::int32_t>(source.objects.size())};

    level.properties = source.properties;
    level.chunks.resize(level.size.chunkCount());
    level.indexes.resize(level.size.chunkCount());

    std::set<int> chunks =
        changedChunks(source, previous != nullptr ? previous->track : Track{.tiles = TileMap(level.size)});
    bakeRoadsAndGround(baked, previous, chunks);
    const bool typesDiffer = previous == nullptr || source.objectTypes != previous->track.objectTypes;
    if (typesDiffer) {
        baked.types = std::make_shared<KnownTypes>(typesOf(source, *baked.assets));
        baked.objectMeshes.clear();
        chunks.merge(chunksWithTypedObjects(baked));
    }
    if (areQuickToBake(source, chunks)) {
        Task neverCancelled;
        bakeChunks(baked, chunks, neverCancelled);
    } else {
        baked.staleChunks.merge(chunks);
    }
    if (previous == nullptr || source.beams != previous->track.beams) {
        bakeBeams(source, previous != nullptr ? previous->track.beams : ObjectTable<Beam>{}, level);
    }
    if (typesDiffer || source.objects != previous->track.objects || source.paths != previous->track.paths ||
        baked.carriedObjects != previous->carriedObjects) {
        bakeTypedObjects(baked);
    }
    bakeRoute(baked, baked.staleChunks.empty() ? quickRouteLength : 0);
    return baked;
}

} // namespace chicane
