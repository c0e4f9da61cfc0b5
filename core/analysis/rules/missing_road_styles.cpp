#include "core/analysis/rules/rules.h"
#include "core/model/titles.h"
#include <ranges>

namespace chicane::rules {

void missingRoadStyles(const Baked& baked, Problems& problems) {
    for (const ArcRoad& road : baked.track.arcRoads) {
        if (baked.styles->lacksStyleOf(road)) {
            ArcRoad plain = road;
            plain.style.clear();
            problems.push_back(
                {"missing-road-style", Severity::Warning,
                 fmt::format("{} has the style \"{}\", which neither the track nor its tile sets define, so it has the "
                             "default look. The styles are: {}",
                             titleOf(road), road.style, fmt::join(std::views::keys(*baked.styles), ", ")),
                 road.placement().position, refOf(road), fixBy("Use the Default Style", plain)});
        }
    }
}

} // namespace chicane::rules
