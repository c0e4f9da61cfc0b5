#include "formats/packs/virtualboy/vuengine/segment_sources.h"

#include "formats/json/json_text.h"
#include "formats/packs/virtualboy/vuengine/vuengine_templates.h"

#include <QCryptographicHash>

namespace chicane::vb {
namespace {

using Meshes = std::map<Shade, std::vector<std::pair<Pixel, Pixel>>>;

Meshes meshesOf(const Stage& stage, int segment) {
    const Pixel anchor = stage.anchorOf(segment);
    Meshes meshes;
    for (const Line& line : stage.segments[segment].shortLines()) {
        meshes[line.shade].emplace_back(stage.frame.toPixels(line.from) - anchor,
                                        stage.frame.toPixels(line.to) - anchor);
    }
    return meshes;
}

std::string designated(const Pixel& pixel) {
    return fmt::format("{{.x = {}, .y = {}, .z = {}}}", pixel.x, pixel.y, pixel.z);
}

JsonText xyz(const Pixel& pixel) {
    return JsonText::object({{"x", pixel.x}, {"y", pixel.y}, {"z", pixel.z}});
}

JsonText withParallax(const Pixel& pixel) {
    return JsonText::object({{"x", pixel.x}, {"y", pixel.y}, {"z", pixel.z}, {"parallax", 0}});
}

JsonText wireframeJson(const Meshes::value_type& mesh) {
    const auto lineJson = [](const std::pair<Pixel, Pixel>& line) {
        return JsonText::object({{"fromVertex", withParallax(line.first)}, {"toVertex", withParallax(line.second)}});
    };
    const int colour = static_cast<int>(mesh.first);
    return JsonText::tallObject({{"name", fmt::format("Shade {}", colour)},
                                 {"type", "Mesh"},
                                 {"displacement", xyz(Pixel{0})},
                                 {"color", colour},
                                 {"transparency", "None"},
                                 {"interlaced", false},
                                 {"length", 32},
                                 {"radius", 32},
                                 {"drawCenter", true},
                                 {"segments", JsonText::tallList(eachAsJson(mesh.second, lineJson))}});
}

} // namespace

std::string actorFile(const Stage& stage, int segment, const std::string& symbol) {
    constexpr int idLetters = 16;

    const QByteArray id = QCryptographicHash::hash(QByteArray::fromStdString(symbol), QCryptographicHash::Sha256);
    const JsonText none = JsonText::list({});
    return JsonText::tallObject(
               {{"_id", id.toHex().left(idLetters).toStdString()},
                {"_version", "0.7.0"},
                {"inGameType", "None"},
                {"sprites", JsonText::object({{"type", "Bgmap"}})},
                {"animations", JsonText::object({{"default", 0}, {"multiframe", false}, {"totalFrames", 1}})},
                {"extraProperties", JsonText::object({{"extraInfo", ""}, {"pixelSize", xyz(Pixel{0})}})},
                {"logic", JsonText::object({{"configuration", JsonText::object({})}, {"customAllocator", ""}})},
                {"components", JsonText::tallObject({{"animations", none},
                                                     {"bodies", none},
                                                     {"children", none},
                                                     {"colliders", none},
                                                     {"mutators", none},
                                                     {"sounds", none},
                                                     {"sprites", none},
                                                     {"wireframes", JsonText::tallList(eachAsJson(
                                                                        meshesOf(stage, segment), wireframeJson))}})}})
        .document();
}

std::string actorSpecSource(const Stage& stage, int segment, const std::string& symbol) {
    constexpr std::array colours{"__COLOR_BLACK", "__COLOR_DARK_RED", "__COLOR_MEDIUM_RED", "__COLOR_BRIGHT_RED"};

    std::string text = fmt::format("{}{}", banner, segmentPreamble);
    std::string components;
    for (const auto& [shade, lines] : meshesOf(stage, segment)) {
        const std::string name = fmt::format("Mesh{}", static_cast<int>(shade));
        std::string pairs;
        for (const auto& [from, to] : lines) {
            pairs += fmt::format("\t{{{}, {}}},\n", designated(from), designated(to));
        }
        text += fmt::format(meshText, fmt::arg("name", name), fmt::arg("lines", pairs),
                            fmt::arg("colour", colours[static_cast<std::size_t>(shade)]));
        components += fmt::format("\t(ComponentSpec*)&{},\n", name);
    }

    return text + fmt::format(actorText, fmt::arg("name", symbol), fmt::arg("components", components));
}

} // namespace chicane::vb
