#pragma once

#include "widgets/gestures/tool.h"

namespace chicane {

/// Works on a derived route too: the first edit turns it into waypoints, in the same undo step.
class WaypointTool final : public Tool {
public:
    explicit WaypointTool(Document& document) : Tool(document, ToolLook::of(Waypoint::about)) {}

    QString hint() const override;
    std::unique_ptr<Gesture> press(const Pointer& pointer) override;
    void mark(Overlay& overlay, const Pointer* hover) const override;
    void finish() override;

private:
    /// The end of the chain that is being drawn; null if none is.
    const Waypoint* chainEnd() const;
    std::unique_ptr<Gesture> pressWaypoint(const Track& track, const Waypoint& waypoint, const Pointer& pointer);
    std::unique_ptr<Gesture> pressGround(const Track& track, const Pointer& pointer);

    std::vector<std::string> m_chain; ///< The waypoints of the chain that is being drawn.
};

} // namespace chicane
