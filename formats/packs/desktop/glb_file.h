#pragma once

#include "core/level/contents.h"
#include "core/model/track.h"
#include "formats/json/json_text.h"

#include <QByteArray>
#include <QImage>

#include <tiny_gltf.h>

namespace chicane {

/// Builds a glTF 2.0 binary. It is given units, and writes metres. Each `add` returns an index for glTF to refer by.
class GlbFile {
public:
    int addMesh(const std::string& name, const Mesh& mesh);
    /// Positions alone, with a material that no viewer draws.
    int addShape(const std::string& name, const Shape& shape);

    /// A point light of KHR_lights_punctual.
    int addLight(const Light& light);

    struct Node {
        std::string name;
        Placement placement;
        int mesh = -1;
        std::optional<JsonText> extras;
        std::vector<int> children;
        int light = -1;
    };

    int addNode(const Node& node);

    QByteArray finish(int rootNode);

private:
    template <typename Item>
    int addAccessor(const std::vector<Item>& items);
    int addPositions(const std::vector<glm::vec3>& positions);
    int addView(QByteArrayView bytes, int target = 0);
    int addTexture(const QImage& image);
    /// What its parts share. It adds their textures.
    tinygltf::Material materialOf(const std::string& name, const Mesh& mesh);
    int addPrimitives(const std::string& name, std::vector<tinygltf::Primitive> primitives);

    /// Ramps of one size are baked apart, but need only one mesh. If there is none yet, it is the next to be added.
    std::optional<int> earlierMesh(const QByteArray& digest);

    tinygltf::Model m_model;
    std::map<QByteArray, int> m_meshByDigest;
    int m_clearMaterial = -1;
    /// As text, since tinygltf would hold 2 KB for each, and write an empty list or object in their extras as null.
    QByteArray m_nodes;
    int m_nodeCount = 0;
};

} // namespace chicane
