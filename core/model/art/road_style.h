#pragma once

#include "core/level/contents.h"
#include "core/model/basics/range.h"
#include "core/model/basics/unknown_keys.h"

#include <optional>

namespace chicane {

enum class BandShape : std::uint8_t {
    Flat,
    Curve, ///< It sweeps up to its height, and the bands beyond it lie up there.
    Barrier,
    Roof, ///< A wall, and half of an arch over the road.
};

/// Where a band is, unless a stretch switches it.
enum class BandPlace : std::uint8_t {
    Always,
    Bends,   ///< Elsewhere the next band takes its width.
    Outside, ///< Of bends, and the wider the further that the road turns.
    Ground,
    Raised,
    Never,
};

inline constexpr Range bandWidthRange{0.1, 100};
inline constexpr Range bandHeightRange{0, 100};
inline constexpr std::size_t maxBands = 16;
inline constexpr std::size_t maxRoadStyles = 1000;

/// A strip beside a road's lanes.
struct RoadBand {
    std::string name;
    BandShape shape = BandShape::Flat;
    double width = 4;
    double height = 0;
    Surface surface = Surface::Road;
    Colour colour = Colour::fromHex(0xC4BDAF);
    std::optional<Colour> stripe; ///< It alternates with the colour along the road.
    BandPlace where = BandPlace::Always;
    UnknownKeys unknown;

    bool stands() const { return shape == BandShape::Barrier || shape == BandShape::Roof; }
    bool operator==(const RoadBand&) const = default;
};

/// The cross-section of an arc road.
struct RoadStyle {
    std::string name;
    Surface surface = Surface::Road;
    Colour colour = Colour::fromHex(0x4D515E);
    std::optional<Colour> centreLine;
    std::vector<RoadBand> bands; ///< From the edge of the lanes outwards, the same on both sides.
    UnknownKeys unknown;

    /// Of all the bands of one side.
    double reach() const {
        double sum = 0;
        for (const RoadBand& band : bands) {
            sum += band.width;
        }
        return sum;
    }
    bool operator==(const RoadStyle&) const = default;
};

using RoadStyles = std::map<std::string, RoadStyle>;

/// That of a road that names none.
inline constexpr const char* defaultStyleName = "default";

} // namespace chicane
