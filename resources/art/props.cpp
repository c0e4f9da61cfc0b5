#include "resources/art/city_style.h"

#include <optional>

namespace chicane::art {
namespace {

constexpr Colour orange = Colour::fromHex(0xFF7A21);

/// Sets each voxel to the colour given for its offset from the middle of the base, if one is.
Canvas shaped(const Voxel& size, const std::function<std::optional<Colour>(const Vec3&)>& colourAt) {
    Canvas canvas(size, 0);
    for (Voxel at{0}; at.y < size.y; ++at.y) {
        for (at.z = 0; at.z < size.z; ++at.z) {
            for (at.x = 0; at.x < size.x; ++at.x) {
                if (const std::optional<Colour> colour = colourAt(Vec3(at) + 0.5 - flat(Vec3(size)) / 2.0)) {
                    canvas.set(at, *colour);
                }
            }
        }
    }
    return canvas;
}

std::optional<Colour> onlyIf(bool isInside, Colour colour) {
    return isInside ? std::optional(colour) : std::nullopt;
}

Canvas ball() {
    return shaped({10, 10, 10}, [](const Vec3& at) {
        const int segment = (at.x > 0 ? 1 : 0) + (at.z > 0 ? 2 : 0);
        const Colour colour = std::abs(at.y - 5) > 4 ? white : std::array{red, yellow, teal, white}[segment];
        return onlyIf(glm::length(at - up * 5.0) < 5.1, colour);
    });
}

Canvas boulder() {
    return shaped({8, 7, 8}, [](const Vec3& at) {
        return onlyIf(glm::length(at - up * 3.2) + 0.25 * std::abs(at.x + at.z) < 4.6,
                      speckled(Colour::fromHex(0x93969E), Voxel(at + 8.0), 2, 0.1));
    });
}

Canvas cone() {
    return shaped({8, 10, 8}, [](const Vec3& at) {
        const double halfWidth = at.y < 1 ? 4 : 3 - std::floor((at.y - 1) / 3);
        return onlyIf(std::max(std::abs(at.x), std::abs(at.z)) < halfWidth, at.y > 4 && at.y < 6 ? white : orange);
    });
}

Canvas barrel() {
    return shaped({8, 10, 8}, [](const Vec3& at) {
        const bool isHoop = static_cast<int>(at.y) % 3 == 0;
        return onlyIf(glm::length(flat(at)) < 4.1, isHoop ? white : Colour::fromHex(0x2F6FDE));
    });
}

Canvas crate() {
    return shaped({10, 10, 10}, [](const Vec3& at) {
        const Vec3 offset = glm::abs(at - up * 5.0);
        const int outerAxes = (offset.x > 4 ? 1 : 0) + (offset.y > 4 ? 1 : 0) + (offset.z > 4 ? 1 : 0);
        return outerAxes > 1 ? timber : timber.scaled(static_cast<int>(at.y) % 2 == 0 ? 1.5 : 1.65);
    });
}

Canvas tyres() {
    return shaped({10, 9, 10}, [](const Vec3& at) {
        const double radius = glm::length(flat(at));
        return onlyIf(radius < 5.1 && (radius > 2.5 || at.y < 7),
                      std::array{black, white, red}[static_cast<int>(at.y) / 3]);
    });
}

Canvas tree() {
    Canvas canvas({16, 24, 16}, 0);
    addTree(canvas, {8, 0, 8}, 8, leaf);
    return canvas;
}

Canvas fir() {
    Canvas canvas({12, 24, 12}, 0);
    addFir(canvas, {6, 0, 6});
    return canvas;
}

Canvas arrowSign() {
    Canvas canvas({18, 12, 2}, 0);
    for (const int x : {2, 15}) {
        canvas.box({x, 0, 0}, {x + 1, 5, 2}, iron);
    }
    canvas.box({0, 5, 0}, {18, 12, 2},
               [](const Voxel& at) { return (at.x + std::abs(at.y - 8)) % 6 < 3 ? yellow : black; });
    return canvas;
}

} // namespace

void drawProps(Gallery& gallery) {
    addToCity(gallery, "ball", ball());
    addToCity(gallery, "boulder", boulder());
    addToCity(gallery, "cone", cone());
    addToCity(gallery, "barrel", barrel());
    addToCity(gallery, "crate", crate());
    addToCity(gallery, "tyres", tyres());
    addToCity(gallery, "tree", tree());
    addToCity(gallery, "fir", fir());
    addToCity(gallery, "arrow-sign", arrowSign());
}

} // namespace chicane::art
