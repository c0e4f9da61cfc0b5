#pragma once

#include "core/model/tile_map.h"

#include <optional>

/// The centre lines of the road that tiles make.
namespace chicane {

/// The cell that a point on or just above a road is in.
Cell cellOfRoadAt(const Vec3& point);

/// The nearest place on the centre line of the road in the point's own cell, facing either way along it.
std::optional<Placement> roadCentreNear(const TileView& view, const Vec3& point);

/// One cell's share of a way along the road.
struct RoadLeg {
    Cell cell;
    Side entering; ///< The direction of travel.
    Side leaving;

    bool turns() const { return entering != leaving; }
    Placement entry() const { return {cell.centre() - sideVector(entering) * (cellSize / 2), sideVector(entering)}; }
    Placement exit() const { return {cell.centre() + sideVector(leaving) * (cellSize / 2), sideVector(leaving)}; }
    /// Where the route has a waypoint in a turn.
    Vec3 apex() const;
    /// The nearest place on the leg's line or quarter circle, facing along it.
    Placement nearest(const Vec3& point) const;
};

/// A place to leave or reach, and the direction to pass it in. Either direction will do if that is zero.
struct RoadStop {
    Vec3 position;
    Vec3 direction{0};
};

/// The shortest way along the road that never turns back, and goes straight on at crossings. The first leg holds
/// `from` and the last holds `to`. Empty if there is no way.
std::vector<RoadLeg> roadBetween(const TileView& view, const RoadStop& from, const RoadStop& to);

} // namespace chicane
