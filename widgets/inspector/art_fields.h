#pragma once

#include "widgets/inspector/field.h"

namespace chicane {

/// The inspector's rows for an entry of a tile set. Empty if there is no such entry.
Fields artFields(const Track& track, const Assets& assets, const ArtRef& ref);

} // namespace chicane
