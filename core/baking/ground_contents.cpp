#include "core/baking/ground_contents.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/terrain/ground_mesh.h"
#include "core/level/level_queries.h"

#include <map>
#include <utility>

namespace chicane {
namespace {

/// Runs of grass in a row, joined to the same runs in the rows after it.
Mesh grassOf(const Level& level) {
    Mesh mesh{.texture = Texture::filled(1, 1, level.theme->colourOf(Surface::Grass))};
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
            const std::array<Vec3, 4> corners{low, {low.x, 0, high.z}, high, {high.x, 0, low.z}};
            addFace(mesh, corners, std::vector<glm::vec2>(4, {0.5F, 0.5F}));
        }
    }
    return mesh;
}

/// In full near the route, and coarser the further that it is from there.
void addTerrain(Contents& contents, const Level& level, const GroundNode& node, std::vector<Box> links) {
    constexpr int coarsestDepth = 4;
    const Box area = node.area();
    if (area.min.x >= level.size.bounds().max.x || area.min.z >= level.size.bounds().max.z) {
        return;
    }
    std::erase_if(links, [&](const Box& link) { return !link.overlaps(area.grown(node.side() / 2)); });
    if (node.depth > coarsestDepth || (node.depth > 0 && !links.empty())) {
        for (const GroundNode& child : node.children()) {
            addTerrain(contents, level, child, links);
        }
        return;
    }
    addMesh(contents, {area.min}, meshOf(level.ground, *level.theme, node), Category::Tile);
    for (auto& [surface, triangles] : solidsOf(level.ground, node)) {
        addSolid(contents, {area.min}, std::move(triangles), Category::Tile);
        contents.solids.back().surface = surface;
    }
    if (node.depth <= 1) {
        std::ranges::move(sprigsOf(level.ground, *level.theme, node), std::back_inserter(contents.meshes));
    }
}

} // namespace

Contents groundContentsOf(const Level& level) {
    Contents ground;
    if (level.ground.isTerrain) {
        std::vector<Box> links;
        for (const RouteEdge& edge : level.route->edges) {
            links.emplace_back().include(flat(level.route->waypoints[edge.from].position));
            links.back().include(
                flat(level.route->waypoints[edge.kind == EdgeKind::Teleport ? edge.from : edge.to].position));
        }
        constexpr int wholeMapDepth = 8;
        // With no route, nowhere matters more than the middle.
        addTerrain(ground, level, {{0, 0}, wholeMapDepth},
                   links.empty() ? std::vector{Box{level.size.bounds().centre(), level.size.bounds().centre()}.grown(
                                       32 * cellSize)}
                                 : links);
    } else if (const Mesh grass = grassOf(level); grass.triangleCount() > 0) {
        addMesh(ground, {}, grass, Category::Tile);
        addSolid(ground, {}, trianglesOf(grass), Category::Tile);
        ground.solids.back().surface = Surface::Grass;
    }
    return ground;
}

} // namespace chicane
