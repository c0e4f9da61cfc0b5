#include "core/baking/tiles/painted_road.h"

#include <map>

namespace chicane {
namespace {

/// Wide enough for the grain of a photograph of asphalt.
constexpr int likeColours = 36;

glm::ivec3 channelsOf(const Colour& colour) {
    return {colour.red, colour.green, colour.blue};
}

int spreadOf(const glm::ivec3& channels) {
    return std::max({channels.x, channels.y, channels.z}) - std::min({channels.x, channels.y, channels.z});
}

/// A change of hue counts for more than one of brightness.
bool areAlike(const Colour& first, const Colour& second) {
    const glm::ivec3 change = channelsOf(first) - channelsOf(second);
    return std::abs(change.x + change.y + change.z) / 3 + spreadOf(change) <= likeColours;
}

/// Marks each slot round which at least this share of a square is marked. Past the piece, its edge carries on.
std::vector<bool> whereShareIs(const SquareGrid& squares, const std::vector<bool>& marked, int reach, double share) {
    std::vector<bool> result(marked.size());
    for (int slot = 0; slot < squares.count(); ++slot) {
        int count = 0;
        for (Square step{-reach}; step.y <= reach; ++step.y) {
            for (step.x = -reach; step.x <= reach; ++step.x) {
                count +=
                    marked[squares.slotOf(glm::clamp(squares.at(slot) + step, Square{0}, squares.size() - 1))] ? 1 : 0;
            }
        }
        result[slot] = count >= std::max(1.0, share * squared(2 * reach + 1));
    }
    return result;
}

/// Of the squares near the point, one whose colour most of them have, so that a marking is passed over.
Square typicalNear(const SquareGrid& squares, const FloorColours& colours, const Vec3& point) {
    constexpr int reach = 8;
    std::vector<Square> near;
    for (int z = -reach; z <= reach; z += 2) {
        for (int x = -reach; x <= reach; x += 2) {
            near.push_back(squares.under(point + Vec3{x, 0, z}));
        }
    }
    return std::ranges::max(near, {}, [&](const Square& square) {
        return std::ranges::count_if(near, [&](const Square& other) {
            return areAlike(colours[squares.slotOf(square)], colours[squares.slotOf(other)]);
        });
    });
}

} // namespace

std::vector<bool> paintedLike(const SquareGrid& squares, const FloorColours& colours, const Vec3& point) {
    constexpr int halfMarking = 3;
    const Colour road = colours[squares.slotOf(typicalNear(squares, colours, point))];
    std::vector<bool> marked(colours.size());
    std::transform(colours.begin(), colours.end(), marked.begin(),
                   [&](const Colour& colour) { return areAlike(colour, road); });
    // Specks go first. Growing and then shrinking fills the markings, and leaves the edges where they were.
    marked = whereShareIs(squares, whereShareIs(squares, marked, 1, 0.5), halfMarking, 0);
    marked = whereShareIs(squares, marked, halfMarking, 1);
    // A line along the piece's edge is a verge, however thin.
    for (int slot = 0; slot < squares.count(); ++slot) {
        const Square inCell = squares.at(slot) % tileVoxels;
        if (inCell.x % (tileVoxels - 1) == 0 && inCell.y % (tileVoxels - 1) == 0) {
            marked[slot] = areAlike(colours[slot], road);
        }
    }
    return marked;
}

std::vector<Vec3> likelyRoadPoints(const SquareGrid& squares, const FloorColours& colours) {
    constexpr int tinge = 12;
    constexpr int deepBlue = 45;
    std::multimap<int, Square> byGreyness;
    for (const Side side : allSides) {
        for (int cell = 0; cell < squares.footprint.cellsAlong(side); ++cell) {
            const Square square = typicalNear(squares, colours, squares.footprint.edge(side, cell).toWorld({0, 0, -4}));
            const Colour& colour = colours[squares.slotOf(square)];
            const bool isNature =
                colour.green > std::max(colour.red, colour.blue) + tinge || colour.blue > colour.red + deepBlue;
            const auto isSame = [&](const auto& other) {
                return areAlike(colours[squares.slotOf(other.second)], colour);
            };
            if (!isNature && std::ranges::none_of(byGreyness, isSame)) {
                byGreyness.emplace(spreadOf(channelsOf(colour)), square);
            }
        }
    }
    std::vector<Vec3> points;
    for (const auto& [spread, square] : byGreyness) {
        points.push_back(squares.middleOf(square));
    }
    return points;
}

} // namespace chicane
