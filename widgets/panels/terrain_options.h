#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

namespace chicane {

/// What the terrain or the scenery tool lays down, and the size, strength and falloff of its brush.
class TerrainOptions final : public QWidget {
    Q_OBJECT

public:
    TerrainOptions(const Document& document, ToolBox& tools);
};

} // namespace chicane
