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

Mesh meadowRound(const Level& level, double margin) {
    constexpr double shade = 0.93;
    Mesh mesh{.texture = Texture::filled(1, 1, level.theme->colourOf(Surface::Grass).scaled(shade))};
    const Vec3 size = flat(level.size.bounds().size());
    // In pieces, since some games work out fog and depth only at the corners.
    const std::array xs{-margin, -margin / 8, 0.0, size.x, size.x + margin / 8, size.x + margin};
    const std::array zs{-margin, -margin / 8, 0.0, size.z, size.z + margin / 8, size.z + margin};
    forEachBetween(GridPoint{0}, GridPoint{4}, [&](const GridPoint& piece) {
        const Vec3 low{xs[piece.x], 0, zs[piece.y]};
        const Vec3 high{xs[piece.x + 1], 0, zs[piece.y + 1]};
        if (piece != GridPoint{2}) {
            addFace(mesh, std::array<Vec3, 4>{low, {low.x, 0, high.z}, high, {high.x, 0, low.z}},
                    std::vector<glm::vec2>(4, {0.5F, 0.5F}));
        }
    });
    return mesh;
}

bool isWithin(const Level& level, const Box& area, double margin) {
    const Vec3 end = level.size.bounds().max + margin;
    return area.min.x < end.x && area.min.z < end.z && area.max.x > -margin && area.max.z > -margin;
}

/// In full near the route, and coarser the further that it is from there.
void addTerrain(Contents& contents, const Level& level, const GroundNode& node, std::vector<Box> links, double margin) {
    constexpr int coarsestDepth = 4;
    const Box area = node.area();
    if (!isWithin(level, area, margin)) {
        return;
    }
    std::erase_if(links, [&](const Box& link) { return !link.overlaps(area.grown(node.side() / 2)); });
    if (node.depth > coarsestDepth || (node.depth > 0 && !links.empty())) {
        for (const GroundNode& child : node.children()) {
            addTerrain(contents, level, child, links, margin);
        }
        return;
    }
    addMesh(contents, {area.min}, meshOf(level.ground, *level.theme, node), Category::Tile);
    if (!isWithin(level, area, 0)) {
        return;
    }
    for (auto& [surface, triangles] : solidsOf(level.ground, node)) {
        addSolid(contents, {area.min}, std::move(triangles), Category::Tile);
        contents.solids.back().surface = surface;
    }
    if (node.depth <= 1) {
        std::ranges::move(sprigsOf(level.ground, *level.theme, node), std::back_inserter(contents.meshes));
    }
}

} // namespace

Contents groundContentsOf(const Level& level, double margin) {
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
        if (links.empty()) {
            links.push_back(Box{level.size.bounds().centre(), level.size.bounds().centre()}.grown(32 * cellSize));
        }
        forEachBetween(GridPoint{-1}, GridPoint{1},
                       [&](const GridPoint& root) { addTerrain(ground, level, {root, wholeMapDepth}, links, margin); });
        return ground;
    }
    if (margin > 0) {
        addMesh(ground, {}, meadowRound(level, margin), Category::Tile);
    }
    if (const Mesh grass = grassOf(level); grass.triangleCount() > 0) {
        addMesh(ground, {}, grass, Category::Tile);
        addSolid(ground, {}, trianglesOf(grass), Category::Tile);
        ground.solids.back().surface = Surface::Grass;
    }
    return ground;
}

} // namespace chicane
