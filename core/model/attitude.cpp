#include "core/model/attitude.h"

#include "core/geometry/arc_piece.h"

#include <algorithm>
#include <cmath>

namespace chicane {

namespace {

Vec3 tangentAt(const RoadPoint& point) {
    return unitOr(point.velocity, {0, 0, 1});
}

bool isSteepAt(const RoadPoint& point) {
    return std::abs(tangentAt(point).y) > steepestPlainSine;
}

/// One that looks along the road says nothing.
bool givesFace(const RoadPoint& point) {
    return lengthSquared(glm::cross(tangentAt(point), point.face)) > 1e-9;
}

bool looksPlain(const RoadPoint& point) {
    return !givesFace(point) && !isSteepAt(point) && point.curlDegrees == 0 &&
           std::abs(std::remainder(point.bankDegrees, 360)) <= steepestPlainBankDegrees;
}

bool isSteepBetween(const RoadPoint& from, const RoadPoint& to) {
    constexpr double gentleSine = 0.15;
    const double most = std::max({std::abs(tangentAt(from).y), std::abs(tangentAt(to).y),
                                  std::abs(unitOr(to.position - from.position, Vec3{0}).y)});
    if (most < gentleSine || most > steepestPlainSine || pieceFault(from, to) != PieceFault::None) {
        return most > steepestPlainSine;
    }
    const ArcPiece curve(from, to);
    return std::ranges::any_of(std::array{0.2, 0.35, 0.5, 0.65, 0.8},
                               [&](double t) { return std::abs(curve.frameAt(t).tangent.y) > steepestPlainSine; });
}

Vec3 carriedOver(const RoadPoint& from, const RoadPoint& to, Vec3 right) {
    constexpr int steps = 24;
    if (pieceFault(from, to) == PieceFault::None) {
        const ArcPiece curve(from, to);
        for (int step = 0; step < steps; ++step) {
            right = squareTo(curve.frameAt(1.0 * step / steps).tangent, right);
        }
    }
    return squareTo(tangentAt(to), right);
}

/// To the right at each point, before its bank. A point that is not steep is level across, the right way up or upside
/// down as the road arrives there. Steep ones share out the twist between the points round them.
std::vector<Vec3> unbankedRights(const ArcRoad& road, const std::vector<bool>& isSteep) {
    // Of a road that arrives on its side, upright is likelier to be meant.
    constexpr double invertedCosine = 0.2;
    const std::vector<RoadPoint>& points = road.points;
    std::vector<Vec3> rights(points.size());
    std::vector<double> distances(points.size());
    for (std::size_t index = 0, anchor = 0; index < points.size(); ++index) {
        const RoadPoint& point = points[index];
        const Vec3 tangent = tangentAt(point);
        const Vec3 level = rightOf(tangent);
        Vec3 carried = level;
        if (index > 0) {
            const RoadPoint& last = points[index - 1];
            distances[index] = distances[index - 1] + chordAfter(road, index - 1);
            if (!givesFace(last) && !givesFace(point) && !isSteep[index - 1]) {
                carried = glm::dot(rights[index - 1], rightOf(last.velocity)) < 0 ? -level : level;
            } else {
                carried = rolled(carriedOver(last, point, rights[index - 1]), tangent,
                                 givesFace(last) ? last.bankDegrees - point.bankDegrees : 0);
            }
        }
        if (isSteepAt(point) && !givesFace(point)) {
            rights[index] = carried;
            continue;
        }
        rights[index] = givesFace(point)                             ? rightIn(tangent, glm::normalize(point.face))
                        : glm::dot(carried, level) < -invertedCosine ? -level
                                                                     : level;
        for (std::size_t steep = anchor + 1; steep < index; ++steep) {
            const double share = (distances[steep] - distances[anchor]) / (distances[index] - distances[anchor] + 1e-9);
            rights[steep] =
                rolled(rights[steep], tangentAt(points[steep]), share * rollBetween(carried, rights[index], tangent));
        }
        anchor = index;
    }
    return rights;
}

/// A twist runs on through a point without a pause, and never overshoots.
void matchTwistRates(const ArcRoad& road, std::vector<Attitude>& attitudes) {
    for (std::size_t piece = road.closed ? 0 : 1; piece < attitudes.size(); ++piece) {
        const std::size_t earlier = (piece + attitudes.size() - 1) % attitudes.size();
        Attitude& in = attitudes[earlier];
        Attitude& out = attitudes[piece];
        if (in.twistDegrees * out.twistDegrees > 0) {
            const double rate =
                2 / (chordAfter(road, earlier) / in.twistDegrees + chordAfter(road, piece) / out.twistDegrees + 1e-12);
            in.twistRates[1] = rate * chordAfter(road, earlier);
            out.twistRates[0] = rate * chordAfter(road, piece);
        }
    }
}

} // namespace

std::vector<Attitude> attitudesOf(const ArcRoad& road) {
    std::vector<Attitude> attitudes(road.pieceCount());
    // A lap may hold whole twists, which the piece that closes it does not undo.
    const auto wantedTwist = [&](std::size_t piece) {
        const RoadPoint& from = road.points[piece];
        const RoadPoint& to = road.pieceEnd(piece);
        return givesFace(from) || givesFace(to) || piece + 1 == road.points.size() ? 0
                                                                                   : to.bankDegrees - from.bankDegrees;
    };
    std::vector<bool> isSteep(attitudes.size());
    bool isAllPlain = std::ranges::all_of(road.points, looksPlain);
    for (std::size_t piece = 0; piece < attitudes.size(); ++piece) {
        isSteep[piece] = isSteepBetween(road.points[piece], road.pieceEnd(piece));
        isAllPlain = isAllPlain && !isSteep[piece] && std::abs(wantedTwist(piece)) < 180;
    }
    if (isAllPlain || attitudes.empty()) {
        return attitudes;
    }
    const std::vector<Vec3> unbanked = unbankedRights(road, isSteep);
    for (std::size_t piece = 0; piece < attitudes.size(); ++piece) {
        Attitude own;
        for (const std::size_t end : {0, 1}) {
            const std::size_t index = (piece + end) % road.points.size();
            const RoadPoint& point = road.points[index];
            own.endsPlain[end] = looksPlain(point) && glm::dot(unbanked[index], rightOf(point.velocity)) > 0;
            own.rights[end] = own.endsPlain[end] ? plainAcross(tangentAt(point), point.bankDegrees)
                                                 : rolled(unbanked[index], tangentAt(point), point.bankDegrees);
        }
        if (!own.endsPlain[0] || !own.endsPlain[1] || isSteep[piece] || std::abs(wantedTwist(piece)) >= 180) {
            const RoadPoint& to = road.pieceEnd(piece);
            own.twistDegrees = rollBetween(carriedOver(road.points[piece], to, own.rights[0]), own.rights[1],
                                           tangentAt(to), wantedTwist(piece));
            attitudes[piece] = own;
        }
    }
    matchTwistRates(road, attitudes);
    return attitudes;
}

} // namespace chicane
