#include "core/edits/roads/roadside_edits.h"

#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/road_footing.h"
#include "core/model/names.h"

namespace chicane {

std::optional<RoadFlank> flankNear(const Track& track, const Vec3& point, double reach) {
    std::optional<RoadFlank> nearest;
    for (const ArcRoad& road : track.arcRoads) {
        if (const std::optional<Footing> footing = RoadFloor(road).nearest(point, arcRoadWidthRange.most / 2 + reach)) {
            const ArcStation& station = footing->station;
            if (const double gap = flatDistance(station.position, point) - station.width / 2; gap < reach) {
                reach = gap;
                nearest = {road.id, footing->piece,
                           glm::dot(point - station.position, rightOf(station.tangent)) < 0 ? 0U : 1U};
            }
        }
    }
    return nearest;
}

void setRoadside(RoadPoint& point, std::size_t side, Roadside row, bool isOn) {
    point.roadside.sides[side].erase(std::string(nameOf(row)));
    if (isOn) {
        point.roadside.sides[side].emplace(nameOf(row), true);
    }
}

Result<Track> setRoadside(Track track, const RoadFlank& flank, Roadside row, bool isOn) {
    ArcRoad road = *track.arcRoads.find(flank.road);
    setRoadside(road.points[flank.piece], flank.side, row, isOn);
    return putObject(std::move(track), std::move(road));
}

} // namespace chicane
