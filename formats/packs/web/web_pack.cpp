#include "formats/packs/web/web_pack.h"

#include "core/level/level_file.h"
#include "core/model/names.h"
#include "drawing/plan_painter.h"
#include "drawing/sky_box.h"
#include "drawing/view_picture.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/track_model.h"

namespace chicane {
namespace {

/// A browser holds the page several times over as it opens it.
constexpr qsizetype mostPageMebibytes = 128;

JsonText pictureUrl(const QImage& image) {
    return "data:image/jpeg;base64," + jpegBytes(image).toBase64().toStdString();
}

/// A zlib stream, which browsers can inflate, in base 64.
JsonText deflated(const QByteArray& bytes) {
    constexpr qsizetype qtHeaderBytes = 4;
    return qCompress(bytes).sliced(qtHeaderBytes).toBase64().toStdString();
}

/// The page draws the glTF, so the level needs no scenery of its own.
Level withoutScenery(Level level) {
    level.theme = std::make_shared<Theme>();
    for (auto& chunk : level.chunks) {
        if (chunk) {
            auto bare = std::make_shared<Chunk>(*chunk);
            bare->contents.meshes.clear();
            bare->contents.wireframes.clear();
            chunk = std::move(bare);
        }
    }
    return level;
}

JsonText skyJson(const Level& level) {
    constexpr double secondsIntoRace = 60;
    const Sky sky = Sky::of(level, secondsIntoRace);
    // In the order and the attitudes of three.js, whose cube maps are mirrored in x.
    constexpr std::array<std::array<Vec3, 2>, 6> sides{{{{{-1, 0, 0}, up}},
                                                        {{{1, 0, 0}, up}},
                                                        {{up, {0, 0, -1}}},
                                                        {{{0, -1, 0}, {0, 0, 1}}},
                                                        {{{0, 0, 1}, up}},
                                                        {{{0, 0, -1}, up}}}};
    const auto pictureOf = [&](const auto& side) { return pictureUrl(skyBoxSide(sky, side[0], side[1])); };
    return JsonText::object({{"sides", JsonText::list(eachAsJson(sides, pictureOf))},
                             {"ambient", sky.ambient},
                             {"sun", sky.sun},
                             {"towardsSun", sky.towardsSun},
                             {"haze", sky.haze},
                             {"hazeDistance", level.theme->fogDistance},
                             {"windows", sky.windows},
                             {"lamps", sky.lamps},
                             {"headlights", sky.headlights}});
}

/// As the points of an SVG path, seen from above.
std::string routePath(const Route& route) {
    std::string path;
    for (const std::vector<std::int32_t>& arm : route.arms()) {
        const Vec3& first = route.waypoints[route.edges[arm.front()].from].position;
        path += fmt::format("M{:.0f} {:.0f}", first.x, first.z);
        for (const std::int32_t edge : arm) {
            const Vec3& to = route.waypoints[route.edges[edge].to].position;
            path +=
                fmt::format("{}{:.0f} {:.0f}", route.edges[edge].kind == EdgeKind::Teleport ? 'M' : 'L', to.x, to.z);
        }
    }
    return path;
}

Result<JsonText> webTrackJson(const Baked& track) {
    constexpr QSize thumbnailSize{480, 300};
    const Level& level = track.level;
    return looksModel(track).map([&](const QByteArray& model) {
        return JsonText::object({{"name", level.name},
                                 {"mode", nameOf(level.mode)},
                                 {"laps", level.laps},
                                 {"length", level.route->length},
                                 {"checksum", raceChecksum(level)},
                                 {"route", routePath(*level.route)},
                                 {"sky", skyJson(level)},
                                 {"thumbnail", pictureUrl(thumbnailPicture(track, thumbnailSize))},
                                 {"level", deflated(bytesOf(writeLevel(withoutScenery(level))))},
                                 {"model", deflated(model)}});
    });
}

Result<QByteArray> packJson(const Pack& pack, const QByteArray& runtime) {
    if (pack.tracks.size() > maxPackTracks) {
        return fail("a pack holds at most {} tracks, not {}", maxPackTracks, pack.tracks.size());
    }
    std::vector<JsonText> tracks;
    std::size_t bytes = 0;
    for (const Baked& track : pack.tracks) {
        Result<JsonText> json = within(track.level.name, webTrackJson(track));
        if (!json) {
            return failure(json);
        }
        bytes += json->text().size();
        if (bytes > mostPageMebibytes << 20) {
            return fail("{}: with it, the page is larger than the limit of {} MiB", track.level.name,
                        mostPageMebibytes);
        }
        tracks.push_back(std::move(*json));
    }
    const JsonText json = JsonText::object({{"name", pack.name},
                                            {"author", pack.author},
                                            {"runtime", deflated(runtime)},
                                            {"tracks", JsonText::tallList(tracks)}});
    // No name can then end the element that holds it.
    return QByteArray::fromStdString(json.text()).replace('<', "\\u003c");
}

} // namespace

Result<NamedFiles> buildWebPack(const Pack& pack) {
    const Result<QByteArray> page = readFile(":/web/page.html");
    const Result<QByteArray> script = readFile(":/web/player.js");
    const Result<QByteArray> runtime = readFile(":/web/chicane.wasm");
    const Result<QByteArray> notice = readFile(":/web/three.js-licence");
    if (!page || !script || !runtime || !notice) {
        return fail("this Chicane was built without the web player, by CHICANE_WEB=OFF");
    }
    return packJson(pack, *runtime).map([&](const QByteArray& json) {
        return NamedFiles{{pack.fileStem() + ".html",
                           *page + "<script id=\"pack\" type=\"application/json\">" + json + "</script>\n<script>" +
                               *script + "</script>\n<!-- This page holds three.js.\n\n" + *notice + "-->\n"}};
    });
}

Problems checkWeb(const Baked& track) {
    return checkModelSize(track.level, "web-size");
}

} // namespace chicane
