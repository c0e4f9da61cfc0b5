#include "core/level/level_queries.h"

namespace chicane {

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
