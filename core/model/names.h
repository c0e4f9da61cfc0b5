#pragma once

#include "core/geometry/grid.h"
#include "core/level/car_presets.h"
#include "core/level/level.h"
#include "core/model/art/tile_set.h"
#include "core/model/track.h"
#include "core/simulation/race_state.h"

#include <optional>
#include <string_view>

/// The words for each enumeration in files and on the command line, in the order of its values.
namespace chicane {

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

constexpr Names<3> namesOf(RaceMode /*kind*/) {
    return {"circuit", "sprint", "fetch"};
}

constexpr Names<3> namesOf(Lighting /*kind*/) {
    return {"day", "dusk", "blackout"};
}
constexpr Names<4> namesOf(Side /*kind*/) {
    return {"south", "east", "north", "west"};
}

constexpr Names<8> namesOf(Surface /*kind*/) {
    return {"road", "grass", "dirt", "ice", "sand", "rock", "snow", "magnetic"};
}

constexpr Names<4> namesOf(Cover /*kind*/) {
    return {"none", "forest", "rocks", "crowd"};
}

constexpr Names<4> namesOf(Earthwork /*kind*/) {
    return {"auto", "ground", "bridge", "tunnel"};
}

constexpr Names<8> namesOf(Roadside /*kind*/) {
    return {"fence", "lamps", "hoardings", "tyres", "trees", "marshals", "grandstand", "pits"};
}

constexpr Names<3> namesOf(Effect /*kind*/) {
    return {"water", "bounce", "teleport"};
}

constexpr Names<3> namesOf(Slope /*kind*/) {
    return {"none", "foot", "crest"};
}

constexpr Names<3> namesOf(Fit /*kind*/) {
    return {"none", "scale", "centre"};
}

constexpr Names<3> namesOf(ArtKind /*kind*/) {
    return {"tile", "prop", "car"};
}

constexpr Names<3> namesOf(PropBody /*kind*/) {
    return {"scenery", "solid", "loose"};
}

constexpr Names<3> namesOf(MarkerKind /*kind*/) {
    return {"grid", "finish", "prize"};
}

constexpr Names<7> namesOf(PropertyType /*kind*/) {
    return {"flag", "integer", "number", "text", "colour", "choice", "link"};
}

constexpr Names<4> namesOf(ObjectShape /*kind*/) {
    return {"point", "box", "sphere", "path"};
}

constexpr Names<8> namesOf(ObjectEffect /*kind*/) {
    return {"none", "trigger", "pickup", "boost", "slow", "respawn", "solid", "light"};
}

constexpr Names<9> namesOf(ObjectIcon /*kind*/) {
    return {"dot", "coin", "star", "flag", "camera", "bolt", "hazard", "light", "sound"};
}

constexpr Names<13> namesOf(EventKind /*kind*/) {
    return {"gate",     "lap",     "finish", "respawn",  "enter", "leave", "crash",
            "take-off", "landing", "bounce", "teleport", "prize", "steal"};
}

constexpr auto namesOf(Category /*kind*/) {
    Names<allCategories.size()> names{"tile"};
    std::ranges::transform(objectKinds, names.begin() + 1, &ObjectKind::name);
    return names;
}

constexpr Names<4> namesOf(EdgeKind /*kind*/) {
    return {"road", "jump", "beam", "teleport"};
}

constexpr Names<5> namesOf(TileRole /*kind*/) {
    return {"road", "feature", "park", "building", "water"};
}

constexpr Names<4> namesOf(CarPreset /*kind*/) {
    return {"rally", "hatch", "muscle", "formula"};
}

constexpr Names<3> namesOf(Skill /*kind*/) {
    return {"novice", "club", "ace"};
}

constexpr Names<3> namesOf(Drive /*kind*/) {
    return {"front", "rear", "all"};
}
constexpr Names<4> namesOf(BandShape /*kind*/) {
    return {"flat", "curve", "barrier", "roof"};
}
constexpr Names<6> namesOf(BandPlace /*kind*/) {
    return {"always", "bends", "outside", "ground", "raised", "never"};
}

template <typename Enum>
constexpr std::string_view nameOf(Enum value) {
    return namesOf(value)[static_cast<std::size_t>(value)];
}

template <typename Enum>
std::optional<Enum> fromName(std::string_view name) {
    constexpr auto names = namesOf(Enum{});
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

/// For a sentence: "arc road".
template <typename Enum>
std::string nounOf(Enum value) {
    std::string noun(nameOf(value));
    std::ranges::replace(noun, '-', ' ');
    return noun;
}

} // namespace chicane
