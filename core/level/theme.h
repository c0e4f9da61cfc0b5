#pragma once

#include "core/level/ground_patch.h"

#include <string>

namespace chicane {

inline constexpr const char* defaultThemeName = "city";

/// How the ground, the sky and the scenery look. No race depends on it. Its defaults are the city's.
struct Theme {
    std::string name = defaultThemeName;
    /// By surface.
    std::array<Colour, groundSurfaceCount> ground{
        Colour::fromHex(0x5A5E6A), Colour::fromHex(0x69AB4F), Colour::fromHex(0x9A7349), Colour::fromHex(0xB5DCEF),
        Colour::fromHex(0xE0CC94), Colour::fromHex(0x8E9096), Colour::fromHex(0xEEF3F8)};
    Colour cliff = Colour::fromHex(0x8A8074); ///< Of any ground that is steep.
    Colour water = Colour::fromHex(0x2F8FD0);

    // By day.
    Colour zenith = Colour::fromHex(0x5499ED);
    Colour haze = Colour::fromHex(0xCCE3F5);
    Colour sun = Colour::fromHex(0x8A7854);
    Colour ambient = Colour::fromHex(0x9EA8C2);
    double fogDistance = 2600; ///< At which the haze hides terrain from a driver.
    bool hasStars = false;

    /// By cover, each model in each of its sizes.
    std::array<std::vector<std::shared_ptr<const Mesh>>, static_cast<std::size_t>(Cover::Count)> sprigs;

    Colour colourOf(Surface surface) const { return ground[static_cast<std::size_t>(surface)]; }

    /// With no mesh, if the theme has no model for it.
    MeshInstance instanceOf(const Sprig& sprig) const {
        // Sunk a little, so that no corner hangs over a slope.
        constexpr double sunk = 0.8;
        const auto& meshes = sprigs[static_cast<std::size_t>(sprig.cover)];
        const auto mesh = meshes.empty() ? nullptr : meshes[(sprig.chance >> 8) % meshes.size()];
        return {Placement::facing(sprig.position - up * sunk, 15.0 * (sprig.chance % 24)), mesh, mesh, Category::Prop};
    }

    bool operator==(const Theme&) const = default;
};

} // namespace chicane
