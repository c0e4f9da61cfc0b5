#include "core/edits/voxel_paint.h"

#include "core/geometry/portable_math.h"

#include <bitset>

namespace chicane {
namespace {

constexpr int squareCount = tileVoxels * tileVoxels;

template <typename Test>
Squares squaresWhere(Test&& test) {
    Squares squares;
    for (int slot = 0; slot < squareCount; ++slot) {
        if (test(SquareGrid{}.at(slot))) {
            squares.push_back(SquareGrid{}.at(slot));
        }
    }
    return squares;
}

/// The palette's index of the colour, which takes the place of an unused one if need be.
Result<std::uint8_t> indexFor(VoxelModel& model, Colour colour) {
    if (const auto found = std::find(model.palette.begin() + 1, model.palette.end(), colour);
        found != model.palette.end()) {
        return static_cast<std::uint8_t>(found - model.palette.begin());
    }
    std::bitset<256> used;
    model.forEachFilled([&](const Voxel&, std::uint8_t index) { used[index] = true; });
    for (int index = 1; index < 256; ++index) {
        if (!used[index]) {
            model.palette[index] = colour;
            return static_cast<std::uint8_t>(index);
        }
    }
    return fail("A tile has at most 255 colours, and this one uses them all");
}

/// `index` is 0 to keep the colour.
void paintFromAbove(VoxelModel& model, const Square& square, std::uint8_t index, std::optional<int> height) {
    const auto at = [&](int layer) { return Voxel{square.x, layer, square.y}; };
    const int oldHeight = model.heightAt(square.x, square.y);
    const int newHeight = height.value_or(std::max(1, oldHeight));
    const std::uint8_t top = index != 0 ? index : model.at(at(oldHeight - 1));
    for (int layer = newHeight; layer < oldHeight; ++layer) {
        model.set(at(layer), 0);
    }
    // Down to what is already there, so that the new top does not hang in the air.
    for (int layer = newHeight - 1; layer >= 0 && (layer == newHeight - 1 || (height && !model.filled(at(layer))));
         --layer) {
        model.set(at(layer), top);
    }
}

} // namespace

Squares squaresAlong(std::span<const Vec2> points, int width) {
    const auto lifted = [](const Vec2& point) { return Vec3{point.x, 0, point.y}; };
    return squaresWhere([&](const Square& square) {
        for (std::size_t index = 0; index < points.size(); ++index) {
            const Vec2& next = points[std::min(index + 1, points.size() - 1)];
            if (flatDistanceToSegment(lifted(points[index]), lifted(next), lifted(Vec2(square) + 0.5)) <= width / 2.0) {
                return true;
            }
        }
        return false;
    });
}

Squares squaresBetween(const Square& corner, const Square& opposite) {
    return squaresWhere([&](const Square& square) {
        return square == glm::clamp(square, glm::min(corner, opposite), glm::max(corner, opposite));
    });
}

std::vector<Vec2> quarterCircle(const Vec2& from, const Vec2& to, bool bulgesInwards) {
    constexpr int pieces = 45;
    const Vec2 middle = (from + to) / 2.0;
    const Vec2 across = Vec2{from.y - to.y, to.x - from.x} / 2.0;
    const bool pointsOutwards = glm::dot(across, middle - cellSize / 2) > 0;
    const Vec2 centre = middle + (pointsOutwards == bulgesInwards ? across : -across);
    std::vector<Vec2> points;
    for (int piece = 0; piece <= pieces; ++piece) {
        const double degrees = 90.0 * piece / pieces;
        points.push_back(centre + (from - centre) * portable::cosDegrees(degrees) +
                         (to - centre) * portable::sinDegrees(degrees));
    }
    return points;
}

Squares floodedSquares(const VoxelModel& model, const Square& first, std::optional<int> layer) {
    const auto lookOf = [&](const Square& square) {
        const int shown = layer ? *layer : model.heightAt(square.x, square.y) - 1;
        return std::pair(shown, model.at({square.x, shown, square.y}));
    };
    std::bitset<squareCount> seen;
    Squares squares;
    const auto reach = [&](const Square& square) {
        if (SquareGrid{}.contains(square) && !seen[SquareGrid{}.slotOf(square)] && lookOf(square) == lookOf(first)) {
            seen[SquareGrid{}.slotOf(square)] = true;
            squares.push_back(square);
        }
    };
    reach(first);
    for (std::size_t next = 0; next < squares.size();) {
        const Square square = squares[next++];
        for (const Square& step : sideSteps) {
            reach(square + step);
        }
    }
    return squares;
}

Squares withMirrors(Squares squares, Symmetry symmetry) {
    const auto mirror = [&](bool isOn, auto image) {
        for (std::size_t index = isOn ? squares.size() : 0; index > 0; --index) {
            squares.push_back(image(squares[index - 1]));
        }
    };
    constexpr int last = tileVoxels - 1;
    mirror(symmetry.diagonal, [](const Square& square) { return Square{square.y, square.x}; });
    mirror(symmetry.eastWest, [](const Square& square) { return Square{last - square.x, square.y}; });
    mirror(symmetry.northSouth, [](const Square& square) { return Square{square.x, last - square.y}; });
    std::ranges::sort(squares, {}, [](const Square& square) { return SquareGrid{}.slotOf(square); });
    squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
    return squares;
}

Result<VoxelModel> painted(const VoxelModel& model, const Squares& squares, const Dab& dab) {
    const int needed = dab.erases ? 0 : std::max(dab.height.value_or(0), dab.layer.value_or(0) + 1);
    const int layers = std::max(model.size().y, needed);
    if (layers > mostPaintedLayers) {
        return fail("A painted tile is at most {} voxels high", mostPaintedLayers);
    }
    VoxelModel result = model.part({Voxel{0}, {tileVoxels, layers, tileVoxels}});
    const Result<std::uint8_t> index = dab.colour && !dab.erases ? indexFor(result, *dab.colour) : 0;
    if (!index) {
        return failure(index);
    }
    for (const Square& square : squares) {
        if (!dab.layer && !dab.erases) {
            paintFromAbove(result, square, *index, dab.height);
            continue;
        }
        const Voxel voxel{square.x, dab.layer.value_or(model.heightAt(square.x, square.y) - 1), square.y};
        if (result.contains(voxel)) {
            result.set(voxel, *index);
        }
    }
    return result;
}

VoxelModel blankTile(int roadHeight) {
    const Squares all = squaresBetween(Square{0}, Square{tileVoxels});
    const VoxelModel empty({tileVoxels, 1, tileVoxels});
    const VoxelModel earth = painted(empty, all, {Colour::fromHex(0x8A7A68), roadHeight}).value();
    return painted(earth, all, {Colour::fromHex(0xC9C3B4), roadHeight + 1}).value();
}

} // namespace chicane
