#pragma once

#include "core/level/level.h"

namespace chicane {

/// Visits once each primitive of a kind whose box overlaps the region: `&ChunkIndex::solids`, say.
template <typename Primitive, typename Visit>
void forEachNear(const Level& level, CellLists<Primitive> ChunkIndex::* kind, const Box& region, Visit&& visit) {
    const Cell first = level.size.nearest(Cell::under(region.min));
    level.size.forEachCellUnder(region, [&](const Cell& cell) {
        const ChunkIndex* index = level.indexes[level.size.chunkOf(cell)].get();
        if (index == nullptr) {
            return;
        }
        for (const auto& entry : (index->*kind).at(cell.slotInChunk())) {
            const bool firstMeeting =
                cell.x == std::max(first.x, entry.firstCell.x) && cell.z == std::max(first.z, entry.firstCell.z);
            if (firstMeeting && entry.bounds.overlaps(region)) {
                visit(*entry.primitive);
            }
        }
    });
}

/// Whether the cell is on the map, with no tile in place of the ground.
inline bool isBareGround(const Level& level, const Cell& cell) {
    if (!level.size.contains(cell)) {
        return false;
    }
    if (level.ground.isTerrain) {
        const GridPoint quad = quadUnder(cell.centre());
        return !level.ground.patchAt(patchOf(quad)).holes[slotInPatch(quad)];
    }
    const Chunk* chunk = level.chunks[level.size.chunkOf(cell)].get();
    return chunk == nullptr || !chunk->tiled[cell.slotInChunk()];
}

/// Visits a solid's triangles near the region, in the world's frame.
template <typename Visit>
void forEachTriangleOf(const Solid& solid, const Box& region, Visit&& visit) {
    const Placement& frame = solid.placement;
    const bool isTurned = frame.forward.z != 1 || frame.forward.x != 0 || !frame.isUpright();
    solid.shape->forEachNear(frame.toLocal(region), [&](const Triangle& local) {
        const auto& [a, b, c] = local.corners;
        // An arc road is never turned, and has many triangles.
        if (!isTurned) {
            visit(Triangle{{frame.position + a, frame.position + b, frame.position + c}, local.normal}, solid.surface);
            return;
        }
        visit(Triangle{{frame.toWorld(a), frame.toWorld(b), frame.toWorld(c)}, frame.turn(local.normal)},
              solid.surface);
    });
}

/// Visits the ground's triangles near the region, with their surfaces.
template <typename Visit>
void forEachGroundTriangleNear(const Level& level, const Box& region, Visit&& visit) {
    if (level.ground.isTerrain) {
        level.ground.forEachTriangleNear(region, visit);
    } else if (region.min.y <= 0 && region.max.y >= 0) {
        level.size.forEachCellUnder(region, [&](const Cell& cell) {
            if (isBareGround(level, cell)) {
                const Vec3 low{cell.x * cellSize, 0, cell.z * cellSize};
                const Vec3 high = low + Vec3{cellSize, 0, cellSize};
                visit(Triangle{{low, {low.x, 0, high.z}, high}, up}, Surface::Grass);
                visit(Triangle{{low, high, {high.x, 0, low.z}}, up}, Surface::Grass);
            }
        });
    }
}

/// Visits the world's triangles near the region with their surfaces, the ground included, in a fixed order.
template <typename Visit>
void forEachTriangleNear(const Level& level, const Box& region, const CollisionFilter& filter, Visit&& visit) {
    forEachNear(level, &ChunkIndex::solids, region, [&](const Solid& solid) {
        if (solid.filter.meets(filter)) {
            forEachTriangleOf(solid, region, visit);
        }
    });
    forEachGroundTriangleNear(level, region, visit);
}

struct RayHit {
    double distance = infinity;
    Vec3 normal = up;
    Surface surface = Surface::Road;

    bool found() const { return distance < infinity; }
};

/// The first thing that the level's cars would meet along a unit direction.
RayHit castRay(const Level& level, const Vec3& origin, const Vec3& direction, double limit);

/// What a car would stand on, from this far above a point to as far below it. The distance is from the point.
RayHit footingNear(const Level& level, const Vec3& point, double reach);

/// All that a car could stand on over or under a place, lowest first. Each distance is a height.
std::vector<RayHit> surfacesAt(const Level& level, const Vec3& place);

/// Whether the point is inside a solid of any kind, or under the ground and not in a tunnel.
bool isBuried(const Level& level, const Vec3& point);

/// A car that stands here with its wheels on the ground fills this, from just over a kerb upwards.
inline constexpr Box carBox{{-chassisHalfSize.x, rideHeight - chassisHalfSize.y + 0.05, -chassisHalfSize.z},
                            {chassisHalfSize.x, rideHeight + chassisHalfSize.y, chassisHalfSize.z}};

/// What a car at this place would touch, or would meet within `clearAhead` of its nose. Null if there is nothing.
const Solid* solidInWayOf(const Level& level, const Placement& car, double clearAhead = 0);

bool isOnRamp(const Level& level, const Vec3& point);

/// Of a tile, a lake or the sea.
bool isInWater(const Level& level, const Vec3& point);

} // namespace chicane
