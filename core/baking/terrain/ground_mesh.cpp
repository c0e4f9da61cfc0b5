#include "core/baking/terrain/ground_mesh.h"
#include "core/geometry/shape.h"
#include <utility>

namespace chicane {
namespace {

constexpr int nodeTexels = 64;
constexpr int nodeVertices = patchQuads + 1;
constexpr double skirtPerStride = 12;

/// The heights of a node's vertices.
class NodeHeights {
public:
    NodeHeights(const Ground& ground, const GroundNode& node) : m_ground(ground), m_node(node) {
        forEachBetween(GridPoint{0}, GridPoint{patchQuads},
                       [&](const GridPoint& vertex) { at(vertex) = ground.heightOfSample(sampleOf(vertex)); });
        if (node.depth > 0) {
            const GridPoint last = patchOf(glm::min(sampleOf(GridPoint{nodeVertices}), ground.lastQuad()));
            forEachBetween(patchOf(glm::max(sampleOf(GridPoint{-1}), 0)), last,
                           [&](const GridPoint& place) { sinkUnderRoads(place); });
        }
    }

    GridPoint sampleOf(const GridPoint& vertex) const { return m_node.firstSample() + vertex * m_node.stride(); }
    double& at(const GridPoint& vertex) { return m_heights[vertex.y * nodeVertices + vertex.x]; }
    Vec3 pointAt(const GridPoint& vertex) { return placeOfSample(vertex * m_node.stride(), at(vertex)); }

    /// Past a cell to a quad, tiles are far enough off to lie on the ground.
    bool isHole(const GridPoint& quad) const {
        bool all = m_node.stride() <= quadsPerCell;
        forEachBetween(sampleOf(quad), all ? sampleOf(quad + 1) - 1 : sampleOf(quad) - 1, [&](const GridPoint& own) {
            all = all && m_ground.patchAt(patchOf(own)).holes[slotInPatch(own)];
        });
        return all;
    }

private:
    void sinkUnderRoads(const GridPoint& place) {
        const GroundPatch& patch = m_ground.patchAt(place);
        for (int slot = patch.beds.any() ? 0 : quadsPerPatch; slot < quadsPerPatch; ++slot) {
            if (patch.beds[slot]) {
                const GridPoint own = quadOf({0, 0}, slot);
                const double bed = std::min({patch.heightAt(own), patch.heightAt(own + 1),
                                             patch.heightAt({own.x + 1, own.y}), patch.heightAt({own.x, own.y + 1})});
                const GridPoint quad = (quadOf(place, slot) - m_node.firstSample()) >> m_node.depth;
                // The further off, the more it takes to tell two depths apart.
                const double sunk = patch.holes[slot] && m_node.stride() <= quadsPerCell ? 0 : 0.25 * m_node.stride();
                forEachBetween(glm::max(quad, 0), glm::min(quad + 1, patchQuads),
                               [&](const GridPoint& vertex) { at(vertex) = std::min(at(vertex), bed - sunk); });
            }
        }
    }

    const Ground& m_ground;
    GroundNode m_node;
    std::array<double, std::size_t{nodeVertices} * nodeVertices> m_heights{};
};

class NodeMesher {
public:
    NodeMesher(const Ground& ground, const Theme& theme, const GroundNode& node)
        : m_ground(ground), m_node(node), m_heights(ground, node) {
        GroundTexels texels = texelsOf(ground, theme, node.area().min, node.side() / nodeTexels, nodeTexels);
        m_mesh.texture = std::move(texels.land);
        // The water's colours lie under the land's.
        m_mesh.texture.texels.insert(m_mesh.texture.texels.end(), texels.water.texels.begin(),
                                     texels.water.texels.end());
        m_mesh.texture.height += texels.water.height;
    }

    Mesh run() {
        const int stride = m_node.stride();
        forEachBetween(GridPoint{0}, GridPoint{patchQuads}, [&](const GridPoint& vertex) {
            const auto fallAlong = [&, sample = m_heights.sampleOf(vertex)](const GridPoint& step) {
                return m_ground.heightOfSample(sample - step) - m_ground.heightOfSample(sample + step);
            };
            addVertex(m_heights.pointAt(vertex),
                      glm::normalize(Vec3{fallAlong({stride, 0}), 2 * stride * quadSize, fallAlong({0, stride})}));
        });
        // First, so that a software renderer skips the pixels that it covers.
        for (int row = 0; row < patchQuads && m_mesh.texture.height > nodeTexels; ++row) {
            addWater(row);
        }
        forEachBetween(GridPoint{0}, GridPoint{patchQuads - 1}, [&](const GridPoint& quad) {
            if (!m_heights.isHole(quad)) {
                addQuad(
                    {indexOf(quad), indexOf({quad.x, quad.y + 1}), indexOf(quad + 1), indexOf({quad.x + 1, quad.y})});
            }
        });
        m_node.depth == 0 ? addCollars() : addSkirt();
        return std::move(m_mesh);
    }

private:
    static std::uint32_t indexOf(const GridPoint& vertex) { return vertex.y * nodeVertices + vertex.x; }

    std::uint32_t addVertex(const Vec3& point, const Vec3& normal, bool isWater = false) {
        // Just inside its own part of the texture.
        const Vec2 texel = glm::clamp(Vec2{point.x, point.z} * (nodeTexels / m_node.side()), 0.02, nodeTexels - 0.02);
        m_mesh.vertices.push_back(
            {point, normal, {texel.x / nodeTexels, (texel.y + (isWater ? nodeTexels : 0)) / m_mesh.texture.height}});
        m_mesh.bounds.include(point);
        return static_cast<std::uint32_t>(m_mesh.vertices.size() - 1);
    }

    void addQuad(const std::array<std::uint32_t, 4>& corners) {
        m_mesh.indices.insert(m_mesh.indices.end(),
                              {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
    }

    /// -infinity where the quad has no water over any corner.
    double waterOver(const GridPoint& quad) {
        double level = -infinity;
        double lowest = infinity;
        forEachBetween(GridPoint{0}, GridPoint{1}, [&](const GridPoint& step) {
            const GridPoint inner = m_heights.sampleOf(quad) + step * (m_node.stride() - 1);
            level = std::max(level, m_ground.waterLevelOf(glm::clamp(inner, GridPoint{0}, m_ground.lastQuad())));
            lowest = std::min(lowest, m_ground.heightOfSample(m_heights.sampleOf(quad + step)));
        });
        return lowest < level ? level : -infinity;
    }

    void addWater(int row) {
        for (int first = 0, end = 1; first < patchQuads; first = end++) {
            const double level = waterOver({first, row});
            while (end < patchQuads && waterOver({end, row}) == level) {
                ++end;
            }
            const auto corner = [&](int column, int line) {
                return addVertex(placeOfSample(GridPoint{column, line} * m_node.stride(), level), up, true);
            };
            if (level > -infinity) {
                addQuad({corner(first, row), corner(first, row + 1), corner(end, row + 1), corner(end, row)});
            }
        }
    }

    void addCollars() {
        for (const Triangle& triangle : m_ground.patchAt(m_node.place).collars) {
            for (const Vec3& corner : triangle.corners) {
                const std::uint32_t index = addVertex(corner - m_node.area().min, triangle.normal);
                m_mesh.indices.push_back(index);
            }
        }
    }

    void addSkirt() {
        const auto hemOf = [&](const GridPoint& vertex) {
            const Vertex top = m_mesh.vertices[indexOf(vertex)];
            return addVertex(Vec3(top.position) - up * (skirtPerStride * m_node.stride()), top.normal);
        };
        GridPoint vertex{0};
        std::uint32_t hem = hemOf(vertex);
        for (const GridPoint& step : {GridPoint{0, 1}, GridPoint{1, 0}, GridPoint{0, -1}, GridPoint{-1, 0}}) {
            for (int count = 0; count < patchQuads; ++count, vertex += step) {
                const std::uint32_t next = hemOf(vertex + step);
                addQuad({indexOf(vertex), std::exchange(hem, next), next, indexOf(vertex + step)});
            }
        }
    }

    const Ground& m_ground;
    GroundNode m_node;
    NodeHeights m_heights;
    Mesh m_mesh;
};

void forEachSprigOn(const Ground& ground, const GroundNode& node, const auto& visit) {
    const GridPoint last = glm::min(node.firstSample() + (patchQuads * node.stride() - 1), ground.lastQuad());
    forEachBetween(glm::max(node.firstSample(), 0), last, [&](const GridPoint& quad) {
        if (const std::optional<Sprig> sprig = ground.sprigIn(quad)) {
            visit(*sprig);
        }
    });
}

} // namespace

Mesh meshOf(const Ground& ground, const Theme& theme, const GroundNode& node) {
    return NodeMesher(ground, theme, node).run();
}

Box boundsOf(const Ground& ground, const GroundNode& node) {
    constexpr double tallestSprig = 50;
    Box bounds;
    forEachBetween(GridPoint{0}, GridPoint{patchQuads}, [&](const GridPoint& vertex) {
        const GridPoint sample = node.firstSample() + vertex * node.stride();
        const double height = ground.heightOfSample(sample);
        bounds.include(placeOfSample(sample, height - skirtPerStride * node.stride()));
        // Its children may rise between its own vertices.
        bounds.include(placeOfSample(
            sample, std::max(height, ground.waterLevelOf(glm::clamp(sample, GridPoint{0}, ground.lastQuad()))) +
                        tallestSprig + quadSize * (node.stride() - 1) / 2));
    });
    return bounds;
}

std::map<Surface, std::vector<Triangle>> solidsOf(const Ground& ground, const GroundNode& node) {
    std::map<Surface, std::vector<Triangle>> solids;
    const Box area = node.area();
    if (node.depth == 0) {
        constexpr Vec3 inset{1, -1e6, 1};
        ground.forEachTriangleNear({area.min + inset, area.max - inset}, [&](Triangle triangle, Surface surface) {
            std::ranges::for_each(triangle.corners, [&](Vec3& corner) { corner -= area.min; });
            solids[surface].push_back(triangle);
        });
        return solids;
    }
    NodeHeights heights(ground, node);
    forEachBetween(GridPoint{0}, glm::min((ground.lastQuad() - node.firstSample()) >> node.depth, patchQuads - 1),
                   [&](const GridPoint& quad) {
                       if (const GridPoint own = heights.sampleOf(quad); !heights.isHole(quad)) {
                           const std::array corners{heights.pointAt(quad), heights.pointAt({quad.x, quad.y + 1}),
                                                    heights.pointAt(quad + 1), heights.pointAt({quad.x + 1, quad.y})};
                           addPolygon(solids[ground.patchAt(patchOf(own)).quads[slotInPatch(own)].surface], corners);
                       }
                   });
    return solids;
}

std::vector<MeshInstance> sprigsOf(const Ground& ground, const Theme& theme, const GroundNode& node) {
    std::vector<MeshInstance> instances;
    forEachSprigOn(ground, node, [&](const Sprig& sprig) {
        if (MeshInstance instance = theme.instanceOf(sprig); instance.mesh) {
            instances.push_back(std::move(instance));
        }
    });
    return instances;
}

} // namespace chicane
