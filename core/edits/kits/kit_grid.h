#pragma once

#include "core/model/art/model.h"
#include "core/model/art/tile_set_spec.h"

namespace chicane {

/// The grid that a kit was modelled on, in its own units.
struct KitGrid {
    double cellWidth = 0; ///< Nothing but props is in a kit that has none.
    Vec2 corner{0};       ///< Where most of its tiles have their lowest x and z.
};

/// The cell is the size that the most ground is modelled at, unless one is given.
KitGrid gridOf(std::span<const Model* const> models, std::optional<double> cellWidth = {});

/// The cells that the model's ground covers best.
GridFit fitOnGrid(const Model& model, const KitGrid& grid);

/// Whether it is ground that fills those cells, and not something that stands on it.
bool coversCells(const Model& model, const GridFit& fit);

} // namespace chicane
