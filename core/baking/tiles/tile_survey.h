#pragma once

#include "core/baking/tiles/tile_forms.h"
#include "core/model/art/model.h"

namespace chicane {

/// A model that has been fitted to its cells, cut into them, and searched for its road.
struct TileSurvey {
    Footprint footprint;
    std::vector<TileSource> cells; ///< Row by row. They have no spec yet.
    FoundRoad road;
    double height = 0; ///< Of the fitted model.
};

Result<TileSurvey> surveyTile(const TileSpec& spec, Model model);

/// A value for `roadAt`, if the model has what looks like a road painted on flat ground.
std::optional<Vec2> guessRoadPoint(const TileSpec& spec, Model model);

} // namespace chicane
