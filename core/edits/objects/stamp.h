#pragma once

#include "core/edits/objects/selection_edits.h"

namespace chicane {

/// A piece of track that can be put down anywhere: a small track of its own, with its corner at cell 0, 0.
struct Stamp {
    Track contents;
    Cell origin; ///< Where that corner was in the track that it came from.
};

/// It takes along the types of its objects. Links between waypoints that lead out of the selection are left behind.
Stamp stampOf(const Track& track, const KnownTypes& types, const Selection& selection);
Stamp reoriented(const Stamp& stamp, Reorientation reorientation);

/// Objects get new ids and keep the links among them. The track gains any tile set or type that it needs. With tiles,
/// the offset must be of whole cells.
Result<Edited> paste(Track track, const KnownTypes& types, const Stamp& stamp, const Vec3& offset, Random& random);

/// A copy beside the original.
Result<Edited> duplicate(const Track& track, const KnownTypes& types, const Selection& selection, Random& random);

} // namespace chicane
