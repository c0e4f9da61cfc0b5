#include "resources/art/city_style.h"

#include "core/geometry/grid.h"

namespace chicane::art {
namespace {

Pattern foliage(Colour leaves) {
    return [=](const Voxel& voxel) { return speckled(leaves, voxel, 2, 0.1); };
}

/// Five rows of three, from the top.
std::string_view glyphOf(char letter) {
    const std::map<char, std::string_view> glyphs{
        {'A', ".#.#.#####.##.#"}, {'D', "##.#.##.##.###."}, {'E', "####..##.#..###"}, {'F', "####..##.#..#.."},
        {'H', "#.##.#####.##.#"}, {'I', "###.#..#..#.###"}, {'K', "#.##.###.#.##.#"}, {'M', "#.########.##.#"},
        {'N', "####.##.##.##.#"}, {'R', "##.#.###.#.##.#"}, {'S', "####..###..####"}, {'T', "###.#..#..#..#."},
    };
    return glyphs.at(letter);
}

} // namespace

Colour paving(const Voxel& voxel) {
    const Colour slab = Colour::fromHex(0xC4BDAF);
    const bool isJoint = voxel.x % 17 % 9 == 0 || voxel.z % 17 % 9 == 0;
    return isJoint ? slab.scaled(0.92) : speckled(slab, voxel, 3, 0.02);
}

Colour lawn(const Voxel& voxel) {
    return speckled(Colour::fromHex(0x6FB750), voxel, 2, 0.05);
}

Colour ripples(const Voxel& voxel) {
    const int streak = noise({(voxel.x + voxel.z * 3) / 5, 0, voxel.z}, 26);
    return streak == 0 ? Colour::fromHex(0x9ADCF7) : Colour::fromHex(0x2F9BE0).scaled(streak < 7 ? 1.08 : 1);
}

Colour chequers(const Voxel& voxel) {
    return ((voxel.x + 1) / 2 + (voxel.y + 8) / 2 + voxel.z / 2) % 2 == 0 ? white : black;
}

void layGround(Canvas& canvas, int height, const Pattern& pattern) {
    for (int z = 0; z < tileVoxels; ++z) {
        for (int x = 0; x < tileVoxels; ++x) {
            canvas.ground(x, z, height, pattern({x, 0, z}));
        }
    }
}

void cutRiver(Canvas& canvas) {
    canvas.paint({0, waterHeight, nearBank - 2}, {tileVoxels, 1, farBank + 2}, [](const Voxel& voxel) {
        return speckled(stone.scaled(0.85), {(voxel.x + (voxel.y & 1) * 2) / 4, voxel.y, 0}, 1, 0.08);
    });
    canvas.carve({0, waterHeight, nearBank}, {tileVoxels, 2, farBank});
    canvas.paint({0, waterHeight - 1, nearBank}, {tileVoxels, waterHeight, farBank}, ripples);
}

void addLamp(Canvas& canvas, int x, int z, int reach) {
    const int tip = x + 8 * reach;
    canvas.box({x, 1, z}, {x + 1, 22, z + 1}, iron);
    canvas.box({std::min(x, tip), 21, z}, {std::max(x, tip) + 1, 22, z + 1}, iron);
    canvas.box({tip - 2, 19, z - 1}, {tip + 3, 21, z + 2}, lampGlow);
}

void addTree(Canvas& canvas, const Voxel& foot, int radius, Colour leaves) {
    const int trunk = radius + 2;
    const int inner = radius - 2;
    canvas.box(foot - Voxel{1, 0, 1}, foot + Voxel{1, trunk, 1}, timber);
    canvas.box(foot + Voxel{-radius, trunk, -radius}, foot + Voxel{radius, trunk + radius + 1, radius},
               foliage(leaves));
    canvas.box(foot + Voxel{-inner, trunk + radius + 1, -inner}, foot + Voxel{inner, trunk + radius + 4, inner},
               foliage(leaves.scaled(1.12)));
}

void addFir(Canvas& canvas, const Voxel& foot) {
    canvas.box(foot - Voxel{1, 0, 1}, foot + Voxel{1, 4, 1}, timber);
    for (int tier = 0; tier < 3; ++tier) {
        const int radius = 6 - 2 * tier;
        canvas.box(foot + Voxel{-radius, 4 + 6 * tier, -radius}, foot + Voxel{radius, 10 + 6 * tier, radius},
                   foliage(Colour::fromHex(0x267A52).scaled(1 + 0.1 * tier)));
    }
}

void addHedge(Canvas& canvas, const Voxel& low, const Voxel& high) {
    canvas.box(low, high, foliage(leaf));
}

void addLettering(Canvas& canvas, const Voxel& bottomMiddle, std::string_view text, int facing, Colour colour) {
    const int width = static_cast<int>(text.size()) * 8 - 2;
    for (int column = 0; column < width; ++column) {
        const int x = facing > 0 ? bottomMiddle.x - width / 2 + column : bottomMiddle.x + width / 2 - 1 - column;
        const int across = column % 8 / 2;
        for (int row = 0; row < 10 && across < 3; ++row) {
            if (glyphOf(text[column / 8])[row / 2 * 3 + across] == '#') {
                canvas.set({x, bottomMiddle.y + 9 - row, bottomMiddle.z}, colour);
            }
        }
    }
}

void addToCity(Gallery& gallery, const std::string& name, const Canvas& canvas) {
    gallery.emplace("tilesets/city/" + name, canvas.model());
}

} // namespace chicane::art
