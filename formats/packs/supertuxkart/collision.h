#pragma once

#include "formats/packs/supertuxkart/driveline.h"
#include "formats/packs/supertuxkart/materials.h"
#include "formats/packs/supertuxkart/surroundings.h"

namespace chicane::stk {

/// All that karts drive on and hit, in the materials that say what it does to them.
SpmFile collisionModel(const Level& level, const Surroundings& near, const Driveline& line, Materials& materials);

} // namespace chicane::stk
