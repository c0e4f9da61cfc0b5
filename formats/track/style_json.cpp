#include "formats/track/style_json.h"

#include "core/model/names.h"
#include "core/model/road_styles.h"
#include "core/model/typed_values.h"

namespace chicane {
namespace {

std::optional<Colour> colourAt(const JsonNode& owner, std::string_view key) {
    const std::optional<JsonNode> node = owner.find(key);
    return node ? std::optional(colourFrom(*node)) : std::nullopt;
}

RoadBand readBand(const JsonNode& node) {
    RoadBand band{node["name"].text()};
    node.read("shape", band.shape);
    node.read("width", band.width);
    node.read("height", band.height);
    node.read("surface", band.surface);
    band.colour = colourAt(node, "colour").value_or(band.colour);
    band.stripe = colourAt(node, "stripe");
    node.read("where", band.where);
    band.unknown = node.keysOtherThan({"name", "shape", "width", "height", "surface", "colour", "stripe", "where"});
    return band;
}

JsonText bandJson(const RoadBand& band) {
    JsonText::Members members{
        {"name", band.name},     {"shape", nameOf(band.shape)},     {"width", band.width},
        {"height", band.height}, {"surface", nameOf(band.surface)}, {"colour", textOfColour(band.colour)}};
    if (band.stripe) {
        members.emplace_back("stripe", textOfColour(*band.stripe));
    }
    members.emplace_back("where", nameOf(band.where));
    return JsonText::object(withUnknown(members, band.unknown));
}

} // namespace

Colour colourFrom(const JsonNode& node) {
    const std::optional<Colour> spelt = node.isText() ? colourFromText(node.text()) : std::nullopt;
    return spelt ? *spelt : node.colour();
}

RoadStyles readStyles(const JsonNode& root) {
    RoadStyles styles;
    root.forEach("roadStyles", [&](const JsonNode& node) {
        RoadStyle style{node["name"].text()};
        node.read("surface", style.surface);
        style.colour = colourAt(node, "colour").value_or(style.colour);
        style.centreLine = colourAt(node, "centreLine");
        node.forEach("bands", [&](const JsonNode& band) { style.bands.push_back(readBand(band)); });
        style.unknown = node.keysOtherThan({"name", "surface", "colour", "centreLine", "bands"});
        node.require(validate(style));
        if (styles.size() == maxRoadStyles) {
            node.refuse(fmt::format("a file holds at most {} road styles", maxRoadStyles));
        }
        if (!styles.emplace(style.name, style).second) {
            node.refuse(fmt::format("two road styles are named \"{}\"", style.name));
        }
    });
    return styles;
}

JsonText stylesJson(const RoadStyles& styles) {
    return JsonText::tallList(eachAsJson(styles, [](const auto& entry) {
        const RoadStyle& style = entry.second;
        JsonText::Members members{
            {"name", style.name}, {"surface", nameOf(style.surface)}, {"colour", textOfColour(style.colour)}};
        if (style.centreLine) {
            members.emplace_back("centreLine", textOfColour(*style.centreLine));
        }
        members = withUnknown(members, style.unknown);
        members.emplace_back("bands", JsonText::tallList(eachAsJson(style.bands, bandJson)));
        return JsonText::object(members);
    }));
}

} // namespace chicane
