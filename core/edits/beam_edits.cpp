#include "core/edits/beam_edits.h"

#include "core/edits/object_edits.h"
#include "core/model/road_lines.h"

namespace chicane {
namespace {

/// Points nearer than this to each other are made one.
constexpr double samePlaceDistance = 1;

double gapBetween(const Beam& leading, const Beam& following) {
    return glm::distance(leading.points.back().position, following.points.front().position);
}

Result<Edited> withBeamSelected(const Result<Track>& track, const std::string& id, std::size_t point) {
    return track.map([&](const Track& edited) { return Edited{edited, Selection::ofPoint(id, point)}; });
}

} // namespace

void aim(BeamPoint& point, const Vec3& direction) {
    const double speed = glm::length(point.velocity);
    point.velocity = unitOr(direction, {0, 0, 1}) * (speed > 0 ? speed : usualBeamSpeed) + 0.0;
}

Beam withPointInserted(Beam beam, double place) {
    const BeamPath path(beam.spec());
    const CurveFrame frame = path.frameAt(place);
    const std::size_t piece = std::min(static_cast<std::size_t>(place), path.spec().pieceCount() - 1);
    beam.points.insert(beam.points.begin() + piece + 1,
                       BeamPoint{{frame.position, frame.tangent * path.speedAt(place)}});
    return beam;
}

Beam withCircleAt(Beam beam, std::size_t point) {
    const std::size_t count = beam.points.size();
    if (count >= 2) {
        const std::size_t other = point == 0 && !beam.closed ? 1 : (point + count - 1) % count;
        aim(beam.points[point], circleVelocity(beam.points[other], beam.points[point].position));
    }
    return beam;
}

Beam withPointSmoothed(Beam beam, std::size_t point) {
    const std::size_t count = beam.points.size();
    if (count < 3 || (!beam.closed && (point == 0 || point + 1 == count))) {
        return withCircleAt(std::move(beam), point);
    }
    const Vec3 in = beam.points[point].position - beam.points[(point + count - 1) % count].position;
    const Vec3 out = beam.points[(point + 1) % count].position - beam.points[point].position;
    aim(beam.points[point], in * lengthSquared(out) + out * lengthSquared(in));
    return beam;
}

Beam reversed(Beam beam) {
    std::ranges::reverse(beam.points);
    for (BeamPoint& point : beam.points) {
        point.velocity = 0.0 - point.velocity;
    }
    return beam;
}

Beam withSpeed(Beam beam, double speed) {
    for (BeamPoint& point : beam.points) {
        if (glm::length(point.velocity) != speed) {
            point.velocity = unitOr(point.velocity, {0, 0, 1}) * speed;
        }
    }
    return beam;
}

Result<Beam> followingRoad(Beam beam, const TileView& road, const Vec3& to) {
    const BeamPoint last = beam.points.back();
    const bool isNew = beam.points.size() == 1;
    const std::optional<Placement> from = roadCentreNear(road, last.position);
    const std::optional<Placement> end = roadCentreNear(road, to);
    if (!from || !end) {
        return fail("To follow the road, both ends must be on it");
    }
    const Vec3 heading = isNew ? Vec3{0} : unitOr(flat(last.velocity), Vec3{0});
    const std::vector<RoadLeg> legs = roadBetween(road, {from->position, heading}, {end->position});
    if (legs.empty()) {
        return fail("No road leads there from the beam's last point");
    }
    const double speed = last.velocity == Vec3{0} ? usualBeamSpeed : glm::length(last.velocity);
    const Vec3 lift = up * (last.position.y - from->position.y);
    const auto add = [&](const Placement& place) {
        const Vec3 position = tidied(place.position + lift);
        if (beam.points.empty() || glm::distance(beam.points.back().position, position) >= samePlaceDistance) {
            beam.points.push_back({{position, place.forward * speed + 0.0}});
        }
    };
    if (isNew) {
        beam.points.clear();
        add(legs.front().nearest(last.position));
    }
    for (std::size_t leg = 0; leg + 1 < legs.size(); ++leg) {
        if (legs[leg].turns() || legs[leg + 1].turns()) {
            add(legs[leg].exit());
        }
    }
    add(legs.back().nearest(to));
    return beam;
}

Result<Track> removeBeamPoint(Track track, const std::string& id, std::size_t index) {
    const Beam* old = track.beams.find(id);
    if (old == nullptr || index >= old->points.size()) {
        return track;
    }
    if (old->points.size() <= 2) {
        track.beams.erase(id);
        return track;
    }
    Beam beam = *old;
    beam.points.erase(beam.points.begin() + index);
    return putObject(std::move(track), std::move(beam));
}

Result<Edited> splitBeam(Track track, const std::string& id, std::size_t point, Random& random) {
    const Beam* whole = track.beams.find(id);
    if (whole == nullptr || point >= whole->points.size() ||
        (!whole->closed && (point == 0 || point + 1 == whole->points.size()))) {
        return fail("Select a point between the beam's ends to split it at");
    }
    Beam first = *whole;
    if (first.closed) {
        first.closed = false;
        std::ranges::rotate(first.points, first.points.begin() + point);
        first.points.push_back(first.points.front());
        return withBeamSelected(putObject(std::move(track), first), id, 0);
    }
    Beam second = first;
    second.id = freshId(track, random);
    second.points.erase(second.points.begin(), second.points.begin() + point);
    first.points.resize(point + 1);
    track.beams.put(first);
    return withBeamSelected(putObject(std::move(track), second), second.id, 0);
}

const Beam* nearestOpenBeam(const Track& track, const Beam& beam) {
    const Beam* nearest = nullptr;
    double least = infinity;
    for (const Beam& other : track.beams) {
        if (other.id == beam.id || other.closed || other.points.empty() || beam.points.empty()) {
            continue;
        }
        for (const Beam& either : {other, reversed(other)}) {
            if (const double gap = std::min(gapBetween(beam, either), gapBetween(either, beam)); gap < least) {
                least = gap;
                nearest = &other;
            }
        }
    }
    return nearest;
}

Result<Edited> joinBeams(Track track, const std::string& firstId, const std::string& secondId) {
    const auto isOpen = [](const Beam* beam) { return beam != nullptr && !beam->closed && !beam->points.empty(); };
    if (firstId == secondId || !isOpen(track.beams.find(firstId)) || !isOpen(track.beams.find(secondId))) {
        return fail("Only two open beams can be joined");
    }
    const Beam first = *track.beams.find(firstId);
    const Beam second = *track.beams.find(secondId);
    const std::array<std::pair<Beam, Beam>, 4> orders{
        {{first, second}, {second, first}, {first, reversed(second)}, {reversed(second), first}}};
    auto [joined, following] =
        std::ranges::min(orders, {}, [](const auto& order) { return gapBetween(order.first, order.second); });
    const std::size_t joint = joined.points.size() - 1;
    const int shared = gapBetween(joined, following) < samePlaceDistance ? 1 : 0;
    joined.points.insert(joined.points.end(), following.points.begin() + shared, following.points.end());
    if (joined.points.size() > 2 && gapBetween(joined, joined) < samePlaceDistance) {
        joined.points.pop_back();
        joined.closed = true;
    }
    joined.tags.properties.merge(following.tags.properties);
    track.beams.erase(following.id);
    return withBeamSelected(putObject(std::move(track), joined), joined.id, joint);
}

} // namespace chicane
