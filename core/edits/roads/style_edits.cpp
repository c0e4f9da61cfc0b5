#include "core/edits/roads/style_edits.h"

namespace chicane {

Track withRoadsRestyled(Track track, const RoadStyle& before, const RoadStyle& after) {
    const ObjectTable<ArcRoad> roads = track.arcRoads;
    for (ArcRoad road : roads) {
        if (storedStyleName(road.style) != storedStyleName(before.name)) {
            continue;
        }
        road.style = before.name == after.name ? road.style : storedStyleName(after.name);
        for (std::size_t band = 0; band < before.bands.size(); ++band) {
            const std::string& name = before.bands[band].name;
            if (std::ranges::count(after.bands, name, &RoadBand::name) > 0) {
                continue;
            }
            for (RoadPoint& point : road.points) {
                for (auto& switches : point.bands.sides) {
                    if (auto entry = switches.extract(name); entry && before.bands.size() == after.bands.size()) {
                        switches[after.bands[band].name] = entry.mapped();
                    }
                }
            }
        }
        track.arcRoads.put(std::move(road));
    }
    return track;
}

std::size_t countOfStyle(const Track& track, const std::string& name) {
    return std::ranges::count_if(
        track.arcRoads, [&](const ArcRoad& road) { return storedStyleName(road.style) == storedStyleName(name); });
}

} // namespace chicane
