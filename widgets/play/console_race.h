#pragma once

#include "widgets/play/game.h"
#include "widgets/viewport/console_screen.h"
#include "widgets/viewport/residents.h"

#include <deque>

namespace chicane {

/// A play-test on the Virtual Boy's screen: the same simulation, with only what the console would have in memory.
class ConsoleRace {
public:
    /// The cuts are those of the game's first level.
    ConsoleRace(Look look, std::vector<Vec3> cuts) : m_look(look), m_cuts(std::move(cuts)) {}

    /// Once a frame.
    void follow(const Game& game);
    void paint(QPainter& painter, const QRect& area, const Game& game, int racer) const;

private:
    Look m_look;
    std::vector<Vec3> m_cuts;
    std::shared_ptr<const Route> m_route; ///< That the residents are of.
    std::deque<Residents> m_residents;    ///< For each racer; none if the level has no stage.
    std::uint32_t m_tick = 0;
};

} // namespace chicane
