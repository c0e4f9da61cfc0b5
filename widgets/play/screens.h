#pragma once

#include "widgets/play/game.h"

#include <QPainter>

namespace chicane {

inline constexpr double secondsBetweenFireworks = 0.55;

/// What covers all the players' views: the lobby, the pause, the scoreboard, and at the start of a race its keys.
void paintScreen(QPainter& painter, const QRect& whole, const Game& game);

} // namespace chicane
