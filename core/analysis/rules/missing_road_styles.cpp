#include "core/analysis/rules/rules.h"
#include "core/model/titles.h"
#include <ranges>

namespace chicane::rules {

void missingRoadStyles(const Baked& baked, Problems& problems) {
    for (const ArcRoad& road : baked.track.arcRoads) {
        ArcRoad plain = road;
        std::string missing;
        const auto clear = [&](std::string& style) {
            if (!style.empty() && !baked.styles->contains(style)) {
                missing = std::exchange(style, {});
            }
        };
        std::ranges::for_each(plain.points, clear, &RoadPoint::style);
        clear(plain.style);
        if (!missing.empty()) {
            problems.push_back(
                {"missing-road-style", Severity::Warning,
                 fmt::format("{} has the style \"{}\", which neither the track nor its tile sets define, so it has the "
                             "default look. The styles are: {}",
                             titleOf(road), missing, fmt::join(std::views::keys(*baked.styles), ", ")),
                 road.placement().position, refOf(road), fixBy("Use the Default Style", plain)});
        }
    }
}

} // namespace chicane::rules
