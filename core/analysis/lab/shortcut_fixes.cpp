#include "core/analysis/lab/shortcut_fixes.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/route_edits.h"
#include "core/edits/route/route_repair.h"

namespace chicane::lab {
namespace {

constexpr double wallStride = 4;

/// Roads mostly follow the map's rows and columns, so a wall between two of them is tried along those too.
std::array<Vec3, 3> waysAcross(const Vec3& heading) {
    return {Vec3{1, 0, 0}, Vec3{0, 0, 1}, rightOf(heading)};
}

Vec3 endOfGrass(const Level& level, Vec3 place, const Vec3& way, const Box& region) {
    const auto hasRoom = [&](const Vec3& point) { return region.contains(point) && isOverGrass(level, point); };
    for (double gone = wallStride; gone < longestArcPiece / 2 && hasRoom(place + way * (2 * wallStride));
         gone += wallStride) {
        place += way * wallStride;
    }
    return place;
}

using Segment = std::array<Vec3, 2>;

bool straddles(const Segment& segment, const Segment& line) {
    const Vec3 across = rightOf(flat(line[1] - line[0]));
    return glm::dot(segment[0] - line[0], across) * glm::dot(segment[1] - line[0], across) < 0;
}

/// Where gates are sparse, the route's own link is the shortcut, and a wall alone would block it.
Result<Track> withRouteRound(const Baked& baked, const Segment& wall, Random& random) {
    const Route& route = *baked.level.route;
    const Ground& ground = baked.level.ground;
    Result<Track> track = baked.track;
    for (const RouteEdge& edge : route.edges) {
        const Segment link{route.waypoints[edge.from].position, route.waypoints[edge.to].position};
        const bool isOnGround = std::min(ground.clearanceOf(link[0]), ground.clearanceOf(link[1])) < levelHeight / 2;
        if (track && isOnGround && straddles(link, wall) && straddles(wall, link)) {
            track = deriveStretch(bake(*track, baked.assets, &baked), baked.waypointIds[edge.from],
                                  baked.waypointIds[edge.to], random);
        }
    }
    return track;
}

} // namespace

QuickFix gateAgainst(const Baked& baked, std::span<const HonestLap::Moment> skipped) {
    const auto miss = [&](const HonestLap::Moment& moment) {
        return flatDistanceToSegment(skipped.front().position(), skipped.back().position(), moment.position());
    };
    const HonestLap::Moment& furthest = *std::ranges::max_element(skipped, {}, miss);
    const RouteEdge& edge = baked.level.route->edges[furthest.progress.current().edge];
    return {"Add a Gate",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to],
             place = glm::round(furthest.position() - up * rideHeight) + 0.0](const Baked& now, Random& random) {
                return insertWaypoint(now.track, from, to, {freshId(now.track, random), place});
            }};
}

QuickFix wallAgainst(const Level& level, const Path& path, std::span<const HonestLap::Moment> skipped) {
    Path onGrass;
    std::ranges::copy_if(path, std::back_inserter(onGrass), [&](const Vec3& point) {
        return level.ground.clearanceOf(point) < 2 * rideHeight && isOverGrass(level, point);
    });
    if (onGrass.size() < 2) {
        return {};
    }
    const Vec3 middle = onGrass[onGrass.size() / 2];
    const Vec3 heading = unitOr(flat(onGrass.back() - onGrass.front()), {0, 0, 1});
    Box region{middle, middle};
    for (const HonestLap::Moment& moment : skipped) {
        region.include(Box{moment.position(), moment.position()}.grown(1.5 * cellSize));
    }
    Segment ends{middle, middle};
    for (const Vec3& way : waysAcross(heading)) {
        const std::array tried{endOfGrass(level, middle, -way, region), endOfGrass(level, middle, way, region)};
        const bool crossesPath = std::abs(glm::dot(way, heading)) < 0.97;
        if (crossesPath && glm::distance(tried[0], tried[1]) > glm::distance(ends[0], ends[1])) {
            ends = tried;
        }
    }
    if (ends[0] == ends[1]) {
        return {};
    }
    return {"Add a Wall", [ends](const Baked& now, Random& random) {
                Wall wall{.id = freshId(now.track, random)};
                for (const Vec3& end : ends) {
                    wall.points.push_back(
                        {{tidied(now.level.ground.under(end)), tidied(glm::normalize(flat(ends[1] - ends[0])))}});
                }
                return withRouteRound(now, ends, random).and_then([&](const Track& track) {
                    return putObject(track, wall);
                });
            }};
}

} // namespace chicane::lab
