#include "widgets/viewport/light_map.h"

namespace chicane {

LightMap::LightMap(const Camera& camera) {
    constexpr double halfSide = texelsPerSide * texelSize / 2;
    const Vec3 ahead = flat(camera.target - camera.eye);
    // Racing, most of it lies ahead of the eye. From high up, it lies round what is looked at.
    const Vec3 middle = glm::length(ahead) > 0.7 * halfSide || camera.axes()[2].y < -0.6
                            ? camera.target
                            : camera.eye + unitOr(ahead, Vec3{0}) * (0.7 * halfSide);
    // In whole texels, or the pools of light would shimmer as the camera moves.
    m_corner = flat(glm::floor((middle - halfSide) / texelSize) * texelSize);
    m_floor = 2 * std::floor(camera.target.y / 2) - 256;
}

void LightMap::spread(const Vec3& source, const Box& reach, Colour colour, auto&& strengthAt) {
    const glm::ivec3 first = glm::clamp((reach.min - m_corner) / texelSize, 0.0, double{texelsPerSide});
    const glm::ivec3 end = glm::clamp((reach.max - m_corner) / texelSize + 1.0, 0.0, double{texelsPerSide});
    if (first.x >= end.x || first.z >= end.z) {
        return;
    }
    m_sums.resize(std::size_t{texelsPerSide} * texelsPerSide);
    m_reaches.push_back(Box{flat(reach.min), flat(reach.max)}.grown(texelSize));
    const glm::vec3 tint = glm::vec3{colour.red, colour.green, colour.blue} / 255.0F;
    const glm::vec4 added{tint, (source.y - m_floor) * (tint.x + tint.y + tint.z)};
    for (int row = first.z; row < end.z; ++row) {
        for (int column = first.x; column < end.x; ++column) {
            const Vec3 offset = flat(m_corner + Vec3{column + 0.5, 0, row + 0.5} * texelSize - source);
            m_sums[row * texelsPerSide + column] += added * static_cast<float>(strengthAt(offset));
        }
    }
}

void LightMap::addLamp(const Vec3& position, Colour colour, double range, double strength) {
    if (range > 0 && strength > 0) {
        spread(position, Box{position, position}.grown(range), colour, [=](const Vec3& offset) {
            return strength * squared(std::max(0.0, 1 - lengthSquared(offset) / squared(range)));
        });
    }
}

void LightMap::addHeadlights(const Body& car, double strength) {
    constexpr double length = 150;
    constexpr double spreadPerUnit = 0.36;
    if (strength <= 0) {
        return;
    }
    const Placement nose{car.position + car.forward() * chassisHalfSize.z, unitOr(flat(car.forward()), {0, 0, 1})};
    const Box reach = nose.toWorld(Box{{-length * spreadPerUnit - 4, 0, 0}, {length * spreadPerUnit + 4, 0, length}});
    spread(nose.position, reach, Colour::fromHex(0xFFF4D6), [&](const Vec3& offset) {
        const Vec3 local = nose.turnBack(offset);
        const double across = local.x / (4 + std::max(0.0, local.z) * spreadPerUnit);
        return strength * std::clamp(local.z / 6, 0.0, 1.0) * std::max(0.0, 1 - squared(across)) *
               std::max(0.0, 1 - local.z / length);
    });
    // So that a player can always see their own car.
    addLamp(car.position, Colour::fromHex(0xB8C4E8), 13, 0.35 * strength);
}

bool LightMap::reaches(const Box& box) const {
    const Box ground{flat(box.min), flat(box.max)};
    return std::ranges::any_of(m_reaches, [&](const Box& reach) { return reach.overlaps(ground); });
}

Texture LightMap::texture() const {
    // It fades to nothing at its edges, which is also what lies beyond them.
    constexpr float fadingTexels = 19;
    const auto fadeAt = [](int index) {
        return std::min(1.0F, static_cast<float>(std::min(index, texelsPerSide - 1 - index)) / fadingTexels);
    };
    Texture texture = Texture::filled(texelsPerSide, texelsPerSide, {});
    for (int index = 0; index < std::ssize(m_sums); ++index) {
        const glm::vec4& sum = m_sums[index];
        if (const float total = sum.x + sum.y + sum.z; total > 0) {
            // Several headlights on one wall must not burn it white.
            const float share = std::min(1.0F, 3.5F / total);
            const float scale = 127.5F * share * fadeAt(index % texelsPerSide) * fadeAt(index / texelsPerSide);
            const glm::vec<4, std::uint8_t> bytes =
                glm::clamp(glm::vec4{glm::vec3(sum) * scale, sum.w / total / 2}, 0.0F, 255.0F);
            texture.texels[index] = {bytes.x, bytes.y, bytes.z, bytes.w};
        }
    }
    return texture;
}

} // namespace chicane
