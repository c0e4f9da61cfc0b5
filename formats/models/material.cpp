#include "formats/models/material.h"

namespace chicane {
namespace {

std::uint8_t srgbByteOf(float linear) {
    const float share = std::clamp(linear, 0.0F, 1.0F);
    const float srgb = share <= 0.0031308F ? 12.92F * share : 1.055F * std::pow(share, 1 / 2.4F) - 0.055F;
    return static_cast<std::uint8_t>(std::lround(255 * srgb));
}

/// White where there is no picture.
glm::vec4 linearTexelOf(const QImage& picture, const glm::ivec2& texel) {
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (std::size_t byte = 0; byte < linear.size(); ++byte) {
            linear[byte] = linearOf(static_cast<float>(byte) / 255);
        }
        return linear;
    }();
    if (picture.isNull()) {
        return glm::vec4{1};
    }
    const QRgb rgb = picture.pixel(texel.x, texel.y);
    return {table[qRed(rgb)], table[qGreen(rgb)], table[qBlue(rgb)], static_cast<float>(qAlpha(rgb)) / 255};
}

int wrapped(int texel, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp) {
        return std::clamp(texel, 0, size - 1);
    }
    const int inPair = (texel % (2 * size) + 2 * size) % (2 * size);
    return wrap == Wrap::Mirror && inPair >= size ? 2 * size - 1 - inPair : inPair % size;
}

} // namespace

float linearOf(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

glm::ivec2 pictureSizeOf(const Material& material) {
    const QSize size = material.picture.size()
                           .expandedTo(material.opacityPicture.size())
                           .expandedTo(material.emissionPicture.size())
                           .expandedTo({1, 1});
    return {size.width(), size.height()};
}

Painter::Painter(Material material, const glm::ivec2& size) : m_material(std::move(material)), m_size(size) {
    for (QImage* picture : {&m_material.picture, &m_material.opacityPicture, &m_material.emissionPicture}) {
        if (!picture->isNull()) {
            const bool shrinks = picture->width() > size.x || picture->height() > size.y;
            *picture = picture->scaled(size.x, size.y, Qt::IgnoreAspectRatio,
                                       shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
            picture->convertTo(picture->hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
        }
    }
}

Paint Painter::at(glm::ivec2 texel, const glm::vec4& tint) const {
    texel = {wrapped(texel.x, m_size.x, m_material.wrap[0]), wrapped(texel.y, m_size.y, m_material.wrap[1])};
    const glm::vec4 factor = m_material.colour * tint;
    const glm::vec4 base = linearTexelOf(m_material.picture, texel) * factor;
    float opacity = base.a;
    if (const QImage& mask = m_material.opacityPicture; !mask.isNull()) {
        const QRgb rgb = mask.pixel(texel.x, texel.y);
        opacity = factor.a * static_cast<float>(mask.hasAlphaChannel() ? qAlpha(rgb) : qGray(rgb)) / 255;
    }
    if (m_material.alpha != AlphaMode::Blend) {
        opacity = m_material.alpha == AlphaMode::Opaque || opacity >= m_material.alphaCutoff ? 1 : 0;
    }

    // A texel has one colour, so its glow is the share of that which is its own light.
    const glm::vec3 emission = m_material.emission * glm::vec3(linearTexelOf(m_material.emissionPicture, texel));
    const glm::vec3 sum = glm::vec3(base) + emission;
    const auto brightest = [](const glm::vec3& colour) { return std::max({colour.x, colour.y, colour.z}); };
    const float glow = m_material.isUnlit ? 1 : brightest(emission) / std::clamp(brightest(sum), 1e-6F, 1.0F);
    const auto byteOf = [](float share) {
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
    };
    return {{srgbByteOf(sum.x), srgbByteOf(sum.y), srgbByteOf(sum.z), byteOf(glow)}, byteOf(opacity)};
}

} // namespace chicane
