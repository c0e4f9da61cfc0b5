#include "core/edits/objects/beam_edits.h"

#include "core/model/names.h"

namespace chicane {
namespace {

Result<> requireOpenEnd(const Beam& beam) {
    if (beam.closed || beam.points.empty() || flat(beam.points.back().velocity) == Vec3{0}) {
        return fail("The beam needs an open end that does not point straight up or down");
    }
    return {};
}

/// Adds a point that is given in the frame of the beam's end.
void addFrom(Beam& beam, const BeamPoint& end, const Vec3& local, const Vec3& localDirection) {
    const Placement frame{end.position, glm::normalize(flat(end.velocity))};
    const Vec3 velocity = frame.turn(glm::normalize(localDirection)) * glm::length(end.velocity);
    beam.points.push_back({{tidied(frame.toWorld(local)), tidied(velocity)}});
}

template <Chain Object>
Result<Beam> beamBeside(const Object& chain, Beam beam, auto&& offsetAt) {
    if (!chain.spec().sound()) {
        return fail("Fix the {} first: the list of problems says where", nounOf(Object::category));
    }
    beam.closed = chain.closed;
    for (const auto& point : chain.points) {
        beam.points.push_back({{tidied(point.position + up * beamRideHeight + offsetAt(point))}});
        aim(beam.points.back(), point.velocity);
    }
    return beam;
}

} // namespace

void setSpeed(BeamPoint& point, double speed) {
    if (glm::length(point.velocity) != speed) {
        point.velocity = unitOr(point.velocity, {0, 0, 1}) * speed;
    }
}

Beam withSpeed(Beam beam, double speed) {
    for (BeamPoint& point : beam.points) {
        setSpeed(point, speed);
    }
    return beam;
}

Result<Beam> followingRoad(Beam beam, const RoadGraph& roads, const Vec3& to) {
    const BeamPoint last = beam.points.back();
    const bool isNew = beam.points.size() == 1;
    const std::optional<RoadSpot> from = roads.centreNear(last.position);
    const std::optional<RoadSpot> end = roads.centreNear(to);
    if (!from || !end) {
        return fail("To follow the road, both ends must be on it");
    }
    const Vec3 heading = isNew ? Vec3{0} : unitOr(flat(last.velocity), Vec3{0});
    const std::vector<RoadEdge> legs = roadBetween(roads, {from->position, heading}, {end->position});
    const auto isPassage = [](const RoadEdge& leg) { return leg.entry.piece.kind == RoadPiece::Kind::Passage; };
    if (legs.empty() || std::ranges::any_of(legs, isPassage)) {
        return fail("No road leads there from the beam's last point");
    }

    const double speed = last.velocity == Vec3{0} ? BeamPoint::usualSpeed : glm::length(last.velocity);
    const Vec3 lift = up * (last.position.y - from->position.y);
    const auto add = [&](const RoadSpot& spot) {
        const Vec3 position = tidied(spot.position + lift);
        if (beam.points.empty() || glm::distance(beam.points.back().position, position) >= samePlaceDistance) {
            beam.points.push_back({{position, spot.direction * speed + 0.0}});
        }
    };
    if (isNew) {
        beam.points.clear();
        add(roads.nearest(legs.front(), last.position));
    }
    const auto bends = [&](const RoadEdge& leg) { return leg.turns() || roads.isSlope(leg.entry.piece); };
    for (std::size_t index = 0; index + 1 < legs.size(); ++index) {
        const RoadPiece& piece = legs[index].entry.piece;
        const bool isOnArc = piece.kind == RoadPiece::Kind::Arc && piece.stretch % 2 == 0;
        if (bends(legs[index]) || bends(legs[index + 1]) || isOnArc || piece.kind != legs[index + 1].entry.piece.kind) {
            add(roads.exitOf(legs[index]));
        }
    }
    add(roads.nearest(legs.back(), to));
    return beam;
}

Result<Beam> withHelixTurn(Beam beam, bool toTheRight) {
    constexpr double radius = 0.75 * cellSize;
    constexpr double rise = 2 * levelHeight;
    constexpr double grade = rise / (2 * pi * radius);
    if (const Result<> open = requireOpenEnd(beam); !open) {
        return failure(open);
    }
    const BeamPoint end = beam.points.back();
    // After another turn it goes on climbing, with no landing between the two.
    if (beam.points.size() > 1 && beam.points[beam.points.size() - 2].velocity.y > 0) {
        aim(beam.points.back(), glm::normalize(flat(end.velocity)) + up * grade);
    }
    const double left = toTheRight ? -1 : 1;
    for (int quarter = 1; quarter <= 4; ++quarter) {
        const double sine = portable::sinDegrees(90 * quarter);
        const double cosine = portable::cosDegrees(90 * quarter);
        addFrom(beam, end, {left * radius * (1 - cosine), rise * quarter / 4, radius * sine},
                {left * sine, quarter == 4 ? 0 : grade, cosine});
    }
    return beam;
}

Result<Beam> withLoop(Beam beam) {
    if (const Result<> open = requireOpenEnd(beam); !open) {
        return failure(open);
    }
    const BeamPoint end = beam.points.back();
    const double radius = std::max(40.0, 3 * beam.radius);
    // So that the way down clears the way up.
    const double shift = -(2 * beam.radius + 2);
    for (int quarter = 1; quarter <= 4; ++quarter) {
        const double sine = portable::sinDegrees(90 * quarter);
        const double cosine = portable::cosDegrees(90 * quarter);
        const double drift = quarter == 4 ? 0 : shift / (2 * pi * radius);
        addFrom(beam, end, {shift * quarter / 4, radius * (1 - cosine), radius * sine}, {drift, sine, cosine});
    }
    // Time for a car to settle before it is let go.
    addFrom(beam, end, {shift, 0, cellSize}, {0, 0, 1});
    return beam;
}

Result<Beam> beamAlong(const ArcRoad& road, std::string id) {
    return beamBeside(road, Beam{std::move(id)}, [](const RoadPoint& point) { return up * std::round(liftOf(point)); });
}

Result<Beam> beamAlong(const Wall& wall, std::string id) {
    double leftTurn = 0;
    const BeamSpec spec = wall.spec();
    for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
        leftTurn +=
            glm::cross(spec.points[piece].velocity, spec.pieceEnd(piece).position - spec.points[piece].position).y;
    }
    const double toTheRight = (wall.thickness / 2 + Beam{}.radius + 2) * (leftTurn > 0 ? -1 : 1);
    return beamBeside(wall, Beam{std::move(id)},
                      [&](const WallPoint& point) { return rightOf(point.velocity) * toTheRight; });
}

} // namespace chicane
