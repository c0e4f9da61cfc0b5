#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

/// Selects and moves tiles and objects together.
class SelectTool final : public Tool {
public:
    explicit SelectTool(Document& document) : Tool(document, {"select", "Select", Qt::Key_R}) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    bool wantsGizmo() const override { return true; }

private:
    /// An object, or else a tile.
    Selection thingUnder(const Pointer& pointer) const;
};

} // namespace chicane
