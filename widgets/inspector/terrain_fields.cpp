#include "core/model/themes.h"
#include "widgets/document/wording.h"
#include "widgets/inspector/inspector_fields.h"

namespace chicane {
namespace {

template <typename... Value>
Field::Edit<Value...> terrainEdit(const auto& change) {
    return [change](Track track, Value... value) {
        change(track.terrain ? *track.terrain : track.terrain.emplace(), value...);
        return validate(*track.terrain).map([&] { return track; });
    };
}

Field themeField(const Track& track, const Assets& assets) {
    QStringList names;
    for (const auto& [name, theme] : themesOf(assets)) {
        names.push_back(textOf(name));
    }
    if (!names.contains(textOf(track.theme))) {
        names.push_back(textOf(track.theme));
    }
    const auto choose = [names](Track edited, int index) {
        edited.theme = names[index].toStdString();
        return edited;
    };
    return {"Theme", Field::Choice{static_cast<int>(names.indexOf(textOf(track.theme))), names, choose}};
}

} // namespace

void addTerrainFields(Fields& fields, const Track& track, const Assets& assets) {
    fields.push_back(themeField(track, assets));
    if (!track.terrain) {
        return;
    }
    const Terrain& terrain = *track.terrain;
    fields.push_back({"Terrain"});
    for (const auto& [label, depth] :
         {std::pair("Bridges above", &Terrain::bridgeDepth), {"Tunnels below", &Terrain::tunnelDepth}}) {
        fields.push_back({label, Field::Number{terrain.*depth, "u", earthworkDepthRange, 0,
                                               terrainEdit<double>([part = depth](Terrain& own, double value) {
                                                   own.*part = value;
                                               })}});
    }
    // Just under the roads of a level track.
    constexpr double firstSeaLevel = -3;
    fields.push_back({"Sea", Field::Flag{terrain.seaLevel.has_value(), terrainEdit<bool>([](Terrain& own, bool hasSea) {
                                             own.seaLevel = hasSea ? std::optional(+firstSeaLevel) : std::nullopt;
                                         })}});
    if (terrain.seaLevel) {
        fields.push_back({"Sea level", Field::Number{*terrain.seaLevel, "u", terrainHeightRange, 1,
                                                     terrainEdit<double>(
                                                         [](Terrain& own, double level) { own.seaLevel = level; })}});
    }
    for (std::size_t lake = 0; lake < terrain.lakes.size(); ++lake) {
        fields.push_back({.label = QString("Lake %1 level").arg(lake + 1),
                          .control = Field::Number{terrain.lakes[lake].y, "u", terrainHeightRange, 1,
                                                   terrainEdit<double>([lake](Terrain& own, double level) {
                                                       own.lakes[lake].y = level;
                                                   })},
                          .remove = terrainEdit<>([lake](Terrain& own) {
                              own.lakes.erase(own.lakes.begin() + static_cast<std::ptrdiff_t>(lake));
                          })});
    }
    fields.push_back({"Shuffle the Scenery", Field::Button{terrainEdit<>([](Terrain& own) { ++own.seed; })}});
}

} // namespace chicane
