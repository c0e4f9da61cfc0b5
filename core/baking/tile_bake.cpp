#include "core/baking/tile_bake.h"

#include "core/baking/ramp_bake.h"
#include "core/baking/slope_bake.h"
#include "core/baking/structure_bake.h"
#include "core/baking/tile_mirror.h"
#include "core/baking/voxel_shape.h"

#include <future>
#include <utility>

namespace chicane {

namespace {

/// What a tile's forms are baked from.
struct TileSource {
    VoxelModel model;
    TileBody body;
    TileRole role;
    Openings openings;
    Contents carried;
};

VoxelModel layersOf(const VoxelModel& model, int bottom, int top) {
    VoxelModel part({model.size().x, std::max(1, top - bottom), model.size().z});
    part.palette = model.palette;
    for (Voxel at{0}; at.y < top - bottom; ++at.y) {
        for (at.z = 0; at.z < part.size().z; ++at.z) {
            for (at.x = 0; at.x < part.size().x; ++at.x) {
                part.set(at, model.at(at + Voxel{0, bottom, 0}));
            }
        }
    }
    return part;
}

Contents bakeForm(const TileSource& source, TileForm form) {
    constexpr int standInCoarseness = 4;
    constexpr auto deckLayers = static_cast<int>(deckThickness);
    constexpr auto coveredLayers = static_cast<int>(levelHeight - deckThickness);
    const int road = source.body.roadHeight;
    // Water needs its bed, but a raised river jump is a plain gap.
    const bool isDeck = form.raised && source.role != TileRole::Water;
    const int bottom = isDeck ? std::max(0, road - deckLayers) : 0;
    const int top = form.covered ? std::min(source.model.size().y, road + coveredLayers) : source.model.size().y;
    const VoxelModel model = layersOf(source.model, bottom, top);
    const VoxelFrame frame{{cellSize / 2, road - bottom, cellSize / 2}, 1, !form.raised};

    Contents contents = source.carried;
    if (auto shape = std::make_shared<Shape>(shapeOfVoxels(model, frame)); !shape->triangles().empty()) {
        contents.solids.push_back({{}, std::move(shape), source.body.surface, source.body.filter});
    }
    contents.meshes.push_back({{},
                               std::make_shared<Mesh>(meshVoxels(model, frame)),
                               std::make_shared<Mesh>(meshVoxels(model, frame, standInCoarseness))});
    for (const RampOutline& ramp : std::exchange(contents.ramps, {})) {
        addRamp(contents, ramp);
    }
    if (isDeck) {
        contents.volumes.clear();
    }
    if (form.covered) {
        contents.lights.clear();
    }
    if (form.raised && source.openings.count() > 0) {
        addBarriers(contents, source.openings);
    }
    return contents;
}

/// Calls `make` at most once for each form.
std::function<const Contents&(TileForm)> remembered(const std::function<Contents(TileForm)>& make) {
    std::array<std::shared_future<Contents>, 4> forms;
    for (std::size_t index = 0; index < forms.size(); ++index) {
        forms[index] = std::async(std::launch::deferred, make, TileForm{index % 2 == 1, index >= 2});
    }
    return [forms](TileForm form) -> const Contents& {
        return forms[(form.raised ? 1 : 0) + (form.covered ? 2 : 0)].get();
    };
}

} // namespace

Result<TileKind> bakeTile(TileKind kind, const VoxelModel& model, const TileBody& body) {
    if (model.size().x != tileVoxels || model.size().z != tileVoxels) {
        return fail("the model is {} x {} voxels from above, but a tile is {} x {}", model.size().x, model.size().z,
                    tileVoxels, tileVoxels);
    }
    if (body.roadHeight < 0 || body.roadHeight > model.size().y) {
        return fail("roadHeight is {}, but the model has {} layers", body.roadHeight, model.size().y);
    }
    const auto source =
        std::make_shared<const TileSource>(TileSource{model, body, kind.role, kind.openings, kind.contents});
    const bool isSlope = kind.slope != Slope::None;
    if (isSlope && (kind.openings != Openings{Side::North, Side::South} || !kind.contents.ramps.empty())) {
        return fail("a slope must open to the north and south only, and can carry no ramp");
    }
    kind.contents = bakeForm(*source, {.raised = isSlope});
    if (kind.contents.meshes.front().mesh->triangleCount() == 0) {
        return fail("the model has no voxels");
    }
    if (isSlope) {
        kind.contents = bentInto(kind.slope, kind.contents);
    }
    kind.plan = planOf(model);

    const auto isPlain = [isSlope](TileForm form) { return isSlope || (!form.raised && !form.covered); };
    kind.contentsAs = remembered(
        [=, plain = kind.contents](TileForm form) { return isPlain(form) ? plain : bakeForm(*source, form); });
    TileKind mirror = mirrorOf(kind);
    mirror.contentsAs = remembered([=, plain = mirror.contents, unmirrored = kind.contentsAs](TileForm form) {
        return isPlain(form) ? plain : mirrorOf(unmirrored(form));
    });
    kind.mirror = std::make_shared<TileKind>(std::move(mirror));
    return kind;
}

Result<PropKind> bakeProp(PropKind kind, const VoxelModel& model, double voxelSize) {
    // At its largest scale it must reach no further than the next chunk.
    constexpr double largestSide = 128;
    const Vec3 size = Vec3(model.size()) * voxelSize;
    if (const double side = std::max({size.x, size.y, size.z}); side > largestSide) {
        return fail("the model is {} u across, but a prop is at most {}", side, largestSide);
    }
    const VoxelFrame frame{flat(Vec3(model.size())) / 2.0, voxelSize};
    kind.mesh = std::make_shared<Mesh>(meshVoxels(model, frame));
    kind.shape = std::make_shared<Shape>(shapeOfVoxels(model, frame));
    if (kind.shape->triangles().empty()) {
        return fail("the model has no voxels");
    }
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
