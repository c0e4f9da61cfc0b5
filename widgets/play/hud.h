#pragma once

#include "widgets/play/play_session.h"

#include <QRect>

namespace chicane {

/// Speed, lap, time and what the player needs to be told.
void paintHud(QPainter& painter, const QRect& area, const PlaySession& session);

} // namespace chicane
