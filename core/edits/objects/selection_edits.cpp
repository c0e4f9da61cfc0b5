#include "core/edits/objects/selection_edits.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/level/level_queries.h"
#include "core/model/arc_path.h"

namespace chicane {
namespace {

/// Takes the selected tiles up, and lets whatever they covered show again.
void lift(TileMap& tiles, const Selection& selection) {
    const TileMap before = tiles;
    for (const Cell& cell : selection.cells) {
        if (before.at(cell)) {
            tiles.set(cell, selection.beneath ? tiles.adopt(*selection.beneath, selection.beneath->at(cell)) : Tile{});
        }
    }
}

/// The ends of arc roads that join the selected tiles' road go with them, if their curves allow it.
void carryEndsOnTiles(Track& track, const Selection& selection, const Motion& motion) {
    const ObjectTable<ArcRoad> roads = track.arcRoads;
    for (const ArcRoad& road : roads) {
        ArcRoad carried = road;
        for (const bool atFront : {true, false}) {
            if (road.closed || road.points.size() < 2 || selection.has(refOf(road))) {
                continue;
            }
            const std::optional<TileEdge> edge = tileEdgeAt(road, atFront);
            if (selection.has(edge ? edge->cell : cellOfRoadAt(endOf(road, atFront).position))) {
                carried = moved(carried, motion, atFront ? 0 : road.points.size() - 1);
            }
        }
        if (carried != road) {
            track = putObject(track, carried).value_or(track);
        }
    }
}

double groundHeight(const Level& level, const Vec3& point, bool countsArcRoads) {
    // From a little above, so that something sunk into the road comes up to it.
    constexpr double lookFrom = 8;
    const bool isInTunnel =
        countsArcRoads && level.ground.clearanceOf(point) < -lookFrom && !isBuried(level, point + up);
    const Vec3 floor = isInTunnel ? point - up * (4 * levelHeight) : level.ground.under(point);
    const Vec3 origin = flat(point) + up * (std::max(point.y, floor.y) + lookFrom);
    const double depth = origin.y - floor.y;
    double height = floor.y;
    forEachNear(level, &ChunkIndex::solids, Box{floor - up * levelHeight, origin}, [&](const Solid& solid) {
        if (solid.source != Category::Tile && (solid.source != Category::ArcRoad || !countsArcRoads)) {
            return;
        }
        const Vec3 local = solid.placement.toLocal(origin);
        solid.shape->forEachNear({local - up * depth, local}, [&](const Triangle& triangle) {
            height = std::max(height, origin.y - triangle.rayDistance(local, -up, depth));
        });
    });
    return height;
}

} // namespace

Result<Edited> moveSelection(Track track, const Selection& selection, const Motion& motion) {
    if (motion.changesNothing()) {
        return Edited{std::move(track), selection};
    }
    const TileMap before = track.tiles;
    lift(track.tiles, selection);
    Selection after{.objects = selection.objects,
                    .point = selection.point,
                    .morePoints = selection.morePoints,
                    .beneath = track.tiles};
    for (const Cell& cell : selection.cells) {
        const Cell target = motion.ofCell(cell);
        if (!track.size().contains(target)) {
            return fail("That would move tiles {}", track.size().contains({target.x, target.z})
                                                        ? "below the ground or above the top level"
                                                        : "off the map");
        }
        track.tiles.set(target, motion.ofTile(before.at(cell)));
        after.cells.push_back(target);
    }
    if (!std::ranges::is_sorted(after.cells)) {
        std::ranges::sort(after.cells);
    }
    if (!selection.cells.empty()) {
        carryEndsOnTiles(track, selection, motion);
    }
    return changeObjects(std::move(track), selection.objects, [&](auto& object) { object = moved(object, motion); })
        .map([&](Track changed) { return Edited{std::move(changed), std::move(after)}; });
}

Result<Edited> moveSelectedPoint(Track track, const Selection& selection, const Motion& motion) {
    if (!selection.point) {
        return moveSelection(std::move(track), selection, motion);
    }
    const auto move = [&](auto& object) {
        for (const std::size_t point : selection.points()) {
            object = moved(object, motion, point);
        }
    };
    return changeObjects(std::move(track), selection.objects, move).map([&](const Track& changed) {
        return Edited{changed, selection};
    });
}

Motion motionOf(const Track& track, const Selection& selection, Reorientation reorientation) {
    constexpr double objectTurnDegrees = 15;
    Motion motion = motionOf(reorientation, selection.cells.empty() ? objectTurnDegrees : 90);
    if (selection.cells.empty()) {
        // The mean stays where it is as they turn, which the middle of their box does not.
        double count = 0;
        for (const ObjectRef& ref : selection.objects) {
            visitObject(track, ref, [&](const auto& object) {
                for (const Vec3& point : pointsOf(object)) {
                    motion.from += flat(point);
                    count += 1;
                }
            });
        }
        motion.to = motion.from /= std::max(count, 1.0);
        return motion;
    }
    const Box bounds = boundsOf(selection.cells);
    motion.to = motion.from = bounds.centre();
    const auto excess = static_cast<int>(std::lround((bounds.size().x - bounds.size().z) / cellSize));
    if (!motion.mirrors) {
        // Half a cell, if the sides differ by an odd number. The next turn takes it back.
        motion.to += Vec3{-1, 0, 1} * (excess % 2 * cellSize / 2);
    }
    return motion;
}

Result<Track> deleteSelection(Track track, const Selection& selection) {
    lift(track.tiles, selection);
    std::set<std::string> waypoints;
    for (const ObjectRef& ref : selection.objects) {
        if (ref.category == Category::Waypoint) {
            waypoints.insert(ref.id);
            continue;
        }
        forEachTable([&](auto table) {
            if ((track.*table).category == ref.category) {
                (track.*table).erase(ref.id);
            }
        });
    }
    return removeWaypoints(std::move(track), waypoints);
}

Result<Track> dropToGround(Track track, const Selection& selection, const Level& level) {
    return changeObjects(std::move(track), selection.objects, [&]<typename Object>(Object& object) {
        forEachPosition(object, selection.point, [&](Vec3& position) {
            // An arc road would else land on itself.
            position.y = groundHeight(level, position, !std::is_same_v<Object, ArcRoad>);
            position.y += std::is_same_v<Object, Beam> ? beamRideHeight : 0;
        });
    });
}

} // namespace chicane
