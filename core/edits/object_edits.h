#pragma once

#include "core/model/result.h"
#include "core/model/track.h"

namespace chicane {

/// Each replaces the object of the same id, or adds it.
Result<Track> putObject(Track track, Waypoint waypoint);
Result<Track> putObject(Track track, Ramp ramp);
/// Refused if the beam would have more degenerate pieces than it had.
Result<Track> putObject(Track track, Beam beam);

Result<Track> setRaceRules(Track track, RaceRules race);
Result<Track> setCar(Track track, CarChoice car);
Result<Track> removeRamp(Track track, const std::string& id);

/// Why a piece of beam cannot be drawn, and what to do about it.
std::string_view describe(PieceFault fault);

/// Splits a piece at a place on it (the piece's index plus t), keeping the curve's direction and speed there.
Beam withPointInserted(Beam beam, double place);
/// A beam that is left with fewer than two points goes too.
Result<Track> removeBeamPoint(Track track, const std::string& id, std::size_t index);
Result<Track> removeBeam(Track track, const std::string& id);

} // namespace chicane
