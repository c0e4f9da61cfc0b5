#pragma once

#include "core/edits/voxel_paint.h"
#include "drawing/object_icons.h"

#include <QColor>

namespace chicane {

enum class PaintTool : std::uint8_t { Pencil, Line, Rectangle, Arc, Fill, Pick };

/// Heights count from the road surface, so 0 is road and 1 is pavement.
struct PaintSettings {
    PaintTool tool = PaintTool::Pencil;
    int width = 1;
    Colour colour;
    int height = 0;
    bool paintsColour = true;
    bool paintsHeight = true;
    bool erases = false;
    std::optional<int> slice; ///< The height of its top. Nothing for painting from above.
    Symmetry symmetry;

    std::optional<int> layerFor(int roadHeight) const {
        return slice ? std::optional(std::max(0, roadHeight + *slice - 1)) : std::nullopt;
    }

    Dab dabFor(int roadHeight) const {
        return {paintsColour || slice ? std::optional(colour) : std::nullopt,
                paintsHeight && !slice ? std::optional(std::max(0, roadHeight + height)) : std::nullopt,
                layerFor(roadHeight), erases};
    }
};

} // namespace chicane
