#include "core/model/arc_path.h"

namespace chicane {
namespace {

constexpr double twistingStep = 3;
constexpr double levelStep = 16;

/// Shorter than a wheelbase, so that a car feels a crest's curve, and shorter still where that is sharp.
double climbingStepOf(const ArcPiece& piece) {
    constexpr double mostRadians = 0.008;
    double sharpest = 1e-9;
    for (int sample = 0; sample <= 8; ++sample) {
        sharpest = std::max(sharpest, std::abs(piece.frameAt(sample / 8.0).curvature.y));
    }
    return std::clamp(mostRadians / sharpest, twistingStep, 7.0);
}

int stationCountOf(const ArcPiece& piece, double longestStep) {
    constexpr double mostRadians = 2 * pi / 180;
    constexpr double shortestStep = 1;
    constexpr double mostStations = 1024;

    const double step = std::clamp(piece.leastRadius() * mostRadians, shortestStep, longestStep);
    return static_cast<int>(std::clamp(std::ceil(piece.length() / step), 1.0, mostStations));
}

ArcStation stationOn(const ArcPiece& piece, const RoadPoint& from, const RoadPoint& to, double t) {
    const CurveFrame frame = piece.frameAt(t);
    const double share = easedShare(t);
    return {frame.position + up * (roadSkin + glm::mix(liftOf(from), liftOf(to), share)), frame.tangent, 0,
            glm::mix(from.width, to.width, share),
            glm::mix(std::remainder(from.bankDegrees, 360), std::remainder(to.bankDegrees, 360), share)};
}

void append(std::vector<ArcStation>& stations, ArcStation station) {
    station.distance =
        stations.empty() ? 0 : stations.back().distance + glm::distance(stations.back().position, station.position);
    stations.push_back(station);
}

std::vector<ArcStation> stuntStations(const RoadPoint& from, const RoadPoint& to, const Attitude& attitude) {
    constexpr double mostTwistDegrees = 2;
    constexpr double mostStations = 2048;
    const ArcPiece piece(from, to);
    const int count =
        std::max(stationCountOf(piece, twistingStep),
                 static_cast<int>(std::min(std::abs(attitude.twistDegrees) / mostTwistDegrees, mostStations)));
    std::vector<ArcStation> stations;
    for (int step = 0; step <= count; ++step) {
        const double t = 1.0 * step / count;
        ArcStation station = stationOn(piece, from, to, t);
        station.tangent =
            unitOr(station.tangent * piece.frameAt(t).pace + up * ((liftOf(to) - liftOf(from)) * 6 * t * (1 - t)),
                   station.tangent);
        station.right = squareTo(station.tangent, step == 0 ? attitude.rights[0] : stations.back().right);
        append(stations, station);
    }
    const double twist =
        rollBetween(stations.back().right, attitude.rights[1], stations.back().tangent, attitude.twistDegrees);
    // A plain end that both climbs and banks is not quite square to the road.
    const Vec2 skews{glm::dot(attitude.rights[0], stations.front().tangent),
                     glm::dot(attitude.rights[1], stations.back().tangent)};
    for (int step = 0; step <= count; ++step) {
        const double t = 1.0 * step / count;
        const double share = easedShare(t);
        ArcStation& station = stations[step];
        const double degrees =
            twist * share + t * (1 - t) * (attitude.twistRates[0] * (1 - t) - attitude.twistRates[1] * t);
        const double skew = glm::mix(skews.x, skews.y, share);
        station.right =
            rolled(station.right, station.tangent, degrees) * std::sqrt(1 - squared(skew)) + station.tangent * skew;
        station.bankDegrees = portable::atan2(-station.right.y, glm::length(flat(station.right))) * 180 / pi;
        station.curlDegrees = glm::mix(from.curlDegrees, to.curlDegrees, share);
        const double tilt = easedShare(std::clamp((0.56 - station.normal().y) / 0.3, 0.0, 1.0));
        station.ownShare =
            std::max(tilt, glm::mix(attitude.endsPlain[0] ? 0.0 : 1.0, attitude.endsPlain[1] ? 0.0 : 1.0, share));
    }
    return stations;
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
    const Vec3 toRight = across();
    const double offset = glm::dot(flat(point - position), toRight) / std::max(lengthSquared(flat(toRight)), 0.05);
    const double past = std::clamp(std::abs(offset) - (halfDeckWidth() - easing), 0.0, 2 * easing);
    const double tilted = std::min(std::abs(offset), halfDeckWidth() - easing) + past - squared(past) / (4 * easing);
    return position.y + toRight.y * std::copysign(tilted, offset);
}

ArcStation stationAt(const RoadPoint& from, const RoadPoint& to, double t) {
    return stationOn(ArcPiece(from, to), from, to, t);
}

std::vector<ArcStation> stationsBetween(const RoadPoint& from, const RoadPoint& to, const Attitude& attitude) {
    if (!attitude.isPlain()) {
        return stuntStations(from, to, attitude);
    }
    const ArcPiece piece(from, to);
    // A survey's widths wander a little all the way round, which a level road's long steps can follow.
    const bool twists = from.bankDegrees != to.bankDegrees || (from.width != to.width && from.bankDegrees != 0);
    const bool flares = std::abs(from.width - to.width) > glm::distance(from.position, to.position) / 20;
    const int count = stationCountOf(piece, twists || flares   ? twistingStep
                                            : climbs(from, to) ? climbingStepOf(piece)
                                                               : levelStep);
    std::vector<ArcStation> stations;
    for (int step = 0; step <= count; ++step) {
        append(stations, stationOn(piece, from, to, static_cast<double>(step) / count));
    }
    return stations;
}

std::vector<ArcStation> stationsOf(const ArcRoad& road) {
    const std::vector<Attitude> attitudes = attitudesOf(road);
    std::vector<ArcStation> stations;
    for (std::size_t piece = 0; piece < road.pieceCount(); ++piece) {
        const std::vector<ArcStation> own = stationsBetween(road.points[piece], road.pieceEnd(piece), attitudes[piece]);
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
        const int count =
            stationCountOf(piece, climbs(spec.points[index], spec.pieceEnd(index)) ? twistingStep : levelStep);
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
    const bool isLevel =
        std::abs(std::remainder(point.bankDegrees, 360)) < 1 && std::abs(unitOr(point.velocity, up).y) < 0.05;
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
