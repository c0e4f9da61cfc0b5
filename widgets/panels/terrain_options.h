#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

namespace chicane {

/// What the terrain or the scenery tool lays down, and the size, strength and falloff of its brush.
class TerrainOptions final : public QWidget {
    Q_OBJECT

public:
    explicit TerrainOptions(ToolBox& tools);
};

} // namespace chicane
