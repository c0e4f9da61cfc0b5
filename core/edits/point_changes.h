#pragma once

#include "core/model/objects/chain.h"

#include <map>

namespace chicane {

/// One version of a chain's points, lined up with an earlier one.
template <typename Point>
struct PointChanges {
    std::vector<std::optional<Point>> kept; ///< Beside the earlier points; nothing for one that was deleted.
    std::vector<std::vector<Point>> added;  ///< Those before each earlier point, and then those after the last.

    /// Whether it adds a point to a part of the chain that the other has cut away.
    bool addsWhereGone(const PointChanges& other) const {
        for (std::size_t gap = 0; gap < added.size(); ++gap) {
            const bool hasNeighbour = (gap > 0 && other.kept[gap - 1]) || (gap < kept.size() && other.kept[gap]);
            if (!added[gap].empty() && !hasNeighbour) {
                return true;
            }
        }
        return false;
    }
};

/// Nothing if the points have changed their order.
template <typename Point>
std::optional<PointChanges<Point>> changesOf(const std::vector<Point>& earlier, std::vector<Point> points) {
    // Points that were added or removed by hand, or by the first release, shift the numbers. Their places still tell.
    const bool goesByPlace =
        points.size() != earlier.size() && isPlainlyNumbered(points) &&
        !std::ranges::equal(points, std::span(earlier).first(std::min(points.size(), earlier.size())));
    const auto keyOf = [&](const Point& point) {
        return goesByPlace ? fmt::format("{} {} {}", point.position.x, point.position.y, point.position.z)
                           : point.id.text;
    };
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        places.emplace(keyOf(earlier[index]), index);
    }
    PointChanges<Point> changes{std::vector<std::optional<Point>>(earlier.size()),
                                std::vector<std::vector<Point>>(earlier.size() + 1)};
    std::size_t gap = 0;
    for (Point& point : points) {
        const auto place = places.find(keyOf(point));
        if (place == places.end()) {
            point.id = goesByPlace ? PointId{} : point.id;
            changes.added[gap].push_back(point);
        } else if (place->second < gap) {
            return std::nullopt;
        } else {
            point.id = earlier[place->second].id;
            changes.kept[place->second] = point;
            gap = place->second + 1;
        }
    }
    return changes;
}

} // namespace chicane
