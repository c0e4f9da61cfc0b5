#pragma once

#include "core/edits/objects/stamp.h"

#include "core/model/basics/task.h"

#include <QString>

namespace chicane {

/// Of tracks and stamps.
inline constexpr int trackFileVersion = 2;

/// docs/track-file.md describes the text.
std::string writeTrack(const Track& track);
Result<Track> readTrack(std::string_view text);
std::string writeStamp(const Stamp& stamp);
Result<Stamp> readStamp(std::string_view text);

/// In a file, tile sets' paths are relative to it; in a loaded Track they are absolute, so Save As keeps them right.
Result<Track> loadTrack(const QString& path);
/// What it is called in races and packs: its file's name, until it is given one. The path may be empty.
std::string nameInUse(const Track& track, const QString& path);
Result<> saveTrack(Track track, const QString& path, Task* task = nullptr);
/// If another track is there, it is kept as a backup, whose path is returned.
Result<QString> saveOverTrack(const Track& track, const QString& path);
Result<Stamp> loadStamp(const QString& path);
Result<> saveStamp(Stamp stamp, const QString& path);

/// With its tile sets' paths left as they are written, for a file that is not in its own folder.
Result<Track> loadTrackVerbatim(const QString& path);
Result<> saveTrackVerbatim(const Track& track, const QString& path);
/// Such a track as it would be loaded from the path.
Track withPathsFrom(const QString& path, Track verbatim);

} // namespace chicane
