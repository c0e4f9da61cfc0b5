#include "core/level/level_object.h"

namespace chicane {
namespace {

/// The place that is this far along a way that is travelled there and back for ever.
double thereAndBack(double distance, double length) {
    const double inTrip = distance - 2 * length * std::floor(distance / (2 * length));
    return length - std::abs(inTrip - length);
}

Placement alongPath(const LevelObject& path, double travelled, Placement own, bool facesAlong) {
    const double length = path.pathLength;
    const double distance =
        path.isLoop() ? travelled - length * std::floor(travelled / length) : thereAndBack(travelled, length);
    const std::size_t last = path.points.size() - 1;
    const double place = std::clamp(distance / length, 0.0, 1.0) * static_cast<double>(last);
    const std::size_t index = std::min(static_cast<std::size_t>(place), last - 1);
    const double share = place - static_cast<double>(index);
    own.position = glm::mix(path.points[index], path.points[index + 1], share);
    if (!facesAlong) {
        return own;
    }
    // Between the neighbouring points, so that it turns smoothly.
    const auto directionAt = [&](std::size_t point) {
        const std::size_t before = point > 0 ? point - 1 : (path.isLoop() ? last - 1 : 0);
        const std::size_t after = point < last ? point + 1 : (path.isLoop() ? 1 : last);
        return unitOr(flat(path.points[after] - path.points[before]), Vec3{0});
    };
    return {own.position, unitOr(glm::mix(directionAt(index), directionAt(index + 1), share), {0, 0, 1})};
}

} // namespace

bool LevelObject::touches(const Placement& own, const Placement& box, const Vec3& halfSize) const {
    const Vec3 middle = box.toLocal(own.toWorld(localBox.centre()));
    const Vec3 ownHalf = localBox.size() / 2.0;
    if (shape != ObjectShape::Box) {
        return lengthSquared(middle - glm::clamp(middle, -halfSize, halfSize)) <= squared(ownHalf.x);
    }
    const Mat3 axes = box.toLocal(own).axes();
    const auto separates = [&](const Vec3& axis) {
        return std::abs(glm::dot(middle, axis)) >
               glm::dot(glm::abs(axis), halfSize) + glm::dot(glm::abs(axis * axes), ownHalf) + 1e-9;
    };
    const Mat3 boxAxes(1);
    for (int first = 0; first < 3; ++first) {
        if (separates(boxAxes[first]) || separates(axes[first])) {
            return false;
        }
    }
    for (int pair = 0; pair < 9; ++pair) {
        if (separates(glm::cross(boxAxes[pair / 3], axes[pair % 3]))) {
            return false;
        }
    }
    return true;
}

Placement placementAt(const LevelObjects& objects, const LevelObject& object, double seconds) {
    const ObjectAction& action = object.action;
    Placement placement = object.placement;
    if (!action.moves()) {
        return placement;
    }
    const double travelled = action.start + action.speed * seconds;
    if (action.path != noIndex) {
        placement = alongPath(objects[action.path], travelled, placement, action.facesAlongPath);
    } else if (action.slide > 0) {
        placement.position =
            placement.toWorld({thereAndBack(travelled + action.slide / 2, action.slide) - action.slide / 2, 0, 0});
    }
    return placement.toWorld(Placement::facing(Vec3{0}, wrapDegrees(action.spinDegrees * seconds)));
}

Box reachOf(const LevelObjects& objects, const LevelObject& object) {
    const ObjectAction& action = object.action;
    Box local = object.localBox;
    if (!action.moves()) {
        return object.placement.toWorld(local);
    }
    if (action.spinDegrees != 0 || action.facesAlongPath) {
        const double radius = glm::length(flat(local.size())) / 2;
        local = {{-radius, local.min.y, -radius}, {radius, local.max.y, radius}};
    }
    if (action.path == noIndex) {
        const Vec3 aside{action.slide / 2, 0, 0};
        return object.placement.toWorld(Box{local.min - aside, local.max + aside});
    }
    const Box around = action.facesAlongPath
                           ? local
                           : Placement{Vec3{0}, object.placement.forward, object.placement.upward}.toWorld(local);
    Box line;
    for (const Vec3& point : objects[action.path].points) {
        line.include(point);
    }
    return {line.min + around.min, line.max + around.max};
}

} // namespace chicane
