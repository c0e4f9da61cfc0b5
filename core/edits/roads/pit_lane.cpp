#include "core/edits/roads/pit_lane.h"

#include "core/edits/objects/object_edits.h"
#include "core/model/arc_path.h"

namespace chicane {
namespace {

/// The road that the start is on.
struct MainStraight {
    const ArcRoad* road = nullptr;
    std::vector<ArcStation> stations;
    double start = 0; ///< How far along it.

    /// Nothing beyond the ends of an open road.
    std::optional<ArcStation> at(double ahead) const {
        const double length = stations.back().distance;
        const double distance = road->closed ? std::fmod(start + ahead + 8 * length, length) : start + ahead;
        const auto next = std::ranges::upper_bound(stations, distance, {}, &ArcStation::distance);
        if (next == stations.begin() || next == stations.end()) {
            return std::nullopt;
        }
        const ArcStation& before = *std::prev(next);
        return before.mixedWith(*next, (distance - before.distance) / (next->distance - before.distance));
    }
};

MainStraight mainStraightOf(const Track& track, const Vec3& grid) {
    MainStraight main;
    double nearest = infinity;
    for (const ArcRoad& road : track.arcRoads) {
        const std::vector<ArcStation> stations = road.spec().sound() ? stationsOf(road) : std::vector<ArcStation>{};
        for (const ArcStation& station : stations) {
            if (const double distance = glm::distance(station.position, grid);
                distance < std::min(nearest, station.width)) {
                nearest = distance;
                main.road = &road;
                main.start = station.distance;
            }
        }
    }
    main.stations = main.road == nullptr ? std::vector<ArcStation>{} : stationsOf(*main.road);
    return main;
}

/// On the right of the road if `side` is 1, and on its left if -1. Nothing if a stunt or a tight bend is in the way.
std::optional<ArcRoad> laneBeside(const MainStraight& main, double halfLength, double side) {
    constexpr double slipLength = 150;
    constexpr double island = 16;
    for (int step = -20; step <= 20; ++step) {
        const std::optional<ArcStation> station = main.at(halfLength * step / 20);
        if (!station || !station->isPlain() || station->normal().y < 0.9) {
            return std::nullopt;
        }
    }
    ArcRoad lane{.tags = {"Pit lane"}, .style = "street"};
    for (const double ahead : {-halfLength, slipLength - halfLength, 0.0, halfLength - slipLength, halfLength}) {
        const ArcStation station = main.at(ahead).value_or(ArcStation{});
        const double width = std::round(std::min(24.0, 0.7 * station.width));
        const bool isEnd = std::abs(ahead) == halfLength;
        const Vec3 aside = rightOf(station.tangent) * (isEnd ? 0 : side * ((station.width + width) / 2 + island));
        lane.points.push_back({{{glm::round((station.position + aside) * 100.0) / 100.0 + 0.0,
                                 glm::round(station.tangent * 1e6) / 1e6 + 0.0}},
                               width});
    }
    return lane.spec().sound() ? std::optional(lane) : std::nullopt;
}

std::ptrdiff_t branchesOf(const Route& route) {
    return std::ssize(route.edges) - std::ssize(route.waypoints);
}

} // namespace

Result<Edited> addPitLane(const Baked& baked, Random& random) {
    const MainStraight main =
        baked.level.grid ? mainStraightOf(baked.track, baked.level.grid->position) : MainStraight{};
    if (main.road == nullptr || !baked.level.route->closed) {
        return fail("A pit lane runs past the start of a circuit: close an arc road first");
    }
    const std::string id = freshId(baked.track, random);
    for (const double halfLength : {360.0, 280.0, 200.0}) {
        // The outside of a bend has more room.
        const Vec3 turn =
            main.at(halfLength).value_or(ArcStation{}).tangent - main.at(-halfLength).value_or(ArcStation{}).tangent;
        const double outside = glm::dot(turn, main.at(0).value_or(ArcStation{}).across()) > 0 ? -1 : 1;
        for (const double side : {outside, -outside}) {
            std::optional<ArcRoad> lane = laneBeside(main, halfLength, side);
            if (!lane) {
                continue;
            }
            lane->id = id;
            Result<Track> track = putObject(baked.track, *lane);
            if (!track) {
                continue;
            }
            // Waypoints that the designer has placed do not follow the roads.
            const std::shared_ptr<const Route> route = bake(*track, baked.assets, &baked).level.route;
            if (!baked.track.waypoints.empty() ||
                (route->closed && branchesOf(*route) == branchesOf(*baked.level.route) + 1)) {
                return Edited{std::move(*track), {.objects = {refOf(*lane)}}};
            }
        }
    }
    return fail("There is no room for a pit lane: it needs 200 u of plain road on each side of the start. Move the "
                "start with the Marker tool");
}

} // namespace chicane
