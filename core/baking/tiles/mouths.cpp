#include "core/baking/tiles/mouths.h"

#include "core/model/basics/result.h"

namespace chicane {
namespace {

/// A park's paths are about 20 wide.
constexpr int narrowestRoad = 24;
/// For a strip between two flower beds, say, that is level with the ground at the corners.
constexpr int narrowestLevelRoad = 32;
/// A road keeps its width this far in from the edge, which a doorstep does not.
constexpr int mouthDepth = 4;

/// The squares of one floor that run through the middle of an edge, as the first and one past the last.
std::pair<int, int> runAlong(const TileFloors& floors, const Placement& edge, int depth, double height) {
    const auto endTowards = [&](int step) {
        int along = tileVoxels / 2;
        for (double at = height; along >= 0 && along < tileVoxels; along += step) {
            const Floor* floor = floors.near(squareOnEdge(floors.squares(), edge, along, depth), at);
            if (floor == nullptr) {
                break;
            }
            at = floor->height;
        }
        return along;
    };
    return {endTowards(-1) + 1, endTowards(1)};
}

Result<Mouth> mouthAt(const TileFloors& floors, const Placement& edge, const Floor& floor) {
    const auto squareAlong = [&](int along) { return squareOnEdge(floors.squares(), edge, along, 0); };
    const auto isLevelAt = [&](int along) { return floors.near(squareAlong(along), floor.height) != nullptr; };
    auto [first, end] = runAlong(floors, edge, 0, floor.height);
    // Beside a lay-by, the road is as wide as its other kerb makes it.
    if (const double open = first == 0 ? -1 : 1;
        (first == 0) != (end == tileVoxels) &&
        floors.overhangsAt(edge.toWorld({open * (cellSize / 2 + mouthDepth), floor.height, -1}))) {
        std::tie(first, end) = first == 0 ? std::pair(tileVoxels - end, end) : std::pair(first, tileVoxels - first);
    }
    if (first == 0 || end == tileVoxels) {
        return fail("its ground is level out to its corners, with no kerb to mark a road");
    }
    const int narrowest = isLevelAt(0) || isLevelAt(tileVoxels - 1) ? narrowestLevelRoad : narrowestRoad;
    const double climb = glm::dot(floor.gradient, edge.forward);
    for (int depth = 0; depth < mouthDepth; ++depth) {
        if (const auto [from, to] = runAlong(floors, edge, depth, floor.height - climb * depth);
            to - from < narrowest) {
            return fail("the way out of it is {} u wide, but a road needs {} u", std::max(0, to - from), narrowest);
        }
    }
    for (int along = 0; along < tileVoxels; ++along) {
        const std::span<const Floor> below = floors.at(squareAlong(along));
        if (!below.empty() && floor.height - below.front().height > storeyHeight) {
            return fail("what reaches its edge is a roof");
        }
    }
    return Mouth{nearestSide(edge.forward),
                 floor.height + climb / 2,
                 end - first,
                 edge.toWorld({(first + end - cellSize) / 2, 0, 0}),
                 squareAlong(tileVoxels / 2),
                 &floor};
}

} // namespace

Square squareOnEdge(const SquareGrid& squares, const Placement& edge, int along, int depth) {
    return squares.under(edge.toWorld({along + 0.5 - cellSize / 2, 0, -depth - 0.5}));
}

Mouths mouthsOf(const TileFloors& floors) {
    const Footprint& footprint = floors.squares().footprint;
    Mouths mouths;
    double lowest = infinity;
    for (const Side side : allSides) {
        for (int cell = 0; cell < footprint.cellsAlong(side); ++cell) {
            const Placement edge = footprint.edge(side, cell);
            for (const Floor& floor : floors.at(squareOnEdge(floors.squares(), edge, tileVoxels / 2, 0))) {
                if (const Result<Mouth> mouth = mouthAt(floors, edge, floor)) {
                    mouths.all.push_back(*mouth);
                } else if (floor.height < lowest) {
                    lowest = floor.height;
                    mouths.nearestMiss = mouth.error().message;
                }
            }
        }
    }
    mouths.nearestMiss =
        lowest < infinity ? mouths.nearestMiss : "no level ground reaches the middle of any of its sides";
    return mouths;
}

} // namespace chicane
