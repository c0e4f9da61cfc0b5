#include "core/baking/parts/structure_bake.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/model/arc_path.h"

namespace chicane {
namespace {

constexpr double columnHalfWidth = 2;

Contents solidOf(Mesh mesh, Category source) {
    Contents contents;
    addSolid(contents, {}, trianglesOf(mesh), source);
    addMesh(contents, {}, std::move(mesh), source);
    return contents;
}

/// Along a tile's south side, between two columns of its voxels.
Contents barrierBetween(int first, int end) {
    Mesh mesh{.texture = Texture::filled(std::max(1, 8 * (end - first) / tileVoxels), 1, barrierStripes[0])};
    for (int stripe = 1; stripe < mesh.texture.width; stripe += 2) {
        mesh.texture.at(stripe, 0) = barrierStripes[1];
    }
    // A hair outside the tile, so that the two faces do not flicker.
    constexpr double half = cellSize / 2;
    addBox(mesh, {{first - half, 0, half - barrierThickness}, {end - half, barrierHeight, half + 0.0625}});
    return solidOf(std::move(mesh), Category::Tile);
}

/// Each starts inside the deck.
Contents columnsAt(std::span<const Vec3> tops, double length = levelHeight) {
    Mesh mesh{.texture = Texture::filled(1, 1, concrete)};
    for (const Vec3& top : tops) {
        addBox(mesh, {top - Vec3{columnHalfWidth, length + 1, columnHalfWidth},
                      top + Vec3{columnHalfWidth, -1, columnHalfWidth}});
    }
    return solidOf(std::move(mesh), Category::Tile);
}

} // namespace

void addBarriers(Contents& contents, Openings openings, const Cutaway& cutaway) {
    static const Contents whole = barrierBetween(0, tileVoxels);
    // As far as an arc road's own barriers stand from its lanes.
    constexpr double shoulder = 10;
    for (const Side side : allSides) {
        const Placement frame{Vec3{0}, sideVector(side)};
        const auto stands = [&](int at) {
            return !cutaway || cutaway(frame.toWorld({at + 0.5 - cellSize / 2, 0, cellSize / 2})) > shoulder;
        };
        for (int first = 0, end = 0; first < tileVoxels && !openings.has(side); first = ++end) {
            while (end < tileVoxels && stands(end)) {
                ++end;
            }
            if (end > first) {
                contents.add(end - first == tileVoxels ? whole : barrierBetween(first, end), frame);
            }
        }
    }
}

void addColumn(Contents& contents, const Vec3& top, double bottom, Category source) {
    constexpr double tallLength = 6 * levelHeight;
    static const Contents column = columnsAt(std::array{Vec3{0}});
    static const Contents tallColumn = columnsAt(std::array{Vec3{0}}, tallLength);
    for (Vec3 at = top; at.y - 1 > bottom;) {
        const bool isTall = at.y - bottom > tallLength;
        contents.add(isTall ? tallColumn : column, {at});
        at.y -= isTall ? tallLength : levelHeight;
        contents.meshes.back().source = contents.solids.back().source = source;
    }
}

std::array<Vec3, 4> pierOffsets() {
    constexpr double across = cellSize / 2 - 4;
    return {{{across, 0, across}, {-across, 0, across}, {across, 0, -across}, {-across, 0, -across}}};
}

void addPier(Contents& contents, const Cell& cell) {
    static const Contents pier = columnsAt(pierOffsets());
    contents.add(pier, {cell.centre()});
}

} // namespace chicane
