#include "core/level/level_queries.h"
#include "core/geometry/clipping.h"

namespace chicane {

namespace {

/// From inside, the first face to one side is seen from behind. Upwards would not do: a shape keeps the floors
/// between its layers.
bool isInside(const Solid& solid, const Vec3& place) {
    constexpr Vec3 across{1, 0, 0};
    const Vec3 point = solid.placement.toLocal(place);
    const double span = solid.shape->bounds().max.x - point.x + 1;
    const Vec3 outside = point + across * span;
    double toFront = infinity;
    double toBack = infinity;
    solid.shape->forEachNear({point, outside}, [&](const Triangle& triangle) {
        toFront = std::min(toFront, triangle.rayDistance(point, across, span));
        if (const double fromOutside = triangle.rayDistance(outside, -across, span); fromOutside < infinity) {
            toBack = std::min(toBack, span - fromOutside);
        }
    });
    return toBack < toFront;
}

} // namespace

bool isBuried(const Level& level, const Vec3& point) {
    // The skin keeps a point that lies on a floor outside it.
    constexpr double skin = 0.05;
    const Vec3 probe = point + up * skin;
    bool buried = level.ground.clearanceOf(probe) < 0 && isBareGround(level, Cell::under(probe));
    forEachNear(level, &ChunkIndex::solids, Box{probe, probe}, [&](const Solid& solid) {
        buried = buried || (solid.filter.meets(level.car.filter) && isInside(solid, probe));
    });
    return buried;
}

const Solid* solidInWayOf(const Level& level, const Placement& car, double clearAhead) {
    const Box space{carBox.min, carBox.max + Vec3{0, 0, clearAhead}};
    const Box region = car.toWorld(space);
    const Solid* found = nullptr;
    forEachNear(level, &ChunkIndex::solids, region, [&](const Solid& solid) {
        if (found != nullptr || !solid.filter.meets(level.car.filter)) {
            return;
        }
        bool touches = isInside(solid, car.toWorld({0, rideHeight, 0}));
        forEachTriangleOf(solid, region, [&](const Triangle& triangle, Surface) {
            const auto& [a, b, c] = triangle.corners;
            touches = touches ||
                      (glm::dot(triangle.normal, car.upward) < 0.5 &&
                       !ClippedTriangle({car.toLocal(a), car.toLocal(b), car.toLocal(c)}, space).corners().empty());
        });
        found = touches ? &solid : nullptr;
    });
    return found;
}

RayHit castRay(const Level& level, const Vec3& origin, const Vec3& direction, double limit) {
    Box region{origin, origin};
    region.include(origin + direction * limit);
    RayHit hit;
    forEachTriangleNear(level, region.grown(1e-3), level.car.filter, [&](const Triangle& triangle, Surface surface) {
        const double distance = triangle.rayDistance(origin, direction, limit);
        if (distance < hit.distance) {
            hit = {distance, triangle.normal, surface};
        }
    });
    return hit;
}

bool isInVolume(const Level& level, const Vec3& point, Effect effect) {
    bool inside = false;
    forEachNear(level, &ChunkIndex::volumes, Box{point, point}, [&](const Volume& volume) {
        inside = inside || (volume.effect == effect && volume.localBox.contains(volume.placement.toLocal(point)));
    });
    return inside;
}

bool isOnRamp(const Level& level, const Vec3& point) {
    bool found = false;
    forEachNear(level, &ChunkIndex::ramps, Box{point, point}.grown(0.1), [&](const RampOutline&) { found = true; });
    return found;
}

} // namespace chicane
