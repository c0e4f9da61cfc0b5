#pragma once

#include "core/model/track.h"
#include "widgets/tools/pointer.h"

#include <optional>

/// What is under the pointer.
namespace chicane {

const Ramp* rampUnder(const Track& track, const Pointer& pointer);
const Waypoint* waypointUnder(const Track& track, const Pointer& pointer);

struct LinkHit {
    const Waypoint* from = nullptr;
    const Waypoint* to = nullptr;
    double distance = infinity;
};

LinkHit nearestLink(const Track& track, const Pointer& pointer);

struct HandleHit {
    const Beam* beam = nullptr;
    std::size_t point = 0;
    bool isVelocity = false;
};

HandleHit handleUnder(const Track& track, const Pointer& pointer);

/// A place on a beam's centre line.
struct CurveHit {
    std::string id;
    double place;
    Vec3 position;
};

std::optional<CurveHit> curveUnder(const Level& level, const Pointer& pointer);

} // namespace chicane
