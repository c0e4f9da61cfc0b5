#include "widgets/tools/ramp_tool.h"

#include "core/model/limits.h"

namespace chicane {
namespace {

constexpr double turnHandleLead = 22;

enum class Grip : std::uint8_t { Turn, Length, Width };

struct RampHandle {
    Grip grip;
    Vec3 position;
};

std::array<RampHandle, 4> handlesOf(const Ramp& ramp) {
    const Placement frame = ramp.outline().placement;
    return {{{Grip::Turn, frame.toWorld({0, 0, ramp.length + turnHandleLead})},
             {Grip::Length, frame.toWorld({0, 0, ramp.length})},
             {Grip::Width, frame.toWorld({ramp.width / 2, 0, ramp.length / 2})},
             {Grip::Width, frame.toWorld({-ramp.width / 2, 0, ramp.length / 2})}}};
}

/// Zoomed out, the handles crowd the ramp; its middle must still be there to move it by.
std::optional<Grip> gripUnder(const Ramp& ramp, const Pointer& pointer) {
    const auto handles = handlesOf(ramp);
    const auto distance = [&](const RampHandle& handle) { return pointer.distanceTo(handle.position); };
    const RampHandle& nearest = *std::ranges::min_element(handles, {}, distance);
    const double toMiddle = pointer.distanceTo(ramp.outline().placement.toWorld({0, 0, ramp.length / 2}));
    return distance(nearest) <= std::min(pointer.reach, toMiddle) ? std::optional(nearest.grip) : std::nullopt;
}

void resize(Ramp& ramp, Grip grip, const Pointer& pointer) {
    const Vec3 local = ramp.outline().placement.toLocal(pointer.atHeight(ramp.position.y));
    const auto size = [](double wanted) { return std::clamp(std::round(wanted), 4.0, rampSizeRange.most); };
    if (grip == Grip::Length) {
        ramp.length = size(local.z);
    } else {
        ramp.width = size(2 * std::abs(local.x));
    }
}

} // namespace

QString RampTool::hint() const {
    if (selectedIn(document().track()) != nullptr) {
        return "Drag the ramp to move it, the round handle to turn it, the square ones to resize it. Ctrl inverts "
               "snapping. {delete} removes.";
    }
    return "Click to place a ramp along the route, or drag to aim it. Click a ramp to change it.";
}

Ramp RampTool::draftFor(const Pointer& pointer) const {
    Ramp ramp{.position = pointer.snapped(pointer.surface())};
    if (!document().baked().level.route->empty()) {
        ramp.headingDegrees = pointer.headingAlongRoute(ramp.position);
    }
    return ramp;
}

std::unique_ptr<Gesture> RampTool::press(const Pointer& pointer) {
    const Ramp* selected = selectedIn(document().track());
    const std::optional<Grip> grip = selected == nullptr ? std::nullopt : gripUnder(*selected, pointer);
    if (grip == Grip::Turn) {
        return change("Turn ", *selected, aimAt<Ramp>);
    }
    if (grip) {
        return change("Resize ", *selected, [grip](Ramp& ramp, const Pointer& at) { resize(ramp, *grip, at); });
    }
    return PlaceTool::press(pointer);
}

void RampTool::mark(Overlay& overlay, const Pointer* hover) const {
    const Ramp* selected = selectedIn(document().shown().track);
    if (selected != nullptr) {
        const auto handles = handlesOf(*selected);

        overlay.lines.push_back({{handles[0].position, handles[1].position}, handleColour, 1.5});
        for (const RampHandle& handle : handles) {
            const bool turns = handle.grip == Grip::Turn;
            overlay.handles.push_back({handle.position, turns ? Overlay::Knob::Round : Overlay::Knob::Square,
                                       turns ? accentColour : handleColour, turns,
                                       turns ? infinity : std::min(selected->width, selected->length) / 6});
        }
    }
    PlaceTool::mark(overlay, hover != nullptr && selected != nullptr && gripUnder(*selected, *hover) ? nullptr : hover);
}

} // namespace chicane
