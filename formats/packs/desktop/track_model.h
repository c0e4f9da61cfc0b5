#pragma once

#include "core/baking/bake.h"

#include <QByteArray>

namespace chicane {

/// The whole track as a glTF binary: what is seen, what is collided with, and a node for each record of its JSON.
Result<QByteArray> trackModel(const Baked& track);

/// Only what a player sees, with the beams' tubes and the ground as far as the haze.
Result<QByteArray> looksModel(const Baked& track);

/// Fails if the level has too many things for a model.
Result<> checkTrackModel(const Level& level);

} // namespace chicane
