#include "core/geometry/shape.h"

#include <utility>

namespace chicane {
namespace {

double halfSurface(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Split {
    double cost = infinity;
    std::size_t firstCount = 1;
};

} // namespace

/// The triangles are sorted once along each axis, and those orders are kept as the groups are parted.
class Shape::Builder {
public:
    Builder(const std::vector<Triangle>& triangles, std::vector<Node>& nodes)
        : m_nodes(nodes), m_isInFirst(triangles.size()), m_tailCosts(triangles.size()), m_spare(triangles.size()) {
        m_boxes.reserve(triangles.size());
        for (const Triangle& triangle : triangles) {
            m_boxes.push_back(triangle.bounds());
        }
        // Ties go by index, so every standard library builds the same tree.
        std::vector<std::pair<double, std::uint32_t>> keys(triangles.size());
        for (int axis = 0; axis < 3; ++axis) {
            for (std::uint32_t index = 0; index < keys.size(); ++index) {
                keys[index] = {m_boxes[index].centre()[axis], index};
            }
            std::sort(keys.begin(), keys.end());
            m_orders[axis].resize(keys.size());
            std::ranges::transform(keys, m_orders[axis].begin(), [](const auto& key) { return key.second; });
        }
        m_nodes.reserve(2 * triangles.size());
    }

    void addSubtree(std::size_t first, std::size_t count) {
        const std::size_t index = m_nodes.size();
        m_nodes.emplace_back();
        if (count == 1) {
            m_nodes[index].triangle = m_orders[0][first];
            m_nodes[index].bounds = m_boxes[m_orders[0][first]];
        } else {
            const std::size_t firstCount = part(first, count);
            addSubtree(first, firstCount);
            const std::size_t second = m_nodes.size();
            addSubtree(first + firstCount, count - firstCount);
            m_nodes[index].bounds = m_nodes[index + 1].bounds;
            m_nodes[index].bounds.include(m_nodes[second].bounds);
        }
        m_nodes[index].afterSubtree = static_cast<std::uint32_t>(m_nodes.size());
    }

private:
    /// Returns how many are in the first part.
    std::size_t part(std::size_t first, std::size_t count) {
        const auto membersBy = [&](int axis) { return std::span(m_orders[axis]).subspan(first, count); };
        Split best{infinity, count / 2};
        int bestAxis = 0;
        for (int axis = 0; axis < 3; ++axis) {
            if (const Split split = cheapestSplit(membersBy(axis)); split.cost < best.cost) {
                best = split;
                bestAxis = axis;
            }
        }
        for (std::size_t at = 0; at < count; ++at) {
            m_isInFirst[membersBy(bestAxis)[at]] = at < best.firstCount ? 1 : 0;
        }
        for (const int axis : {(bestAxis + 1) % 3, (bestAxis + 2) % 3}) {
            std::array<std::size_t, 2> next{best.firstCount, 0};
            for (const std::uint32_t member : membersBy(axis)) {
                m_spare[next[m_isInFirst[member]]++] = member;
            }
            std::copy_n(m_spare.begin(), count, membersBy(axis).begin());
        }
        return best.firstCount;
    }

    /// The surface area heuristic: it sets the few large floor triangles apart from the many small ones of a wall.
    Split cheapestSplit(std::span<const std::uint32_t> members) {
        Box tail;
        for (std::size_t at = members.size(); at-- > 1;) {
            tail.include(m_boxes[members[at]]);
            m_tailCosts[at] = halfSurface(tail) * static_cast<double>(members.size() - at);
        }
        // Large groups must part fairly evenly, which bounds the depth of the tree.
        const std::size_t fewest = members.size() / 256 + 1;
        Split best{infinity, members.size() / 2};
        Box head;
        for (std::size_t count = 1; count + fewest <= members.size(); ++count) {
            head.include(m_boxes[members[count - 1]]);
            const double cost = halfSurface(head) * static_cast<double>(count) + m_tailCosts[count];
            if (count >= fewest && cost < best.cost) {
                best = {cost, count};
            }
        }
        return best;
    }

    std::vector<Node>& m_nodes;
    std::vector<Box> m_boxes;
    std::array<std::vector<std::uint32_t>, 3> m_orders;
    std::vector<std::uint8_t> m_isInFirst;
    std::vector<double> m_tailCosts;
    std::vector<std::uint32_t> m_spare;
};

Shape::Shape(std::vector<Triangle> triangles) : m_triangles(std::move(triangles)) {
    if (!m_triangles.empty()) {
        Builder(m_triangles, m_nodes).addSubtree(0, m_triangles.size());
    }
}

void addPolygon(std::vector<Triangle>& triangles, std::span<const Vec3> corners) {
    for (std::size_t last = 2; last < corners.size(); ++last) {
        const Vec3 twiceArea = glm::cross(corners[last - 1] - corners[0], corners[last] - corners[0]);
        if (glm::length(twiceArea) > 1e-6) {
            triangles.push_back(Triangle::through(corners[0], corners[last - 1], corners[last]));
        }
    }
}

} // namespace chicane
