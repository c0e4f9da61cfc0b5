#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

/// 32 voxels long, nose towards +z.
VoxelModel body(Colour coat, Colour stripe) {
    const Colour windscreen = Colour::fromHex(0x2B4866);
    const Pattern livery = [=](const Voxel& at) { return at.x == 6 || at.x == 9 ? stripe : coat; };
    Canvas canvas({16, 12, 32}, 0);
    canvas.box({0, 0, 0}, {16, 5, 32}, livery);
    canvas.box({0, 5, 0}, {16, 6, 28}, livery);
    canvas.paint({0, 0, 0}, {16, 1, 32}, black);

    canvas.box({2, 6, 6}, {14, 8, 22}, windscreen);
    canvas.box({2, 8, 8}, {14, 9, 20}, windscreen);
    canvas.box({2, 9, 9}, {14, 10, 19}, livery);
    canvas.paint({2, 6, 12}, {14, 9, 14}, coat);

    for (const int x : {0, 13}) {
        canvas.carve({x, 0, 3}, {x + 3, 5, 11});
        canvas.carve({x, 0, 21}, {x + 3, 5, 29});
        canvas.paint({x, 3, 31}, {x + 3, 5, 32}, lampGlow);
        canvas.paint({x, 3, 0}, {x + 3, 5, 1}, Colour::fromHex(0xFF3B30, true));
    }
    canvas.paint({4, 1, 31}, {12, 3, 32}, black);
    canvas.paint({5, 2, 0}, {11, 4, 1}, white);

    canvas.box({3, 6, 1}, {4, 8, 2}, black);
    canvas.box({12, 6, 1}, {13, 8, 2}, black);
    canvas.box({0, 8, 0}, {16, 9, 3}, stripe);
    return canvas.model();
}

VoxelModel wheel() {
    Canvas canvas({3, 8, 8}, 0);
    canvas.box({0, 0, 2}, {3, 8, 6}, black);
    canvas.box({0, 1, 1}, {3, 7, 7}, black);
    canvas.box({0, 2, 0}, {3, 6, 8}, black);
    canvas.paint({0, 2, 2}, {3, 6, 6}, stone);
    canvas.paint({0, 3, 2}, {3, 5, 6}, iron);
    return canvas.model();
}

} // namespace

void drawCars(Gallery& gallery) {
    gallery.emplace("cars/red", body(red, white));
    gallery.emplace("cars/blue", body(Colour::fromHex(0x2F7BE8), white));
    gallery.emplace("cars/yellow", body(yellow, black));
    gallery.emplace("cars/green", body(Colour::fromHex(0x35B560), white));
    gallery.emplace("cars/wheel", wheel());
}

} // namespace chicane::art
