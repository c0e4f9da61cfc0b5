#include "core/level/level_queries.h"
#include "core/geometry/clipping.h"

namespace chicane {

namespace {

/// From inside, the first face to one side is seen from behind. Upwards would not do: a shape keeps the floors
/// between its layers.
bool isInside(const Solid& solid, const Vec3& place) {
    // It is only a skin on a road's driving face.
    if (solid.surface == Surface::Magnetic) {
        return false;
    }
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
    // Only a tunnel has a floor down there.
    constexpr double tallestTunnel = 60;
    buried = buried && !(level.ground.isTerrain && castRay(level, probe, -up, tallestTunnel).found());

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

RayHit footingNear(const Level& level, const Vec3& point, double reach) {
    RayHit hit = castRay(level, point + up * reach, -up, 2 * reach);
    hit.distance -= reach;
    return hit;
}

std::vector<RayHit> surfacesAt(const Level& level, const Vec3& place) {
    constexpr double far = 1e6;
    std::vector<RayHit> faces;
    forEachTriangleNear(level, {flat(place) - up * far, flat(place) + up * far}, level.car.filter,
                        [&](const Triangle& triangle, Surface surface) {
                            if (std::abs(triangle.normal.y) > 1e-6) {
                                const double height =
                                    glm::dot(triangle.corners[0] - flat(place), triangle.normal) / triangle.normal.y;
                                if (triangle.covers(flat(place) + up * height)) {
                                    faces.push_back({height, triangle.normal, surface});
                                }
                            }
                        });
    // Where an underside rests on a top, the underside comes later.
    std::ranges::stable_sort(faces, {},
                             [](const RayHit& face) { return face.distance + (face.normal.y < 0 ? 1e-3 : 0); });
    std::vector<RayHit> floors;
    for (std::size_t index = 0; index < faces.size(); ++index) {
        const RayHit& face = faces[index];
        // A top with another top next above it is inside a solid, or under the ground.
        const bool hasRoom = index + 1 == faces.size() || (faces[index + 1].normal.y < 0 &&
                                                           faces[index + 1].distance - face.distance > carBox.max.y);
        if (hasRoom && face.normal.y > 0.5 && !isInWater(level, flat(place) + up * (face.distance + 0.25))) {
            floors.push_back(face);
        }
    }
    return floors;
}

bool isInWater(const Level& level, const Vec3& point) {
    bool inside = level.ground.isUnderWater(point);
    forEachNear(level, &ChunkIndex::volumes, Box{point, point}, [&](const Volume& volume) {
        inside =
            inside || (volume.effect == Effect::Water && volume.localBox.contains(volume.placement.toLocal(point)));
    });
    return inside;
}

bool isOnRamp(const Level& level, const Vec3& point) {
    bool found = false;
    forEachNear(level, &ChunkIndex::ramps, Box{point, point}.grown(0.1), [&](const RampOutline&) { found = true; });
    return found;
}

} // namespace chicane
