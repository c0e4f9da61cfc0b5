#pragma once

#include "formats/packs/virtualboy/stage/stage.h"

#include <string>

/// A segment as a VUEngine actor, in both of its forms. `symbol` is the actor's name.
namespace chicane::vb {

/// For VUEngine Studio, which turns it into a spec of the same name as this one's.
std::string actorFile(const Stage& stage, int segment, const std::string& symbol);
std::string actorSpecSource(const Stage& stage, int segment, const std::string& symbol);

} // namespace chicane::vb
