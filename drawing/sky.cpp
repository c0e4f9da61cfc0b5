#include "drawing/sky.h"

namespace chicane {
namespace {

constexpr double sunriseHour = 5.5;
constexpr double sunsetHour = 18.5;

Sky mixed(const Sky& from, const Sky& to, double share) {
    Sky sky = from;
    for (Vec3 Sky::* colour : {&Sky::ambient, &Sky::sun, &Sky::zenith, &Sky::haze, &Sky::cloud}) {
        sky.*colour = glm::mix(from.*colour, to.*colour, share);
    }
    for (double Sky::* amount : {&Sky::stars, &Sky::lamps, &Sky::headlights}) {
        sky.*amount = glm::mix(from.*amount, to.*amount, share);
    }
    return sky;
}

/// From the east, through the south, to the west. The moon takes the same way by night.
Vec3 towardsSunAt(double hour) {
    const double dayLength = sunsetHour - sunriseHour;
    const double sinceRise = std::fmod(hour + 24 - sunriseHour, 24);
    const double share = sinceRise <= dayLength ? sinceRise / dayLength : (sinceRise - dayLength) / (24 - dayLength);
    const double bearing = pi * (0.1 + 0.8 * share);
    const double height = (sinceRise <= dayLength ? 0.17 : 0.4) + 0.68 * std::sin(pi * share);
    return Vec3{std::cos(bearing), 0, std::sin(bearing)} * std::cos(height) + up * std::sin(height);
}

} // namespace

Sky Sky::of(const Level& level, double seconds) {
    const Theme& theme = *level.theme;
    const Sky day{.ambient = sharesOf(theme.ambient) * 0.94,
                  .sun = sharesOf(theme.sun) * 1.1,
                  .zenith = sharesOf(theme.zenith),
                  .haze = sharesOf(theme.haze),
                  .cloud = Vec3{1}};
    const Sky dusk{.ambient = {0.30, 0.29, 0.44},
                   .sun = {0.78, 0.42, 0.17},
                   .zenith = {0.12, 0.13, 0.36},
                   .haze = {0.86, 0.50, 0.38},
                   .cloud = {0.80, 0.45, 0.42},
                   .lamps = 1,
                   .headlights = 0.55};
    const Sky moonlit{.ambient = {0.16, 0.19, 0.33},
                      .sun = {0.11, 0.14, 0.22},
                      .zenith = {0.015, 0.025, 0.09},
                      .haze = {0.07, 0.10, 0.20},
                      .cloud = {0.12, 0.14, 0.23},
                      .stars = 1,
                      .lamps = 1.3,
                      .headlights = 1.1};
    const Sky powerCut{.ambient = {0.085, 0.10, 0.19},
                       .sun = {0.03, 0.04, 0.08},
                       .zenith = {0.01, 0.015, 0.05},
                       .haze = {0.04, 0.055, 0.12},
                       .cloud = {0.05, 0.06, 0.11},
                       .stars = 1,
                       .headlights = 1.25};
    // Mornings mirror evenings.
    const double hour = 12 + std::abs(level.hour() - 12);
    const double duskHour = hourOf(Lighting::Dusk);
    Sky sky = hour < duskHour ? mixed(day, dusk, glm::smoothstep(duskHour - 2.25, duskHour, hour))
                              : mixed(dusk, moonlit, glm::smoothstep(duskHour, duskHour + 1.75, hour));
    // The sun's light has gone before the moon's takes its place.
    sky.sun *= glm::smoothstep(0.0, 0.5, std::abs(hour - sunsetHour));
    sky.towardsSun = towardsSunAt(level.hour());
    // With no air, there is no sunset.
    if (theme.hasStars) {
        sky.zenith = day.zenith;
        sky.haze = day.haze;
        sky.cloudCover = 0;
        sky.stars = 1;
    }
    if (level.lighting == Lighting::Blackout && seconds > 0) {
        constexpr double nightfallHalfLife = 1.33;
        sky = mixed(sky, powerCut, 1 - std::exp2(-seconds / nightfallHalfLife));
        // They stutter once before they die.
        sky.lamps = sky.windows = seconds > 0.12 && seconds < 0.2 ? 0.6 : 0;
    }
    return sky;
}

} // namespace chicane
