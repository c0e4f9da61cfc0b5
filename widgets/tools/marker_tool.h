#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

/// Places and moves the grid, the finish and the prize.
class MarkerTool final : public Tool {
public:
    explicit MarkerTool(Document& document) : Tool(document, ToolLook::of(PlacedMarker::about)) {}

    MarkerKind kind() const { return m_kind; }
    void setKind(MarkerKind kind) { m_kind = kind; }

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;

private:
    /// Whether placed by hand or carried by a tile. Null if there is none.
    const Marker* markerUnder(const Pointer& pointer) const;
    /// The marker that a click here places: it faces along the road, the way that the route runs.
    PlacedMarker markerFor(const Pointer& pointer) const;
    std::unique_ptr<Gesture> move(const Marker& marker, const Pointer& pointer);

    MarkerKind m_kind = MarkerKind::Grid;
};

} // namespace chicane
