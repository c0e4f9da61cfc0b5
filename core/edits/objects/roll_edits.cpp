#include "core/edits/objects/roll_edits.h"

#include "core/edits/objects/motion.h"

#include <cmath>

namespace chicane {

namespace {

void giveFace(RoadPoint& point, const Placement& frame) {
    point.position = tidied(frame.position);
    point.face = tidied(frame.upward);
    point.bankDegrees = 0;
}

} // namespace

Placement frameAt(const ArcRoad& road, std::size_t point) {
    const RoadPoint& own = road.points[point];
    const std::size_t piece = std::min(point, road.pieceCount() - 1);
    const ArcStation station{.position = own.position + up * liftOf(own),
                             .tangent = unitOr(own.velocity, {0, 0, 1}),
                             .bankDegrees = own.bankDegrees,
                             .right = attitudesOf(road)[piece].rights[point - piece]};
    return station.placement();
}

void rollLikeRoad(RoadPoint& point, const ArcRoad& road, double place) {
    const std::size_t piece = std::min(static_cast<std::size_t>(place), road.pieceCount() - 1);
    const RoadPoint& from = road.points[piece];
    const RoadPoint& to = road.pieceEnd(piece);
    const double t = place - static_cast<double>(piece);
    point.curlDegrees = std::round(glm::mix(from.curlDegrees, to.curlDegrees, easedShare(t)));
    if (from.face == Vec3{0} && to.face == Vec3{0}) {
        const double twist = to.bankDegrees - from.bankDegrees;
        point.bankDegrees =
            from.bankDegrees +
            std::round((piece + 1 == road.points.size() ? std::remainder(twist, 360) : twist) * easedShare(t));
        if (!attitudesOf(road)[piece].isPlain()) {
            // The middle of the road stays where it is.
            point.position.y += std::round(glm::mix(liftOf(from), liftOf(to), easedShare(t)) - liftOf(point));
        }
        return;
    }
    const std::vector<ArcStation> stations = stationsBetween(from, to, attitudesOf(road)[piece]);
    const double along = t * static_cast<double>(stations.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(along), stations.size() - 2);
    const ArcStation station = stations[before].mixedWith(stations[before + 1], along - static_cast<double>(before));
    giveFace(point, {station.position - up * roadSkin, station.tangent, station.normal()});
}

void beginAsAt(ArcRoad& road, const ArcRoad& other, std::size_t point) {
    if (road.pieceCount() == 0) {
        return;
    }
    if (const auto frame = frameAt(other, point); glm::dot(frameAt(road, 0).upward, frame.upward) < 0.999) {
        giveFace(road.points.front(), frame);
    }
}

void carryTwistsOn(ArcRoad& road, std::size_t point) {
    const double turns = std::round((road.points[point - 1].bankDegrees - road.points[point].bankDegrees) / 360);
    for (RoadPoint& later : std::span(road.points).subspan(point)) {
        later.bankDegrees += 360 * turns;
    }
}

} // namespace chicane
