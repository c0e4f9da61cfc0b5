#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void offMap(const Baked& baked, Problems& problems) {
    const Box map = baked.track.size().bounds();
    forEachObject(baked.track, [&](const auto& object) {
        const std::vector<Vec3> points = pointsOf(object);
        const auto outside =
            std::ranges::find_if(points, [&](const Vec3& point) { return !map.contains(flat(point)); });
        if (outside != points.end()) {
            const bool stopsRace = object.category == Category::Waypoint || object.category == Category::Marker;
            problems.push_back({"off-map", stopsRace ? Severity::Error : Severity::Warning,
                                fmt::format("{} is off the map, where cars respawn", titleOf(object)), *outside,
                                refOf(object), fixByDeleting("Delete It", {refOf(object)})});
        }
    });
}

} // namespace chicane::rules
