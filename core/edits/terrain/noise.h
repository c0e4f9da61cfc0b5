#pragma once

#include "core/geometry/random.h"
#include "core/geometry/vec.h"

namespace chicane {

/// Smooth gradient noise over the map, from about -0.7 to 0.7. It is the same on every platform.
class Noise {
public:
    explicit Noise(std::uint64_t seed) : m_seed(scramble(seed)) {}

    /// Each wavelength gives a pattern of its own.
    double operator()(const Vec3& point, double wavelength) const {
        // Turned, so that its ridges do not line up with the grid.
        const Vec2 place = Vec2{0.8 * point.x + 0.6 * point.z, 0.8 * point.z - 0.6 * point.x} / wavelength + 4096.37;
        const Vec2 corner = glm::floor(place);
        const Vec2 share = place - corner;
        const auto from = [&](const Vec2& step) {
            const std::uint64_t bits = scramble(
                m_seed + static_cast<std::uint64_t>(wavelength) * 0x9E3779B97F4A7C15ULL +
                (static_cast<std::uint64_t>(corner.x + step.x) << 32) + static_cast<std::uint64_t>(corner.y + step.y));
            return glm::dot(Vec2{bits & 255, bits >> 8 & 255} / 127.5 - 1.0, share - step);
        };
        const Vec2 eased = share * share * share * (share * (share * 6.0 - 15.0) + 10.0);
        return 1.3 * glm::mix(glm::mix(from({0, 0}), from({1, 0}), eased.x),
                              glm::mix(from({0, 1}), from({1, 1}), eased.x), eased.y);
    }

private:
    std::uint64_t m_seed;
};

} // namespace chicane
