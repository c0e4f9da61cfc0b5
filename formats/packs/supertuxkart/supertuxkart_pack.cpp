#include "formats/packs/supertuxkart/supertuxkart_pack.h"

#include "drawing/plan_painter.h"
#include "drawing/view_picture.h"
#include "formats/io/zip_archive.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/supertuxkart/driveline_xml.h"
#include "formats/packs/supertuxkart/kart_space.h"
#include "formats/packs/supertuxkart/scene.h"

#include <QRegularExpression>

namespace chicane {
namespace {

/// The game reads a name as UTF-8, and knows only the named entities in it.
std::string nameAttribute(const std::string& name) {
    return QString::fromStdString(name)
        .replace(QRegularExpression(R"([\x00-\x1f\x{fffe}\x{ffff}])"), " ")
        .toHtmlEscaped()
        .toStdString();
}

/// It reads a designer as ASCII, with numbered entities.
std::string designerAttribute(const std::string& author) {
    std::string text;
    for (const char32_t letter : QString::fromStdString(author).toStdU32String()) {
        const bool isPlain =
            letter < 127 && std::string_view("&<>\"").find(static_cast<char>(letter)) == std::string_view::npos;
        text += isPlain ? std::string(1, std::max(' ', static_cast<char>(letter)))
                        : fmt::format("&#{};", std::uint32_t{letter});
    }
    return text;
}

NamedFiles trackFolder(const Baked& track, const std::string& author) {
    constexpr QSize screenshotSize{512, 384};
    const Level& level = track.level;
    const stk::Driveline line = stk::Driveline::of(level);
    const std::string attributes = fmt::format(
        R"( name="{}" designer="{}" version="7" groups="Add-Ons" music="kart_grand_prix.music" screenshot="screenshot.jpg")"
        R"( default-number-of-laps="{}" is-during-day="{}" reverse="N" smooth-normals="N" shadows="Y")",
        nameAttribute(level.name), designerAttribute(author), kartLapsOf(level),
        lightingNearest(level.hour()) == Lighting::Day ? "Y" : "N");
    NamedFiles files = stk::sceneFiles(level, line);
    std::ranges::copy(stk::drivelineFiles(line), std::back_inserter(files));
    files.push_back({"track.xml", stk::xmlDocument("track", "", attributes)});
    files.push_back({"screenshot.jpg", jpegBytes(thumbnailPicture(track, screenshotSize))});
    return files;
}

} // namespace

int kartLapsOf(const Level& level) {
    return level.mode == RaceMode::Circuit ? level.laps : 1;
}

Result<NamedFiles> buildSuperTuxKartPack(const Pack& pack) {
    // All of it is in memory until it is compressed.
    constexpr qint64 mostMebibytes = 400;
    if (pack.tracks.size() > maxPackTracks) {
        return fail("a pack holds at most {} tracks, not {}", maxPackTracks, pack.tracks.size());
    }
    NamedFiles files;
    qint64 bytes = 0;
    for (std::size_t index = 0; index < pack.tracks.size(); ++index) {
        for (const NamedFile& file : trackFolder(pack.tracks[index], pack.author)) {
            files.push_back({QString::fromStdString(pack.slugOf(index)) + '/' + file.path, file.bytes});
            bytes += file.bytes.size();
        }
        if (bytes > mostMebibytes << 20) {
            return fail("{}: with it, the pack's files are larger than the limit of {} MiB",
                        pack.tracks[index].level.name, mostMebibytes);
        }
    }
    return writeZip(files).map(
        [&](const QByteArray& zip) { return NamedFiles{{pack.fileStem() + "-supertuxkart.zip", zip}}; });
}

std::vector<std::string> superTuxKartNotes(const Baked& track) {
    std::vector<std::string> notes;
    if (!track.level.route->closed) {
        notes.emplace_back(
            "in SuperTuxKart, choose one lap. With more, a cannon flies karts from the finish back to the start");
    }
    if (std::ranges::none_of(*track.level.objects,
                             [](const LevelObject& object) { return object.action.effect == ObjectEffect::Pickup; })) {
        notes.emplace_back("it has no pickups, so in SuperTuxKart it has no item boxes or nitro");
    }
    return notes;
}

} // namespace chicane
