#include "core/model/arc_path.h"

namespace chicane {
namespace {

/// Keeps an arc road clear of the grass that it lies on, for wheels and for the eye.
constexpr double roadSkin = 0.05;

int stationCountOf(const ArcPiece& piece, bool twistsOrClimbs) {
    constexpr double mostRadians = 2 * pi / 180;
    constexpr double shortestStep = 1;
    constexpr double mostStations = 1024;
    const double longestStep = twistsOrClimbs ? 3 : 16;
    const double step = std::clamp(piece.leastRadius() * mostRadians, shortestStep, longestStep);
    return static_cast<int>(std::clamp(std::ceil(piece.length() / step), 1.0, mostStations));
}

/// `shape` gives a station at some t of a piece its width and bank.
template <Chain Object>
std::vector<ArcStation> stationsAlong(const Object& chain, auto&& varies, auto&& shape) {
    std::vector<ArcStation> stations;
    const std::size_t pieceCount = chain.points.size() - (chain.closed ? 0 : 1);
    for (std::size_t index = 0; index < pieceCount; ++index) {
        const auto& from = chain.points[index];
        const auto& to = chain.points[(index + 1) % chain.points.size()];
        const ArcPiece piece(from, to);
        const bool climbs = from.position.y != to.position.y || from.velocity.y != 0 || to.velocity.y != 0;
        const int count = stationCountOf(piece, climbs || varies(from, to));
        for (int step = index == 0 ? 0 : 1; step <= count; ++step) {
            const double t = static_cast<double>(step) / count;
            const CurveFrame frame = piece.frameAt(t);
            ArcStation station{frame.position, frame.tangent};
            shape(station, from, to, easedShare(t));
            if (!stations.empty()) {
                station.distance = stations.back().distance + glm::distance(stations.back().position, station.position);
            }
            stations.push_back(station);
        }
    }
    return stations;
}

} // namespace

std::vector<ArcStation> stationsOf(const ArcRoad& road) {
    const auto varies = [](const RoadPoint& from, const RoadPoint& to) {
        return from.width != to.width || from.bankDegrees != to.bankDegrees;
    };
    return stationsAlong(road, varies,
                         [](ArcStation& station, const RoadPoint& from, const RoadPoint& to, double share) {
                             station.width = glm::mix(from.width, to.width, share);
                             station.bankDegrees = glm::mix(from.bankDegrees, to.bankDegrees, share);
                             station.position.y += roadSkin + glm::mix(liftOf(from), liftOf(to), share);
                         });
}

std::vector<ArcStation> stationsOf(const Wall& wall) {
    return stationsAlong(
        wall, [](const WallPoint&, const WallPoint&) { return false; },
        [&](ArcStation& station, const WallPoint&, const WallPoint&, double) { station.width = wall.thickness; });
}

Placement endOf(const ArcRoad& road, bool atFront) {
    const RoadPoint& point = atFront ? road.points.front() : road.points.back();
    return {point.position, unitOr(flat(point.velocity), {0, 0, 1}) * (atFront ? -1.0 : 1.0)};
}

bool endsMeet(const Placement& first, const Placement& second) {
    // Further apart, a wheel could drop into the gap.
    constexpr double mostApart = 0.5;
    constexpr double leastCosine = 0.999;
    return glm::distance(first.position, second.position) <= mostApart &&
           glm::dot(first.forward, second.forward) <= -leastCosine;
}

std::optional<TileEdge> tileEdgeAt(const ArcRoad& road, bool atFront) {
    if (road.closed || road.points.size() < 2) {
        return std::nullopt;
    }
    const RoadPoint& point = atFront ? road.points.front() : road.points.back();
    const Placement end = endOf(road, atFront);
    const TileEdge edge{cellOfRoadAt(end.toWorld({0, 0, cellSize / 2})), nearestSide(-end.forward)};
    const bool isLevel = std::abs(point.bankDegrees) < 1 && std::abs(unitOr(point.velocity, up).y) < 0.05;
    return isLevel && endsMeet(end, edge.outwards()) ? std::optional(edge) : std::nullopt;
}

TileView viewOf(const Track& track, const Assets& assets) {
    std::set<TileEdge> ends;
    for (const ArcRoad& road : track.arcRoads) {
        for (const bool atFront : {true, false}) {
            if (const std::optional<TileEdge> edge = tileEdgeAt(road, atFront)) {
                ends.insert(*edge);
            }
        }
    }
    return {track.tiles, assets, std::move(ends)};
}

} // namespace chicane
