#include "core/baking/tiles/road_finder.h"

#include "core/baking/tiles/centre_line.h"
#include "core/baking/tiles/mouths.h"

namespace chicane {
namespace {

constexpr double sameHeight = 0.5;
/// A ramp climbs at least this much.
constexpr double leastClimb = levelHeight / 3;

/// For each slot, the floor that a car reaches there; null where it reaches none.
using Reach = std::vector<const Floor*>;

Reach floodFrom(const TileFloors& floors, const Mouth& mouth) {
    const SquareGrid& squares = floors.squares();
    Reach reached(squares.count());
    reached[squares.slotOf(mouth.square)] = mouth.floor;
    std::vector<Square> pending{mouth.square};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const Square square = pending[next];
        for (const Square& step : sideSteps) {
            const Floor* floor = floors.onwardFrom(*reached[squares.slotOf(square)], square, step);
            if (floor != nullptr && reached[squares.slotOf(square + step)] == nullptr) {
                reached[squares.slotOf(square + step)] = floor;
                pending.push_back(square + step);
            }
        }
    }
    return reached;
}

/// Those of one road, at most one to a side. The others are a river's under a bridge, or a dip's.
std::vector<Mouth> mouthsOfRoad(const TileFloors& floors, std::span<const Mouth> all,
                                std::optional<double> likelyHeight, std::string& remark) {
    Mouth chosen = std::ranges::min(all, {}, [&](const Mouth& mouth) {
        return likelyHeight ? std::abs(mouth.height - *likelyHeight) : -mouth.height;
    });
    // A pavement between two pillars looks like a road, a kerb above the real one.
    constexpr double kerbHeight = 2;
    for (const Mouth& mouth : likelyHeight ? std::span<const Mouth>{} : all) {
        const double drop = chosen.height - mouth.height;
        chosen = drop > sameHeight && drop < kerbHeight ? mouth : chosen;
    }
    const Reach reached = floodFrom(floors, chosen);
    const bool hasRamps =
        std::ranges::any_of(reached, [](const Floor* floor) { return floor && floor->gradient != Vec3{0}; });
    std::vector<Mouth> mouths;
    for (const Mouth& mouth : all) {
        const double climb = std::abs(mouth.height - chosen.height);
        const bool isUpRamp = hasRamps && climb >= leastClimb && climb < (maxPieceClimb + 0.5) * levelHeight &&
                              reached[floors.squares().slotOf(mouth.square)] == mouth.floor;
        if (climb > sameHeight && !isUpRamp) {
            continue;
        }
        if (!mouths.empty() && mouths.back().side == mouth.side) {
            remark = "two roads leave it by one side, and only one of them can be joined";
        } else {
            mouths.push_back(mouth);
        }
    }
    return mouths;
}

void describeScenery(const TileFloors& floors, FoundRoad& found) {
    const SquareGrid& squares = floors.squares();
    std::vector<double> edgeHeights;
    for (const Side side : allSides) {
        for (int along = 0; along < tileVoxels * squares.footprint.cellsAlong(side); ++along) {
            const std::span<const Floor> here =
                floors.at(squareOnEdge(squares, squares.footprint.edge(side, 0), along, 0));
            edgeHeights.push_back(here.empty() ? 0 : here.front().height);
        }
    }
    std::ranges::sort(edgeHeights);
    // Low among them, since a building may come up to the edge on most sides.
    const double lowEdge = edgeHeights[edgeHeights.size() / 8];
    // As high as a level, it is the roof of a block that fills the cell.
    const double ground = lowEdge < levelHeight ? lowEdge : 0;
    // Its ground is level with a road's pavement.
    found.height = std::max(0.0, ground - 1);

    // Trees and roofs both stand high, but there is ground under a tree.
    int high = 0;
    int solid = 0;
    for (int slot = 0; slot < std::ssize(found.drivable); ++slot) {
        const std::span<const Floor> here = floors.at(squares.at(slot));
        if (floors.topAt(squares.at(slot)) >= ground + storeyHeight) {
            ++high;
            solid += here.empty() || here.front().height >= ground + storeyHeight ? 1 : 0;
        }
    }
    const bool isBuiltUp = solid > std::ssize(found.drivable) / 5 || high > 2 * std::ssize(found.drivable) / 5;
    found.role = isBuiltUp ? TileRole::Building : TileRole::Park;
}

/// Where the road stops on the way from each mouth straight to the other.
FoundRoad::Gap gapBetween(const SquareGrid& squares, const FoundRoad& road, const Vec3& from, const Vec3& to) {
    const auto lastRoad = [&](const Vec3& start, const Vec3& end) {
        const Vec3 step = glm::normalize(end - start);
        Vec3 at = start;
        while (glm::distance(at, end) > 1 && road.drivable[squares.slotOf(squares.under(at + step * 0.5))]) {
            at += step;
        }
        return at;
    };
    return {lastRoad(from, to), lastRoad(to, from)};
}

/// Notes whatever stands over the centre line. If that is short and the road is straight, it is a gantry.
void lookOverhead(const SquareGrid& squares, const Reach& reached, const Mouth& from, const Mouth& to,
                  FoundRoad& found) {
    std::vector<Vec3> covered;
    int sampleCount = 0;
    for (std::size_t index = 1; index < found.centreLine.size(); ++index) {
        for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            const Vec3 point = glm::mix(found.centreLine[index - 1], found.centreLine[index], share);
            const Floor* floor = reached[squares.slotOf(squares.under(point))];
            ++sampleCount;
            if (floor != nullptr && floor->isCovered) {
                covered.push_back(point);
            }
        }
    }
    if (covered.empty()) {
        return;
    }
    found.role = TileRole::Feature;
    if (from.side == opposite(to.side) && std::ssize(covered) < sampleCount / 3) {
        // Racers line up on the longer part of the tile.
        const double along = std::round(glm::dot(covered[covered.size() / 2], sideVector(from.side)));
        const Vec3 lane =
            squares.footprint.cellsAlong(from.side) == 1 ? Vec3{0} : flatIn(from.middle, sideVector(from.side));
        found.gantry = {lane + sideVector(from.side) * along + 0.0, sideVector(along >= 0 ? from.side : to.side)};
    }
}

/// The centre lines between the mouths that the road joins, at their heights over the lowest mouth.
void addWays(const SquareGrid& squares, const Reach& reached, std::span<const Mouth> mouths, FoundRoad& found) {
    const CentreLines lines(squares, found.drivable);
    for (const Mouth& from : mouths) {
        for (const Mouth& to : mouths) {
            if (from.side >= to.side || !reached[squares.slotOf(from.square)] || !reached[squares.slotOf(to.square)]) {
                continue;
            }
            std::vector<Vec3> line = lines.between(from.middle, to.middle);
            for (Vec3& point : line) {
                const Square square = squares.under(point);
                if (const Floor* floor = reached[squares.slotOf(square)]; floor && found.course.climb() > 0) {
                    point.y =
                        floor->height + glm::dot(floor->gradient, point - squares.middleOf(square)) - found.height;
                }
            }
            found.course.ways[{from.side, to.side}] = std::move(line);
        }
    }
}

} // namespace

FoundRoad findRoad(const TileFloors& floors, std::optional<double> likelyHeight) {
    const SquareGrid& squares = floors.squares();
    FoundRoad found{.drivable = std::vector<bool>(squares.count()),
                    .isBare = std::vector<bool>(squares.footprint.count())};
    for (int slot = 0; slot < squares.count(); ++slot) {
        if (floors.topAt(squares.at(slot)) < 0) {
            found.isBare[PiecePart::under(squares.footprint, squares.middleOf(squares.at(slot))).index()] = true;
        }
    }
    for (const Side side : allSides) {
        found.course.mouths[static_cast<std::size_t>(side)] =
            squares.footprint.edge(side, squares.footprint.cellsAlong(side) / 2).position;
    }
    const Mouths seen = mouthsOf(floors);
    if (seen.all.empty()) {
        found.remark = seen.nearestMiss;
        describeScenery(floors, found);
        return found;
    }

    const std::vector<Mouth> mouths = mouthsOfRoad(floors, seen.all, likelyHeight, found.remark);
    const double lowest = std::ranges::min(mouths, {}, &Mouth::height).height;
    found.height =
        std::ranges::find_if(mouths, [&](const Mouth& mouth) { return mouth.height < lowest + leastClimb; })->height;
    found.width = std::ranges::min(mouths, {}, &Mouth::width).width;
    Reach reached;
    for (const Mouth& mouth : mouths) {
        found.openings.add(mouth.side);
        const double climb = mouth.height - found.height;
        found.course.mouths[static_cast<std::size_t>(mouth.side)] =
            mouth.middle + up * (climb < leastClimb ? 0 : climb);
        reached = floodFrom(floors, mouth);
        for (std::size_t slot = 0; slot < reached.size(); ++slot) {
            found.drivable[slot] = found.drivable[slot] || reached[slot] != nullptr;
        }
    }
    const bool isJoined = std::ranges::all_of(
        mouths, [&](const Mouth& mouth) { return reached[squares.slotOf(mouth.square)] != nullptr; });
    const bool climbs = std::ranges::any_of(found.course.mouths, [](const Vec3& mouth) { return mouth.y > 0; });
    found.role = isJoined && !climbs && found.remark.empty() ? TileRole::Road : TileRole::Feature;
    if (mouths.size() == 2 || squares.footprint.isLarge() || climbs) {
        addWays(squares, reached, mouths, found);
    }
    if (mouths.size() == 2 && isJoined) {
        found.centreLine = found.course.way(mouths[0].side, mouths[1].side);
        found.radius = fittedRadius(found.centreLine);
        lookOverhead(squares, reached, mouths[0], mouths[1], found);
    } else if (mouths.size() == 2) {
        found.gap = gapBetween(squares, found, mouths[0].middle, mouths[1].middle);
    }
    return found;
}

} // namespace chicane
