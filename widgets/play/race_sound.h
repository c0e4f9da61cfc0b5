#pragma once

#include "widgets/play/game.h"
#include "widgets/viewport/scene.h"

namespace chicane {

/// What the players hear, from the cameras of their scenes. A source is as loud as it is for the nearest of them.
Soundscape soundscapeOf(const Game& game, std::span<const Scene> scenes, std::span<const Happening> happenings);

} // namespace chicane
