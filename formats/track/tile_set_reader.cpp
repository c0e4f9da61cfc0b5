#include "core/model/limits.h"
#include "formats/json/json_comments.h"
#include "formats/json/json_properties.h"
#include "formats/json/json_reader.h"
#include "formats/track/newer_keys.h"
#include "formats/track/style_json.h"
#include "formats/track/theme_json.h"
#include "formats/track/tile_rows.h"
#include "formats/track/tile_set_file.h"
#include "formats/track/type_json.h"

namespace chicane {
namespace {

CarriedRamp readRamp(const JsonNode& node) {
    CarriedRamp ramp{node["position"].vector()};
    node.read("heading", ramp.headingDegrees);
    node.read("length", ramp.length);
    node.read("width", ramp.width);
    node.read("height", ramp.height);
    ramp.unknown = node.keysOtherThan({"position", "heading", "length", "width", "height"});
    return ramp;
}

CarriedLight readLight(const JsonNode& node) {
    CarriedLight light{node["position"].vector()};
    if (const std::optional<JsonNode> colour = node.find("colour")) {
        light.colour = colour->colour();
        light.colour.glow = 255;
    }
    node.read("range", light.range);
    light.unknown = node.keysOtherThan({"position", "colour", "range"});
    return light;
}

CarriedMarker readMarker(const JsonNode& node) {
    CarriedMarker marker{.position = node["position"].vector(), .kind = node["kind"].choice<MarkerKind>()};
    node.read("heading", marker.headingDegrees);
    marker.unknown = node.keysOtherThan({"kind", "position", "heading"});
    return marker;
}

CarriedObject readCarriedObject(const JsonNode& node) {
    CarriedObject object{node["type"].text(), node["position"].vector()};
    node.read("heading", object.headingDegrees);
    object.properties = readProperties(node);
    object.unknown = node.keysOtherThan({"type", "position", "heading", "properties"});
    return object;
}

CarriedWater readWater(const JsonNode& node) {
    if (const JsonNode effect = node["effect"]; effect.text() != nameOf(Effect::Water)) {
        effect.refuse(fmt::format("\"{}\" is not one of: water", effect.text()));
    }
    return {node["min"].vector(), node["max"].vector(), node.keysOtherThan({"effect", "min", "max"})};
}

template <typename Value>
void readIfGiven(const JsonNode& node, std::string_view key, std::optional<Value>& value) {
    if (node.find(key)) {
        node.read(key, value.emplace());
    }
}

ArtSpec readArt(const JsonNode& node, const std::vector<std::string_view>& ownKeys) {
    const JsonNode name = node["name"];
    if (!isTileName(name.text())) {
        name.refuse("a name cannot be empty or hold a space, @ or *; a label can");
    }
    ArtSpec art{name.text(), name.text(), node["model"].text()};
    node.read("label", art.label);
    node.read("palette", art.palette);
    int degrees = 0;
    node.read("turn", degrees);
    if (degrees % 90 != 0) {
        node["turn"].refuse("it must be 0, 90, 180 or 270");
    }
    art.quarterTurns = degrees / 90 & 3;
    std::vector<std::string_view> known{"name", "label", "model", "palette", "turn"};
    known.insert(known.end(), ownKeys.begin(), ownKeys.end());
    art.unknown = node.keysNotAmong(known);
    return art;
}

Vec2 readPair(const JsonNode& node) {
    const std::vector<JsonNode> numbers = node.items(2);
    return {numbers[0].number(), numbers[1].number()};
}

GridFit readGrid(const JsonNode& node) {
    const JsonNode cells = node["cells"];
    const std::optional<JsonNode> middle = node.find("middle");
    return {node["scale"].number(),
            {cells.items(2)[0].integer(), cells.items(2)[1].integer()},
            middle ? readPair(*middle) : Vec2{0},
            node.keysOtherThan({"scale", "cells", "middle"})};
}

TileSpec readTile(const JsonNode& node, const NewerKeys& newer) {
    std::vector<std::string_view> known{"fit",        "kind",   "roadHeight", "roadWidth", "openings",
                                        "centreLine", "slope",  "surface",    "layer",     "mask",
                                        "ramps",      "lights", "markers",    "volumes"};
    const bool hasObjects = newer.claims(node, "objects", known);
    const bool hasProperties = newer.claims(node, "properties", known);
    const auto gives = [&](std::string_view key) {
        return newer.claims(node, key, known) ? node.find(key) : std::nullopt;
    };
    const std::optional<JsonNode> grid = gives("grid");
    const std::optional<JsonNode> roadAt = gives("roadAt");
    const std::optional<JsonNode> brushWeight = gives("brushWeight");
    TileSpec tile{readArt(node, known)};
    tile.grid = grid ? std::optional(readGrid(*grid)) : std::nullopt;
    tile.roadAt = roadAt ? std::optional(readPair(*roadAt)) : std::nullopt;
    tile.brushWeight = brushWeight ? std::optional(brushWeight->number()) : std::nullopt;
    if (hasObjects) {
        node.forEach("objects", [&](const JsonNode& object) { tile.objects.push_back(readCarriedObject(object)); });
    }
    if (hasProperties) {
        tile.properties = readProperties(node);
    }
    node.read("fit", tile.fit);
    readIfGiven(node, "kind", tile.role);
    readIfGiven(node, "roadHeight", tile.roadHeight);
    readIfGiven(node, "roadWidth", tile.roadWidth);
    if (node.find("openings")) {
        Openings& openings = tile.openings.emplace();
        node.forEach("openings", [&](const JsonNode& side) { openings.add(side.choice<Side>()); });
    }
    if (node.find("centreLine")) {
        std::vector<Vec3>& line = tile.centreLine.emplace();
        node.forEach("centreLine", [&](const JsonNode& point) { line.push_back(point.vector()); });
    }
    node.read("slope", tile.slope);
    node.read("surface", tile.surface);
    node.read("layer", tile.filter.layer);
    node.read("mask", tile.filter.mask);
    node.forEach("ramps", [&](const JsonNode& ramp) { tile.ramps.push_back(readRamp(ramp)); });
    node.forEach("lights", [&](const JsonNode& light) { tile.lights.push_back(readLight(light)); });
    node.forEach("markers", [&](const JsonNode& marker) { tile.markers.push_back(readMarker(marker)); });
    node.forEach("volumes", [&](const JsonNode& water) { tile.water.push_back(readWater(water)); });
    return tile;
}

PropSpec readProp(const JsonNode& node) {
    PropSpec prop{readArt(node, {"scale", "rolls"})};
    node.read("scale", prop.scale);
    node.read("rolls", prop.rolls);
    return prop;
}

CarBodySpec readCarBody(const JsonNode& node) {
    return {readArt(node, {})};
}

template <typename Spec>
std::vector<Spec> readList(const JsonNode& root, std::string_view key,
                           const std::function<Spec(const JsonNode&)>& readEntry) {
    std::vector<Spec> list;
    root.forEach(key, [&](const JsonNode& node) {
        Spec entry = readEntry(node);
        node.require(validate(entry));
        if (std::ranges::count(list, entry.name, &ArtSpec::name) > 0) {
            node.refuse(fmt::format("two {} are named \"{}\"", key, entry.name));
        }
        if (list.size() == TileMap::maxKinds) {
            node.refuse(fmt::format("a set holds at most {} {}", TileMap::maxKinds, key));
        }
        list.push_back(std::move(entry));
    });
    return list;
}

} // namespace

Result<TileSetSpec> readTileSet(std::string_view text) {
    TileSetSpec set;
    const auto readRoot = [&](const JsonNode& root) {
        root.requireFormat("chicane-tileset", tileSetFileVersion);
        root.read("name", set.label);
        const NewerKeys newer(root);
        set.tiles = readList<TileSpec>(root, "tiles", [&](const JsonNode& node) { return readTile(node, newer); });
        set.props = readList<PropSpec>(root, "props", readProp);
        set.cars = readList<CarBodySpec>(root, "cars", readCarBody);
        std::vector<std::string_view> known{"format", "version", "name", "tiles", "props", "cars"};
        if (newer.claims(root, "objectTypes", known)) {
            set.objectTypes = readTypes(root, TypeHome::TileSet);
        }
        if (newer.claims(root, "roadStyles", known)) {
            set.roadStyles = readStyles(root);
        }
        if (newer.claims(root, "themes", known)) {
            set.themes = readThemes(root);
        }
        set.unknown = root.keysNotAmong(known);
    };
    return readJson(text, readRoot).map([&] {
        set.comments = commentsIn(text);
        return std::move(set);
    });
}

} // namespace chicane
