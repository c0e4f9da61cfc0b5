#pragma once

#include "widgets/play/game.h"

#include <QPainter>

namespace chicane {

/// The track from above with a dot for each car.
class RaceMap {
public:
    void paint(QPainter& painter, const QRect& box, const PlaySession& session);

private:
    std::shared_ptr<const Route> m_route; ///< That the picture is of.
    QImage m_picture;
    QTransform m_toShare; ///< From the map's x and z to a square from 0 to 1.
};

/// Speed, times, place, scores and what one player needs to be told, in that player's part of the screen.
void paintHud(QPainter& painter, const QRect& area, const Game& game, int racer, const Camera& camera, RaceMap& map);

} // namespace chicane
