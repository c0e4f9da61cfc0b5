#include "core/geometry/grid.h"
#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

Colour gravel(const Voxel& voxel) {
    return speckled(Colour::fromHex(0xE2C896), voxel);
}

Colour meadow(const Voxel& voxel) {
    const int flower = noise(voxel, 170);
    return flower < 3 ? std::array{white, yellow, blossom}[flower] : lawn(voxel);
}

Canvas water() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, waterHeight, ripples);
    return canvas;
}

Canvas canal() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, [](const Voxel& at) { return std::abs(at.z - 33.5) < 25 ? gravel(at) : meadow(at); });
    cutRiver(canvas);
    addTree(canvas, {16, 0, 6}, 5, leaf);
    addTree(canvas, {50, 0, 62}, 5, lime);
    return canvas;
}

Canvas park() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, [](const Voxel& at) {
        const double pathMiddle = 33.5 + 8 * portable::sinDegrees(at.z * 360.0 / tileVoxels);
        return std::abs(at.x - pathMiddle) < 4 ? gravel(at) : meadow(at);
    });
    addTree(canvas, {17, 0, 16}, 9, leaf);
    addTree(canvas, {50, 0, 49}, 8, lime);
    addTree(canvas, {12, 0, 52}, 6, Colour::fromHex(0xF09A36));
    addFir(canvas, {57, 0, 14});
    canvas.box({27, 0, 29}, {30, 2, 37}, timber);
    canvas.box({26, 0, 29}, {27, 4, 37}, timber.scaled(1.2));
    return canvas;
}

Canvas fountain() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, [](const Voxel& at) {
        const Vec2 offset = glm::abs(Vec2{at.x - 33.5, at.z - 33.5});
        const double radius = glm::length(offset);
        if (radius < 18 || std::min(offset.x, offset.y) < 4) {
            return gravel(at);
        }
        return radius < 21 ? std::array{red, yellow, leaf, leaf}[noise(at, 4)] : lawn(at);
    });
    canvas.box({24, 0, 24}, {44, 3, 44}, stone);
    canvas.paint({26, 2, 26}, {42, 3, 42}, ripples);
    canvas.box({32, 3, 32}, {36, 8, 36}, stone);
    canvas.box({29, 8, 29}, {39, 10, 39}, stone);
    canvas.paint({30, 9, 30}, {38, 10, 38}, ripples);
    canvas.box({33, 10, 33}, {35, 16, 35}, Colour::fromHex(0xCFF0FF, true));
    addTree(canvas, {11, 0, 11}, 7, blossom);
    addTree(canvas, {57, 0, 57}, 7, blossom);
    addFir(canvas, {57, 0, 11});
    addHedge(canvas, {4, 0, 58}, {24, 4, 63});
    return canvas;
}

} // namespace

void drawLandscape(Gallery& gallery) {
    addToCity(gallery, "water", water());
    addToCity(gallery, "canal", canal());
    addToCity(gallery, "park", park());
    addToCity(gallery, "fountain", fountain());
}

} // namespace chicane::art
