#pragma once

#include "core/model/art/tile_set.h"

namespace chicane {

/// What a tile's forms are baked from: one cell of a fitted model.
struct TileSource {
    TileSpec spec;
    std::shared_ptr<const VoxelModel> voxels;
    std::optional<Mesh> mesh; ///< If it is not made of voxels.
};

/// Gives a tile whose road is settled its contents in each form, and its mirror image.
void addForms(TileKind& kind, TileSource source);
/// Gives a large piece the forms and the mirror that its parts make up.
void joinForms(TileKind& whole, const std::vector<TileKind>& parts);

/// A cell of grass of this colour, for a tile's `lawnDepth`.
Mesh lawnMesh(Colour colour);

/// How far the grass lies under a road that has no thickness, so that wheels meet the road.
inline constexpr double lawnGap = 0.125;

} // namespace chicane
