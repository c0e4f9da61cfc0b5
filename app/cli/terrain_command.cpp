#include "app/cli/commands.h"
#include "app/cli/reports.h"
#include "core/edits/terrain/grading.h"
#include "core/edits/terrain/ground_riders.h"
#include "core/edits/terrain/landscapes.h"
#include "core/model/themes.h"
#include "formats/heights/height_file.h"
#include "formats/library/asset_library.h"
#include "formats/track/track_file.h"

namespace chicane::cli {
namespace {

Result<Terrain> importedTerrain(const TerrainOptions& options, const MapSize& size) {
    return loadHeights(QString::fromStdString(options.heights), fromName<HeightEncoding>(options.encoding).value())
        .and_then([&](const HeightMap& map) -> Result<Terrain> {
            HeightPlacing placing{.spacing = options.spacing, .first = {options.first.first, options.first.second}};
            if (options.range && !map.isGrey) {
                return fail("{}: its heights are in metres already, so it takes no --range", options.heights);
            }
            placing.greyRange = options.range ? Range{options.range->first, options.range->second} : placing.greyRange;
            return within(options.heights, terrainFrom(map, placing, size)).map([&](const Terrain& bare) {
                return options.paints ? dressedByHeight(bare, size) : bare;
            });
        });
}

} // namespace

Result<Report> setTerrain(const Options& options) {
    const TerrainOptions& own = options.terrain;
    const QString path = QString::fromStdString(options.input);
    if (own.heights.empty() && own.style.empty()) {
        return fail("terrain needs --heights FILE or --style NAME");
    }
    return AssetLibrary().loadAndBake(path).and_then([&](const Baked& before) {
        const MapSize& size = before.track.size();
        return (own.style.empty() ? importedTerrain(own, size)
                                  : landscapeOf(size, fromName<LandStyle>(own.style).value(), options.generator.seed))
            .and_then([&](Terrain terrain) {
                terrain.seaLevel = own.seaMetres ? *own.seaMetres * unitsPerMetre : terrain.seaLevel;
                return replaceTerrain(before.track, std::move(terrain));
            })
            .and_then([&](const Track& track) {
                return options.theme.empty() ? track : setTheme(track, *before.assets, options.theme);
            })
            .and_then([&](const Track& track) { return own.laysRoads ? layRoadsOnGround(track, {}) : track; })
            .and_then([&](const Track& track) {
                return saveTrack(bakeEdit(before, track, before.assets, &before).track, path);
            })
            .map([&] { return wrote({path}); });
    });
}

} // namespace chicane::cli
