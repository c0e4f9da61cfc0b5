#include "core/analysis/rules/rules.h"
#include "core/edits/terrain/grading.h"
#include "core/model/themes.h"
#include "core/model/titles.h"

namespace chicane::rules {

QuickFix fixByLaying(const ArcRoad& road) {
    return {"Lay It on the Ground",
            [id = road.id](const Baked& now, Random&) { return layRoadsOnGround(now.track, now.level.ground, {id}); }};
}

void floodedRoads(const Baked& baked, Problems& problems) {
    const Ground& ground = baked.level.ground;
    if (!ground.isTerrain || (!ground.seaLevel && baked.lakes.empty())) {
        return;
    }
    // A car wades through less than this.
    constexpr double wadingDepth = 1;
    for (const auto& arc : baked.arcs) {
        bool wasFlooded = false;
        for (const ArcStation& station : arc->road() != nullptr ? arc->stations : std::span<const ArcStation>{}) {
            const bool isFlooded = ground.isUnderWater(station.position + up * wadingDepth);
            if (!std::exchange(wasFlooded, isFlooded) && isFlooded) {
                problems.push_back({"flooded-road", Severity::Warning,
                                    titleOf(*arc->road()) + " is under water here: raise it, or lower the water",
                                    station.position, refOf(*arc->road()), fixByLaying(*arc->road())});
            }
        }
    }
    bool wasFlooded = false;
    for (const RouteWaypoint& gate : baked.level.route->waypoints) {
        const bool isFlooded =
            baked.track.tiles.at(cellOfRoadAt(gate.position)) && ground.isUnderWater(gate.position + up * wadingDepth);
        if (!std::exchange(wasFlooded, isFlooded) && isFlooded) {
            problems.push_back({"flooded-road", Severity::Warning,
                                "The road is under water here: lay it on a higher level, or lower the water",
                                gate.position});
        }
    }
}

void missingThemes(const Baked& baked, Problems& problems) {
    const Vec3 place = baked.level.grid.value_or(Placement{}).position;
    if (const Result<Track> known = setTheme(baked.track, *baked.assets, baked.track.theme);
        !known && baked.track.theme != defaultThemeName) {
        const auto reset = [](const Baked& now, Random&) { return setTheme(now.track, *now.assets, defaultThemeName); };
        problems.push_back({"missing-theme",
                            Severity::Warning,
                            "The track has the city's look, since " + known.error().message,
                            place,
                            {},
                            {"Use the City Theme", reset}});
    }
    const KnownTheme theme = themeOf(baked.track, *baked.assets);
    for (const auto& [role, names] : theme.spec->scenery) {
        for (const std::string& name : names) {
            if (findProp(*baked.assets, theme, name) == nullptr) {
                problems.push_back(
                    {"missing-theme", Severity::Warning,
                     fmt::format(
                         R"(The theme "{}" names the prop "{}" for {}, which neither its tile set nor the built-in one has)",
                         theme.spec->name, name, role),
                     place});
            }
        }
    }
}

} // namespace chicane::rules
