#include "formats/packs/virtualboy/vuengine_pack.h"

#include "formats/json/json_reader.h"
#include "formats/packs/pack_json.h"
#include "formats/packs/virtualboy/stage_layout.h"
#include "formats/packs/virtualboy/vuengine_sources.h"

#include <QDir>
#include <QRegularExpression>

namespace chicane {
namespace {

QString inPack(const std::string& name) {
    return "vuengine/" + QString::fromStdString(name);
}

} // namespace

Result<NamedFiles> buildVuenginePack(const Pack& pack) {
    NamedFiles files;
    std::vector<JsonText> names;
    const auto add = [&](const std::string& name, const std::string& text) {
        files.push_back({inPack(name), QByteArray::fromStdString(text)});
        names.emplace_back(name);
    };
    std::vector<std::string> symbols;
    std::vector<JsonText> tracks;
    for (const Baked& track : pack.tracks) {
        const std::string symbol = "Track" + pack.slugOf(symbols.size());
        add(symbol + ".c", vb::trackSource(track.level, symbol));
        add(symbol + "StageSpec.c", vb::stageSource(track.level, symbol));
        symbols.push_back(symbol);
        tracks.push_back(JsonText::object({{"name", track.level.name}, {"symbol", symbol}}));
    }
    add("ChicanePack.h", vb::packHeader(symbols));
    add("ChicanePack.c", vb::packTable(pack.name, symbols));
    files.push_back({inPack(manifestPath),
                     manifestOf(pack, "virtualboy",
                                {{"tracks", JsonText::tallList(tracks)}, {"files", JsonText::tallList(names)}})});
    return files;
}

Problems checkVirtualBoy(const Baked& track) {
    const Route& route = *track.level.route;
    const vb::StageFrame frame(track.level);
    Problems problems;
    if (std::max(frame.size().x, frame.size().z) > vb::maxStagePixels) {
        const auto reach = [&](const RouteWaypoint& waypoint) {
            const vb::Pixel pixel = frame.toPixels(waypoint.position);
            return std::max(pixel.x, pixel.z);
        };
        problems.push_back({"virtualboy-stage-size", Severity::Error,
                            fmt::format("With room for the camera, the route needs {} x {} pixels, but a Virtual Boy "
                                        "stage is at most {} each way",
                                        frame.size().x, frame.size().z, vb::maxStagePixels),
                            std::ranges::max_element(route.waypoints, {}, reach)->position});
    }
    constexpr std::size_t mostLinks = 0xFFFF;
    if (route.edges.size() >= mostLinks) {
        problems.push_back({"virtualboy-route-size", Severity::Error,
                            fmt::format("The route has {} links, but a Virtual Boy pack holds fewer than {}",
                                        route.edges.size(), mostLinks),
                            route.waypoints.front().position});
    }
    return problems;
}

QStringList earlierVuengineFiles(const QString& folder) {
    const QByteArray manifest = readFile(QDir(folder).filePath(inPack(manifestPath))).value_or(QByteArray{});
    const QRegularExpression ownName(R"(^\w+\.[ch]$)");
    QStringList paths;
    const Result<> listed = readJson(textOf(manifest), [&](const JsonNode& root) {
        root.requireFormat("chicane-pack", packVersion);
        root.forEach("files", [&](const JsonNode& name) {
            if (ownName.match(QString::fromStdString(name.text())).hasMatch()) {
                paths.push_back(inPack(name.text()));
            }
        });
    });
    // With no manifest of ours, nothing there is known to be ours.
    return listed ? paths : QStringList{};
}

} // namespace chicane
