#include "core/model/road_lines.h"

#include <set>

namespace chicane {
namespace {

/// Every way through a cell. One into or out of a dead end runs the length of the cell.
std::vector<RoadLeg> legsThrough(const TileView& view, const Cell& cell) {
    const Openings openings = view.openingsAt(cell);
    std::vector<RoadLeg> legs;
    for (const int turn : {0, 3, 1}) {
        for (const Side entering : allSides) {
            const Side leaving = turned(entering, turn);
            const bool enters = openings.has(opposite(entering));
            const bool isThrough = enters && openings.has(leaving) && (turn == 0 || openings.count() < 4);
            const bool isDeadEnd = openings.count() == 1 && turn == 0 && (enters || openings.has(leaving));
            if (isThrough || isDeadEnd) {
                legs.push_back({cell, entering, leaving});
            }
        }
    }
    return legs;
}

bool passes(const RoadLeg& leg, const RoadStop& stop) {
    constexpr double reach = roadWidth / 2 + 2;
    const Placement nearest = leg.nearest(stop.position);
    return flatDistance(nearest.position, stop.position) <= reach &&
           (stop.direction == Vec3{0} || glm::dot(nearest.forward, stop.direction) > 0.3);
}

/// A stop on a cell's edge is in the cell that it leads into if `lead` is 1, and in the one before if it is -1.
Cell cellOf(const TileView& view, const RoadStop& stop, double lead) {
    const Cell along = cellOfRoadAt(stop.position + stop.direction * (0.5 * lead));
    return view.openingsAt(along).count() > 0 ? along : cellOfRoadAt(stop.position);
}

} // namespace

Cell cellOfRoadAt(const Vec3& point) {
    Cell cell = Cell::under(point);
    cell.level = std::clamp(static_cast<int>(std::floor((point.y + 4) / levelHeight)), 0, maxLevels - 1);
    return cell;
}

Vec3 RoadLeg::apex() const {
    // The middle of a quarter circle of radius 34 is this far from the cell's centre along each axis.
    constexpr double apexOffset = 10;
    return cell.centre() + (sideVector(leaving) - sideVector(entering)) * apexOffset;
}

Placement RoadLeg::nearest(const Vec3& point) const {
    const Vec3 in = sideVector(entering);
    const Vec3 out = sideVector(leaving);
    if (!turns()) {
        return {cell.centre() + in * std::clamp(glm::dot(point - cell.centre(), in), -cellSize / 2, cellSize / 2), in};
    }
    const Vec3 corner = cell.centre() + (out - in) * (cellSize / 2);
    const double ahead = std::max(0.0, glm::dot(point - corner, in));
    const double across = std::max(0.0, glm::dot(corner - point, out));
    const Vec3 outwards = unitOr(in * ahead - out * across, -out);
    return {corner + outwards * (cellSize / 2), out * glm::dot(outwards, in) - in * glm::dot(outwards, out)};
}

std::optional<Placement> roadCentreNear(const TileView& view, const Vec3& point) {
    std::optional<Placement> best;
    for (const RoadLeg& leg : legsThrough(view, cellOfRoadAt(point))) {
        const Placement place = leg.nearest(point);
        if (!best || flatDistance(place.position, point) < flatDistance(best->position, point) - 1e-9) {
            best = place;
        }
    }
    return best;
}

std::vector<RoadLeg> roadBetween(const TileView& view, const RoadStop& from, const RoadStop& to) {
    struct Reached {
        RoadLeg leg;
        int parent;
    };
    std::vector<Reached> reached;
    for (const RoadLeg& leg : legsThrough(view, cellOf(view, from, 1))) {
        if (passes(leg, from)) {
            reached.push_back({leg, noIndex});
        }
    }
    const Cell goal = cellOf(view, to, -1);
    std::set<std::pair<Cell, Side>> entered;
    for (int index = 0; index < std::ssize(reached); ++index) {
        const auto [leg, parent] = reached[index];
        const bool isAhead =
            parent != noIndex || glm::dot(to.position - from.position, leg.nearest(from.position).forward) > 0;
        if (leg.cell == goal && isAhead && passes(leg, to)) {
            std::vector<RoadLeg> way;
            for (int at = index; at != noIndex; at = reached[at].parent) {
                way.push_back(reached[at].leg);
            }
            std::ranges::reverse(way);
            return way;
        }
        const Cell next = leg.cell.neighbour(leg.leaving);
        if (view.joinedOpeningsAt(leg.cell).has(leg.leaving) && entered.emplace(next, leg.leaving).second) {
            for (const RoadLeg& onward : legsThrough(view, next)) {
                if (onward.entering == leg.leaving) {
                    reached.push_back({onward, index});
                }
            }
        }
    }
    return {};
}

} // namespace chicane
