#include "core/baking/tiles/road_finder.h"

#include "core/baking/tiles/centre_line.h"

namespace chicane {
namespace {

/// A park's paths are about 20 wide.
constexpr int narrowestRoad = 24;
/// For a strip between two flower beds, say, that is level with the ground at the corners.
constexpr int narrowestLevelRoad = 32;
/// A road keeps its width this far in from the edge, which a doorstep does not.
constexpr int mouthDepth = 4;
/// Higher than this over the ground it is a roof.
constexpr double storeyHeight = 12;
constexpr double sameHeight = 0.5;

/// Where a road leaves the tile.
struct Mouth {
    Side side;
    double height;
    int width;
    Vec3 middle;
    Square square; ///< One of its own.
};

Square squareOnSide(Side side, int along, int depth) {
    const Placement edge{sideVector(side) * (cellSize / 2), sideVector(side)};
    return squareUnder(edge.toWorld({along + 0.5 - cellSize / 2, 0, -depth - 0.5}));
}

/// The squares of one floor that run through the middle of a side, as the first and one past the last.
std::pair<int, int> runAlong(const TileFloors& floors, Side side, int depth, double height) {
    const auto endTowards = [&](int step) {
        int along = tileVoxels / 2;
        for (double at = height; along >= 0 && along < tileVoxels; along += step) {
            const Floor* floor = floors.near(squareOnSide(side, along, depth), at);
            if (floor == nullptr) {
                break;
            }
            at = floor->height;
        }
        return along;
    };
    return {endTowards(-1) + 1, endTowards(1)};
}

std::optional<Mouth> mouthAt(const TileFloors& floors, Side side, double height) {
    const auto isLevelAt = [&](int along) { return floors.near(squareOnSide(side, along, 0), height) != nullptr; };
    const int narrowest = isLevelAt(0) || isLevelAt(tileVoxels - 1) ? narrowestLevelRoad : narrowestRoad;
    for (int depth = 0; depth < mouthDepth; ++depth) {
        if (const auto [first, end] = runAlong(floors, side, depth, height); end - first < narrowest) {
            return std::nullopt;
        }
    }
    for (int along = 0; along < tileVoxels; ++along) {
        const std::span<const Floor> below = floors.at(squareOnSide(side, along, 0));
        if (!below.empty() && height - below.front().height > storeyHeight) {
            return std::nullopt;
        }
    }
    // With no kerb on one side or the other, it is just ground.
    const auto [first, end] = runAlong(floors, side, 0, height);
    if (first == 0 || end == tileVoxels) {
        return std::nullopt;
    }
    const Placement edge{sideVector(side) * (cellSize / 2), sideVector(side)};
    return Mouth{side, height, end - first, edge.toWorld({(first + end - cellSize) / 2, 0, 0}),
                 squareOnSide(side, tileVoxels / 2, 0)};
}

/// Those of one height. The others are a river's under a bridge, or a dip's.
std::vector<Mouth> mouthsOf(const TileFloors& floors, std::optional<double> likelyHeight) {
    std::vector<Mouth> mouths;
    for (const Side side : allSides) {
        for (const Floor& floor : floors.at(squareOnSide(side, tileVoxels / 2, 0))) {
            if (const std::optional<Mouth> mouth = mouthAt(floors, side, floor.height)) {
                mouths.push_back(*mouth);
            }
        }
    }
    if (!mouths.empty()) {
        const auto miss = [&](const Mouth& mouth) {
            return likelyHeight ? std::abs(mouth.height - *likelyHeight) : -mouth.height;
        };
        const double height = std::ranges::min(mouths, {}, miss).height;
        std::erase_if(mouths, [&](const Mouth& mouth) { return std::abs(mouth.height - height) > sameHeight; });
    }
    return mouths;
}

/// The floor that a car reaches over each square from a mouth; null where it reaches none.
std::vector<const Floor*> floodFrom(const TileFloors& floors, const Mouth& mouth) {
    std::vector<const Floor*> reached(std::size_t{tileVoxels} * tileVoxels);
    std::vector<Square> pending;
    const auto reach = [&](const Square& square, double height) {
        const Floor* floor = floors.near(square, height);
        if (floor != nullptr && reached[slotOf(square)] == nullptr) {
            reached[slotOf(square)] = floor;
            pending.push_back(square);
        }
    };
    reach(mouth.square, mouth.height);
    for (std::size_t next = 0; next < pending.size();) {
        const Square square = pending[next++];
        for (const Square& step : sideSteps) {
            reach(square + step, reached[slotOf(square)]->height);
        }
    }
    return reached;
}

void describeScenery(const TileFloors& floors, FoundRoad& found) {
    std::vector<double> edgeHeights;
    for (const Side side : allSides) {
        for (int along = 0; along < tileVoxels; ++along) {
            const std::span<const Floor> here = floors.at(squareOnSide(side, along, 0));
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
        const std::span<const Floor> here = floors.at(squareAt(slot));
        if (floors.topAt(squareAt(slot)) >= ground + storeyHeight) {
            ++high;
            solid += here.empty() || here.front().height >= ground + storeyHeight ? 1 : 0;
        }
    }
    const bool isBuiltUp = solid > std::ssize(found.drivable) / 5 || high > 2 * std::ssize(found.drivable) / 5;
    found.role = isBuiltUp ? TileRole::Building : TileRole::Park;
}

/// Where the road stops on the way from each mouth straight to the other.
FoundRoad::Gap gapBetween(const FoundRoad& road, const Vec3& from, const Vec3& to) {
    const auto lastRoad = [&](const Vec3& start, const Vec3& end) {
        const Vec3 step = glm::normalize(end - start);
        Vec3 at = start;
        while (glm::distance(at, end) > 1 && road.drivable[slotOf(squareUnder(at + step * 0.5))]) {
            at += step;
        }
        return at;
    };
    return {lastRoad(from, to), lastRoad(to, from)};
}

/// Notes whatever stands over the centre line. If that is short and the road is straight, it is a gantry.
void lookOverhead(const std::vector<const Floor*>& reached, const Mouth& from, const Mouth& to, FoundRoad& found) {
    std::vector<Vec3> covered;
    int sampleCount = 0;
    for (std::size_t index = 1; index < found.centreLine.size(); ++index) {
        for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            const Vec3 point = glm::mix(found.centreLine[index - 1], found.centreLine[index], share);
            const Floor* floor = reached[slotOf(squareUnder(point))];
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
        found.gantry = {sideVector(from.side) * along + 0.0, sideVector(along >= 0 ? from.side : to.side)};
    }
}

} // namespace

FoundRoad findRoad(const Shape& shape, std::optional<double> likelyHeight) {
    const TileFloors floors(shape);
    FoundRoad found;
    for (int slot = 0; slot < std::ssize(found.drivable); ++slot) {
        found.hasBareGround |= floors.topAt(squareAt(slot)) < 0;
    }
    const std::vector<Mouth> mouths = mouthsOf(floors, likelyHeight);
    if (mouths.empty()) {
        describeScenery(floors, found);
        return found;
    }

    found.height = mouths.front().height;
    found.width = std::ranges::min(mouths, {}, &Mouth::width).width;
    std::vector<const Floor*> reached;
    for (const Mouth& mouth : mouths) {
        found.openings.add(mouth.side);
        reached = floodFrom(floors, mouth);
        for (std::size_t slot = 0; slot < reached.size(); ++slot) {
            found.drivable[slot] = found.drivable[slot] || reached[slot] != nullptr;
        }
    }
    const bool isJoined =
        std::ranges::all_of(mouths, [&](const Mouth& mouth) { return reached[slotOf(mouth.square)] != nullptr; });
    found.role = isJoined ? TileRole::Road : TileRole::Feature;
    if (mouths.size() == 2 && isJoined) {
        found.centreLine = centreLineOf(found, mouths[0].middle, mouths[1].middle);
        found.radius = fittedRadius(found.centreLine);
        lookOverhead(reached, mouths[0], mouths[1], found);
    } else if (mouths.size() == 2) {
        found.gap = gapBetween(found, mouths[0].middle, mouths[1].middle);
    }
    return found;
}

} // namespace chicane
