#include "core/baking/ground_contents.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/level/level_queries.h"

#include <map>
#include <utility>

namespace chicane {
namespace {

/// Runs of grass in a row, joined to the same runs in the rows after it.
Mesh grassOf(const Level& level) {
    Mesh mesh{.texture = Texture::filled(1, 1, Colour::fromHex(0x69AB4F))};
    std::map<std::pair<int, int>, int> firstRows;
    for (int z = 0; z <= level.size.rows; ++z) {
        std::map<std::pair<int, int>, int> runs;
        for (int x = 0; x < level.size.columns; ++x) {
            const int first = x;
            while (isBareGround(level, {x, z})) {
                ++x;
            }
            if (x > first) {
                const auto earlier = firstRows.extract({first, x});
                runs[{first, x}] = earlier ? earlier.mapped() : z;
            }
        }
        for (const auto& [columns, firstRow] : std::exchange(firstRows, runs)) {
            const Vec3 low = Vec3{columns.first, 0, firstRow} * cellSize;
            const Vec3 high = Vec3{columns.second, 0, z} * cellSize;
            std::array<Vec3, 4> corners{low, {low.x, 0, high.z}, high, {high.x, 0, low.z}};
            std::ranges::transform(corners, corners.begin(),
                                   [&](const Vec3& corner) { return level.ground.under(corner); });
            addFace(mesh, corners, std::vector<glm::vec2>(4, {0.5F, 0.5F}));
        }
    }
    return mesh;
}

} // namespace

Contents groundContentsOf(const Level& level) {
    Contents ground;
    if (const Mesh grass = grassOf(level); grass.triangleCount() > 0) {
        addMesh(ground, {}, grass, Category::Tile);
        addSolid(ground, {}, trianglesOf(grass), Category::Tile);
        ground.solids.back().surface = level.ground.surfaceAt({});
    }
    return ground;
}

} // namespace chicane
