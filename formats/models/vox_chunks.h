#pragma once

#include "core/model/art/voxel_model.h"
#include "core/model/basics/result.h"

#include <QByteArray>

#include <map>
#include <set>

/// A .vox file taken apart, in its own axes. It refers to the file's bytes.
namespace chicane::vox {

struct StoredModel {
    Voxel size{0};
    std::span<const std::uint8_t> records; ///< x, y, z and colour, each within the size.
};

/// A transform, a group or a shape of the scene graph, in its first frame.
struct Node {
    std::vector<int> children;
    std::optional<int> model;
    Mat3 rotation{1};
    Vec3 translation{0};
    int layer = -1;
    bool hidden = false;
};

struct Chunks {
    int version = 0;
    std::vector<StoredModel> models;
    std::map<int, Node> nodes;
    std::set<int> hiddenLayers;
    std::array<Colour, 256> palette{};
};

/// There is at least one model.
Result<Chunks> readChunks(const QByteArray& bytes);

} // namespace chicane::vox
