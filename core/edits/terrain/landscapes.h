#pragma once

#include "core/model/track.h"

namespace chicane {

enum class LandStyle : std::uint8_t { Hills, Mountains, Canyon, Dunes, Island };

constexpr std::array<std::string_view, 5> namesOf(LandStyle /*kind*/) {
    return {"hills", "mountains", "canyon", "dunes", "island"};
}

/// The built-in theme that suits it.
constexpr std::string_view themeFor(LandStyle style) {
    constexpr std::array<std::string_view, 5> themes{"meadow", "alpine", "desert", "desert", "meadow"};
    return themes[static_cast<std::size_t>(style)];
}

/// Sculpted and painted. The same seed gives the same land on every platform.
Terrain landscapeOf(const MapSize& size, LandStyle style, std::uint64_t seed);

/// What is painted where, by height.
struct Dressing {
    Surface ground = Surface::Grass;
    double beachLine = -infinity;
    double treeLine = infinity;
    double snowLine = infinity;
    double forestShare = 0.35;
};

/// Paints the whole map. What is steep is rock.
Terrain dressed(Terrain terrain, const MapSize& size, const Dressing& dressing, std::uint64_t seed);

/// In place of the track's own terrain, whose depths for bridges and tunnels stay.
Result<Track> replaceTerrain(Track track, Terrain terrain);

/// For a map that has been resized. The ground at its old edges carries on over what is new.
Terrain shiftedTerrain(const Terrain& terrain, const MapSize& from, const MapSize& to, const Cell& shift);

} // namespace chicane
