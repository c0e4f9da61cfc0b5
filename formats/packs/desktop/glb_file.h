#pragma once

#include "core/level/contents.h"
#include "formats/json/json_text.h"

#include <QByteArray>
#include <QImage>

#include <tiny_gltf.h>

namespace chicane {

inline constexpr double unitsPerMetre = 3;

/// Builds a glTF 2.0 binary. It is given units, and writes metres. Each `add` returns an index for glTF to refer by.
class GlbFile {
public:
    int addMesh(const std::string& name, const Mesh& mesh);
    /// Positions alone, with no material.
    int addShape(const std::string& name, const Shape& shape);
    /// It has no mesh if that is negative.
    int addNode(const std::string& name, const Placement& placement, int mesh,
                const std::optional<JsonText>& extras = {}, std::vector<int> children = {});

    QByteArray finish(int rootNode);

private:
    template <typename Item>
    int addAccessor(const std::vector<Item>& items);
    int addPositions(const std::vector<glm::vec3>& positions);
    int addView(QByteArrayView bytes, int target = 0);
    int addTexture(const QImage& image);
    int addMaterial(const std::string& name, const Mesh& mesh);
    int addPrimitive(const std::string& name, tinygltf::Primitive primitive);

    /// Ramps of one size are baked apart, but need only one mesh. If there is none yet, it is the next to be added.
    std::optional<int> earlierMesh(const QByteArray& digest);

    tinygltf::Model m_model;
    std::map<QByteArray, int> m_meshByDigest;
    std::vector<JsonText> m_extras; ///< Of the nodes that have any, in their order.
};

} // namespace chicane
