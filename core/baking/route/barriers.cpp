#include "core/baking/route/barriers.h"

#include "core/baking/objects/object_looks.h"
#include "core/geometry/clipping.h"

namespace chicane {

namespace {

const RampOutline* rampOf(const Level& level, const Solid& solid) {
    const RampOutline* found = nullptr;
    const Vec3& foot = solid.placement.position;
    forEachNear(level, &ChunkIndex::ramps, Box{foot, foot}.grown(0.1),
                [&](const RampOutline& ramp) { found = ramp.placement == solid.placement ? &ramp : found; });
    return found;
}

void addBarrier(std::vector<Barrier>& barriers, const Placement& road, const Box& space,
                const std::array<Vec3, 3>& face, Category source, const Vec3& origin) {
    const ClippedTriangle inside({road.toLocal(face[0]), road.toLocal(face[1]), road.toLocal(face[2])}, space);
    if (inside.corners().empty()) {
        return;
    }
    // From above, a steep face is little more than the line between its furthest corners.
    const auto furthestFrom = [&](const Vec3& corner) {
        return std::ranges::max(inside.corners(), {},
                                [&](const Vec3& other) { return lengthSquared(flat(other - corner)); });
    };
    const Vec3 end = furthestFrom(inside.corners().front());
    barriers.push_back({flat(road.toWorld(end)), flat(road.toWorld(furthestFrom(end))), source, origin});
}

void addSidesOf(const LevelObject& zone, std::vector<Barrier>& barriers, const Placement& road, const Box& space) {
    // Wheels hang below the space that a chassis needs, and touch a zone that is only a patch on the road.
    Box box = zone.localBox.grown(0.1);
    box.max.y += carBox.min.y;
    const Placement& frame = zone.placement;
    for (const Triangle& face : trianglesOfShape(zone.shape, box)) {
        if (const auto& [a, b, c] = face.corners; std::abs(glm::dot(frame.turn(face.normal), road.upward)) < 0.8) {
            addBarrier(barriers, road, space, {frame.toWorld(a), frame.toWorld(b), frame.toWorld(c)}, Category::Object,
                       frame.position);
        }
    }
}

} // namespace

RayHit floorUnder(const Level& level, const Vec3& point) {
    // Under the deck of the next level.
    constexpr double reach = 12;
    const Vec3 origin = point + up * reach;
    const Box region = Box{point - up * reach, origin}.grown(1e-3);
    RayHit hit;
    const auto meet = [&](const Triangle& triangle, Surface surface) {
        if (const double distance = triangle.rayDistance(origin, -up, 2 * reach) - reach;
            std::abs(distance) < std::abs(hit.distance) && triangle.normal.y > 0.5) {
            hit = {distance, triangle.normal, surface};
        }
    };
    forEachNear(level, &ChunkIndex::solids, region, [&](const Solid& solid) {
        const bool isFloor = solid.source == Category::Tile || solid.source == Category::ArcRoad;
        if (isFloor && solid.filter.meets(level.car.filter) && rampOf(level, solid) == nullptr) {
            forEachTriangleOf(solid, region, meet);
        }
    });
    forEachGroundTriangleNear(level, {point - up * reach, origin}, meet);
    return isInWater(level, point - up * (std::min(hit.distance, reach) - 0.25)) ? RayHit{} : hit;
}

std::vector<Barrier> barriersIn(const Level& level, const Placement& road, const Box& space, bool isAirborne) {
    const Box region = road.toWorld(space);
    std::vector<Barrier> barriers;
    forEachNear(level, &ChunkIndex::solids, region, [&](const Solid& solid) {
        const RampOutline* ramp = rampOf(level, solid);
        if (!solid.filter.meets(level.car.filter) ||
            (ramp != nullptr &&
             (isAirborne || glm::dot(ramp->placement.forward, unitOr(flat(road.forward), up)) > linedUpCosine))) {
            return;
        }
        forEachTriangleOf(solid, region, [&](const Triangle& triangle, Surface) {
            if (std::abs(glm::dot(triangle.normal, road.upward)) < 0.8) {
                addBarrier(barriers, road, space, triangle.corners, solid.source, solid.placement.position);
            }
        });
    });
    forEachNear(level, &ChunkIndex::volumes, region, [&](const Volume& sheet) {
        // One that lies on the road is a springboard, and one that faces along it a boost.
        const Vec3& facing = sheet.placement.forward;
        if (sheet.effect == Effect::Bounce && facing.y <= 0.5 && glm::dot(facing, road.forward) < 0.3) {
            const auto corner = [&](double x, double y) { return sheet.placement.toWorld({x, y, 0}); };
            const auto& [low, high] = sheet.localBox;
            for (const Vec3& third : {corner(low.x, high.y), corner(high.x, low.y)}) {
                addBarrier(barriers, road, space, {corner(low.x, low.y), corner(high.x, high.y), third},
                           Category::ForceField, sheet.placement.position);
            }
        }
    });
    for (const std::int32_t index : isAirborne ? std::vector<std::int32_t>{} : level.objectIndex->objectsIn(region)) {
        if (const LevelObject& zone = (*level.objects)[index]; zone.action.effect == ObjectEffect::Respawn) {
            addSidesOf(zone, barriers, road, space);
        }
    }
    return barriers;
}

} // namespace chicane
