#pragma once

#include "formats/packs/supertuxkart/driveline.h"

namespace chicane::stk {

/// One for each teleporter of the arm, and for each stretch that a kart could not drive without its beam or force
/// field. It marks the rungs as flown.
void addCannons(const Level& level, Arm& arm, std::vector<Cannon>& cannons);

/// Over everything, from past a sprint's finish to its start.
Cannon cannonHome(const Level& level, const Rung& from, const Rung& to);

} // namespace chicane::stk
