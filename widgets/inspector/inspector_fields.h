#pragma once

#include "core/model/selection.h"
#include "widgets/inspector/field.h"

namespace chicane {

/// Those of the selected objects, each of which changes them all; or the track's own if none are selected.
Fields fieldsOf(const Track& track, const Assets& assets, const Selection& selection);

/// In track_fields.cpp.
Fields trackFields(const Track& track, const Assets& assets);

/// Applies a change to every set of properties that is being edited.
using ChangeProperties = std::function<Result<Track>(const Track&, const std::function<void(Properties&)>&)>;

/// In property_fields.cpp: a row for each name that any of them has, and one to add another.
void addPropertyFields(Fields& fields, const std::vector<const Properties*>& owners, const ChangeProperties& change);

} // namespace chicane
