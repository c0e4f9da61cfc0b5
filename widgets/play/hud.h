#pragma once

#include "widgets/play/play_session.h"

#include <QRect>

namespace chicane {

/// Where to go next, wherever the road cannot be relied on to show it: on hand-placed waypoints, and off the route.
Overlay nextGates(const PlaySession& session);

/// Speed, lap, time and what the player needs to be told.
void paintHud(QPainter& painter, const QRect& area, const PlaySession& session);

} // namespace chicane
