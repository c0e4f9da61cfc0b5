#pragma once

#include "widgets/tools/tool_box.h"

#include <QComboBox>

namespace chicane {

/// Whether cars meet the prop that is in hand.
class PropBodyChooser final : public QComboBox {
public:
    explicit PropBodyChooser(ToolBox& tools);
};

} // namespace chicane
