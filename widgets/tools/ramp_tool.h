#pragma once

#include "widgets/tools/place_tool.h"

namespace chicane {

/// It adds handles that turn and resize the selected ramp.
class RampTool final : public PlaceTool<Ramp> {
public:
    using PlaceTool::PlaceTool;

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    bool wantsGizmo() const override { return false; }

protected:
    Ramp draftFor(const Pointer& pointer) const override;
};

} // namespace chicane
