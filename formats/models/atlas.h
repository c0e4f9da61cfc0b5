#pragma once

#include "core/level/contents.h"

#include <QImage>

#include <map>

namespace chicane {

/// Gathers a model's pictures and plain colours into the one texture that a Mesh has.
class Atlas {
public:
    /// The pictures come first, all at once, because they decide the layout.
    explicit Atlas(const std::vector<QImage>& pictures);

    /// Both give a place in texels. `uv` is from 0 to 1, with v down.
    glm::vec2 placeIn(std::size_t picture, const glm::vec2& uv) const;
    glm::vec2 placeOf(QRgb colour);

    /// Gives the mesh the texture, and turns its places into shares of that.
    void finish(Mesh& mesh);

private:
    glm::ivec2 cornerOf(std::size_t picture) const;

    int m_columns = 1;
    int m_side = 1;
    Texture m_texture;
    std::map<QRgb, glm::vec2> m_colours;
};

} // namespace chicane
