#pragma once

#include "core/model/track.h"

namespace chicane {

struct Merged {
    Track track;
    std::vector<MergeConflict> conflicts; ///< The track has our side of each.
};

/// Brings their changes since the base into ours: cell by cell, and key by key of each object and setting.
Merged mergeTracks(Track base, Track ours, Track theirs);

/// The merged track, listing its conflicts for the designer and for a later merge that is given it as its base.
/// `mergeId` must be one that no other merge has had.
Track withConflictsListed(Merged merged, const std::string& mergeId);

} // namespace chicane
