#include "core/edits/roads/style_edits.h"

namespace chicane {

Track withRoadsRestyled(Track track, const RoadStyle& before, const RoadStyle& after) {
    const ObjectTable<ArcRoad> roads = track.arcRoads;
    for (ArcRoad road : roads) {
        const bool isOwn = storedStyleName(road.style) == storedStyleName(before.name);
        if (!isOwn && !road.usesStyle(before.name)) {
            continue;
        }
        road.style = !isOwn || before.name == after.name ? road.style : storedStyleName(after.name);
        for (RoadPoint& point : road.points) {
            point.style = point.style == before.name ? after.name : point.style;
        }
        for (std::size_t band = 0; band < before.bands.size(); ++band) {
            const std::string& name = before.bands[band].name;
            if (std::ranges::count(after.bands, name, &RoadBand::name) > 0) {
                continue;
            }
            for (RoadPoint& point : road.points) {
                for (auto& switches : std::span(point.bands.sides)
                                          .first((point.style.empty() ? isOwn : point.style == after.name) ? 2 : 0)) {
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
    return std::ranges::count_if(track.arcRoads, [&](const ArcRoad& road) {
        return storedStyleName(road.style) == storedStyleName(name) || road.usesStyle(name);
    });
}

} // namespace chicane
