#pragma once

#include "core/geometry/triangle.h"

#include <cstdint>
#include <span>
#include <vector>

namespace chicane {

/// Triangles to collide with, and a bounding hierarchy over them.
class Shape {
public:
    explicit Shape(std::vector<Triangle> triangles);

    const std::vector<Triangle>& triangles() const { return m_triangles; }
    Box bounds() const { return m_nodes.empty() ? Box{} : m_nodes.front().bounds; }

    /// Visits each triangle whose own box overlaps the region, always in the same order.
    template <typename Visit>
    void forEachNear(const Box& region, Visit&& visit) const {
        std::size_t at = 0;
        while (at < m_nodes.size()) {
            const Node& node = m_nodes[at];
            // One branch where `overlaps` has six, each hard to predict.
            const Vec3 gap = glm::max(node.bounds.min - region.max, region.min - node.bounds.max);
            if (glm::max(gap.x, glm::max(gap.y, gap.z)) > 0) {
                at = node.afterSubtree;
                continue;
            }
            if (node.triangle != noTriangle) {
                visit(m_triangles[node.triangle]);
            }
            ++at;
        }
    }

private:
    static constexpr std::uint32_t noTriangle = 0xFFFFFFFF;

    /// Stored depth first, so a walk needs no stack.
    struct Node {
        Box bounds;
        std::uint32_t afterSubtree = 0;
        std::uint32_t triangle = noTriangle;
    };

    class Builder;

    std::vector<Triangle> m_triangles;
    std::vector<Node> m_nodes;
};

/// Adds a flat, convex polygon whose corners run anticlockwise when seen from outside.
void addPolygon(std::vector<Triangle>& triangles, std::span<const Vec3> corners);

} // namespace chicane
