#pragma once

#include "formats/packs/virtualboy/stage/stage.h"
#include "widgets/gestures/tool.h"

#include <QFutureWatcher>

namespace chicane {

/// Shows where the route is cut into the Virtual Boy's segments, and moves, adds and removes those cuts.
class CutTool final : public Tool {
public:
    using SharedStage = std::shared_ptr<const vb::Stage>;

    struct Layout {
        std::shared_ptr<const Route>
            route; ///< Of the bake that it is for. Unlike its identity, finishing a bake renews this.
        Result<SharedStage> stage = fail("The segments are being worked out");
        Problems problems;
        bool isCutByHand = false;
    };

    /// `onLaidOut` is called when a layout arrives from the background.
    CutTool(Document& document, const std::function<void()>& onLaidOut);

    /// That of a long track is worked out on another thread, and until then this is the last one.
    const Layout& layout() const;
    const Result<SharedStage>& stage() const { return layout().stage; }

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

    /// The track as it is shown, unless that is a preview of a large one.
    const Baked& subject() const;
    bool isLayoutStale() const { return layout().route != subject().level.route; }

    mutable Layout m_layout;
    mutable bool m_isLayingOut = false;
    mutable QFutureWatcher<Layout> m_watcher;
    std::optional<int> m_chosenStation;
};

} // namespace chicane
