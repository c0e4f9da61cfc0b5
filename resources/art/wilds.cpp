#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

// Thousands of these may be in view, so each is only a few boxes. Their detail is in their colours.

constexpr Colour snowCap = Colour::fromHex(0xF2F7FB);

Pattern mottled(Colour colour, double spread = 0.1) {
    return [=](const Voxel& voxel) { return speckled(colour, voxel, 2, spread); };
}

/// Round the middle of the canvas.
void tier(Canvas& canvas, int middle, int radius, int foot, int top, const Pattern& pattern) {
    canvas.box({middle - radius, foot, middle - radius}, {middle + radius, top, middle + radius}, pattern);
}

Canvas broadleaf(Colour leaves, Colour bark, int radius, int trunk, int height) {
    Canvas canvas({2 * radius, height, 2 * radius}, 0);
    tier(canvas, radius, 1, 0, trunk, mottled(bark, 0.2));
    tier(canvas, radius, radius, trunk, height - 5, mottled(leaves));
    tier(canvas, radius, radius - 3, height - 5, height, mottled(leaves.scaled(1.14)));
    return canvas;
}

Canvas pine(bool isSnowy) {
    Canvas canvas({16, 36, 16}, 0);
    tier(canvas, 8, 1, 0, 7, mottled(timber));
    for (int index = 0; index < 3; ++index) {
        const int top = 17 + 9 * index;
        tier(canvas, 8, 8 - 3 * index, top - 10, top, [=](const Voxel& voxel) {
            return isSnowy && voxel.y >= top - 1 - noise(voxel, 2)
                       ? snowCap
                       : speckled(Colour::fromHex(0x226E4A).scaled(1 + 0.12 * index), voxel, 2, 0.1);
        });
    }
    return canvas;
}

Canvas cactus() {
    const Pattern ribs = [](const Voxel& voxel) {
        return Colour::fromHex(0x4E9455).scaled((voxel.x + voxel.z) % 2 == 0 ? 1 : 1.15);
    };
    Canvas canvas({15, 22, 3}, 0);
    canvas.box({6, 0, 0}, {9, 22, 3}, ribs);
    canvas.box({0, 8, 0}, {6, 11, 3}, ribs);
    canvas.box({0, 8, 0}, {3, 17, 3}, ribs);
    canvas.box({9, 11, 0}, {15, 14, 3}, ribs);
    canvas.box({12, 11, 0}, {15, 19, 3}, ribs);
    return canvas;
}

Canvas palm() {
    Canvas canvas({22, 26, 22}, 0);
    tier(canvas, 11, 1, 0, 23, [](const Voxel& voxel) { return timber.scaled(voxel.y % 3 == 0 ? 1.2 : 1.45); });
    canvas.box({0, 22, 8}, {22, 24, 14}, mottled(lime.scaled(0.8)));
    canvas.box({8, 22, 0}, {14, 24, 22}, mottled(lime.scaled(0.8)));
    tier(canvas, 11, 3, 24, 26, mottled(lime.scaled(0.9)));
    return canvas;
}

Canvas crystal(Colour glow) {
    const Pattern facets = [=](const Voxel& voxel) {
        return glow.scaled(0.55 + 0.02 * voxel.y + 0.08 * ((voxel.x + voxel.z) % 2));
    };
    Canvas canvas({10, 24, 10}, 0);
    canvas.box({3, 0, 3}, {7, 24, 7}, facets);
    canvas.box({0, 0, 4}, {3, 11, 7}, facets);
    canvas.box({7, 0, 2}, {10, 15, 5}, facets);
    return canvas;
}

Canvas crag(Colour rock, std::optional<Colour> top) {
    const auto capped = [=](int height) {
        return [=](const Voxel& voxel) { return top && voxel.y == height - 1 ? *top : speckled(rock, voxel, 2, 0.1); };
    };
    Canvas canvas({9, 8, 8}, 0);
    canvas.box({0, 0, 0}, {9, 5, 8}, capped(5));
    canvas.box({1, 5, 2}, {6, 8, 7}, capped(8));
    return canvas;
}

/// Half a unit to a voxel.
Canvas crowd(int variant) {
    const std::array shirts{red, yellow, teal, white, Colour::fromHex(0x2F6FDE), blossom};
    const std::array skins{Colour::fromHex(0xF0C39A), Colour::fromHex(0xB9815A), Colour::fromHex(0x7A4E33)};
    Canvas canvas({22, 11, 22}, 0);
    for (int person = 0; person < 4; ++person) {
        const Voxel foot{person % 2 * 12 + noise({person, variant, 1}, 7), 0,
                         person / 2 * 12 + noise({person, variant, 2}, 7)};
        canvas.box(foot, foot + Voxel{3, 11, 3}, [&](const Voxel& voxel) {
            return voxel.y < 4    ? iron
                   : voxel.y < 8  ? shirts[noise({person, variant, 3}, 6)]
                   : voxel.y < 10 ? skins[noise({person, variant, 4}, 3)]
                                  : timber.scaled(0.6);
        });
    }
    return canvas;
}

} // namespace

void drawWilds(Gallery& gallery) {
    addToCity(gallery, "oak", broadleaf(leaf, timber, 10, 11, 28));
    addToCity(gallery, "birch", broadleaf(lime.scaled(0.9), white.scaled(0.9), 7, 13, 32));
    addToCity(gallery, "cherry", broadleaf(blossom, timber, 8, 9, 22));
    addToCity(gallery, "pine", pine(false));
    addToCity(gallery, "snowy-pine", pine(true));
    addToCity(gallery, "cactus", cactus());
    addToCity(gallery, "palm", palm());
    addToCity(gallery, "blue-crystal", crystal(Colour::fromHex(0x62E3FF, true)));
    addToCity(gallery, "pink-crystal", crystal(Colour::fromHex(0xF27BFF, true)));
    addToCity(gallery, "rock", crag(Colour::fromHex(0x93969E), {}));
    addToCity(gallery, "snowy-rock", crag(Colour::fromHex(0x7D828E), snowCap));
    addToCity(gallery, "red-rock", crag(Colour::fromHex(0xB5663C), Colour::fromHex(0xCF8A55)));
    addToCity(gallery, "crowd", crowd(0));
    addToCity(gallery, "fans", crowd(1));
}

} // namespace chicane::art
