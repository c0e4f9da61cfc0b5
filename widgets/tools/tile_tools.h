#pragma once

#include "core/edits/tiles/poses.h"
#include "widgets/gestures/brush_gesture.h"

namespace chicane {

/// What the tools that paint cells share: the brush's shapes, and Shift+click for a line.
class BrushTool : public Tool {
public:
    BrushTool(Document& document, ToolLook look, Brush& brush) : Tool(document, std::move(look)), m_brush(brush) {}

    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override;

protected:
    Brush& brush() const { return m_brush; }
    std::unique_ptr<Gesture> paint(const QString& name, const Pointer& pointer, bool isRoad, BrushGesture::Edit edit);
    /// "Drag a rectangle", say.
    QString howToPaint() const;

private:
    Brush& m_brush;
    std::optional<Cell> m_lastCell;
};

class RoadTool final : public BrushTool {
public:
    RoadTool(Document& document, Brush& brush) : BrushTool(document, {"road", "Road", Qt::Key_T}, brush) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
};

class TileTool final : public BrushTool {
public:
    TileTool(Document& document, Brush& brush) : BrushTool(document, {"tile", "Tile", Qt::Key_B}, brush) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    std::optional<Ghost> ghost(const Pointer& hover) const override;
    bool reorient(Reorientation reorientation) override;

private:
    /// Null if none is chosen.
    const TileKind* chosenKind() const;
    /// Road turns itself to fit, unless it `keepsTurn`.
    Pose poseFor(const TileKind& kind, const TileView& view, const Cell& cell, bool keepsTurn) const;
};

class EraserTool final : public BrushTool {
public:
    EraserTool(Document& document, Brush& brush) : BrushTool(document, {"eraser", "Erase", Qt::Key_E}, brush) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
};

/// Takes a tile from the map into the brush.
class PickTool final : public Tool {
public:
    using Pick = std::function<void(const Pointer&)>;

    PickTool(Document& document, Pick pick) : Tool(document, {"pick", "Pick", Qt::Key_I}), m_pick(std::move(pick)) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

private:
    Pick m_pick;
};

} // namespace chicane
