#include "drawing/sky_box.h"

#include "core/edits/terrain/noise.h"

namespace chicane {
namespace {

Vec3 skyTowards(const Sky& sky, const Vec3& direction) {
    if (direction.y <= 0) {
        return sky.haze;
    }
    const double sunward = glm::dot(direction, sky.towardsSun);
    const double halo = std::max(0.0, 8 * sunward - 7);
    const double disc = std::clamp((sunward - 0.999) * 4000, 0.0, 1.0);
    Vec3 colour =
        sky.clearTowards(direction) + sky.sun * ((4 * disc + 0.45 * halo * halo) * std::min(30 * direction.y, 1.0));

    const glm::u64vec3 cell(direction * 260.0 + 300.0);
    const double chance = static_cast<double>(scramble(cell.x << 32 | cell.y << 16 | cell.z) & 0xFFFF) / 0x10000;
    colour += std::max(0.0, chance - 0.996) * 240 * sky.stars * std::min(6 * direction.y, 1.0);

    const Noise noise(68);
    const Vec3 place = direction * (100 / (direction.y + 0.14));
    const double thickness = 0.42 * noise(place, 110) + 0.2 * noise(place, 43) + 0.09 * noise(place, 17) - 0.05;
    const Vec3 cloud = sky.cloud * (1.04 - 0.75 * std::max(0.0, thickness - 0.1)) + sky.sun * (0.4 * halo);
    return glm::mix(colour, cloud,
                    std::clamp(7 * thickness, 0.0, 0.93) * sky.cloudCover * std::min(9 * direction.y, 1.0));
}

} // namespace

QImage skyBoxSide(const Sky& sky, const Vec3& forward, const Vec3& upward) {
    constexpr int side = 512;
    const Vec3 right = glm::cross(forward, upward);
    QImage image(side, side, QImage::Format_RGB32);
    forEachBetween(GridPoint{0}, GridPoint{side - 1}, [&](const GridPoint& pixel) {
        const Vec2 offset = (Vec2(pixel) + 0.5) * (2.0 / side) - 1.0;
        const Vec3 colour = skyTowards(sky, glm::normalize(forward + right * offset.x - upward * offset.y));
        const glm::ivec3 bytes(glm::clamp(colour, 0.0, 1.0) * 255.0 + 0.5);
        image.setPixel(pixel.x, pixel.y, qRgb(bytes.r, bytes.g, bytes.b));
    });
    return image;
}

} // namespace chicane
