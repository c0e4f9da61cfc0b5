#pragma once

#include "core/analysis/lab/replay.h"
#include "core/model/result.h"
#include "core/model/track.h"

#include <QString>

namespace chicane {

inline constexpr int replayFileVersion = 1;

/// Of all that the track's file says, less where its tile sets are.
std::uint32_t checksumOf(Track track);

Result<> saveReplay(const lab::Replay& replay, const QString& path);
Result<lab::Replay> loadReplay(const QString& path);

} // namespace chicane
