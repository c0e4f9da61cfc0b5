#pragma once

#include "core/model/track.h"

namespace chicane {

struct Merged {
    Track track;
    /// What both sides changed in different ways, worded for people. The track has our side of each.
    std::vector<std::string> conflicts;
};

/// Brings their changes since the base into ours: cell by cell, and key by key of each object and setting.
Merged mergeTracks(Track base, Track ours, Track theirs);

} // namespace chicane
