#pragma once

#include "core/geometry/grid.h"
#include "core/level/contents.h"

namespace chicane {

/// The land that a track is built on. Nothing else knows its shape, which is level grass. Where level 0 has a tile,
/// the tile takes its place.
class Ground {
public:
    Ground() = default;
    explicit Ground(double height) : m_height(height) {}

    double heightAt(const Vec3& /*point*/) const { return m_height; }
    Vec3 normalAt(const Vec3& /*point*/) const { return up; }
    Surface surfaceAt(const Vec3& /*point*/) const { return Surface::Grass; }
    /// The place on it that is under or over the point.
    Vec3 under(const Vec3& point) const { return {point.x, heightAt(point), point.z}; }
    /// Negative for a point that is below it.
    double clearanceOf(const Vec3& point) const { return point.y - heightAt(point); }
    /// Where a line of sight meets it. The direction must not be level.
    Vec3 crossingOf(const Vec3& origin, const Vec3& direction) const {
        return origin - direction * (clearanceOf(origin) / direction.y);
    }

    /// False if no part of it is in the region.
    bool mayReach(const Box& region) const { return region.min.y <= m_height && region.max.y >= m_height; }

    /// Visits its triangles over a cell, with their surfaces.
    template <typename Visit>
    void forEachTriangleIn(const Cell& cell, Visit&& visit) const {
        const Vec3 low{cell.x * cellSize, m_height, cell.z * cellSize};
        const Vec3 high = low + Vec3{cellSize, 0, cellSize};
        visit(Triangle{{low, {low.x, m_height, high.z}, high}, normalAt(low)}, surfaceAt(low));
        visit(Triangle{{low, high, {high.x, m_height, low.z}}, normalAt(low)}, surfaceAt(low));
    }

private:
    double m_height = 0;
};

} // namespace chicane
