#pragma once

#include "core/baking/bake.h"

#include "core/analysis/rules/problem.h"
#include <QByteArray>

namespace chicane {

/// The whole track as a glTF binary: what is seen, what is collided with, and a node for each record of its JSON.
Result<QByteArray> trackModel(const Baked& track);

/// Only what a player sees, with the beams' tubes and the ground as far as the haze.
Result<QByteArray> looksModel(const Baked& track);

/// An error under this rule, if the level has too many things for a model.
Problems checkModelSize(const Level& level, const char* rule);

} // namespace chicane
