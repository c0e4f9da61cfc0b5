#pragma once

#include "core/level/contents.h"

#include <QImage>

namespace chicane {

enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };
enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// What model formats say of a surface. Colours are linear, as Blender has them, and pictures are sRGB.
struct Material {
    glm::vec4 colour{1}; ///< It multiplies the picture.
    QImage picture;
    QImage opacityPicture; ///< Its alpha counts, or its grey if it has none.
    glm::vec3 emission{0};
    QImage emissionPicture;
    std::array<Wrap, 2> wrap{}; ///< Along u and v.
    AlphaMode alpha = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool isTwoSided = false;
    bool isUnlit = false;
};

struct FaceCorner {
    Vertex vertex;       ///< Its v runs down the picture. A normal of no length is the face's own.
    glm::vec4 colour{1}; ///< It multiplies the material's.
};

struct Face {
    std::array<FaceCorner, 3> corners;
    std::uint32_t material = 0;
};

/// A texel of a Mesh.
struct Paint {
    Colour colour;
    std::uint8_t opacity = 255;
};

float linearOf(float srgb);

/// Of the largest of its pictures; one texel if it has none.
glm::ivec2 pictureSizeOf(const Material& material);

/// Gives a material's look at each texel, with its pictures at one size.
class Painter {
public:
    Painter(Material material, const glm::ivec2& size);

    const Material& material() const { return m_material; }
    const glm::ivec2& size() const { return m_size; }
    /// The texel may lie outside the picture.
    Paint at(glm::ivec2 texel, const glm::vec4& tint) const;

private:
    Material m_material;
    glm::ivec2 m_size;
};

} // namespace chicane
