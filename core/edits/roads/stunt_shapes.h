#pragma once

#include "core/level/car_spec.h"
#include "core/model/arc_path.h"
#include "core/model/names.h"

#include <array>
#include <vector>

namespace chicane {

enum class StuntPiece : std::uint8_t {
    Loop,
    Corkscrew,
    Helix,
    WallRide,
    BankedTurn,
    QuarterPipe,
    Jump,
    Pipe,
    OuterPipe
};

constexpr std::array<std::string_view, 9> namesOf(StuntPiece /*kind*/) {
    return {"loop", "corkscrew", "helix", "wall-ride", "banked-turn", "quarter-pipe", "jump", "pipe", "outer-pipe"};
}

/// One of the two measures of a piece.
struct StuntDial {
    std::string_view label;
    std::string_view unit;
    Range range;
    double usual; ///< For the default car.
    double step;
    bool growsWithSpeed = false;
};

std::array<StuntDial, 2> dialsOf(StuntPiece piece);

struct StuntSpec {
    StuntPiece piece = StuntPiece::Loop;
    std::array<double, 2> sizes{};
    bool goesLeft = false;

    /// Of a size that suits the car.
    static StuntSpec usual(StuntPiece piece, const CarSpec& car);
};

/// A piece that sets out from the origin along +z, with +x to its right. Its samples are close together.
struct StuntShape {
    struct Sample {
        Vec3 position{0};
        Vec3 face{0}; ///< As a point's. Without one, the position is at the height of the lower edge.
        double bankDegrees = 0;
        double curlDegrees = 0;
        double width = 0;    ///< 0 for the road's own.
        bool isKnot = false; ///< It must become a point.
        // These hold up to the next knot.
        bool isGap = false;
        bool isMagnetic = false;
    };

    std::vector<Sample> samples{{}};
    double exitDegrees = 0;             ///< To the right.
    std::array<std::size_t, 2> grips{}; ///< The samples that its dials are dragged by.
};

/// With `returns`, it ends on the line that it began on, so that it can take the place of a stretch.
StuntShape shapeOf(const StuntSpec& spec, double width, bool returns);

} // namespace chicane
