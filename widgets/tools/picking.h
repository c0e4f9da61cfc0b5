#pragma once

#include "core/model/selection.h"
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

/// Whether the pointer is on the line that a marker draws across the road.
bool isOnMarker(const Placement& marker, const Pointer& pointer);

/// One object, the smallest sort first, with its point if it is a beam's. Empty if there is none.
Selection objectUnder(const Baked& baked, const Pointer& pointer, CategorySet leftOut);

/// The topmost cell that holds a tile.
std::optional<Cell> tileUnder(const TileMap& tiles, const Pointer& pointer);

} // namespace chicane
