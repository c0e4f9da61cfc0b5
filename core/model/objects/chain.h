#pragma once

#include "core/geometry/random.h"
#include "core/level/beam_path.h"
#include "core/model/objects/description.h"

#include <bit>
#include <unordered_set>

namespace chicane {

inline constexpr Range beamSpeedRange{0, 600};
inline constexpr Key directionKey{"direction", {}, {}, beamSpeedRange, Role::Direction, Need::Required};
inline constexpr Key closedKey{"closed", "Closed loop"};

/// Tells a merge which point of a chain is which. It is no part of the point's value, so all compare equal.
struct PointId {
    std::string text;

    bool operator==(const PointId& /*other*/) const { return true; }
};

/// Whether its points are numbered 1, 2, 3 and so on, which a file need not spell out.
template <typename Point>
bool isPlainlyNumbered(const std::vector<Point>& points) {
    return std::ranges::all_of(
        points, [&](const Point& point) { return point.id.text == std::to_string(&point - points.data() + 1); });
}

/// Numbers the points of a new chain. A point that is added later takes an id from its place, so that two branches of
/// a track give their new points different ones.
template <typename Point>
void identifyPoints(std::vector<Point>& points) {
    const bool isNew = std::ranges::all_of(points, [](const Point& point) { return point.id.text.empty(); });
    std::unordered_set<std::string> taken{""};
    for (std::size_t index = 0; index < points.size(); ++index) {
        std::string& id = points[index].id.text;
        std::uint64_t hash = index;
        for (id = isNew ? std::to_string(index + 1) : id; !isNew && !taken.insert(id).second;) {
            for (const int axis : {0, 1, 2}) {
                hash = scramble(hash + 1 + std::bit_cast<std::uint64_t>(points[index].position[axis]));
            }
            id = fmt::format("p{:06x}", hash >> 40);
        }
    }
}

/// Of a chain's first point.
template <typename Point>
Placement placementOfFirst(const std::vector<Point>& points) {
    return points.empty() ? Placement{} : Placement{points[0].position, unitOr(flat(points[0].velocity), {0, 0, 1})};
}

/// The straight distance from a point to the next, or 0 if there is none.
template <Chain Object>
double chordAfter(const Object& chain, std::size_t point) {
    const bool isEnd = point + 1 == chain.points.size() && !chain.closed;
    return isEnd
               ? 0
               : glm::distance(chain.points[point].position, chain.points[(point + 1) % chain.points.size()].position);
}

} // namespace chicane
