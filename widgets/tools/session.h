#pragma once

#include "widgets/tools/tool_box.h"

namespace chicane {

/// All the state of editing one track: its document, with the history and the selection, and the tools that work on it.
struct Session {
    explicit Session(JobWaiter waiter = workAtOnce) : document(std::move(waiter)) {}

    Document document;
    ToolBox tools{document};
};

} // namespace chicane
