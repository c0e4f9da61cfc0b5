#include "core/analysis/rules/rules.h"

#include "core/baking/road_map.h"
#include "core/edits/arc_road_edits.h"

namespace chicane::rules {

void arcRoadEnds(const Baked& baked, Problems& problems) {
    // Further from any road, an end is taken to be meant.
    constexpr double reach = 24;
    const RoadMap roads(baked);
    for (int index = 0; index < std::ssize(baked.arcs); ++index) {
        const ArcRoad* road = baked.arcs[index]->road();
        for (const bool atFront : {true, false}) {
            const int stretch = atFront ? 0 : static_cast<int>(baked.arcs[index]->gates.size()) - 2;
            if (road == nullptr ||
                roads.beyond({{}, RoadPiece::Kind::Arc, index, stretch}, atFront ? Side::North : Side::South)) {
                continue;
            }
            const Placement end = endOf(*road, atFront);
            const std::vector<Placement> near = roadEndsNear(baked.track, *baked.assets, end.position, reach, road->id);
            const auto facing = std::ranges::find_if(
                near, [&](const Placement& other) { return glm::dot(other.forward, end.forward) < -0.5; });
            if (facing == near.end()) {
                continue;
            }
            const auto join = [joined = *road, atFront, place = *facing](const Baked& now, Random&) {
                ArcRoad moved = joined;
                joinEnd(moved, atFront, place);
                return putArcRoad(now.track, *now.assets, moved);
            };
            problems.push_back(
                {"loose-arc-road",
                 Severity::Warning,
                 fmt::format("{} does not quite join the road here: its end must be square to it, level and unbanked",
                             titleOf(*road)),
                 end.position,
                 refOf(*road),
                 {"Join It On", join}});
        }
    }
}

} // namespace chicane::rules
