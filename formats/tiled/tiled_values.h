#pragma once

#include "core/model/limits.h"
#include "core/model/names.h"
#include "core/model/track.h"
#include "formats/json/json_reader.h"

#include <nlohmann/json.hpp>

/// What the writer and the reader of Tiled maps share. Both work on the JSON of a .track file, so a key that it gains
/// is carried over without a word here.
namespace chicane::tiled {

using Json = nlohmann::json;

/// Properties whose names begin so are Chicane's. All others are the designer's custom properties.
inline constexpr std::string_view ownPrefix = "chicane.";

/// In the order of their layers, from the bottom up.
inline constexpr auto layeredKinds = [] {
    auto types = objectKinds;
    std::ranges::sort(types, {}, &ObjectKind::layer);
    return types;
}();

/// The top four bits of a cell's number.
inline constexpr std::uint32_t flipMask = 0xF0000000;

/// Tiled's flips that show a tile as it is turned and mirrored.
std::uint32_t flipsOf(Tile tile);
/// The tile, turned and mirrored as a cell's flips say.
Tile withFlips(Tile tile, std::uint32_t flips);

/// Empty if the key is absent.
std::string textAt(const JsonNode& node, std::string_view key);
/// Negative for anything but a number from 0 up.
int wholeNumberOf(const Json& value);

Json jsonOf(const Track& track);

/// A property as Tiled stores it, typed by its value.
Json propertyOf(const std::string& name, const Json& value);
Json ownPropertyOf(std::string_view key, const Json& value);

/// Tiled rounds numbers, and has no place for much else. So all that `owner` has goes into one text, beside its
/// custom properties.
void addExactAndCustom(Json& properties, const Json& owner);

/// The properties of a map, a layer, a tile or an object.
struct ReadProperties {
    Json own = Json::object(); ///< Without their prefix.
    Json custom = Json::object();
    Json types = Json::object();      ///< Of those custom ones that are whole numbers, colours, files or choices.
    std::map<std::string, int> links; ///< Custom ones that refer to objects, by Tiled's ids.
    std::vector<std::string> unfit;   ///< The names of those whose type a track has no place for.

    /// Removes one of `own`. Null if there is none.
    Json take(const std::string& key);
    /// Removes what addExactAndCustom wrote. Null if there is none.
    Json takeExact(const JsonNode& owner);
    /// Gives the owner the custom properties in place of its own.
    void adoptCustom(Json& owner) const;
};

/// Only an object of a designer's type has a place for links.
ReadProperties propertiesOf(const JsonNode& owner, bool takesLinks = false);

/// Takes the value that Tiled has, unless that is only the exact one rounded.
void adopt(Json& exact, const Json& seen);

} // namespace chicane::tiled
