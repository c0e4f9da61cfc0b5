#pragma once

#include "core/model/arc_path.h"
#include "drawing/overlay.h"
#include "widgets/gestures/pointer.h"

#include <variant>

namespace chicane {

/// Where an end of an arc road can join another road: squarely on an end of it, or in the middle of its lanes.
struct RoadJoint {
    std::variant<Placement, ArcStation> place;

    /// The one that the pointer is on, of any road but the one named.
    static std::optional<RoadJoint> under(const Pointer& pointer, const std::string& except);

    Vec3 position() const;
    /// The way that a road must leave it, or 0 if it may leave any way.
    Vec3 direction() const;
    /// An end that is within `snapDegrees` of the other road's heading takes that heading.
    void join(ArcRoad& road, bool atFront, double snapDegrees) const;
};

/// The joint under the pointer, and the ends of road near it.
void markJoints(Overlay& overlay, const Pointer& pointer, const std::string& except);

} // namespace chicane
