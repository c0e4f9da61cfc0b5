#include "core/baking/tile_bake.h"

#include "core/baking/ramp_bake.h"
#include "core/baking/tile_mirror.h"
#include "core/baking/voxel_shape.h"

#include <utility>

namespace chicane {

Result<TileKind> bakeTile(TileKind kind, const VoxelModel& model, const TileBody& body) {
    constexpr int standInCoarseness = 4;
    if (model.size().x != tileVoxels || model.size().z != tileVoxels) {
        return fail("the model is {} x {} voxels from above, but a tile is {} x {}", model.size().x, model.size().z,
                    tileVoxels, tileVoxels);
    }
    if (body.roadHeight < 0 || body.roadHeight > model.size().y) {
        return fail("roadHeight is {}, but the model has {} layers", body.roadHeight, model.size().y);
    }
    const VoxelFrame frame{{cellSize / 2, body.roadHeight, cellSize / 2}, 1, true};
    auto shape = std::make_shared<Shape>(shapeOfVoxels(model, frame));
    if (shape->triangles().empty()) {
        return fail("the model has no voxels");
    }
    Contents& contents = kind.contents;
    contents.solids.push_back({{}, std::move(shape), body.surface, body.filter});
    contents.meshes.push_back({{},
                               std::make_shared<Mesh>(meshVoxels(model, frame)),
                               std::make_shared<Mesh>(meshVoxels(model, frame, standInCoarseness))});
    for (const RampOutline& ramp : std::exchange(contents.ramps, {})) {
        addRamp(contents, ramp);
    }
    kind.plan = planOf(model);
    kind.mirror = std::make_shared<TileKind>(mirrorOf(kind));
    return kind;
}

CarArt bakeCarArt(std::span<const VoxelModel> bodies, const VoxelModel& wheel) {
    CarArt art;
    for (std::size_t index = 0; index < art.bodies.size(); ++index) {
        const VoxelModel& body = bodies[index % bodies.size()];
        const double scale = 2 * chassisHalfSize.z / body.size().z;
        // The floor hangs a little below the chassis box, down between the wheels.
        const double floorDrop = (chassisHalfSize.y + 0.6) / scale;
        const VoxelFrame frame{{body.size().x / 2.0, floorDrop, body.size().z / 2.0}, scale};
        art.bodies[index] = std::make_shared<Mesh>(meshVoxels(body, frame));
    }
    art.wheel = std::make_shared<Mesh>(meshVoxels(wheel, {Vec3(wheel.size()) / 2.0, 2 * wheelRadius / wheel.size().y}));
    return art;
}

} // namespace chicane
