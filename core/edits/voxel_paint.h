#pragma once

#include "core/baking/tiles/square_grid.h"
#include "core/model/art/voxel_model.h"
#include "core/model/basics/result.h"

#include <optional>

/// The tile painter's brushes. Points are (x, z) in voxels, from the tile's north-west corner.
namespace chicane {

/// The most that a .vox file holds.
inline constexpr int mostPaintedLayers = 256;

using Squares = std::vector<Square>;

/// Those under a round brush that is drawn through the points.
Squares squaresAlong(std::span<const Vec2> points, int width);
Squares squaresBetween(const Square& corner, const Square& opposite);

/// A quarter circle from one point to the other. It bulges towards the middle of the tile, or else away.
std::vector<Vec2> quarterCircle(const Vec2& from, const Vec2& to, bool bulgesInwards);

/// Those that join the first side by side and look like it: in one layer, or else in colour and height from above.
Squares floodedSquares(const VoxelModel& model, const Square& first, std::optional<int> layer);

struct Symmetry {
    bool eastWest = false;
    bool northSouth = false;
    bool diagonal = false; ///< From north-west to south-east, as a curve between south and east has.
};

/// With their mirror images, each once.
Squares withMirrors(Squares squares, Symmetry symmetry);

/// What the brush does to a square.
struct Dab {
    std::optional<Colour> colour; ///< From above, nothing keeps the colour of the top.
    std::optional<int> height;    ///< From above: how many layers the column gets. Nothing keeps them.
    std::optional<int> layer;     ///< Nothing for painting from above.
    bool erases = false;          ///< That layer's voxel, or the top one.
};

Result<VoxelModel> painted(const VoxelModel& model, const Squares& squares, const Dab& dab);

/// Ground that is paved all over, one voxel higher than a road of this height.
VoxelModel blankTile(int roadHeight);

} // namespace chicane
