#include "widgets/tools/picking.h"

#include "core/baking/device_bake.h"
#include "core/baking/prop_bake.h"
#include "core/model/limits.h"
#include "widgets/tools/object_marks.h"

#include <functional>

namespace chicane {
namespace {

bool isOnSheet(Volume sheet, const Pointer& pointer) {
    sheet.localBox.min.y = 0;
    const std::array<Vec3, 4> corners = sheet.corners();
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Vec3 nearest = pointer.nearestOn(corners[index], corners[(index + 1) % corners.size()]);
        if (pointer.distanceTo(nearest) <= pointer.reach * 0.7) {
            return true;
        }
    }
    const double approach = glm::dot(pointer.towardsViewer, sheet.facing());
    return std::abs(approach) > 1e-6 && sheet.localBox.contains(sheet.toLocal(pointer.atHeight(
                                            glm::dot(corners[0] - pointer.ground, sheet.facing()) / approach)));
}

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

double missOfBody(const Beam& /*beam*/, std::size_t /*piece*/, double /*t*/, const Vec3& /*middle*/,
                  const Pointer& /*pointer*/) {
    return infinity;
}

CategorySet with(CategorySet set, Category category) {
    set.set(category, true);
    return set;
}

} // namespace

const Ramp* rampUnder(const Track& track, const Pointer& pointer) {
    const auto isUnder = [&](const Ramp& ramp) {
        const Vec3 local = ramp.outline().placement.toLocal(pointer.atHeight(ramp.position.y));
        return Box{{-ramp.width / 2, 0, 0}, {ramp.width / 2, 0, ramp.length}}.grown(pointer.reach / 2).contains(local);
    };
    const auto found = std::ranges::find_if(track.ramps, isUnder);
    return found == track.ramps.end() ? nullptr : &*found;
}

const Waypoint* waypointUnder(const Track& track, const Pointer& pointer) {
    // Of two that lie one over the other, the one on the level that is being worked on.
    const auto distance = [&](const Waypoint& waypoint) {
        return pointer.distanceTo(waypoint.position) +
               (cellOfRoadAt(waypoint.position).level == pointer.level ? 0 : pointer.reach / 4);
    };
    const auto nearest = std::ranges::min_element(track.waypoints, {}, distance);
    return nearest != track.waypoints.end() && pointer.touches(nearest->position) ? &*nearest : nullptr;
}

const ForceField* forceFieldUnder(const Track& track, const Pointer& pointer) {
    const auto isUnder = [&](const ForceField& field) {
        return pointer.missOf(field.position) < field.width + field.height + pointer.reachAt(field.position) &&
               isOnSheet(field.face(), pointer);
    };
    const auto found = std::ranges::find_if(track.forceFields, isUnder);
    return found == track.forceFields.end() ? nullptr : &*found;
}

const Prop* propUnder(const Baked& baked, const Pointer& pointer) {
    constexpr double largestProp = 128;
    const Prop* nearest = nullptr;
    double leastMiss = infinity;
    for (const Prop& prop : baked.track.props) {
        if (pointer.missOf(prop.position) > largestProp * prop.scale + pointer.reachAt(prop.position)) {
            continue;
        }
        const Vec3 size = localBoundsOf(prop, *baked.assets).size();
        const double miss = pointer.missOf(pointer.nearestOn(prop.position, prop.position + up * size.y));
        if (miss < leastMiss && miss < std::max({size.x / 2, size.z / 2, 0.7 * pointer.reachAt(prop.position)})) {
            leastMiss = miss;
            nearest = &prop;
        }
    }
    return nearest;
}

Selection gateUnder(const Track& track, const Pointer& pointer) {
    for (const Teleporter& teleporter : track.teleporters) {
        for (const std::size_t gate : {0, 1}) {
            const Vec3& foot = teleporter.gates[gate].position;
            if (pointer.missOf(foot) < teleporter.width + teleporter.height + pointer.reachAt(foot) &&
                isOnSheet(sheetOf(teleporter, gate), pointer)) {
                return Selection::ofPoint(refOf(teleporter), gate);
            }
        }
    }
    return {};
}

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

bool isOnMarker(const Placement& marker, const Pointer& pointer) {
    const Vec3 side = marker.turn({roadWidth / 2, 0, 0});
    return flatDistanceToSegment(marker.position - side, marker.position + side, pointer.atHeight(marker.position.y)) <=
           std::max(pointer.reach, 3.0);
}

Selection objectUnder(const Baked& baked, const Pointer& pointer, CategorySet leftOut) {
    const Track& track = baked.track;
    const auto unlessLeftOut = [&](const auto* object) {
        return object == nullptr || leftOut.has(object->category) ? Selection{} : Selection::of(refOf(*object));
    };
    const auto chainOf = [](const std::optional<CurveHit>& hit) {
        return hit ? Selection::of(hit->chain) : Selection{};
    };
    const std::array<std::function<Selection()>, 9> searches{
        [&] {
            const std::optional<HandleHit> hit = handleUnder(track, pointer, leftOut);
            return hit && !hit->isVelocity ? Selection::ofPoint(hit->chain, hit->point) : Selection{};
        },
        [&] { return unlessLeftOut(waypointUnder(track, pointer)); },
        [&] { return unlessLeftOut(propUnder(baked, pointer)); },
        [&] {
            const auto isUnder = [&](const PlacedMarker& marker) { return isOnMarker(marker.placement(), pointer); };
            const auto marker = std::ranges::find_if(track.markers, isUnder);
            return unlessLeftOut(marker == track.markers.end() ? nullptr : &*marker);
        },
        [&] { return leftOut.has(Category::Teleporter) ? Selection{} : gateUnder(track, pointer); },
        [&] { return unlessLeftOut(forceFieldUnder(track, pointer)); },
        [&] { return unlessLeftOut(rampUnder(track, pointer)); },
        [&] { return chainOf(curveUnder(track, pointer, with(leftOut, Category::ArcRoad), true)); },
        [&] { return chainOf(curveUnder(track, pointer, with(with(leftOut, Category::Beam), Category::Wall), true)); },
    };
    for (const auto& search : searches) {
        if (Selection found = search(); !found.empty()) {
            return found;
        }
    }
    return {};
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
