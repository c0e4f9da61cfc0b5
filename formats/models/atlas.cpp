#include "formats/models/atlas.h"

namespace chicane {

Atlas::Atlas(const std::vector<QImage>& pictures) {
    constexpr int largestPicture = 512;
    constexpr int widest = 2048;
    constexpr int narrowest = 256;
    const auto count = static_cast<int>(pictures.size());
    while (m_columns * m_columns < count) {
        ++m_columns;
    }
    for (const QImage& picture : pictures) {
        m_side = std::max({m_side, picture.width(), picture.height()});
    }
    m_side = std::clamp(widest / m_columns, 1, std::min(m_side, largestPicture));
    const int rows = (count + m_columns - 1) / m_columns;
    m_texture = Texture::filled(std::max(narrowest, m_columns * m_side), rows * m_side, {});

    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const QImage& picture = pictures[index];
        const bool shrinks = std::max(picture.width(), picture.height()) > m_side;
        const QImage fitted = picture.convertToFormat(QImage::Format_RGB32)
                                  .scaled(m_side, m_side, Qt::IgnoreAspectRatio,
                                          shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
        for (int y = 0; y < m_side; ++y) {
            for (int x = 0; x < m_side; ++x) {
                m_texture.at(cornerOf(index).x + x, cornerOf(index).y + y) = Colour::fromHex(fitted.pixel(x, y));
            }
        }
    }
}

glm::ivec2 Atlas::cornerOf(std::size_t picture) const {
    return glm::ivec2{picture % m_columns, picture / m_columns} * m_side;
}

glm::vec2 Atlas::placeIn(std::size_t picture, const glm::vec2& uv) const {
    // Half a texel in, so that filtering does not reach the next picture.
    const auto side = static_cast<float>(m_side);
    return glm::vec2(cornerOf(picture)) + glm::clamp(uv * side, 0.5F, side - 0.5F);
}

glm::vec2 Atlas::placeOf(QRgb colour) {
    const auto slot = static_cast<int>(m_texture.texels.size());
    const auto [entry, isNew] =
        m_colours.try_emplace(colour, glm::vec2{slot % m_texture.width, slot / m_texture.width} + 0.5F);
    if (isNew) {
        m_texture.texels.push_back(Colour::fromHex(colour));
    }
    return entry->second;
}

void Atlas::finish(Mesh& mesh) {
    m_texture.height = (static_cast<int>(m_texture.texels.size()) + m_texture.width - 1) / m_texture.width;
    m_texture.texels.resize(static_cast<std::size_t>(m_texture.width) * m_texture.height);
    for (Vertex& vertex : mesh.vertices) {
        vertex.uv /= glm::vec2{m_texture.width, m_texture.height};
    }
    mesh.texture = std::move(m_texture);
}

} // namespace chicane
