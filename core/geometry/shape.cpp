#include "core/geometry/shape.h"

#include <numeric>
#include <utility>

namespace chicane {
namespace {

double halfSurface(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

void sortAlong(int axis, std::span<std::uint32_t> members, const std::vector<Box>& boxes) {
    // Ties go by index, so every standard library builds the same tree.
    std::ranges::sort(members, {}, [&](std::uint32_t index) { return std::pair(boxes[index].centre()[axis], index); });
}

struct Split {
    double cost = infinity;
    std::size_t firstCount = 1;
};

/// The surface area heuristic: it sets the few large floor triangles apart from the many small ones of a wall.
Split cheapestSplit(std::span<const std::uint32_t> members, const std::vector<Box>& boxes) {
    std::vector<double> tailCosts(members.size());
    Box tail;
    for (std::size_t at = members.size(); at-- > 0;) {
        tail.include(boxes[members[at]]);
        tailCosts[at] = halfSurface(tail) * static_cast<double>(members.size() - at);
    }
    // Large groups must part fairly evenly, which bounds the depth of the tree.
    const std::size_t fewest = members.size() / 256 + 1;
    Split best{infinity, members.size() / 2};
    Box head;
    for (std::size_t count = 1; count + fewest <= members.size(); ++count) {
        head.include(boxes[members[count - 1]]);
        const double cost = halfSurface(head) * static_cast<double>(count) + tailCosts[count];
        if (count >= fewest && cost < best.cost) {
            best = {cost, count};
        }
    }
    return best;
}

} // namespace

Shape::Shape(std::vector<Triangle> triangles) : m_triangles(std::move(triangles)) {
    if (m_triangles.empty()) {
        return;
    }
    std::vector<Box> boxes;
    boxes.reserve(m_triangles.size());
    for (const Triangle& triangle : m_triangles) {
        boxes.push_back(triangle.bounds());
    }
    std::vector<std::uint32_t> members(m_triangles.size());
    std::iota(members.begin(), members.end(), 0);
    addSubtree(members, boxes);
}

void Shape::addSubtree(std::span<std::uint32_t> members, const std::vector<Box>& boxes) {
    const std::size_t index = m_nodes.size();
    m_nodes.emplace_back();
    for (const std::uint32_t member : members) {
        m_nodes[index].bounds.include(boxes[member]);
    }
    if (members.size() == 1) {
        m_nodes[index].triangle = members.front();
    } else {
        Split best{infinity, members.size() / 2};
        int bestAxis = 0;
        for (int axis = 0; axis < 3; ++axis) {
            sortAlong(axis, members, boxes);
            const Split split = cheapestSplit(members, boxes);
            if (split.cost < best.cost) {
                best = split;
                bestAxis = axis;
            }
        }
        sortAlong(bestAxis, members, boxes);
        addSubtree(members.first(best.firstCount), boxes);
        addSubtree(members.subspan(best.firstCount), boxes);
    }
    m_nodes[index].afterSubtree = static_cast<std::uint32_t>(m_nodes.size());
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
