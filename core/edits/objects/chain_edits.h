#pragma once

#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/roll_edits.h"
#include "core/edits/objects/selection_edits.h"
#include "core/model/arc_path.h"

/// What beams, walls and arc roads share.
namespace chicane {

/// Points nearer than this to each other are made one.
inline constexpr double samePlaceDistance = 1;

/// Turns the point along the direction. It keeps its speed, or gets the usual one if it had none.
template <typename Point>
void aim(Point& point, const Vec3& direction) {
    const double speed = Point::hasSpeed ? glm::length(point.velocity) : 0;
    point.velocity = unitOr(direction, {0, 0, 1}) * (speed > 0 ? speed : Point::usualSpeed) + 0.0;
}

/// A point somewhere else that is otherwise like this one.
template <typename Point>
Point pointLike(Point model, const Vec3& position, const Vec3& velocity) {
    model.position = position;
    model.velocity = velocity;
    model.unknown.clear();
    model.id = {};
    return model;
}

/// Splits a piece at a place on it (the piece's index plus t), keeping the curve's direction and speed there.
template <Chain Object>
Object withPointInserted(Object chain, double place) {
    const BeamPath path(chain.spec());
    const CurveFrame frame = path.frameAt(place);
    const std::size_t piece = std::min(static_cast<std::size_t>(place), path.spec().pieceCount() - 1);
    auto point = pointLike(chain.points[piece], frame.position, frame.tangent * path.speedAt(place));
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        const RoadPoint& next = chain.points[(piece + 1) % chain.points.size()];
        const double share = easedShare(place - static_cast<double>(piece));
        point.width += std::round((next.width - point.width) * share);
        rollLikeRoad(point, chain, place);
    }
    chain.points.insert(chain.points.begin() + piece + 1, std::move(point));
    return chain;
}

/// Turns a point so that the piece that leads to it is an exact circle; for an open chain's first point, the piece
/// that leaves it. Its speed stays.
template <Chain Object>
Object withCircleAt(Object chain, std::size_t point) {
    const std::size_t count = chain.points.size();
    if (count >= 2) {
        const std::size_t other = point == 0 && !chain.closed ? 1 : (point + count - 1) % count;
        aim(chain.points[point], circleVelocity(chain.points[other], chain.points[point].position));
    }
    return chain;
}

/// Turns a point along the circle through it and its two neighbours.
template <Chain Object>
Object withPointSmoothed(Object chain, std::size_t point) {
    const std::size_t count = chain.points.size();
    if (count < 3 || (!chain.closed && (point == 0 || point + 1 == count))) {
        return withCircleAt(std::move(chain), point);
    }
    const Vec3 in = chain.points[point].position - chain.points[(point + count - 1) % count].position;
    const Vec3 out = chain.points[(point + 1) % count].position - chain.points[point].position;
    aim(chain.points[point], in * lengthSquared(out) + out * lengthSquared(in));
    return chain;
}

/// The same curve, running the other way.
template <Chain Object>
Object reversed(const Object& original) {
    Object chain = original;
    std::ranges::reverse(chain.points);
    for (auto& point : chain.points) {
        point.velocity = 0.0 - point.velocity;
        if constexpr (std::is_same_v<Object, ArcRoad>) {
            point.bankDegrees = 0 - point.bankDegrees;
        }
    }
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        // A stretch's switches are kept at the point that begins it.
        const std::vector<RoadPoint> before = chain.points;
        for (std::size_t index = 0; index < before.size(); ++index) {
            const RoadPoint& start = before[(index + 1) % before.size()];
            chain.points[index].bands = start.bands.swapped();
            chain.points[index].roadside = start.roadside.swapped();
            chain.points[index].earthwork = start.earthwork;
            chain.points[index].style = start.style;
            chain.points[index].isGap = start.isGap;
        }
        beginAsAt(chain, original, original.points.size() - 1);
    }
    return chain;
}

/// Larger or smaller about the middle of the points, or of all if none are given. Its heights and widths stay.
template <Chain Object>
Object scaledBy(Object chain, double factor, const std::set<std::size_t>& points = {}) {
    const auto isScaled = [&](const auto& point) {
        return points.empty() || points.contains(&point - chain.points.data());
    };
    Box bounds;
    for (const auto& point : chain.points) {
        bounds.include(isScaled(point) ? Box{point.position, point.position} : Box{});
    }
    const Vec3 stretch{factor, 1, factor};
    for (auto& point : chain.points) {
        if (isScaled(point)) {
            point.position = tidied(point.position + flat(point.position - bounds.centre()) * (factor - 1));
            aim(point, point.velocity * stretch);
        }
    }
    return chain;
}

/// Makes it a level circle of four points, the first at `start`. Clockwise is as seen in the plan.
template <Chain Object>
Object asRing(Object chain, const Vec3& centre, const Vec3& start, bool clockwise) {
    chain.closed = true;
    chain.points.assign(4, {});
    Vec3 spoke = flat(start - centre);
    for (auto& point : chain.points) {
        point.position = tidied(Vec3{centre.x, start.y, centre.z} + spoke);
        spoke = Vec3{-spoke.z, 0, spoke.x} * (clockwise ? 1.0 : -1.0);
        aim(point, spoke);
    }
    return chain;
}

/// A chain that is left with fewer than two points goes too.
template <Chain Object>
Result<Track> removeChainPoint(Track track, const std::string& id, std::size_t index) {
    const Object* old = tableOf<Object>(track).find(id);
    if (old == nullptr || index >= old->points.size()) {
        return track;
    }
    if (old->points.size() <= 2) {
        tableOf<Object>(track).erase(id);
        return track;
    }
    Object chain = *old;
    chain.points.erase(chain.points.begin() + index);
    return putObject(std::move(track), std::move(chain));
}

template <Chain Object>
Result<Edited> putWithPointSelected(Track track, const Object& chain, std::size_t point) {
    return putObject(std::move(track), chain).map([&](const Track& edited) {
        return Edited{edited, Selection::ofPoint(refOf(chain), point)};
    });
}

/// Makes two chains that meet at the point, or opens a loop there.
template <Chain Object>
Result<Edited> splitChain(Track track, Object first, std::size_t point, Random& random) {
    if (point >= first.points.size() || (!first.closed && (point == 0 || point + 1 == first.points.size()))) {
        return fail("Select a point between the two ends to split it at");
    }
    if (first.closed) {
        [[maybe_unused]] const Object whole = first;
        first.closed = false;
        std::ranges::rotate(first.points, first.points.begin() + point);
        first.points.push_back(first.points.front());
        if constexpr (std::is_same_v<Object, ArcRoad>) {
            carryTwistsOn(first, whole.points.size() - point);
            beginAsAt(first, whole, point);
        }
        return putWithPointSelected(std::move(track), first, 0);
    }
    Object second = first;
    second.id = freshId(track, random);
    second.points.erase(second.points.begin(), second.points.begin() + point);
    if constexpr (std::is_same_v<Object, ArcRoad>) {
        beginAsAt(second, first, point);
    }
    first.points.resize(point + 1);
    tableOf<Object>(track).put(std::move(first));
    return putWithPointSelected(std::move(track), second, 0);
}

template <Chain Object>
double gapBetween(const Object& leading, const Object& following) {
    return glm::distance(leading.points.back().position, following.points.front().position);
}

/// The other open chain of its kind that has an end nearest to one of this one's. Null if there is none.
template <Chain Object>
const Object* nearestOpenChain(const Track& track, const Object& chain) {
    const Object* nearest = nullptr;
    double least = infinity;
    for (const Object& other : tableOf<Object>(track)) {
        if (other.id == chain.id || other.closed || other.points.empty() || chain.points.empty()) {
            continue;
        }
        for (const Object& either : {other, reversed(other)}) {
            if (const double gap = std::min(gapBetween(chain, either), gapBetween(either, chain)); gap < least) {
                least = gap;
                nearest = &other;
            }
        }
    }
    return nearest;
}

/// Joins two chains at their nearest ends, reversing the second if they run against each other. The result has the
/// sizes and name of the one that leads, and the properties of both.
template <Chain Object>
Result<Edited> joinChains(Track track, const Object& first, const Object& second) {
    if (first.id == second.id || first.closed || second.closed || first.points.empty() || second.points.empty()) {
        return fail("Only two open ones can be joined");
    }
    const std::array<std::pair<Object, Object>, 4> orders{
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
    tableOf<Object>(track).erase(following.id);
    return putWithPointSelected(std::move(track), joined, joint);
}

/// Like changeEach, for chains of every kind.
template <typename Change>
Result<Track> changeChains(Track track, const std::set<ObjectRef>& refs, Change&& change) {
    return changeObjects(std::move(track), refs, [&]<typename Object>([[maybe_unused]] Object& object) {
        if constexpr (Chain<Object>) {
            change(object);
        }
    });
}

} // namespace chicane
