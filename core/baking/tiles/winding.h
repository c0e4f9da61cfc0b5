#pragma once

#include "core/level/contents.h"

namespace chicane {

/// Cars meet only the front of a face. This turns a model that is inside out, and any ground that faces down.
Mesh woundUpwards(Mesh mesh);

} // namespace chicane
