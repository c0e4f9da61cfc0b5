#include "core/baking/route/stunt_line.h"

#include "core/level/level_queries.h"
#include "core/simulation/physics/surface_feel.h"
#include "core/simulation/stunt_speed.h"

namespace chicane {

namespace {

bool isOverGap(const Station& station) {
    return station.stunt && station.stunt->isGap();
}

/// Visits those before a station, nearest first, or with `&Station::next` those after it, as far as they are off
/// stunts.
void forEachBeside(const std::vector<Station>& stations, const Station& from, std::int32_t Station::* link, int count,
                   const auto& visit) {
    for (std::int32_t index = from.*link; index != noIndex && !stations[index].stunt && count-- > 0;
         index = stations[index].*link) {
        visit(index);
    }
}

/// At the lip, for a car to come down on the landing.
double speedOverGap(const Station& station, const CarSpec& car) {
    const std::span<const ArcStation> gap = station.stunt->arc->stationsOf(*station.stunt->stunt);
    const bool runsOn = glm::dot(station.course, station.stunt->station.tangent) > 0;
    const ArcStation& lip = runsOn ? gap.front() : gap.back();
    const Vec3 span = (runsOn ? gap.back() : gap.front()).position - lip.position;
    const double slope = (runsOn ? lip.tangent.y : -lip.tangent.y) / std::max(glm::length(flat(lip.tangent)), 0.05);
    const double length = glm::length(flat(span)) + wheelbase / 2;
    const double drop = std::max(length * slope - span.y, 0.1);
    return std::min(length * std::sqrt(gravity * (1 + squared(slope)) / (2 * drop)), 2 * car.topSpeed);
}

/// At which a car is pressed on hard enough to steer, and not to slide down a wall.
double speedToStayOn(const LinePoint& point, const Vec3& curvature, const CarSpec& car) {
    constexpr double leastLoad = 0.8;
    constexpr double gripShare = 0.6;
    // Where it bends less than this, more speed would not help.
    constexpr double leastCurvature = 0.002;
    const double pressing = glm::dot(curvature, point.groundNormal);
    const double lack =
        std::max(leastLoad, std::abs(point.right.y) / (gripShare * car.grip * point.grip)) - point.groundNormal.y;
    return point.isMagnetic || lack <= 0 || pressing < leastCurvature
               ? 0
               : std::min(std::sqrt(gravity * lack / pressing), 2 * car.topSpeed);
}

/// What a car cannot gain on the way to a point, it must bring.
void carrySpeedBack(const std::vector<Station>& stations, std::int32_t from, const CarSpec& car,
                    std::vector<LinePoint>& line) {
    // Further back, a bend may be in the way.
    constexpr int runUpStations = 4;
    for (int runUp = 0; stations[from].previous != noIndex && runUp < runUpStations; from = stations[from].previous) {
        LinePoint& earlier = line[stations[from].previous];
        const Vec3 span = line[from].position - earlier.position;
        const double gain = 0.5 * car.acceleration * glm::length(span) - (earlier.isMagnetic ? 0 : gravity * span.y);
        const double needed = std::sqrt(std::max(0.0, squared(line[from].leastSpeed) - 2 * gain));
        if (needed <= earlier.leastSpeed || needed > 3 * car.topSpeed || earlier.airborne) {
            return;
        }
        earlier.leastSpeed = needed;
        runUp += earlier.isOnStunt ? 0 : 1;
    }
}

} // namespace

void findStunts(const BakedArcs& arcs, const Route& route, std::vector<Station>& stations) {
    // A waypoint is on the road, but the link between two that a designer placed may cut well inside a loop.
    constexpr double gateReach = 4;
    constexpr double linkReach = 40;
    for (std::size_t index = 0; index < stations.size(); ++index) {
        Station& station = stations[index];
        const bool isGate = index < route.waypoints.size();
        const bool nearsStunt =
            !isGate && (stations[route.edges[station.edge].from].stunt || stations[route.edges[station.edge].to].stunt);
        const Vec3 way = station.edge == noIndex ? station.course : route.edges[station.edge].direction;
        station.stunt = stuntAt(arcs, station.centre, nearsStunt ? linkReach : gateReach);
        if (station.stunt) {
            station.centre = station.stunt->station.position;
            station.course =
                station.stunt->station.tangent * (glm::dot(station.stunt->station.tangent, way) < 0 ? -1.0 : 1.0);
        }
    }
}

void surveyStunts(std::vector<Station>& stations) {
    constexpr double slack = 4;
    for (Station& station : stations) {
        if (!station.stunt) {
            continue;
        }
        station.right = rightIn(station.course, station.stunt->upward());
        station.corridor = {.airborne = isOverGap(station), .overGap = isOverGap(station)};
        station.offset = 0;
        forEachBeside(stations, station, &Station::previous, isOverGap(station) ? 4 : 0, [&](std::int32_t index) {
            Corridor& corridor = stations[index].corridor;
            corridor = {std::clamp(corridor.left, -slack, 0.0),
                        std::clamp(corridor.right, 0.0, slack),
                        0,
                        false,
                        false,
                        false,
                        true};
        });
        forEachBeside(stations, station, &Station::next, isOverGap(station) ? 3 : 0,
                      [&](std::int32_t index) { stations[index].corridor.airborne = true; });
    }
}

void finishStunts(const Level& level, const std::vector<Station>& stations, std::vector<LinePoint>& line) {
    constexpr double widestLane = 9;
    constexpr double edgeMargin = 12;
    for (std::size_t index = 0; index < stations.size(); ++index) {
        const Station& station = stations[index];
        if (!station.stunt) {
            continue;
        }
        LinePoint& point = line[index];
        point.isOnStunt = true;
        point.groundNormal = station.stunt->upward();
        point.roomLeft = point.roomRight =
            std::clamp(station.width / 2 - edgeMargin, 0.0, station.stunt->girth() == 0 ? widestLane : widestLane / 2);
        const Surface surface = castRay(level, point.position + point.groundNormal, -point.groundNormal, 2).surface;
        point.grip = feelOf(surface).grip;
        point.isMagnetic = surface == Surface::Magnetic;
        if (isOverGap(station)) {
            const double speed = speedOverGap(station, level.car);
            forEachBeside(stations, station, &Station::previous, 2, [&](std::int32_t lip) {
                line[lip].leastSpeed = 1.08 * speed;
                line[lip].mostSpeed = 1.25 * speed;
            });
        } else if (station.isInner()) {
            point.leastSpeed = speedToStayOn(
                point, curvatureThrough(line[station.previous].position, point.position, line[station.next].position),
                level.car);
        }
    }
    for (std::int32_t index = 0; index < std::ssize(line); ++index) {
        if (line[index].leastSpeed > 0 && (line[index].isOnStunt || line[index].mostSpeed > 0)) {
            carrySpeedBack(stations, index, level.car, line);
        }
    }
}

} // namespace chicane
