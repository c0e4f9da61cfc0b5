#include "widgets/gestures/pointer.h"

#include "core/baking/roads/road_graph.h"

namespace chicane {
namespace {

double roundTo(double value, double step) {
    // Adding zero turns a negative zero into a plain one.
    return std::round(value / step) * step + 0.0;
}

double toHundredths(double value) {
    return std::round(value * 100) / 100 + 0.0;
}

std::optional<RoadSpot> roadAt(const Pointer& pointer, const Vec3& point) {
    return pointer.baked == nullptr || !pointer.snapping.road ? std::nullopt
                                                              : RoadGraph(*pointer.baked).centreNear(point);
}

/// Where the line of sight meets a road that is near this height.
std::optional<Vec3> roadSeenNear(const Pointer& pointer, const RoadGraph& roads, double height) {
    // On a slope, each guess moves along the road as well as up or down.
    for (int refinement = 0; refinement < 4; ++refinement) {
        const std::optional<double> found = roads.surfaceHeightAt(pointer.atHeight(height));
        if (!found || (pointer.eye &&
                       glm::dot(pointer.atHeight(*found) - pointer.eye->position, pointer.eye->reachGradient) <= 0)) {
            return std::nullopt;
        }
        height = toHundredths(*found);
    }
    return pointer.atHeight(height);
}

/// At which the line of sight may meet a road, the nearest to the viewer first.
std::vector<double> roadHeightsSeen(const Pointer& pointer) {
    std::vector<double> heights;
    for (int halfLevels = 2 * maxLevels; halfLevels >= 0; --halfLevels) {
        heights.push_back(halfLevels * levelHeight / 2);
    }
    for (const auto& arc : pointer.baked->arcs) {
        for (const std::size_t gate : arc->gates) {
            const ArcStation& station = arc->stations[gate];
            if (std::abs(station.position.y - maxLevels * levelHeight / 2) > maxLevels * levelHeight / 2 &&
                pointer.missOf(station.position) < station.halfDeckWidth() + cellSize / 2) {
                heights.push_back(station.position.y);
            }
        }
    }
    const double sense = pointer.eye && glm::dot(pointer.towardsViewer, pointer.eye->reachGradient) > 0 ? 1 : -1;
    std::ranges::sort(heights, {}, [&](double height) { return sense * height; });
    if (pointer.eye && pointer.isOnTerrain() && pointer.seesGround) { // A hill hides what is behind it.
        std::erase_if(heights, [&, ground = pointer.ground().y](double height) {
            return sense * (height - ground) > levelHeight;
        });
    }
    return heights;
}

} // namespace

Vec3 Pointer::ground() const {
    constexpr double furthest = 50'000;
    if (!isOnTerrain() || towardsViewer == up) {
        return isOnTerrain() ? baked->level.ground.under(origin) : origin;
    }
    const Ground& land = baked->level.ground;
    const Vec3 sight =
        glm::normalize(towardsViewer) * (eye && glm::dot(towardsViewer, eye->reachGradient) > 0 ? 1.0 : -1.0);
    return land.firstHit(eye ? eye->position : atHeight(land.highest + 1), sight, furthest).value_or(origin);
}

Vec3 Pointer::surface() const {
    if (baked == nullptr) {
        return floor();
    }
    const RoadGraph roads(*baked);
    for (const double height : roadHeightsSeen(*this)) {
        if (const std::optional<Vec3> seen = roadSeenNear(*this, roads, height)) {
            const std::optional<Vec3> own = roadSeenNear(*this, roads, floor().y);
            return own && flatDistance(*own, *seen) < 1 ? *own : *seen;
        }
    }
    return floor();
}

double Pointer::along(const Vec3& from, const Vec3& direction) const {
    const Vec3 sight = glm::normalize(towardsViewer);
    const Vec3 across = direction - sight * glm::dot(direction, sight);
    // A line that points straight at the eye has no nearest place.
    return lengthSquared(across) > 1e-6 * lengthSquared(direction)
               ? glm::dot(origin - from, across) / lengthSquared(across)
               : 0;
}

double Pointer::headingAlongRoute(const Vec3& point) const {
    const Route& route = *baked->level.route;
    return headingAlongRoad(point, route.empty() ? Vec3{0, 0, 1} : route.edges[route.nearestEdge(point)].direction);
}

Vec3 Pointer::snapped(const Vec3& point) const {
    const double pull = std::min(reach * 0.6, 8.0);
    const auto snap = [&](double value) {
        if (!snapping.grid) {
            return toHundredths(value);
        }
        const double line = roundTo(value, cellSize / 2);
        return std::abs(line - value) < pull ? line : roundTo(value, 1);
    };
    const Vec3 onGrid{snap(point.x), point.y, snap(point.z)};
    const std::optional<RoadSpot> road = roadAt(*this, onGrid);
    if (road && flatDistance(road->position, onGrid) < std::clamp(reach, 2.0, 8.0)) {
        return {toHundredths(road->position.x), point.y, toHundredths(road->position.z)};
    }
    return onGrid;
}

double Pointer::snappedHeading(const Vec3& direction) const {
    return wrapDegrees(roundTo(headingDegrees(direction), snapping.angle ? 15 : 1));
}

double Pointer::headingAlongRoad(const Vec3& point, const Vec3& direction) const {
    const std::optional<RoadSpot> road = roadAt(*this, point);
    if (!road) {
        return snappedHeading(direction);
    }
    return wrapDegrees(
        roundTo(headingDegrees(glm::dot(road->direction, direction) < 0 ? -road->direction : road->direction), 1));
}

Vec3 Grab::travel(const Pointer& pointer) const {
    Vec3 moved = pointer.dragged ? flat(pointer.atHeight(m_start.y) - m_pressed.atHeight(m_start.y)) : Vec3{0};
    if (pointer.modifiers.testFlag(Qt::ShiftModifier)) {
        moved[std::abs(moved.x) < std::abs(moved.z) ? 0 : 2] = 0;
    }
    return moved;
}

Vec3 Grab::follow(const Pointer& pointer) const {
    if (!pointer.dragged) {
        return m_start;
    }
    if (pointer.modifiers.testFlag(Qt::AltModifier)) {
        const double height = m_start.y + (pointer.screenHeight - m_pressed.screenHeight) * m_pressed.reachAt(m_start);
        return {m_start.x, pointer.snapping.grid ? roundTo(height, 1) : toHundredths(height), m_start.z};
    }
    const Vec3 moved = travel(pointer);
    Vec3 place = pointer.snapped(m_start + moved);
    for (const int axis : {0, 2}) {
        place[axis] = pointer.modifiers.testFlag(Qt::ShiftModifier) && moved[axis] == 0 ? m_start[axis] : place[axis];
    }
    return place;
}

Vec3 Grab::followOnRoad(const Pointer& pointer) const {
    Vec3 place = follow(pointer);
    if (place == m_start || place.y != m_start.y || pointer.baked == nullptr) {
        return place;
    }
    const RoadGraph roads(*pointer.baked);
    const std::optional<double> before = roads.surfaceHeightAt(m_start);
    if (before && std::abs(*before - m_start.y) < 0.5) {
        // A stride at a time, so that it finds the top of a whole slope, and not the road under a bridge.
        const int strides = static_cast<int>(std::min(flatDistance(m_start, place) / 8, 200.0)) + 1;
        for (int stride = 1; stride <= strides; ++stride) {
            const Vec3 at = glm::mix(flat(m_start), flat(place), static_cast<double>(stride) / strides) + up * place.y;
            place.y = toHundredths(roads.surfaceHeightAt(at).value_or(place.y));
        }
    }
    return place;
}

} // namespace chicane
