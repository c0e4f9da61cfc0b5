#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Finds the models of the track's theme, and makes each in the sizes that it comes in.
void bakeTheme(Baked& baked);

} // namespace chicane
