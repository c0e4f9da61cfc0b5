#pragma once

#include "core/model/track.h"

namespace chicane {

/// A track from another program's file.
struct ImportedTrack {
    Track track;
    std::vector<std::string> leftOut; ///< What could not be carried over.
};

} // namespace chicane
