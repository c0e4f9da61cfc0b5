#pragma once

#include "core/analysis/lab/replay.h"
#include "core/model/basics/result.h"

#include <QString>

namespace chicane {

inline constexpr int replayFileVersion = 2;

Result<> saveReplay(const lab::Replay& replay, const QString& path);
Result<lab::Replay> loadReplay(const QString& path);

} // namespace chicane
