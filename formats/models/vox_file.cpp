#include "formats/models/vox_file.h"

#include "core/model/art/model.h"
#include "formats/models/vox_chunks.h"

#include <QtEndian>

#include <map>

namespace chicane {
namespace {

struct Instance {
    const vox::StoredModel* model = nullptr;
    Mat3 rotation{1};
    Vec3 translation{0};
    bool hidden = false;

    Vec3 cellOf(const Voxel& voxel) const {
        return glm::floor(rotation * (Vec3(voxel - model->size / 2) + 0.5) + translation);
    }

    template <typename Visit>
    void forEachVoxel(Visit&& visit) const {
        const std::span<const std::uint8_t> records = model->records;
        for (std::size_t at = 0; at < records.size(); at += 4) {
            if (records[at + 3] != 0) {
                visit(Voxel{records[at], records[at + 1], records[at + 2]}, records[at + 3]);
            }
        }
    }
};

/// In the order of a walk from the root.
Result<std::vector<Instance>> instancesOf(const vox::Chunks& chunks) {
    // Nodes may share children, so a small file can describe an endless scene.
    constexpr std::size_t mostVisits = 1'000'000;
    if (chunks.nodes.empty()) {
        return std::vector<Instance>{{.model = chunks.models.data(), .translation = chunks.models[0].size / 2}};
    }
    std::vector<Instance> instances;
    std::vector<std::pair<int, Instance>> pending{{0, {}}};
    for (std::size_t visits = 0; !pending.empty(); ++visits) {
        const auto [id, above] = pending.back();
        pending.pop_back();
        if (visits + pending.size() > mostVisits) {
            return fail("the scene runs in a circle, or has more than the limit of a million nodes");
        }
        if (!chunks.nodes.contains(id)) {
            return fail("the scene names a node {}, which the file lacks", id);
        }
        const vox::Node& node = chunks.nodes.at(id);
        Instance here{nullptr, above.rotation * node.rotation, above.rotation * node.translation + above.translation,
                      above.hidden || node.hidden || chunks.hiddenLayers.contains(node.layer)};
        // The last goes on first, so that the first comes off first.
        std::transform(node.children.rbegin(), node.children.rend(), std::back_inserter(pending),
                       [&](int child) { return std::pair(child, here); });
        if (node.model) {
            if (*node.model < 0 || *node.model >= std::ssize(chunks.models)) {
                return fail("the scene names a model {}, which the file lacks", *node.model);
            }
            here.model = &chunks.models[*node.model];
            instances.push_back(here);
        }
    }
    return instances;
}

std::int64_t voxelCountOf(const vox::StoredModel& model) {
    return std::ssize(model.records) / 4;
}

Result<VoxScene> sceneOf(const vox::Chunks& chunks, std::vector<Instance> instances) {
    VoxScene scene{.model = VoxelModel(Voxel{1}),
                   .version = chunks.version,
                   .storedModels = chunks.models.size(),
                   .firstSize = chunks.models[0].size,
                   .instances = instances.size()};
    for (const vox::StoredModel& model : chunks.models) {
        scene.storedVoxels += voxelCountOf(model);
    }
    std::erase_if(instances, std::mem_fn(&Instance::hidden));
    scene.visibleInstances = instances.size();
    for (const Instance& instance : instances) {
        scene.placedVoxels += voxelCountOf(*instance.model);
    }
    if (const Result<> valid = validateFilledCount(scene.placedVoxels); !valid) {
        return failure(valid);
    }

    Box cells;
    for (const Instance& instance : instances) {
        VoxelBox filled;
        instance.forEachVoxel([&](const Voxel& voxel, std::uint8_t) { filled.include(voxel); });
        if (!filled.empty()) {
            cells.include(instance.cellOf(filled.low));
            cells.include(instance.cellOf(filled.high - 1));
        }
    }
    if (cells.empty()) {
        return fail("the model is empty{}", scene.visibleInstances < scene.instances ? ", or all of it is hidden" : "");
    }
    scene.lowestCorner = cells.min + 0.0;
    if (instances.size() == 1) {
        cells.include(instances[0].cellOf(Voxel{0}));
        cells.include(instances[0].cellOf(instances[0].model->size - 1));
    }
    const Vec3 size = Vec3{cells.size().x, cells.size().z, cells.size().y} + 1.0;
    if (const Result<> valid = validateModelSize(size); !valid) {
        return failure(valid);
    }

    scene.model = VoxelModel(Voxel(size));
    scene.model.palette = chunks.palette;
    // Where instances overlap, version 150 shows the later one and version 200 the earlier.
    if (chunks.version > 150) {
        std::ranges::reverse(instances);
    }
    for (const Instance& instance : instances) {
        const auto placeOf = [&](const Voxel& voxel) {
            const Vec3 cell = instance.cellOf(voxel);
            return Vec3{cell.x - cells.min.x, cell.z - cells.min.z, cells.max.y - cell.y};
        };
        // A rotation only swaps and turns the axes, so each is a whole step.
        const Vec3 origin = placeOf(Voxel{0});
        const std::array<Voxel, 3> steps{placeOf({1, 0, 0}) - origin, placeOf({0, 1, 0}) - origin,
                                         placeOf({0, 0, 1}) - origin};
        instance.forEachVoxel([&](const Voxel& voxel, std::uint8_t colour) {
            scene.model.set(Voxel(origin) + steps[0] * voxel.x + steps[1] * voxel.y + steps[2] * voxel.z, colour);
        });
    }
    return scene;
}

QByteArray integers(std::initializer_list<qsizetype> values) {
    QByteArray bytes;
    for (const qsizetype value : values) {
        const qint32_le stored(static_cast<qint32>(value));
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return bytes;
}

QByteArray chunk(const char* id, const QByteArray& content, const QByteArray& children = {}) {
    return id + integers({content.size(), children.size()}) + content + children;
}

QByteArray sized(const QByteArray& text) {
    return integers({text.size()}) + text;
}

} // namespace

Result<VoxScene> readVoxScene(const QByteArray& bytes) {
    return vox::readChunks(bytes).and_then([](const vox::Chunks& chunks) {
        return instancesOf(chunks).and_then(
            [&](std::vector<Instance> instances) { return sceneOf(chunks, std::move(instances)); });
    });
}

Result<VoxelModel> readVox(const QByteArray& bytes) {
    return readVoxScene(bytes).map([](VoxScene scene) { return std::move(scene.model); });
}

QByteArray writeVox(const VoxelModel& model) {
    const Voxel& size = model.size();
    QByteArray voxels;
    for (Voxel at{0}; at.y < size.y; ++at.y) {
        for (at.z = 0; at.z < size.z; ++at.z) {
            for (at.x = 0; at.x < size.x; ++at.x) {
                if (model.filled(at)) {
                    voxels += integers({at.x | (size.z - 1 - at.z) << 8 | at.y << 16 | qsizetype{model.at(at)} << 24});
                }
            }
        }
    }
    QByteArray colours;
    QByteArray materials;
    for (int index = 1; index <= 256; ++index) {
        const Colour& colour = model.palette[index % 256];
        colours += integers({colour.red | colour.green << 8 | colour.blue << 16 | qsizetype{255} << 24});
        if (colour.glow > 0) {
            materials +=
                chunk("MATL", integers({index, 2}) + sized("_type") + sized("_emit") + sized("_emit") + sized("1"));
        }
    }
    const QByteArray children = chunk("SIZE", integers({size.x, size.z, size.y})) +
                                chunk("XYZI", integers({voxels.size() / 4}) + voxels) + chunk("RGBA", colours) +
                                materials;
    return "VOX " + integers({150}) + chunk("MAIN", {}, children);
}

} // namespace chicane
