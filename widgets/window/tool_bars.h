#pragma once

#include "widgets/commands/menus.h"

namespace chicane {

/// The tools down the left, and along the top the commands that suit the tool and the selection.
void addToolBars(const EditorParts& parts);

} // namespace chicane
