#include "core/baking/parts/figure_bake.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/model_fit.h"
#include "core/baking/parts/voxel_mesh.h"
#include "core/baking/parts/voxel_shape.h"

namespace chicane {
namespace {

/// A body's floor hangs a little below the chassis box, down between the wheels.
constexpr double floorDrop = chassisHalfSize.y + 0.6;

double longestOf(const Vec3& size) {
    return std::max({size.x, size.y, size.z});
}

/// Without the empty space round it.
Result<Model> trimmed(Model model) {
    if (const auto* voxels = std::get_if<VoxelModel>(&model)) {
        const VoxelBox filled = voxels->filledBox();
        return filled.empty() ? Result<Model>(fail("the model is empty")) : voxels->part(filled);
    }
    return model;
}

/// Finer voxels than this cost texture and triangles, and show nothing more.
VoxelModel atMostFine(const VoxelModel& model) {
    constexpr double mostVoxels = 128;
    const double longest = longestOf(model.size());
    return longest > mostVoxels ? resampled(model, mostVoxels / longest) : model;
}

Mesh bodyMeshOf(const VoxelModel& body) {
    const double scale = 2 * chassisHalfSize.z / body.size().z;
    return meshVoxels(body, {{body.size().x / 2.0, floorDrop / scale, body.size().z / 2.0}, scale});
}

Result<PropKind> bakeProp(PropKind kind, Model model, double scale) {
    const double side = longestOf(sizeOf(model)) * scale;
    if (side > largestPropSide) {
        return fail("at this scale the model is {:g} u across, but a prop is at most {} u", side, largestPropSide);
    }
    if (auto* mesh = std::get_if<Mesh>(&model)) {
        kind.mesh = std::make_shared<Mesh>(standingAt(std::move(*mesh), Vec3{0}, scale));
        kind.shape = std::make_shared<Shape>(trianglesOf(*kind.mesh));
    } else {
        const VoxelModel voxels = atMostFine(std::get<VoxelModel>(model));
        const VoxelFrame frame{flat(Vec3(voxels.size())) / 2.0,
                               scale * (longestOf(sizeOf(model)) / longestOf(voxels.size()))};
        kind.mesh = std::make_shared<Mesh>(meshVoxels(voxels, frame));
        kind.shape = std::make_shared<Shape>(shapeOfVoxels(voxels, frame));
    }
    if (kind.shape->triangles().empty()) {
        return fail("at this scale the model has no surface");
    }
    return kind;
}

Result<Mesh> bodyMeshOf(Model model) {
    constexpr double mostLengths = 3;
    const Vec3 size = sizeOf(model);
    if (size.z * mostLengths <= longestOf(size)) {
        return fail("the model is {:g} x {:g} x {:g}, but a car's length runs along z: turn it", size.x, size.y,
                    size.z);
    }
    if (auto* mesh = std::get_if<Mesh>(&model)) {
        return standingAt(std::move(*mesh), -up * floorDrop, 2 * chassisHalfSize.z / size.z);
    }
    return bodyMeshOf(atMostFine(std::get<VoxelModel>(model)));
}

} // namespace

Result<PropKind> bakeArt(const std::string& setName, const PropSpec& spec, Model model) {
    return trimmed(std::move(model)).and_then([&](Model tight) {
        return bakeProp({{setName, spec.name}, spec.label, spec.rolls},
                        turnedModel(std::move(tight), spec.quarterTurns), spec.scale);
    });
}

Result<CarBodyKind> bakeArt(const std::string& setName, const CarBodySpec& spec, Model model) {
    return trimmed(std::move(model))
        .and_then([&](Model tight) { return bodyMeshOf(turnedModel(std::move(tight), spec.quarterTurns)); })
        .map([&](Mesh mesh) {
            return CarBodyKind{{setName, spec.name}, spec.label, std::make_shared<Mesh>(std::move(mesh))};
        });
}

CarArt bakeCarArt(std::span<const VoxelModel> bodies, const VoxelModel& wheel) {
    CarArt art;
    for (std::size_t index = 0; index < art.bodies.size(); ++index) {
        art.bodies[index] = std::make_shared<Mesh>(bodyMeshOf(bodies[index % bodies.size()]));
    }
    art.wheel = std::make_shared<Mesh>(meshVoxels(wheel, {Vec3(wheel.size()) / 2.0, 2 * wheelRadius / wheel.size().y}));
    return art;
}

} // namespace chicane
