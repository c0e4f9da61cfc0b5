#pragma once

#include "core/baking/arcs/surroundings.h"

namespace chicane {

/// A column of a road's texture: the lanes, their centre line, the structure under them, a tunnel's lining, and then
/// each band.
using Paint = int;
inline constexpr Paint lanePaint = 0;
inline constexpr Paint centreLinePaint = 1;
inline constexpr Paint structurePaint = 2;
inline constexpr Paint liningPaint = 3;
inline constexpr Paint firstBandPaint = 4;

/// An arc road at one station. All those of a style have the same number of each part, some perhaps with no size.
struct CrossSection {
    /// Of the surface, from left to right.
    struct Point {
        Vec3 top;
        Vec3 underside;
        Paint paint; ///< Of the strip to its right.
    };

    /// A barrier, or one side of a tunnel. It is clockwise as seen along the road.
    struct Upright {
        std::vector<Vec3> outline;
        Paint paint;
        bool isPresent;
    };

    ArcStation station;
    Surroundings::Pull pull;
    std::vector<Point> deck;
    std::vector<Upright> uprights;
    std::array<bool, 2> hasRoomForWall{}; ///< On the left and the right. It has none where another road opens.
};

/// `index` is one of the stations, which are the piece's own or finer.
CrossSection crossSectionAt(std::span<const ArcStation> stations, std::size_t index, const PieceSetting& setting,
                            const Surroundings& surroundings);

/// Adds the two halves of a tunnel round all its bands, as its last uprights.
void addLining(CrossSection& section, bool isPresent);

} // namespace chicane
