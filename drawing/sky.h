#pragma once

#include "core/level/level.h"

namespace chicane {

inline Vec3 sharesOf(Colour colour) {
    return Vec3{colour.red, colour.green, colour.blue} / 255.0;
}

/// Colours are shares of white.
struct Sky {
    Vec3 ambient{0};
    Vec3 sun{0};
    Vec3 towardsSun = up; ///< Or the moon. It never lies so low that everything is in shadow.
    Vec3 zenith{0};
    Vec3 haze{0};
    Vec3 cloud{0};
    double cloudCover = 1; ///< None where there is no air.
    double stars = 0;
    double windows = 1; ///< How much what glows on a tile does so.
    double lamps = 0;   ///< How much the tiles' lights show.
    double headlights = 0;

    /// The seconds count from the start of the race, and are negative before it.
    static Sky of(const Level& level, double seconds);

    /// What falls on a face from all but the sun. The shaders have the same rule.
    Vec3 ambientOn(const Vec3& normal) const { return ambient * (0.9 + 0.14 * normal.y + 0.07 * normal.x); }
    /// With no sun, stars or clouds, along a unit direction.
    Vec3 clearTowards(const Vec3& direction) const {
        return glm::mix(haze, zenith, std::clamp(2.4 * direction.y, 0.0, 1.0));
    }
};

} // namespace chicane
