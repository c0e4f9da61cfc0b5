#pragma once

#include "core/geometry/grid.h"
#include "core/level/level_object.h"

#include <span>

namespace chicane {

/// Finds the objects that may act on a car, at a cost that does not depend on how many there are elsewhere.
class ObjectIndex {
public:
    /// From a car's middle to the furthest that it can touch in one step.
    static constexpr double carReach = 12;

    struct Entry {
        Box bounds; ///< Of the places from which a car can reach it.
        std::int32_t object;
        std::int32_t pickup; ///< Its number among the pickups, if it is one.
    };

    ObjectIndex() = default;
    explicit ObjectIndex(const LevelObjects& objects);

    bool empty() const { return m_entries.empty(); }
    bool hasMovers() const { return m_hasMovers; }
    /// Null if the object does not act on cars.
    const Entry* find(std::int32_t object) const;

    /// Visits those that a car with its middle here might touch, in a fixed order.
    template <typename Visit>
    void forEachAt(const Vec3& point, Visit&& visit) const {
        if (empty()) {
            return;
        }
        const std::size_t bucket = bucketOf(Cell::under(point));
        const std::span own = std::span(m_listed).subspan(m_starts[bucket], m_starts[bucket + 1] - m_starts[bucket]);
        for (const std::span<const std::uint32_t> list : {own, std::span(m_vast)}) {
            for (const std::uint32_t entry : list) {
                if (m_entries[entry].bounds.contains(point)) {
                    visit(m_entries[entry]);
                }
            }
        }
    }

    /// The objects that a car in the region might touch, in order.
    std::vector<std::int32_t> objectsIn(const Box& region) const;

private:
    std::size_t bucketOf(const Cell& cell) const {
        constexpr std::uint32_t rowStride = 0x9E3779B1;
        return (static_cast<std::uint32_t>(cell.x) + (static_cast<std::uint32_t>(cell.z) * rowStride >> 8)) & m_mask;
    }

    std::vector<Entry> m_entries;
    /// The entries over each cell, in buckets that cells far apart may share.
    std::vector<std::uint32_t> m_starts;
    std::vector<std::uint32_t> m_listed;
    std::vector<std::uint32_t> m_vast; ///< Over too many cells to list under each.
    std::uint32_t m_mask = 0;
    bool m_hasMovers = false;
};

} // namespace chicane
