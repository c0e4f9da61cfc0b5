#pragma once

#include "core/edits/objects/motion.h"
#include "core/model/basics/result.h"
#include "core/model/selection.h"

namespace chicane {

/// An edit's track, with what is to be selected in it.
struct Edited {
    Track track;
    Selection selection;
};

/// Tiles replace those that they land on, until they move on again. Refused if a tile would leave the map.
Result<Edited> moveSelection(Track track, const Selection& selection, const Motion& motion);

/// The same, except that a selected point moves alone.
Result<Edited> moveSelectedPoint(Track track, const Selection& selection, const Motion& motion);

/// In place. With tiles, a turn is a quarter turn that keeps them on the grid; objects alone turn by 15 degrees.
Motion motionOf(const Track& track, const Selection& selection, Reorientation reorientation);

/// Links that led through a deleted waypoint lead on to where it led.
Result<Track> deleteSelection(Track track, const Selection& selection);

/// Brings each object down, or up, to the ground under it.
Result<Track> dropToGround(Track track, const Selection& selection, const Level& level);

} // namespace chicane
