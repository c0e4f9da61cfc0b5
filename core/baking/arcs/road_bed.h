#pragma once

#include "core/baking/arcs/cross_section.h"

namespace chicane {

/// What terrain is fitted to under a short run of cross-sections, which must have their linings.
void addBedSlabs(std::vector<Slab>& slabs, std::span<const CrossSection> sections, Earthwork work);

/// The headwall round the lining, where a tunnel begins or ends.
void addPortal(Contents& contents, const CrossSection& section);

} // namespace chicane
