#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

namespace chicane {

/// What the object tool lays its rows along, and how closely.
class RowOptions final : public QWidget {
    Q_OBJECT

public:
    RowOptions(const Document& document, ToolBox& tools);

Q_SIGNALS:
    /// The keyboard can go back to the views.
    void typingDone();
};

} // namespace chicane
