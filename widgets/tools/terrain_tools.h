#pragma once

#include "core/edits/terrain/terrain_stroke.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// Sculpts and paints the ground, and makes lakes.
class TerrainTool : public Tool {
public:
    explicit TerrainTool(Document& document)
        : TerrainTool(document, {"terrain", "Terrain", Qt::Key_T, {}, {}, true}, {}) {}

    TerrainBrush brush;

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

protected:
    TerrainTool(Document& document, ToolLook look, const TerrainBrush& first)
        : Tool(document, std::move(look)), brush(first) {}
};

/// Paints where scenery is scattered, or runs a row of it beside an arc road.
class SceneryTool final : public TerrainTool {
public:
    explicit SceneryTool(Document& document)
        : TerrainTool(document, {"scenery", "Scenery", Qt::Key_D, {}, {}, true},
                      {.mode = Sculpting::Scatter, .radius = 120, .falloff = 0.4}) {}

    std::optional<Roadside> row; ///< In place of the brush.

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
};

} // namespace chicane
