#pragma once

#include "core/baking/arcs/piece_works.h"
#include "core/baking/arcs/road_line.h"
#include "core/model/baked.h"

namespace chicane {

/// A piece depends on nothing that is further than this along its own road.
inline constexpr double pieceHorizon = 125;

/// All that the bake of one piece of arc road depends on. While it stays the same, so does the piece.
struct PieceSetting {
    struct Kin {
        SharedLine line;
        double offset; ///< Along the road, from this piece's start to that one's.

        bool operator==(const Kin&) const = default;
    };

    struct Neighbour {
        SharedLine line;
        int road;
        /// Where two roads meet, the senior keeps its shape and its paint, and the junior is fitted to it.
        bool isSenior;

        bool operator==(const Neighbour&) const = default;
    };

    struct NearTile {
        Cell cell;
        const TileKind* kind;
        int quarterTurns;

        bool operator==(const NearTile&) const = default;
    };

    SharedLine line;
    std::shared_ptr<const RoadStyle> style;
    bool isFirst = false; ///< Of a road that is open.
    bool isLast = false;
    std::vector<Kin> kin;              ///< The pieces of its own road within the horizon, itself included, in order.
    std::vector<Neighbour> neighbours; ///< Of any road, itself included.
    std::vector<NearTile> tiles;       ///< Those that are road. They are senior to every arc road.
    PieceWorks works;

    /// Whether its deck stops at that end, with the road or at a gap.
    bool beginsOpen() const {
        const auto own = std::ranges::find(kin, 0.0, &Kin::offset);
        return isFirst || (own != kin.begin() && (own - 1)->line->from.isGap);
    }

    bool endsOpen() const { return isLast || line->to.isGap; }

    bool isOnTerrain() const { return !works.parts.empty(); }

    bool operator==(const PieceSetting&) const = default;
};

struct LinedRoad {
    const ArcRoad* road;
    std::vector<SharedLine> lines;
};

/// For each piece of each road.
std::vector<std::vector<PieceSetting>> settingsOf(const std::vector<LinedRoad>& roads, const Baked& baked);

} // namespace chicane
