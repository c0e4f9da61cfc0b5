#pragma once

#include "core/level/contents.h"
#include "formats/json/json_text.h"

#include <QByteArray>
#include <QImage>

#include <map>

namespace chicane {

inline constexpr double unitsPerMetre = 3;

/// Builds a glTF 2.0 binary. It is given units, and writes metres. Each `add` returns an index for glTF to refer by.
class GlbFile {
public:
    int addMesh(const std::string& name, const Mesh& mesh);
    /// Positions alone, with no material.
    int addShape(const std::string& name, const Shape& shape);
    /// `more` is such as its mesh, children or extras.
    int addNode(const std::string& name, const Placement& placement, JsonText::Members more);

    QByteArray finish(int rootNode) const;

private:
    template <typename Item>
    int addAccessor(const std::vector<Item>& items, JsonText::Members more = {});
    int addPositions(const std::vector<glm::vec3>& positions);
    int addView(const QByteArray& bytes, int target = 0);
    JsonText addTexture(const QImage& image);
    int addMaterial(const std::string& name, const Mesh& mesh);
    int add(const std::string& list, const JsonText::Members& item);

    std::map<std::string, std::vector<JsonText>> m_lists;
    QByteArray m_buffer;
};

} // namespace chicane
