#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

struct Windows {
    int width;
    int height;
    int pitch; ///< From one to the next along a wall.
    int storey;
    Colour frame;
};

/// A block with rows of windows on all four walls, some of them lit.
void addBlock(Canvas& canvas, const Voxel& low, const Voxel& high, Colour wall, const Windows& windows) {
    canvas.box(low, high, [=](const Voxel& at) {
        const int axis = at.z == low.z || at.z == high.z - 1 ? 0 : 2;
        const int span = high[axis] - low[axis];
        const int count = (span - 2) / windows.pitch;
        const int along = at[axis] - low[axis] - (span - (count - 1) * windows.pitch - windows.width) / 2;
        const int above = at.y - low.y - 2;
        const bool inColumn = along >= 0 && along / windows.pitch < count && along % windows.pitch < windows.width;
        if (!inColumn || above < 0 || above % windows.storey > windows.height || at.y >= high.y - 2) {
            return speckled(wall, {at.x / 3, at.y, at.z / 3}, 1, 0.03);
        }
        if (above % windows.storey == 0) {
            return windows.frame;
        }
        const bool isLit = noise({along / windows.pitch + low.x, above / windows.storey, at[2 - axis]}, 4) == 0;
        return isLit ? lampGlow : glass.scaled(above % windows.storey == windows.height ? 0.8 : 1);
    });
}

void addFlatRoof(Canvas& canvas, const Voxel& low, const Voxel& high, Colour rim, Colour deck) {
    canvas.box(low, high, rim);
    canvas.paint({low.x + 2, high.y - 1, low.z + 2}, high - Voxel{2, 0, 2},
                 [=](const Voxel& at) { return speckled(deck, at, 2); });
}

Canvas pavedLot() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 1, paving);
    return canvas;
}

void addTownhouse(Canvas& canvas, int x, int height, Colour wall, Colour roof) {
    addBlock(canvas, {x, 1, 14}, {x + 20, height, 54}, wall, {3, 5, 6, 10, white});
    for (int tier = 0; tier < 4; ++tier) {
        const int y = height + 3 * tier;
        canvas.box({x, y, 13 + 5 * tier}, {x + 20, y + 3, 55 - 5 * tier},
                   [=](const Voxel& at) { return roof.scaled((at.x / 2 + at.z + at.y) % 2 == 0 ? 1 : 0.92); });
    }
    canvas.box({x + 3, height + 6, 38}, {x + 7, height + 15, 42}, stone.scaled(0.8));
    for (const int z : {14, 53}) {
        canvas.paint({x + 7, 1, z}, {x + 13, 10, z + 1}, white);
        canvas.paint({x + 8, 1, z}, {x + 12, 9, z + 1}, iron);
    }
}

Canvas townhouses() {
    Canvas canvas = pavedLot();
    for (const int z : {2, 57}) {
        canvas.paint({4, 0, z}, {64, 1, z + 9},
                     [](const Voxel& at) { return (at.x - 11) % 20 < 6 && at.x > 10 ? stone : lawn(at); });
    }
    addTownhouse(canvas, 4, 32, Colour::fromHex(0xE8805A), Colour::fromHex(0x58648A));
    addTownhouse(canvas, 24, 42, Colour::fromHex(0xF6D98A), Colour::fromHex(0xC9503E));
    addTownhouse(canvas, 44, 32, Colour::fromHex(0x7CC4C0), Colour::fromHex(0x58648A));
    return canvas;
}

Canvas office() {
    const Colour concrete = Colour::fromHex(0xE6E9EE);
    const Colour deck = Colour::fromHex(0x8792A6);
    Canvas canvas = pavedLot();
    addBlock(canvas, {6, 1, 6}, {62, 14, 62}, iron.scaled(1.3), {7, 7, 9, 12, iron});
    addFlatRoof(canvas, {5, 14, 5}, {63, 16, 63}, concrete, Colour::fromHex(0x76B45A));
    addBlock(canvas, {14, 16, 12}, {56, 66, 50}, concrete, {7, 5, 8, 8, glass.scaled(0.6)});
    addFlatRoof(canvas, {14, 66, 12}, {56, 68, 50}, teal, deck);
    canvas.box({20, 68, 18}, {36, 74, 30}, concrete);
    canvas.box({42, 68, 36}, {50, 71, 44}, [](const Voxel& at) { return at.x % 2 == 0 ? iron : stone; });
    canvas.box({23, 74, 21}, {24, 84, 22}, iron);
    canvas.set({23, 84, 21}, Colour::fromHex(0xFF4A3D, true));
    addHedge(canvas, {9, 16, 55}, {40, 19, 59});
    return canvas;
}

Canvas diner() {
    const Colour mint = Colour::fromHex(0x9FE0CF);
    const Colour neon = Colour::fromHex(0xFF6FA8, true);
    Canvas canvas = pavedLot();
    addBlock(canvas, {8, 1, 10}, {60, 16, 46}, mint, {6, 7, 8, 14, red});
    canvas.paint({8, 1, 10}, {60, 3, 46}, chequers);
    addFlatRoof(canvas, {6, 16, 8}, {62, 19, 48}, red, Colour::fromHex(0xEFE3CF));
    canvas.box({11, 19, 26}, {57, 33, 29}, iron);
    addLettering(canvas, {34, 21, 28}, "DINER", 1, neon);
    addLettering(canvas, {34, 21, 26}, "DINER", -1, neon);
    canvas.box({44, 19, 13}, {54, 23, 20}, [](const Voxel& at) { return at.x % 2 == 0 ? iron : stone; });
    canvas.paint({30, 1, 45}, {38, 12, 46}, red);
    for (const int x : {10, 48}) {
        canvas.box({x + 4, 1, 57}, {x + 6, 9, 59}, white);
        canvas.box({x, 9, 53}, {x + 10, 11, 63}, [](const Voxel& at) { return at.x / 2 % 2 == 0 ? yellow : white; });
    }
    return canvas;
}

} // namespace

void drawBuildings(Gallery& gallery) {
    addToCity(gallery, "townhouses", townhouses());
    addToCity(gallery, "office", office());
    addToCity(gallery, "diner", diner());
}

} // namespace chicane::art
