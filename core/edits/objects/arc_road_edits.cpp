#include "core/edits/objects/arc_road_edits.h"

#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane {
namespace {

bool isPlainRoad(const TileView& view, const Cell& cell) {
    return view.kindAt(cell) != nullptr && view.kindAt(cell)->role == TileRole::Road;
}

void addFreeSides(const TileView& view, const Cell& cell, std::vector<Placement>& ends) {
    for (const Side side : allSides) {
        const std::optional<TileEdge> edge = view.edgeOf(cell, side);
        if (edge && (isPlainRoad(view, cell) || view.openingsAt(cell).has(side)) && !view.joinsTileAt(cell, side)) {
            ends.push_back(edge->outwards());
        }
    }
}

} // namespace

std::vector<Placement> roadEndsNear(const Track& track, const Assets& assets, const Vec3& point, double reach,
                                    const std::string& except) {
    std::vector<Placement> ends;
    const TileView view(track.tiles, assets);
    const int level = cellOfRoadAt(point).level;
    track.size().forEachCellUnder(Box{point, point}.grown(reach), [&](const Cell& cell) {
        addFreeSides(view, {cell.x, cell.z, level}, ends);
        addFreeSides(view, {cell.x, cell.z, level - 1}, ends);
    });
    for (const ArcRoad& road : track.arcRoads) {
        if (road.id != except && !road.closed && road.points.size() > 1) {
            ends.insert(ends.end(), {endOf(road, true), endOf(road, false)});
        }
    }
    std::erase_if(ends, [&](const Placement& end) {
        return flatDistance(end.position, point) > reach || cellOfRoadAt(end.position).level != level;
    });
    return ends;
}

void joinEnd(ArcRoad& road, bool atFront, const Placement& place) {
    RoadPoint& point = atFront ? road.points.front() : road.points.back();
    point.position = place.position;
    point.velocity = place.forward * (atFront ? 1.0 : -1.0) + 0.0;
    point.bankDegrees = 0;
}

Result<Track> putArcRoad(Track track, const Assets& assets, const ArcRoad& road) {
    std::vector<std::optional<TileEdge>> edges{tileEdgeAt(road, true), tileEdgeAt(road, false)};
    if (const ArcRoad* old = track.arcRoads.find(road.id)) {
        edges.insert(edges.end(), {tileEdgeAt(*old, true), tileEdgeAt(*old, false)});
    }
    Result<Track> edited = putObject(std::move(track), road);
    for (std::size_t index = 0; index < edges.size() && edited; ++index) {
        const TileView view = viewOf(*edited, assets);
        if (!edges[index] || !isPlainRoad(view, edges[index]->cell)) {
            continue;
        }
        Openings wanted = view.joinedOpeningsAt(edges[index]->cell);
        if (index < 2) {
            wanted.add(edges[index]->side);
        }
        if (const Result<> fitted = fitRoad(edited->tiles, assets, view, edges[index]->cell, wanted); !fitted) {
            return failure(fitted);
        }
    }
    return edited;
}

ArcRoad withBendsBanked(ArcRoad road) {
    constexpr double mostDegrees = 20;
    // A bend of this radius or less gets all of that.
    constexpr double tightRadius = 140;
    if (!road.closed && road.points.size() == 2 && road.spec().sound() && BeamPath(road.spec()).leastRadius() < 1e5) {
        road = withPointInserted(road, 0.5);
    }
    const BeamSpec spec = road.spec();
    const std::size_t count = road.points.size();
    for (std::size_t index = 0; index < count && spec.sound(); ++index) {
        RoadPoint& point = road.points[index];
        if (!road.closed && (index == 0 || index + 1 == count)) {
            point.bankDegrees = 0;
            continue;
        }
        const Vec3 curvature = ArcPiece(spec.points[(index + count - 1) % count], point).frameAt(1).curvature +
                               ArcPiece(point, spec.pieceEnd(index)).frameAt(0).curvature;
        const double share = glm::dot(curvature / 2.0, rightOf(point.velocity)) * tightRadius;
        point.bankDegrees = std::round(mostDegrees * std::clamp(share, -1.0, 1.0)) + 0.0;
    }
    return road;
}

} // namespace chicane
