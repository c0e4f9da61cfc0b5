#include "formats/track/terrain_json.h"

#include <QByteArray>
#include <charconv>

namespace chicane {
namespace {

/// A letter for each value, in order. Road, which the editor does not paint, is "p" for paved.
constexpr std::string_view surfaceLetters = "pgdisrn";
constexpr std::string_view coverLetters = "-frc";

/// From the plane through the three samples before it, so that smooth ground takes a byte to a sample.
std::int64_t expectedHeight(const TerrainPatch& patch, int slot) {
    const auto at = [&](int west, int north) -> std::int64_t {
        return slot % patchQuads < west || slot / patchQuads < north ? 0
                                                                     : patch.heights[slot - west - north * patchQuads];
    };
    return at(1, 0) + at(0, 1) - at(1, 1);
}

std::string heightsText(const TerrainPatch& patch) {
    QByteArray bytes;
    for (int slot = 0; slot < quadsPerPatch; ++slot) {
        const std::int64_t miss = patch.heights[slot] - expectedHeight(patch, slot);
        std::int64_t folded = miss < 0 ? -2 * miss - 1 : 2 * miss;
        for (; folded >= 0x80; folded >>= 7) {
            bytes.push_back(static_cast<char>(folded | 0x80));
        }
        bytes.push_back(static_cast<char>(folded));
    }
    return bytes.toBase64().toStdString();
}

void readHeights(const JsonNode& node, TerrainPatch& patch) {
    const auto bytes =
        QByteArray::fromBase64Encoding(QByteArray::fromStdString(node.text()), QByteArray::AbortOnBase64DecodingErrors);
    if (!bytes) {
        node.refuse("it is not Base64");
    }
    int slot = 0;
    std::int64_t folded = 0;
    int shift = 0;
    for (const char byte : *bytes) {
        if (slot == quadsPerPatch || shift > 28) {
            node.refuse(slot == quadsPerPatch ? "it holds more than the 256 heights of a patch"
                                              : "a height is out of range");
        }
        folded |= std::int64_t{byte & 0x7F} << std::exchange(shift, shift + 7);
        if ((byte & 0x80) == 0) {
            const std::int64_t steps = expectedHeight(patch, slot) + (folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2);
            node.require(requireAll(
                {{"a height", static_cast<double>(steps) / TerrainPatch::stepsPerUnit, terrainHeightRange}}));
            patch.heights[slot++] = static_cast<std::int32_t>(steps);
            folded = shift = 0;
        }
    }
    if (slot < quadsPerPatch) {
        node.refuse(fmt::format("it holds {} heights, and a patch has 256", slot));
    }
}

/// Such as "120g16d120g". Empty if all are as usual.
template <typename Value>
std::string runsText(const TerrainPatch& patch, Value GroundQuad::* part, std::string_view letters) {
    std::string text;
    for (int first = 0, end = 1; first < quadsPerPatch; first = end++) {
        while (end < quadsPerPatch && patch.quads[end].*part == patch.quads[first].*part) {
            ++end;
        }
        if (end - first < quadsPerPatch || patch.quads[first].*part != GroundQuad{}.*part) {
            text += std::to_string(end - first) + letters[static_cast<std::size_t>(patch.quads[first].*part)];
        }
    }
    return text;
}

template <typename Value>
void readRuns(const JsonNode& node, TerrainPatch& patch, Value GroundQuad::* part, std::string_view letters) {
    const std::string_view text = node.textView();
    std::size_t slot = 0;
    for (const char* next = text.begin(); next != text.end(); ++next) {
        std::uint16_t count = 0;
        next = std::from_chars(next, text.end(), count).ptr;
        const std::size_t value = next == text.end() ? std::string_view::npos : letters.find(*next);
        if (count == 0 || value == std::string_view::npos) {
            node.refuse(fmt::format("each run must be a count and then one of the letters \"{}\"", letters));
        }
        for (const std::size_t end = slot + count; slot < end; ++slot) {
            patch.quads[slot % quadsPerPatch].*part = static_cast<Value>(value);
            if (slot == quadsPerPatch) {
                node.refuse("its runs cover more than the 256 quads of a patch");
            }
        }
    }
    if (slot < quadsPerPatch) {
        node.refuse(fmt::format("its runs cover {} quads, and a patch has 256", slot));
    }
}

void readPatch(const JsonNode& node, Terrain& terrain) {
    const JsonNode at = node["at"];
    const GridPoint place{at.items(2)[0].integer(), at.items(2)[1].integer()};
    at.require(requireAll({{"its column", 1.0 * place.x, {0, maxPatchesAcross - 1}},
                           {"its row", 1.0 * place.y, {0, maxPatchesAcross - 1}}}));
    if (terrain.patches.at(place) != nullptr) {
        at.refuse(fmt::format("two patches are at {}, {}", place.x, place.y));
    }
    // Nothing could keep it when the patch is next sculpted.
    if (const UnknownKeys others = node.keysOtherThan({"at", "heights", "surfaces", "scenery"}); !others.empty()) {
        node.refuse(fmt::format(R"(a patch has no key "{}", only "at", "heights", "surfaces" and "scenery")",
                                others.begin()->first));
    }
    TerrainPatch patch;
    if (const std::optional<JsonNode> heights = node.find("heights")) {
        readHeights(*heights, patch);
    }
    if (const std::optional<JsonNode> surfaces = node.find("surfaces")) {
        readRuns(*surfaces, patch, &GroundQuad::surface, surfaceLetters);
    }
    if (const std::optional<JsonNode> scenery = node.find("scenery")) {
        readRuns(*scenery, patch, &GroundQuad::cover, coverLetters);
    }
    terrain.put(place, patch);
}

} // namespace

Terrain readTerrain(const JsonNode& node) {
    Terrain terrain;
    if (node.find("seaLevel")) {
        terrain.seaLevel = node["seaLevel"].number();
    }
    node.read("bridgeDepth", terrain.bridgeDepth);
    node.read("tunnelDepth", terrain.tunnelDepth);
    node.read("seed", terrain.seed);
    node.forEach("lakes", [&](const JsonNode& lake) { terrain.lakes.push_back(lake.vector()); });
    node.require(validate(terrain));
    node.forEach("patches", [&](const JsonNode& patch) { readPatch(patch, terrain); });
    terrain.unknown = node.keysOtherThan({"seaLevel", "bridgeDepth", "tunnelDepth", "seed", "lakes", "patches"});
    return terrain;
}

JsonText terrainJson(const Terrain& terrain) {
    JsonText::Members members{
        {"bridgeDepth", terrain.bridgeDepth}, {"tunnelDepth", terrain.tunnelDepth}, {"seed", terrain.seed}};
    if (terrain.seaLevel) {
        members.emplace_back("seaLevel", *terrain.seaLevel);
    }
    if (!terrain.lakes.empty()) {
        members.emplace_back("lakes", JsonText::tallList(eachAsJson(terrain.lakes, std::identity{})));
    }
    std::vector<JsonText> patches;
    terrain.patches.forEach([&](const GridPoint& place, const TerrainPatch& patch) {
        JsonText::Members parts{{"at", JsonText::list({place.x, place.y})}};
        for (const auto& [key, text] :
             {std::pair("heights", patch.heights == TerrainPatch{}.heights ? "" : heightsText(patch)),
              {"surfaces", runsText(patch, &GroundQuad::surface, surfaceLetters)},
              {"scenery", runsText(patch, &GroundQuad::cover, coverLetters)}}) {
            if (!text.empty()) {
                parts.emplace_back(key, text);
            }
        }
        patches.push_back(JsonText::object(parts));
    });
    members = withUnknown(std::move(members), terrain.unknown);
    members.emplace_back("patches", JsonText::tallList(patches));
    return JsonText::tallObject(members);
}

} // namespace chicane
