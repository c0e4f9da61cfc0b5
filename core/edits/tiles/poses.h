#pragma once

#include "core/model/tile_map.h"

namespace chicane {

/// One way to put a tile or a large piece on the map.
struct Pose {
    const TileKind* kind = nullptr; ///< The whole piece, not mirrored.
    Cell cell;
    PiecePart part; ///< The one that lies in that cell.
    int quarterTurns = 0;
    bool mirrored = false;

    /// With its middle part in the cell.
    static Pose of(const TileKind& kind, const Cell& cell, int quarterTurns, bool mirrored = false) {
        return {&kind, cell, PiecePart::under(kind.footprint, Vec3{-1}), quarterTurns & 3, mirrored};
    }
    /// That of the piece which is in the cell. Nothing if there is none, or the assets lack it.
    static std::optional<Pose> at(const TileMap& tiles, const Assets& assets, const Cell& cell);

    /// Of the piece's own frame, or of its mirror image's.
    Placement placement() const;
    /// Both are sorted.
    std::vector<Cell> cells() const;
    std::vector<TileEdge> mouths() const;
    bool isOn(const MapSize& map) const;
    void putOn(TileMap& tiles) const;
};

/// Every turn, with each of its parts in the cell.
std::vector<Pose> posesOver(const TileKind& kind, const Cell& cell, bool mirrored = false);

/// The pose in which a piece takes exactly the cells of another, with its road leaving by the same edges.
std::optional<Pose> poseInPlaceOf(const TileKind& kind, const Pose& old);

/// Turns a road tile, and shifts a large one, to join the most roads that come up to it. Where several poses do, the
/// chosen turn counts through them, from the one that faces most nearly along `way`.
Pose fittedPose(const TileMap& tiles, const TileView& view, const Pose& chosen, const Vec3& way);

} // namespace chicane
