#pragma once

#include "formats/packs/virtualboy/stage/stage.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// Shows where the route is cut into the Virtual Boy's segments, and moves, adds and removes those cuts.
class CutTool final : public Tool {
public:
    using SharedStage = std::shared_ptr<const vb::Stage>;

    explicit CutTool(Document& document)
        : Tool(document, {"segments", "Virtual Boy Cuts", Qt::Key_Q, {}, "Move Cuts"}) {}

    /// What the stage is of: the track as it is shown, unless that is a preview of a large one.
    const Baked& subject() const;
    /// Laid out once for each bake.
    const Result<SharedStage>& stage() const;

    /// The cuts, the segments' numbers, and in red the road of each window that is over the budget.
    void markStage(Overlay& overlay) const;

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override { m_chosenStation.reset(); }
    bool deleteLast() override;

private:
    /// The segment that begins at the cut under the pointer.
    std::optional<int> segmentUnder(const Pointer& pointer) const;

    mutable std::shared_ptr<const Route> m_laidOutRoute; ///< Each bake has its own.
    mutable Result<SharedStage> m_stage;
    std::optional<int> m_chosenStation;
};

} // namespace chicane
