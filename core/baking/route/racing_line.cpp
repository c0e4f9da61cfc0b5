#include "core/baking/route/racing_line.h"

#include "core/baking/route/avoidance.h"
#include "core/baking/route/least_curvature.h"
#include "core/baking/route/stunt_line.h"
#include "core/level/level_queries.h"
#include "core/simulation/physics/surface_feel.h"

#include <bit>

namespace chicane {
namespace {

constexpr double spacing = 17;
constexpr int maxPointsPerEdge = 256;
constexpr int roundingPasses = 2;
constexpr int relaxingPasses = 200;

/// Between two waypoints of an arc road, which are close enough for a cubic to follow it.
void followCurve(Station& station, const Station& from, const Station& to, double share) {
    const Vec3 chord = to.centre - from.centre;
    const Vec3 leaving = from.course * glm::length(chord) - chord;
    const Vec3 arriving = to.course * glm::length(chord) - chord;
    station.centre += (leaving * (1 - share) - arriving * share) * (share * (1 - share));
    station.course =
        unitOr(chord + leaving * ((1 - share) * (1 - 3 * share)) + arriving * (share * (3 * share - 2)), from.course);
}

std::vector<Station> stationsAlong(Route& route, std::span<const Vec3> courses) {
    std::vector<Station> stations;
    stations.reserve(route.waypoints.size());
    for (const RouteWaypoint& waypoint : route.waypoints) {
        stations.push_back(
            {waypoint.position, waypoint.width, waypoint.edgesOut.empty() ? noIndex : waypoint.edgesOut[0]});
        stations.back().course = courses[stations.size() - 1];
    }
    for (std::int32_t index = 0; index < std::ssize(route.edges); ++index) {
        RouteEdge& edge = route.edges[index];
        const RouteWaypoint& from = route.waypoints[edge.from];
        const RouteWaypoint& to = route.waypoints[edge.to];
        const int pieces = static_cast<int>(std::clamp(edge.length / spacing + 0.5, 1.0, double{maxPointsPerEdge}));
        edge.firstLinePoint = pieces == 1 ? edge.to : static_cast<std::int32_t>(stations.size());
        if (edge.kind == EdgeKind::Teleport) {
            stations[edge.from].teleportsTo = from.edgesOut.front() == index ? edge.to : noIndex;
            continue;
        }
        std::int32_t last = edge.from;
        for (int piece = 1; piece < pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            const auto own = static_cast<std::int32_t>(stations.size());
            stations.push_back({glm::mix(from.position, to.position, share), glm::mix(from.width, to.width, share),
                                index, last, piece + 1 == pieces ? edge.to : own + 1});
            if (stations[edge.from].isOnCurve() && stations[edge.to].isOnCurve()) {
                followCurve(stations.back(), stations[edge.from], stations[edge.to], share);
            }
            last = own;
        }
        if (from.edgesOut.front() == index) {
            stations[edge.from].next = edge.firstLinePoint;
        }
        if (to.edgesIn.front() == index) {
            stations[edge.to].previous = last;
        }
    }
    return stations;
}

/// A link between two waypoints on terrain goes over the hills between them, where it is not on a road.
void drapeOverTerrain(const Level& level, const Route& route, std::vector<Station>& stations) {
    const Ground& ground = level.ground;
    const auto isOnGround = [&](std::int32_t waypoint) {
        return std::abs(ground.clearanceOf(route.waypoints[waypoint].position)) < 1;
    };
    for (Station& station : std::span(stations).subspan(route.waypoints.size())) {
        const RouteEdge& edge = route.edges[station.edge];
        if (ground.isTerrain && !station.isOnCurve() && isOnGround(edge.from) && isOnGround(edge.to)) {
            const RayHit floor = floorUnder(level, station.centre);
            station.centre = floor.found() ? station.centre - up * floor.distance : ground.under(station.centre);
        }
    }
}

/// Rounds sharp corners a little, so that the ways across neighbouring stations do not cross inside them.
void roundCorners(std::vector<Station>& stations) {
    for (int pass = 0; pass < roundingPasses; ++pass) {
        const std::vector<Station> before = stations;
        for (Station& station : stations) {
            if (station.isInner() && !station.isOnCurve()) {
                const Vec3 onChord =
                    nearestOnSegment(before[station.previous].centre, before[station.next].centre, station.centre);
                station.centre = glm::mix(station.centre, onChord, 0.5);
            }
        }
    }
}

void survey(const Level& level, std::vector<Station>& stations) {
    for (Station& station : stations) {
        if (station.stunt) {
            continue;
        }
        const Vec3& from = station.previous == noIndex ? station.centre : stations[station.previous].centre;
        const Vec3& to = station.next == noIndex ? station.centre : stations[station.next].centre;
        const Vec3 direction = unitOr(flat(station.isOnCurve() ? station.course : to - from), {0, 0, 1});
        station.right = rightOf(direction);
        station.corridor = surveyCorridor(level, station.centre, direction, station.width, station.isOnCurve());
        station.offset = std::clamp(0.0, station.corridor.left, station.corridor.right);
    }
}

/// Inside a sharp corner, the ways across neighbouring stations meet. A line beyond there would fold over itself.
void keepClearOfFolds(std::vector<Station>& stations) {
    constexpr double safeShare = 0.7;
    for (Station& station : stations) {
        if (station.next == noIndex || station.stunt || stations[station.next].stunt) {
            continue;
        }
        Station& next = stations[station.next];
        const Vec3 span = flat(next.centre - station.centre);
        const double reach = safeShare * glm::length(span) / (glm::distance(station.right, next.right) + 1e-9);
        const bool turnsRight = glm::dot(next.right - station.right, span) < 0;
        for (Station* each : {&station, &next}) {
            Corridor& corridor = each->corridor;
            if (turnsRight) {
                corridor.right = std::max(corridor.left, std::min(corridor.right, reach));
            } else {
                corridor.left = std::min(corridor.right, std::max(corridor.left, -reach));
            }
        }
    }
}

/// Positive in a left turn.
double curvatureAt(const std::vector<Station>& stations, const Station& station) {
    if (!station.isInner() || station.stunt) {
        return 0;
    }
    return flatCurvature(stations[station.previous].position(), station.position(), stations[station.next].position());
}

/// Slides each station across the road until it curves as much as its neighbours do. Spreading the turn out like
/// this is what takes a bend from the outside, to the inside, to the outside.
void relax(std::vector<Station>& stations) {
    for (int pass = 0; pass < relaxingPasses; ++pass) {
        for (Station& station : stations) {
            if (!station.isInner()) {
                continue;
            }
            const Station& previous = stations[station.previous];
            const Station& next = stations[station.next];
            const double back = flatDistance(station.position(), previous.position());
            const double ahead = flatDistance(station.position(), next.position());
            const double wanted =
                (curvatureAt(stations, previous) * ahead + curvatureAt(stations, next) * back) / (back + ahead + 1e-9);
            const double shift = (wanted - curvatureAt(stations, station)) * back * ahead / 2;
            station.offset = std::clamp(station.offset + shift, station.corridor.left, station.corridor.right);
        }
    }
}

void solveOffsets(std::vector<Station>& stations, const CarSpec& car, std::shared_ptr<const SolvedLine>& last) {
    SolvedLine line;
    const auto note = [&](auto... numbers) {
        (line.given.push_back(std::bit_cast<std::uint64_t>(static_cast<double>(numbers))), ...);
    };
    note(car.grip, car.topSpeed);
    for (const Station& each : stations) {
        note(each.centre.x, each.centre.y, each.centre.z, each.right.x, each.right.y, each.right.z, each.offset,
             each.corridor.left, each.corridor.right, each.previous, each.next, each.isOnCurve(),
             each.stunt.has_value());
    }
    if (last && last->given == line.given) {
        for (std::size_t index = 0; index < stations.size(); ++index) {
            stations[index].offset = last->offsets[index];
        }
        return;
    }
    if (!std::ranges::all_of(stations, &Station::isOnCurve)) {
        relax(stations);
    }
    minimiseCurvature(stations, car);
    std::ranges::transform(stations, std::back_inserter(line.offsets), &Station::offset);
    last = std::make_shared<SolvedLine>(std::move(line));
}

/// Marks each arm from which every way on is blocked, where another arm of its fork has one that is not.
void shunBlockedArms(Route& route, const std::vector<Blockage>& blockages) {
    std::vector<bool> isBlocked(route.edges.size());
    for (const Blockage& blockage : blockages) {
        isBlocked[blockage.edge] = isBlocked[blockage.edge] || !blockage.hasWayRound;
    }
    std::vector<bool> isOpen(route.edges.size());
    std::vector<std::int32_t> pending;
    const auto open = [&](std::int32_t edge) {
        if (!isBlocked[edge] && !isOpen[edge]) {
            isOpen[edge] = true;
            pending.push_back(edge);
        }
    };
    const auto leadsOn = [&](std::int32_t waypoint) {
        return std::ranges::any_of(route.waypoints[waypoint].edgesOut, [&](std::int32_t edge) { return isOpen[edge]; });
    };
    // Twice round, since a pit lane may be blocked just after its line.
    std::vector<bool> mayEndLap(route.edges.size(), true);
    for (int lap = 0; lap < (route.closed ? 2 : 1); ++lap) {
        isOpen.assign(isOpen.size(), false);
        for (std::int32_t edge = 0; edge < std::ssize(route.edges); ++edge) {
            if (route.edges[edge].endsLap && mayEndLap[edge]) {
                open(edge);
            }
        }
        while (!pending.empty()) {
            const std::int32_t from = route.edges[pending.back()].from;
            pending.pop_back();
            for (const std::int32_t edge : route.waypoints[from].edgesIn) {
                if (!route.edges[edge].endsLap) {
                    open(edge);
                }
            }
        }
        std::transform(route.edges.begin(), route.edges.end(), mayEndLap.begin(),
                       [&](const RouteEdge& edge) { return leadsOn(edge.to); });
    }
    for (std::int32_t edge = 0; edge < std::ssize(route.edges); ++edge) {
        route.edges[edge].isShunned = !isOpen[edge] && leadsOn(route.edges[edge].from);
    }
}

/// A narrower arc road that passes the start line is a pit lane, which drivers leave alone while the main way is clear.
void shunPitLanes(Route& route, const std::vector<Station>& stations) {
    constexpr double narrowShare = 0.85;
    for (const std::vector<std::int32_t>& arm : route.arms()) {
        const std::int32_t mainWay = route.waypoints[route.edges[arm.front()].from].edgesOut.front();
        const auto passesLine = [&](std::int32_t edge) {
            const Station& gate = stations[route.edges[edge].to];
            return route.edges[edge].endsLap && gate.isOnCurve() &&
                   gate.width < narrowShare * route.waypoints.front().width;
        };
        if (mainWay != arm.front() && !route.edges[mainWay].isShunned && std::ranges::any_of(arm, passesLine)) {
            route.edges[arm.front()].isShunned = true;
        }
    }
}

} // namespace

std::optional<std::vector<Blockage>> addRacingLine(const Level& level, const BakedArcs& arcs, Route& route,
                                                   std::span<const Vec3> courses,
                                                   std::shared_ptr<const SolvedLine>& lastSolved,
                                                   double longestDetours) {
    std::vector<Station> stations = stationsAlong(route, courses);
    findStunts(arcs, route, stations);
    roundCorners(stations);
    drapeOverTerrain(level, route, stations);
    survey(level, stations);
    surveyStunts(stations);
    keepClearOfFolds(stations);
    std::optional<std::vector<Blockage>> blockages = avoidObstacles(level, route, stations, longestDetours);
    if (!blockages) {
        return std::nullopt;
    }
    shunBlockedArms(route, *blockages);
    shunPitLanes(route, stations);
    solveOffsets(stations, level.car, lastSolved);
    for (const Station& station : stations) {
        const Corridor& corridor = station.corridor;
        route.line.push_back({station.position(), station.right, station.offset - corridor.left,
                              corridor.right - station.offset, std::max(station.next, station.teleportsTo),
                              corridor.leastSpeed, corridor.inBeam, corridor.airborne,
                              roadNormalAt(level, station.position())});
        // On a map of tiles, grass under the line is only a corner that it cuts.
        if (station.isOnCurve() || level.ground.isTerrain) {
            route.line.back().grip = feelOf(floorUnder(level, station.position()).surface).grip;
        }

        if (station.edge == noIndex || route.edges[station.edge].kind == EdgeKind::Teleport) {
            continue;
        }
        EdgeKind& kind = route.edges[station.edge].kind;
        if (corridor.inBeam && kind == EdgeKind::Road) {
            kind = EdgeKind::Beam;
        } else if (corridor.overGap && !corridor.inBeam) {
            kind = EdgeKind::Jump;
        }
    }
    finishStunts(level, stations, route.line);
    return blockages;
}

} // namespace chicane
