#pragma once

#include "widgets/tools/tool.h"

namespace chicane {

class RoadTool final : public Tool {
public:
    explicit RoadTool(Document& document) : Tool(document, {"road", "Road", Qt::Key_T}) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
};

class TileTool final : public Tool {
public:
    explicit TileTool(Document& document) : Tool(document, {"tile", "Tile", Qt::Key_B}) {}

    void choose(const TileRef& ref);

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    std::optional<Ghost> ghost(const Pointer& hover) const override;
    void run(ToolCommand command) override;

private:
    /// The chosen turn. On a road, a feature has only the turns that join it, and first the one along the route.
    int turnsFor(const TileKind& kind, const Cell& cell) const;

    TileRef m_ref;
    int m_quarterTurns = 0;
};

class EraserTool final : public Tool {
public:
    explicit EraserTool(Document& document) : Tool(document, {"eraser", "Erase", Qt::Key_E}) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
};

} // namespace chicane
