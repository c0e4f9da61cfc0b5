#pragma once

#include "core/model/result.h"
#include "core/model/track.h"

#include <QString>

namespace chicane {

inline constexpr int trackFileVersion = 1;

/// docs/track-file.md describes the text.
std::string writeTrack(const Track& track);
Result<Track> readTrack(std::string_view text);

/// In a file, tile sets' paths are relative to it; in a loaded Track they are absolute, so Save As keeps them right.
Result<Track> loadTrack(const QString& path);
Result<> saveTrack(Track track, const QString& path);

} // namespace chicane
