#pragma once

#include "core/model/road_styles.h"
#include "core/model/selection.h"
#include "widgets/inspector/field.h"

namespace chicane {

Field styleField(const KnownStyles& styles, const std::vector<const ArcRoad*>& roads);

/// For one road: its length, or the radius, length and gradient of the piece that leads to its one selected point.
void addMeasureFields(Fields& fields, const ArcRoad& road, const std::set<std::size_t>& points);

/// Which sides have each band of its style: from the selected points to the next, or else all along it.
void addBandFields(Fields& fields, const RoadStyle& style, const ArcRoad& road, const std::set<std::size_t>& points);

/// The earthworks and the rows of scenery of the stretch that the points stand for.
void addSurroundingFields(Fields& fields, const ArcRoad& road, const std::set<std::size_t>& points);

/// The style of the pieces that the points stand for, and whether they are gaps.
void addStretchFields(Fields& fields, const KnownStyles& styles, const ArcRoad& road,
                      const std::set<std::size_t>& points);

} // namespace chicane
