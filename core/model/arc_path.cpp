#include "core/model/arc_path.h"

namespace chicane {
namespace {

int stationCountOf(const ArcPiece& piece, bool twistsOrClimbs) {
    constexpr double mostRadians = 2 * pi / 180;
    constexpr double shortestStep = 1;
    constexpr double mostStations = 1024;
    const double longestStep = twistsOrClimbs ? 3 : 16;
    const double step = std::clamp(piece.leastRadius() * mostRadians, shortestStep, longestStep);
    return static_cast<int>(std::clamp(std::ceil(piece.length() / step), 1.0, mostStations));
}

ArcStation stationOn(const ArcPiece& piece, const RoadPoint& from, const RoadPoint& to, double t) {
    const CurveFrame frame = piece.frameAt(t);
    const double share = easedShare(t);
    return {frame.position + up * (roadSkin + glm::mix(liftOf(from), liftOf(to), share)), frame.tangent, 0,
            glm::mix(from.width, to.width, share), glm::mix(from.bankDegrees, to.bankDegrees, share)};
}

void append(std::vector<ArcStation>& stations, ArcStation station) {
    station.distance =
        stations.empty() ? 0 : stations.back().distance + glm::distance(stations.back().position, station.position);
    stations.push_back(station);
}

bool climbs(const ChainPoint& from, const ChainPoint& to) {
    return from.position.y != to.position.y || from.velocity.y != 0 || to.velocity.y != 0;
}

} // namespace

double ArcStation::heightBeside(const Vec3& point) const {
    if (bankDegrees == 0) {
        return position.y;
    }
    // The tilt eases off round the edge of the deck, so that a road that joins there has no kink.
    constexpr double easing = 5;
    const Vec3 right = across();
    const double offset = glm::dot(flat(point - position), right) / lengthSquared(flat(right));
    const double past = std::clamp(std::abs(offset) - (halfDeckWidth() - easing), 0.0, 2 * easing);
    const double tilted = std::min(std::abs(offset), halfDeckWidth() - easing) + past - squared(past) / (4 * easing);
    return position.y + right.y * std::copysign(tilted, offset);
}

ArcStation stationAt(const RoadPoint& from, const RoadPoint& to, double t) {
    return stationOn(ArcPiece(from, to), from, to, t);
}

std::vector<ArcStation> stationsBetween(const RoadPoint& from, const RoadPoint& to) {
    const ArcPiece piece(from, to);
    // A survey's widths wander a little all the way round, which a level road's long steps can follow.
    const bool twists = from.bankDegrees != to.bankDegrees || (from.width != to.width && from.bankDegrees != 0);
    const bool flares = std::abs(from.width - to.width) > glm::distance(from.position, to.position) / 20;
    const int count = stationCountOf(piece, climbs(from, to) || twists || flares);
    std::vector<ArcStation> stations;
    for (int step = 0; step <= count; ++step) {
        append(stations, stationOn(piece, from, to, static_cast<double>(step) / count));
    }
    return stations;
}

std::vector<ArcStation> stationsOf(const ArcRoad& road) {
    std::vector<ArcStation> stations;
    for (std::size_t piece = 0; piece < road.pieceCount(); ++piece) {
        const std::vector<ArcStation> own = stationsBetween(road.points[piece], road.pieceEnd(piece));
        for (std::size_t index = piece == 0 ? 0 : 1; index < own.size(); ++index) {
            append(stations, own[index]);
        }
    }
    return stations;
}

std::vector<ArcStation> stationsOf(const Wall& wall) {
    const BeamSpec spec = wall.spec();
    std::vector<ArcStation> stations;
    for (std::size_t index = 0; index < spec.pieceCount(); ++index) {
        const ArcPiece piece(spec.points[index], spec.pieceEnd(index));
        const int count = stationCountOf(piece, climbs(spec.points[index], spec.pieceEnd(index)));
        for (int step = index == 0 ? 0 : 1; step <= count; ++step) {
            const CurveFrame frame = piece.frameAt(static_cast<double>(step) / count);
            append(stations, {frame.position, frame.tangent, 0, wall.thickness});
        }
    }
    return stations;
}

std::vector<std::size_t> cutsOf(std::span<const ArcStation> stations, double length) {
    const double total = stations.back().distance - stations.front().distance;
    const double part = total / std::max(1.0, std::round(total / length));
    const auto partOf = [&](std::size_t station) {
        return std::floor((stations[station].distance - stations.front().distance) / part + 1e-6);
    };
    std::vector<std::size_t> cuts{0};
    for (std::size_t index = 1; index + 1 < stations.size(); ++index) {
        if (partOf(index) > partOf(index - 1)) {
            cuts.push_back(index);
        }
    }
    cuts.push_back(stations.size() - 1);
    return cuts;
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
