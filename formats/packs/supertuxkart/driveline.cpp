#include "formats/packs/supertuxkart/driveline.h"

#include "core/level/level_queries.h"
#include "formats/packs/supertuxkart/cannons.h"

namespace chicane::stk {
namespace {

Rung rungAt(const Level& level, std::int32_t index, const RouteWaypoint& gate) {
    constexpr double over = 3;
    constexpr double under = 9;
    Rung rung{level.route->line[index], gate.width, std::max(gate.gateReach, gate.width)};
    const Vec3 upward = rung.point.upward();
    const RayHit floor =
        castRay(level, rung.point.position + upward * (rung.point.isOnStunt ? over : under), -upward, 2 * under);
    const Vec3 foot = rung.point.position + upward * ((rung.point.isOnStunt ? over : under) - floor.distance);
    rung.hasFloor = floor.found() && !isInWater(level, foot + up * 0.1);
    rung.point.position = rung.hasFloor ? foot : rung.point.position;
    // Along the road's face, so that a banked road's rungs lie on it.
    rung.point.right = unitOr(flatIn(rung.point.right, rung.point.groundNormal), rung.point.right);
    // The racing line keeps to a beam's very middle.
    for (double* room : {&rung.point.roomLeft, &rung.point.roomRight}) {
        *room = std::max(*room, rung.point.carried ? BeamSpec{}.radius - chassisHalfSize.x : 0);
    }
    rung.waypoint = index < std::ssize(level.route->waypoints) ? index : noIndex;
    return rung;
}

Arm armAlong(const Level& level, const std::vector<std::int32_t>& edges) {
    const Route& route = *level.route;
    const std::int32_t first = route.edges[edges.front()].from;
    Arm arm{rungAt(level, first, route.waypoints[first])};
    for (const std::int32_t index : edges) {
        const RouteEdge& edge = route.edges[index];
        arm.back().teleports = edge.kind == EdgeKind::Teleport;
        for (std::int32_t point = edge.firstLinePoint; point != edge.to; point = route.line[point].next) {
            arm.push_back(rungAt(level, point, route.waypoints[edge.from]));
        }
        arm.push_back(rungAt(level, edge.to, route.waypoints[edge.to]));
    }
    for (std::size_t index = 1; index < arm.size(); ++index) {
        const Rung& last = arm[index - 1];
        arm[index].progress =
            last.progress + (last.teleports ? 1 : glm::distance(last.point.position, arm[index].point.position));
    }
    return arm;
}

Rung shifted(Rung rung, double distance) {
    rung.point.position += rung.forward() * distance;
    rung.progress += distance;
    rung.waypoint = noIndex;
    rung.teleports = false;
    return rung;
}

/// The game has only laps, so one begins at the back of the grid, and a cannon past the finish leads back there.
void closeSprint(const Level& level, Driveline& line) {
    constexpr double gridLength = 70;
    constexpr double runOut = 12;
    Arm& main = line.arms.front();
    line.finish = main.back();
    line.cannons.push_back(cannonHome(level, shifted(main.back(), runOut), main.front()));
    main.insert(main.begin(), {shifted(main.front(), -gridLength), shifted(main.front(), -gridLength / 2)});
    main.insert(main.end(), {shifted(main.back(), runOut), shifted(main.back(), 6 * runOut)});
}

void findRunUps(const Arm& arm, std::vector<RunUp>& runUps) {
    constexpr std::ptrdiff_t longest = 5;
    for (auto lip = arm.begin(); lip + 1 != arm.end(); ++lip) {
        if (lip->hasFloor && !lip[1].hasFloor && !lip[1].isFlown) {
            RunUp runUp{{lip - std::min(longest, lip - arm.begin()), lip + 2}};
            for (const Rung& rung : runUp.rungs) {
                runUp.speed = std::max(runUp.speed, rung.point.leastSpeed);
            }
            if (runUp.speed > 0) {
                runUps.push_back(runUp);
            }
        }
    }
}

} // namespace

bool Driveline::allowsWallAt(const Volume& sheet) const {
    const auto crosses = [&](const Rung& from, const Rung& to) {
        const Vec3 before = sheet.placement.toLocal(from.point.position + up * rideHeight);
        const Vec3 after = sheet.placement.toLocal(to.point.position + up * rideHeight);
        return !from.teleports && (before.z > 0) != (after.z > 0) &&
               sheet.localBox.grown(chassisHalfSize.x)
                   .contains(glm::mix(before, after, before.z / (before.z - after.z)));
    };
    return std::abs(sheet.placement.forward.y) < 0.5 &&
           std::ranges::none_of(
               arms, [&](const Arm& arm) { return std::ranges::adjacent_find(arm, crosses) != arm.end(); });
}

Driveline Driveline::of(const Level& level) {
    const Route& route = *level.route;
    Driveline line;
    std::vector<std::optional<double>> progress(route.waypoints.size());
    for (const std::vector<std::int32_t>& edges : route.arms()) {
        Arm arm = armAlong(level, edges);
        const bool isMain = line.arms.empty();
        const std::optional<double> from = isMain ? 0 : progress[arm.front().waypoint];
        const bool endsLap = arm.back().waypoint == route.finish;
        const std::optional<double> to =
            endsLap ? (isMain ? arm : line.arms.front()).back().progress : progress[arm.back().waypoint];
        if (!from || !to || *to <= *from) {
            const bool passesLine =
                std::ranges::any_of(edges, [&](std::int32_t edge) { return route.edges[edge].endsLap; });
            if (passesLine && from && to) {
                arm.front().progress = *from;
                arm.back().progress = *to;
                line.pitLanes.push_back(arm);
            } else {
                line.lostArms.push_back(arm.front().point.position);
            }
            continue;
        }
        const double length = arm.back().progress;
        for (Rung& rung : arm) {
            rung.progress = glm::mix(*from, *to, rung.progress / length);
            if (rung.waypoint != noIndex && !progress[rung.waypoint]) {
                progress[rung.waypoint] = rung.progress;
            }
        }
        addCannons(level, arm, line.cannons);
        findRunUps(arm, line.runUps);
        line.arms.push_back(std::move(arm));
        line.isShunned.push_back(!isMain && route.edges[edges.front()].isShunned);
    }
    if (!route.closed) {
        closeSprint(level, line);
    }
    return line;
}

} // namespace chicane::stk
