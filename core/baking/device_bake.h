#pragma once

#include "core/model/objects.h"

namespace chicane {

/// One for each way that it works: a two-way field is two faces, back to back.
std::vector<Volume> volumesOf(const ForceField& field);
std::vector<Volume> volumesOf(const Teleporter& teleporter);

/// Whether or not it takes cars.
Volume sheetOf(const Teleporter& teleporter, std::size_t gate);
void addForceField(Contents& contents, const ForceField& field);

/// One of its two gates, since they may stand in different chunks.
void addTeleporterGate(Contents& contents, const Teleporter& teleporter, std::size_t gate);

Colour colourOf(Effect effect);

} // namespace chicane
