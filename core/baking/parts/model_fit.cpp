#include "core/baking/parts/model_fit.h"

#include "core/baking/parts/voxel_mesh.h"

namespace chicane {
namespace {

template <typename Move>
Mesh withVerticesMoved(Mesh mesh, Move&& move) {
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = move(Vec3(vertex.position));
        mesh.bounds.include(Vec3(vertex.position));
    }
    return mesh;
}

VoxelModel turnedOnce(const VoxelModel& model) {
    const Voxel& size = model.size();
    VoxelModel result({size.z, size.y, size.x});
    result.palette = model.palette;
    model.forEachFilled(
        [&](const Voxel& at, std::uint8_t index) { result.set({at.z, at.y, size.x - 1 - at.x}, index); });
    return result;
}

Mesh turnedOnce(Mesh mesh) {
    const Placement quarter{Vec3{0}, sideVector(Side::East)};
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = quarter.turn(vertex.normal);
    }
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) { return quarter.turn(position); });
}

VoxelModel centredInTile(const VoxelModel& model) {
    const Voxel low{(model.size().x - tileVoxels) / 2, 0, (model.size().z - tileVoxels) / 2};
    return model.part({low, low + Voxel{tileVoxels, model.size().y, tileVoxels}});
}

} // namespace

Model turnedModel(Model model, int quarterTurns) {
    for (int left = quarterTurns & 3; left > 0; --left) {
        model = std::visit([](auto& held) { return Model(turnedOnce(std::move(held))); }, model);
    }
    return model;
}

bool isTileWide(const Model& model) {
    constexpr double slack = 0.01;
    const Vec3 size = sizeOf(model);
    return std::abs(size.x - cellSize) < slack && std::abs(size.z - cellSize) < slack;
}

VoxelModel resampled(const VoxelModel& model, double scale) {
    const auto scaled = [scale](const Voxel& corner) { return Voxel(Vec3(corner) * scale + 0.5); };
    VoxelModel result(glm::max(scaled(model.size()), 1));
    result.palette = model.palette;
    model.forEachFilled([&](const Voxel& at, std::uint8_t index) {
        const Voxel high = glm::max(scaled(at + 1), 1);
        const Voxel low = glm::min(scaled(at), high - 1);
        for (Voxel to = low; to.y < high.y; ++to.y) {
            for (to.z = low.z; to.z < high.z; ++to.z) {
                for (to.x = low.x; to.x < high.x; ++to.x) {
                    result.set(to, index);
                }
            }
        }
    });
    return result;
}

Mesh standingAt(Mesh mesh, const Vec3& base, double scale) {
    const Vec3 origin{mesh.bounds.centre().x, mesh.bounds.min.y, mesh.bounds.centre().z};
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) { return base + (position - origin) * scale; });
}

Mesh shiftedMesh(Mesh mesh, const Vec3& shift) {
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) { return position + shift; });
}

Mesh pressedBetween(Mesh mesh, double low, double high) {
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) {
        return Vec3{position.x, std::clamp(position.y, low, high), position.z};
    });
}

Result<Model> fittedToTile(Model model, Fit fit) {
    const Vec3 size = sizeOf(model);
    const double across = std::max(size.x, size.z);
    if (fit == Fit::None && !isTileWide(model)) {
        return fail(R"(the model is {:g} x {:g} from above, but a tile is {} x {}: give it a fit, "scale" or "centre")",
                    size.x, size.z, tileVoxels, tileVoxels);
    }
    const double scale = fit == Fit::Scale ? cellSize / across : 1;
    if (across <= 0 || size.y * scale > maxModelSide) {
        return fail("as a tile the model would be higher than the limit of {}", maxModelSide);
    }
    if (const auto* voxels = std::get_if<VoxelModel>(&model)) {
        return centredInTile(scale == 1 ? *voxels : resampled(*voxels, scale));
    }
    if (across * scale > 2 * cellSize) {
        return fail("the model is {:g} across, too wide to be centred in a cell: scale it instead", across);
    }
    return standingAt(std::get<Mesh>(std::move(model)), Vec3{0}, scale);
}

Result<Mesh> fittedToGrid(Model model, const GridFit& grid) {
    constexpr double mostOverhang = 2 * cellSize;
    const auto* voxels = std::get_if<VoxelModel>(&model);
    Mesh mesh = voxels != nullptr ? meshVoxels(*voxels, {}) : std::get<Mesh>(std::move(model));
    if (mesh.bounds.empty()) {
        return fail("the model is empty");
    }
    const Vec3 origin{grid.middle.x, mesh.bounds.min.y, grid.middle.y};
    const Vec3 half = grid.cells.size() / 2.0;
    mesh = withVerticesMoved(std::move(mesh), [&](const Vec3& position) {
        // Exporters leave an edge a hair off the grid, which would show as a crack.
        constexpr double hair = 0.05;
        Vec3 moved = (position - origin) * grid.scale;
        for (const int axis : {0, 2}) {
            moved[axis] = std::abs(std::abs(moved[axis]) - half[axis]) < hair ? std::copysign(half[axis], moved[axis])
                                                                              : moved[axis];
        }
        return moved;
    });
    if (mesh.bounds.max.y > maxModelSide) {
        return fail("as a tile the model would be higher than the limit of {}", maxModelSide);
    }
    const Vec3 overhang = glm::max(mesh.bounds.max, -mesh.bounds.min) - half;
    if (const double most = std::max(overhang.x, overhang.z); most > mostOverhang) {
        return fail("the model overhangs its cells by {:.0f} u, but the limit is {} u", most, mostOverhang);
    }
    return mesh;
}

Mesh stretchedBetween(Mesh mesh, double low, double high, double extra) {
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) {
        return position + up * (extra * std::clamp((position.y - low) / (high - low), 0.0, 1.0));
    });
}

} // namespace chicane
