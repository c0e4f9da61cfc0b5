#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

// Each faces the road along +z.

constexpr Colour cobalt = Colour::fromHex(0x2F6FDE);

Canvas fence(Colour posts, Colour rails) {
    Canvas canvas({24, 7, 2}, 0);
    for (const int x : {5, 17}) {
        canvas.box({x, 0, 0}, {x + 1, 7, 1}, posts);
    }
    for (const int y : {2, 5}) {
        canvas.box({0, y, 1}, {24, y + 1, 2}, rails);
    }
    return canvas;
}

Canvas floodlight() {
    Canvas canvas({4, 24, 7}, 0);
    canvas.box({1, 0, 3}, {3, 22, 4}, iron);
    canvas.box({0, 22, 0}, {4, 24, 7},
               [](const Voxel& voxel) { return voxel.y == 22 && voxel.z > 2 ? lampGlow : iron; });
    return canvas;
}

/// Three quarters of a unit to a voxel.
Canvas hoarding(std::string_view text, Colour ground, Colour letters) {
    Canvas canvas({48, 16, 2}, 0);
    canvas.box({0, 0, 0}, {48, 16, 2}, [&](const Voxel& voxel) {
        return voxel.y < 2 ? iron : voxel.z == 0 ? stone : ground;
    });
    addLettering(canvas, {24, 4, 1}, text, 1, letters);
    return canvas;
}

Canvas tyreWall() {
    Canvas canvas({24, 5, 6}, 0);
    canvas.box({0, 0, 0}, {24, 5, 6}, [](const Voxel& voxel) {
        const bool isEdge = voxel.x % 6 == 0 || voxel.x % 6 == 5;
        const bool isHole = std::abs(voxel.x % 6 - 2.5) < 1 && std::abs(voxel.z - 2.5) < 1;
        return isHole || voxel.y % 2 == 1 ? black : (voxel.x / 6 % 2 == 0 ? red : white).scaled(isEdge ? 0.72 : 1);
    });
    return canvas;
}

Canvas marshalsPost() {
    Canvas canvas({12, 22, 12}, 0);
    canvas.box({1, 0, 1}, {11, 9, 11},
               [](const Voxel& voxel) { return voxel.y / 2 % 2 == 0 ? white : Colour::fromHex(0xFF7A21); });
    canvas.box({1, 9, 1}, {11, 15, 3}, white);
    canvas.box({5, 9, 7}, {7, 13, 9},
               [](const Voxel& voxel) { return voxel.y < 12 ? Colour::fromHex(0xFF7A21) : Colour::fromHex(0xF0C39A); });
    canvas.box({0, 15, 0}, {12, 16, 12}, iron);
    canvas.box({10, 16, 10}, {11, 22, 11}, stone);
    canvas.box({5, 18, 10}, {10, 22, 11}, yellow);
    return canvas;
}

Canvas grandstand() {
    const std::array shirts{red, yellow, teal, white, cobalt, blossom, cobalt, iron};
    Canvas canvas({72, 32, 30}, 0);
    for (int row = 0; row < 5; ++row) {
        const int top = 6 + 4 * row;
        canvas.box({0, 0, 0}, {72, top, 30 - 6 * row}, [&](const Voxel& voxel) {
            const bool isSeat = voxel.x % 24 > 1 && voxel.x % 24 < 22 && voxel.y >= top - 3 && voxel.z > 1;
            const Voxel seat{voxel.x / 2, row, 0};
            return !isSeat                                                       ? stone.scaled(0.85)
                   : voxel.y == top - 1 && voxel.z % 6 > 3 && noise(seat, 4) > 0 ? Colour::fromHex(0xE0B088)
                                                                                 : shirts[noise(seat, 8)];
        });
    }
    canvas.box({0, 22, 0}, {72, 30, 1}, white);
    canvas.box({0, 30, 0}, {72, 32, 24}, [](const Voxel& voxel) { return voxel.x / 6 % 2 == 0 ? red : white; });
    return canvas;
}

Canvas pitBuilding() {
    Canvas canvas({48, 24, 30}, 0);
    canvas.box({0, 0, 0}, {48, 22, 28}, [](const Voxel& voxel) {
        const bool isFront = voxel.z == 27 && voxel.x % 24 > 2 && voxel.x % 24 < 21;
        if (isFront && voxel.y < 10) {
            return (voxel.x < 24 ? cobalt : red).scaled(voxel.y % 2 == 0 ? 1 : 0.88);
        }
        return voxel.y >= 15 && voxel.y < 20 && (voxel.x + voxel.z) % 6 != 0 ? glass : white;
    });
    canvas.box({0, 11, 28}, {48, 13, 30}, chequers);
    canvas.box({0, 22, 0}, {48, 24, 30}, stone.scaled(0.8));
    return canvas;
}

} // namespace

void drawTrackside(Gallery& gallery) {
    addToCity(gallery, "fence", fence(iron, stone));
    addToCity(gallery, "wooden-fence", fence(timber, timber.scaled(1.45)));
    addToCity(gallery, "light-fence", fence(iron, Colour::fromHex(0x62E3FF, true)));
    addToCity(gallery, "floodlight", floodlight());
    addToCity(gallery, "red-hoarding", hoarding("FAST", red, white));
    addToCity(gallery, "yellow-hoarding", hoarding("DRIFT", yellow, black));
    addToCity(gallery, "blue-hoarding", hoarding("KARTS", cobalt, white));
    addToCity(gallery, "tyre-wall", tyreWall());
    addToCity(gallery, "marshals-post", marshalsPost());
    addToCity(gallery, "grandstand", grandstand());
    addToCity(gallery, "pit-building", pitBuilding());
}

} // namespace chicane::art
