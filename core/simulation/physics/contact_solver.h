#pragma once

#include "core/simulation/physics/contacts.h"

namespace chicane {

/// Changes the bodies' velocities so that no contact closes by more than its gap. Returns the largest change of
/// speed that one contact caused, in u/s.
double solveContacts(std::span<const Contact> contacts);

/// Eases overlapping bodies apart. It moves them and leaves their velocities alone, so it adds no energy.
void separateOverlaps(std::span<const Contact> contacts);

} // namespace chicane
