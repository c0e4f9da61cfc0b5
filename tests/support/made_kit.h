#pragma once

#include "core/model/track.h"

#include <QString>

namespace chicane::test {

/// Writes a kit of OBJ models whose cells are 4 wide, with their origins at a corner: a straight, a garage-straight,
/// a corner, a dead end, a wide corner, a long straight, a roundabout, a ramp, a lawn, a painted lane and a bench.
void writeMadeKit(const QString& folder);

/// An empty track whose main set is that kit, and its art. Both are made once.
const Track& madeKitTrack();
const std::shared_ptr<const Assets>& madeKit();

} // namespace chicane::test
