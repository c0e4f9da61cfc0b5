#pragma once

#include "core/model/selection.h"
#include "widgets/gestures/pointer.h"

/// What is under the pointer.
namespace chicane {

bool isUnder(const Hull& hull, const Pointer& pointer);

/// The nearest of one kind, with its point if it is a pair. Empty if there is none.
Selection objectUnder(const Track& track, const Pointer& pointer, Category category);

/// Null if there is none.
template <typename Object>
const Object* objectUnder(const Track& track, const Pointer& pointer) {
    return objectUnder(track, pointer, Object::category).template only<Object>(track);
}

struct LinkHit {
    const Waypoint* from = nullptr;
    const Waypoint* to = nullptr;
    double distance = infinity;
    Vec3 position{0};
};
LinkHit nearestLink(const Track& track, const Pointer& pointer);

struct HandleHit {
    ObjectRef chain;
    std::size_t point = 0;
    bool isVelocity = false;
};
std::optional<HandleHit> handleUnder(const Track& track, const Pointer& pointer, CategorySet leftOut);

/// A place on a chain's centre line.
struct CurveHit {
    ObjectRef chain;
    double place;
    Vec3 position;
};
/// With `anywhere`, all of a wall or an arc road counts, and not just that line.
std::optional<CurveHit> curveUnder(const Track& track, const Pointer& pointer, CategorySet leftOut,
                                   bool anywhere = false);

/// One object, the smallest sort first, with its point if it has points of its own. Empty if there is none.
Selection objectUnder(const Baked& baked, const Pointer& pointer, CategorySet leftOut);

/// Where arc roads lie over one another, a press takes the one that is selected, or else the topmost, and a second
/// click goes on to the next one down.
struct StackHit {
    Selection pressed;
    Selection clicked;
};

/// Of their points, or if the pointer is on none, of whole roads. Nothing unless there are at least two.
std::optional<StackHit> roadStackUnder(const Track& track, const Pointer& pointer, const Selection& selected);

/// The topmost cell that holds a tile, unless one on the level that is being worked on lies under it.
std::optional<Cell> tileUnder(const Baked& baked, const Pointer& pointer);

} // namespace chicane
