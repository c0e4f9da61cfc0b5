#include "core/model/names.h"
#include "formats/json/json_comments.h"
#include "formats/json/json_properties.h"
#include "formats/json/json_text.h"
#include "formats/track/newer_keys.h"
#include "formats/track/style_json.h"
#include "formats/track/theme_json.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/type_json.h"

namespace chicane {
namespace {

JsonText carriedText(const CarriedRamp& ramp) {
    return JsonText::object(withUnknown({{"position", ramp.position},
                                         {"heading", ramp.headingDegrees},
                                         {"length", ramp.length},
                                         {"width", ramp.width},
                                         {"height", ramp.height}},
                                        ramp.unknown));
}

JsonText carriedText(const CarriedLight& light) {
    const Vec3 colour{light.colour.red, light.colour.green, light.colour.blue};
    return JsonText::object(
        withUnknown({{"position", light.position}, {"colour", colour}, {"range", light.range}}, light.unknown));
}

JsonText carriedText(const CarriedMarker& marker) {
    return JsonText::object(
        withUnknown({{"kind", nameOf(marker.kind)}, {"position", marker.position}, {"heading", marker.headingDegrees}},
                    marker.unknown));
}

JsonText carriedText(const CarriedObject& object) {
    JsonText::Members members{{"type", object.type}, {"position", object.position}, {"heading", object.headingDegrees}};
    if (!object.properties.empty()) {
        members.emplace_back("properties", propertiesJson(object.properties));
    }
    return JsonText::object(withUnknown(members, object.unknown));
}

JsonText carriedText(const CarriedWater& water) {
    return JsonText::object(
        withUnknown({{"effect", nameOf(Effect::Water)}, {"min", water.min}, {"max", water.max}}, water.unknown));
}

/// An entry's keys. Those that have their usual value are left out.
class Entry {
public:
    explicit Entry(const ArtSpec& art) : m_art(art), m_members{{"name", art.name}} {
        addUnless(art.name, "label", art.label);
        m_members.emplace_back("model", art.model);
        addUnless(std::string(), "palette", art.palette);
        addUnless(0, "turn", art.quarterTurns * 90);
    }

    template <typename Value>
    void add(const char* key, const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            m_members.emplace_back(key, nameOf(value));
        } else {
            m_members.emplace_back(key, value);
        }
    }
    void add(const char* key, const Openings& openings) {
        add(key, JsonText::list(eachAsJson(openings.sides(), nameOf<Side>)));
    }
    void add(const char* key, const std::vector<Vec3>& points) {
        add(key, JsonText::list(eachAsJson(points, std::identity{})));
    }

    void add(const char* key, const Vec2& pair) { add(key, JsonText::list({pair.x, pair.y})); }
    void add(const char* key, const GridFit& grid) {
        JsonText::Members members{{"scale", grid.scale},
                                  {"cells", JsonText::list({grid.cells.columns, grid.cells.rows})}};
        if (grid.middle != Vec2{0}) {
            members.emplace_back("middle", JsonText::list({grid.middle.x, grid.middle.y}));
        }
        add(key, JsonText::object(withUnknown(members, grid.unknown)));
    }

    template <typename Value>
    void addUnless(const Value& usual, const char* key, const Value& value) {
        if (value != usual) {
            add(key, value);
        }
    }
    template <typename Value>
    void addIfGiven(const char* key, const std::optional<Value>& value) {
        if (value) {
            add(key, *value);
        }
    }
    template <typename Carried>
    void addIfAny(const char* key, const std::vector<Carried>& list) {
        if (!list.empty()) {
            add(key, JsonText::tallList(eachAsJson(list, [](const Carried& each) { return carriedText(each); })));
        }
    }

    JsonText text() const { return JsonText::object(withUnknown(m_members, m_art.unknown)); }

private:
    const ArtSpec& m_art;
    JsonText::Members m_members;
};

JsonText tileText(const TileSpec& tile) {
    const TileSpec usual;
    Entry entry(tile);
    entry.addUnless(usual.fit, "fit", tile.fit);
    entry.addIfGiven("grid", tile.grid);
    entry.addIfGiven("brushWeight", tile.brushWeight);
    entry.addIfGiven("roadAt", tile.roadAt);
    entry.addIfGiven("kind", tile.role);
    entry.addIfGiven("roadHeight", tile.roadHeight);
    entry.addIfGiven("roadWidth", tile.roadWidth);
    entry.addIfGiven("openings", tile.openings);
    entry.addIfGiven("centreLine", tile.centreLine);
    entry.addUnless(usual.slope, "slope", tile.slope);
    entry.addUnless(usual.surface, "surface", tile.surface);
    entry.addUnless(usual.filter.layer, "layer", tile.filter.layer);
    entry.addUnless(usual.filter.mask, "mask", tile.filter.mask);
    entry.addIfAny("ramps", tile.ramps);
    entry.addIfAny("lights", tile.lights);
    entry.addIfAny("markers", tile.markers);
    entry.addIfAny("volumes", tile.water);
    entry.addIfAny("objects", tile.objects);
    if (!tile.properties.empty()) {
        entry.add("properties", propertiesJson(tile.properties));
    }
    return entry.text();
}

JsonText propText(const PropSpec& prop) {
    Entry entry(prop);
    entry.addUnless(1.0, "scale", prop.scale);
    entry.addUnless(false, "rolls", prop.rolls);
    return entry.text();
}

JsonText carBodyText(const CarBodySpec& car) {
    return Entry(car).text();
}

} // namespace

std::string writeTileSet(TileSetSpec set) {
    // Most sets still open in the first release.
    const bool isVersion1 = set.objectTypes.empty() && set.roadStyles.empty() && set.themes.empty() &&
                            std::ranges::all_of(set.tiles, [](const TileSpec& tile) {
                                return tile.objects.empty() && tile.properties.empty() &&
                                       tile.surface <= Surface::Ice && !tile.grid && !tile.roadAt && !tile.brushWeight;
                            });
    if (!isVersion1) {
        set.unknown = withoutNewerKeys(set.unknown, {"objectTypes", "roadStyles", "themes"});
        for (TileSpec& tile : set.tiles) {
            tile.unknown = withoutNewerKeys(tile.unknown, {"objects", "properties", "grid", "roadAt", "brushWeight"});
        }
    }
    JsonText::Members members{{"format", "chicane-tileset"},
                              {"version", isVersion1 ? 1 : tileSetFileVersion},
                              {"name", set.label},
                              {"tiles", JsonText::tallList(eachAsJson(set.tiles, tileText))},
                              {"props", JsonText::tallList(eachAsJson(set.props, propText))},
                              {"cars", JsonText::tallList(eachAsJson(set.cars, carBodyText))}};
    if (!set.objectTypes.empty()) {
        members.emplace_back("objectTypes", typesJson(set.objectTypes));
    }
    if (!set.roadStyles.empty()) {
        members.emplace_back("roadStyles", stylesJson(set.roadStyles));
    }
    if (!set.themes.empty()) {
        members.emplace_back("themes", themesJson(set.themes));
    }
    return withComments(JsonText::tallObject(withUnknown(members, set.unknown)).document(), set.comments);
}

} // namespace chicane
