#pragma once

#include "core/level/contents.h"

namespace chicane {

/// A puff and a glow are sprites, which face the eye. A puff covers what is behind it, and a glow adds to it.
enum class Finish : std::uint8_t { Solid, Beam, Shadow, Sheet, Land, Water, Ripples, Puff, Glow };

struct Drawing {
    std::shared_ptr<const Mesh> mesh;
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Finish finish = Finish::Solid;
    double brightness = 1;
    double glow = 1;       ///< How much its glowing texels do so. For a sprite, how opaque it is.
    bool isMoving = false; ///< Then no kept shadow map has it.
    Colour tint;           ///< Of a sprite.
    double radius = 0;     ///< The same.
};

/// Makes the drawings of sprites.
class Sprites {
public:
    Drawing puff(const Vec3& position, double radius, Colour colour, double opacity) const {
        return {.mesh = m_square,
                .position = position,
                .finish = Finish::Puff,
                .glow = opacity,
                .tint = colour,
                .radius = radius};
    }

    Drawing glow(const Vec3& position, double radius, Colour colour, double strength) const {
        Drawing drawing = puff(position, radius, colour, strength);
        drawing.finish = Finish::Glow;
        drawing.brightness = 0;
        return drawing;
    }

private:
    std::shared_ptr<const Mesh> m_square = std::make_shared<Mesh>(
        Mesh{{{{-1, -1, 0}}, {{1, -1, 0}}, {{1, 1, 0}}, {{-1, 1, 0}}}, {0, 1, 2, 0, 2, 3}, Texture::filled(1, 1, {})});
};

} // namespace chicane
