#include "widgets/gestures/picking.h"

#include "core/model/limits.h"
#include "widgets/gestures/object_marks.h"

#include <functional>
#include <map>

namespace chicane {
namespace {

/// From the pointer to a wall's or an arc road's body at a place on its line, in units; negative inside.
double missOfBody(const Wall& wall, std::size_t /*piece*/, double /*t*/, const Vec3& foot, const Pointer& pointer) {
    return pointer.missOf(pointer.nearestOn(foot, foot + up * wall.height)) - wall.thickness / 2;
}

double missOfBody(const ArcRoad& road, std::size_t piece, double t, const Vec3& middle, const Pointer& pointer) {
    const RoadPoint& from = road.points[piece];
    const RoadPoint& to = road.points[(piece + 1) % road.points.size()];
    const double height = middle.y + glm::mix(liftOf(from), liftOf(to), t);
    return flatDistance(pointer.atHeight(height), middle) - glm::mix(from.width, to.width, t) / 2;
}

/// A beam or a path is picked only by its line.
double missOfBody(const Chain auto& /*chain*/, std::size_t /*piece*/, double /*t*/, const Vec3& /*middle*/,
                  const Pointer& /*pointer*/) {
    return infinity;
}

} // namespace

LinkHit nearestLink(const Track& track, const Pointer& pointer) {
    LinkHit nearest;
    for (const Waypoint& from : track.waypoints) {
        for (const std::string& id : from.next) {
            if (const Waypoint* to = track.waypoints.find(id)) {
                const Vec3 position = pointer.nearestOn(from.position, to->position);
                const double distance = pointer.distanceTo(position);
                nearest = distance < nearest.distance ? LinkHit{&from, to, distance, position} : nearest;
            }
        }
    }
    return nearest;
}

std::optional<HandleHit> handleUnder(const Track& track, const Pointer& pointer, CategorySet leftOut) {
    std::optional<HandleHit> hit;
    double nearest = pointer.reach;
    forEachChain(track, [&](const auto& chain) {
        for (std::size_t index = 0; index < chain.points.size() && !leftOut.has(chain.category); ++index) {
            // A point wins over a velocity that lies just on it, as one that points straight up does in the plan.
            for (const bool isVelocity : {true, false}) {
                const auto& point = chain.points[index];
                const double distance = pointer.distanceTo(isVelocity ? velocityHandleOf(point) : point.position);
                if (distance <= nearest) {
                    nearest = distance;
                    hit = {refOf(chain), index, isVelocity};
                }
            }
        }
    });
    return hit;
}

std::optional<CurveHit> curveUnder(const Track& track, const Pointer& pointer, CategorySet leftOut, bool anywhere) {
    // No piece strays further from the middle of its chord than this many chords.
    constexpr double mostBulge = 2.5;
    constexpr double mostSamples = 512;
    std::optional<CurveHit> hit;
    double nearest = pointer.reach;
    forEachChain(track, [&](const auto& chain) {
        const std::size_t count = chain.points.size();
        for (std::size_t piece = 0; piece + (chain.closed ? 0 : 1) < count && !leftOut.has(chain.category); ++piece) {
            const ChainPoint& from = chain.points[piece];
            const ChainPoint& to = chain.points[(piece + 1) % count];
            const Vec3 middle = (from.position + to.position) / 2.0;
            const double span = mostBulge * glm::distance(from.position, to.position);
            if (pointer.missOf(middle) > span + pointer.reachAt(middle) + (anywhere ? arcRoadWidthRange.most : 0) ||
                pieceFault(from, to) != PieceFault::None) {
                continue;
            }
            const ArcPiece curve(from, to);
            const auto samples = static_cast<int>(std::clamp(span * 2 / pointer.reachAt(middle), 16.0, mostSamples));
            for (int sample = 0; sample <= samples; ++sample) {
                const double t = static_cast<double>(sample) / samples;
                const Vec3 position = curve.at(t);
                const double distance = std::min(
                    pointer.distanceTo(position),
                    anywhere ? std::max(0.0, missOfBody(chain, piece, t, position, pointer)) + pointer.reach / 2
                             : infinity);
                if (distance < nearest) {
                    nearest = distance;
                    hit = {refOf(chain), static_cast<double>(piece) + t, position};
                }
            }
        }
    });
    return hit;
}

bool isUnder(const Hull& hull, const Pointer& pointer) {
    const Box box = hull.box.grown(0.8 * pointer.reachAt(hull.placement.position));
    const Vec3 origin = hull.placement.toLocal(pointer.origin);
    const Vec3 direction = hull.placement.turnBack(pointer.towardsViewer);
    double enters = -infinity;
    double leaves = infinity;
    for (const int axis : {0, 1, 2}) {
        const double pace = direction[axis] == 0 ? 1e-12 : direction[axis];
        const auto [near, far] =
            std::minmax({(box.min[axis] - origin[axis]) / pace, (box.max[axis] - origin[axis]) / pace});
        enters = std::max(enters, near);
        leaves = std::min(leaves, far);
    }
    return enters <= leaves;
}

Selection objectUnder(const Track& track, const Pointer& pointer, Category category) {
    // No object reaches further from where it stands than the next chunk.
    constexpr double longestReach = chunkCells * cellSize;
    Selection nearest;
    double leastDistance = infinity;
    const auto consider = [&]<typename Object>(const Object& object) {
        bool isNear = false;
        forEachPosition(object, {}, [&](const Vec3& position) {
            isNear = isNear || pointer.missOf(position) < longestReach + pointer.reachAt(position);
        });
        const std::vector<Hull> hulls =
            isNear ? hullsOf(object, *pointer.baked->assets, *pointer.baked->types) : std::vector<Hull>{};
        for (std::size_t index = 0; index < hulls.size(); ++index) {
            const auto& [placement, box] = hulls[index];
            // Of two that lie one over the other, the one on the level that is being worked on.
            const double distance = pointer.distanceTo(placement.toWorld(box.centre())) +
                                    (cellOfRoadAt(placement.position).level == pointer.level ? 0 : pointer.reach / 4);
            if (distance < leastDistance && isUnder(hulls[index], pointer)) {
                leastDistance = distance;
                nearest =
                    hasOwnPoints<Object> ? Selection::ofPoint(refOf(object), index) : Selection::of(refOf(object));
            }
        }
    };
    forEachTable([&]<typename Object>([[maybe_unused]] ObjectTable<Object> Track::* table) {
        if (Object::category != category) {
            return;
        }
        if constexpr (Chain<Object>) {
            const std::optional<CurveHit> hit = curveUnder(track, pointer, CategorySet::allBut(category), true);
            nearest = hit ? Selection::of(hit->chain) : Selection{};
        } else {
            std::ranges::for_each(track.*table, consider);
        }
    });
    return nearest;
}

Selection objectUnder(const Baked& baked, const Pointer& pointer, CategorySet leftOut) {
    if (const std::optional<HandleHit> hit = handleUnder(baked.track, pointer, leftOut); hit && !hit->isVelocity) {
        return Selection::ofPoint(hit->chain, hit->point);
    }
    auto types = objectKinds;
    std::ranges::sort(types, std::greater{}, &ObjectKind::layer);
    for (const ObjectKind& type : types) {
        if (Selection found =
                leftOut.has(type.category) ? Selection{} : objectUnder(baked.track, pointer, type.category);
            !found.empty()) {
            return found;
        }
    }
    return {};
}

std::optional<StackHit> roadStackUnder(const Track& track, const Pointer& pointer, const Selection& selected) {
    constexpr double leastHeightApart = 5;
    std::multimap<double, Selection, std::greater<>> stack;
    for (const ArcRoad& road : track.arcRoads) {
        for (std::size_t point = 0; point < road.points.size(); ++point) {
            if (pointer.touches(road.points[point].position)) {
                stack.emplace(road.points[point].position.y, Selection::ofPoint(refOf(road), point));
            }
        }
    }
    const bool isOnPoint = !stack.empty();
    for (const ArcRoad& road : track.arcRoads) {
        Track alone;
        alone.arcRoads.put(road);
        if (const auto hit =
                isOnPoint ? std::nullopt : curveUnder(alone, pointer, CategorySet::allBut(Category::ArcRoad), true)) {
            stack.emplace(hit->position.y, Selection::of(hit->chain));
        }
    }
    if (stack.empty() || stack.begin()->first - stack.rbegin()->first < leastHeightApart) {
        return std::nullopt;
    }
    const auto held = std::ranges::find(stack, selected, [](const auto& entry) { return entry.second; });
    const auto next = held == stack.end() || std::next(held) == stack.end() ? stack.begin() : std::next(held);
    return StackHit{held == stack.end() ? next->second : selected, next->second};
}

std::optional<Cell> tileUnder(const Baked& baked, const Pointer& pointer) {
    const TileView view(baked.track.tiles, *baked.assets);
    for (int level = maxLevels - 1; level >= 0; --level) {
        // A slope lies between its level and the next.
        for (const double height : {levelHeight * 0.75, levelHeight * 0.25, 0.0}) {
            const Vec3 point = pointer.atHeight(level * levelHeight + height);
            const Cell cell{cellIndex(point.x), cellIndex(point.z), level};
            const bool isSeen = !pointer.eye || point.y < pointer.eye->position.y;
            if (isSeen && baked.track.tiles.at(cell) && view.roadHeightAt(cell, point) + levelHeight / 5 > point.y) {
                const Cell own{cell.x, cell.z, pointer.level};
                return own == pointer.cell() && baked.track.tiles.at(own) ? own : cell;
            }
        }
    }
    return std::nullopt;
}

} // namespace chicane
