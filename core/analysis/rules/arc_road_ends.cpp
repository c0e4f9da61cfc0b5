#include "core/analysis/rules/rules.h"

#include "core/baking/roads/road_graph.h"
#include "core/baking/tiles/stack_bake.h"
#include "core/edits/objects/arc_road_edits.h"

namespace chicane::rules {

void arcRoadEnds(const Baked& baked, Problems& problems) {
    // Further from any road, an end is taken to be meant.
    constexpr double reach = 24;
    const RoadGraph roads(baked);
    for (int index = 0; index < std::ssize(baked.arcs); ++index) {
        const ArcRoad* road = baked.arcs[index]->road();
        for (const bool atFront : {true, false}) {
            if (road == nullptr || roads.isJoined(index, atFront)) {
                continue;
            }
            const Placement end = endOf(*road, atFront);
            const std::vector<Placement> near = roadEndsNear(baked.track, *baked.assets, end.position, reach, road->id);
            const auto facing = std::ranges::find_if(
                near, [&](const Placement& other) { return glm::dot(other.forward, end.forward) < -0.5; });
            ArcRoad joined = *road;
            if (facing != near.end()) {
                joinEnd(joined, atFront, *facing);
            } else if (const std::optional<ArcStation> middle = roadMiddleNear(baked, end.position, reach, road->id);
                       middle && std::abs(middle->position.y - end.position.y) < middle->lift() + leastHeadroom) {
                joinEndTo(joined, atFront, *middle, 0);
            } else {
                continue;
            }
            const auto join = [joined](const Baked& now, Random&) {
                return putArcRoad(now.track, *now.assets, joined);
            };
            problems.push_back({"loose-arc-road",
                                Severity::Warning,
                                fmt::format("{} does not quite join the road here: its end must lie on that road's "
                                            "lanes, or meet its end squarely",
                                            titleOf(*road)),
                                end.position,
                                refOf(*road),
                                {"Join It On", join}});
        }
    }
}

} // namespace chicane::rules
