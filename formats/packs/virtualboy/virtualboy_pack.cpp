#include "formats/packs/virtualboy/virtualboy_pack.h"

#include "core/edits/roads/stunt_edits.h"
#include "formats/json/json_reader.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/virtualboy/rom/rom_image.h"
#include "formats/packs/virtualboy/stage_check.h"
#include "formats/packs/virtualboy/vuengine/segment_sources.h"
#include "formats/packs/virtualboy/vuengine/vuengine_sources.h"

#include <QDir>
#include <QRegularExpression>

namespace chicane {
namespace {

constexpr QLatin1StringView usualSources("vuengine/");

QString inPack(const std::string& name) {
    return usualSources + QString::fromStdString(name);
}

struct EarlierSources {
    QString packStem;
    QStringList files;
};

/// With no manifest of ours, nothing there is known to be ours.
std::optional<EarlierSources> sourcesIn(const QDir& folder, const QString& sources) {
    const QByteArray manifest = readFile(folder.filePath(sources + manifestPath)).value_or(QByteArray{});
    const QRegularExpression ownName(R"(^(Segments/(Converted/)?)?\w+\.(c|h|actor)$)");
    EarlierSources earlier;
    const Result<> listed = readJson(textOf(manifest), [&](const JsonNode& root) {
        root.requireFormat("chicane-pack", packVersion);
        earlier.packStem = Pack{root["name"].text()}.fileStem();
        root.forEach("files", [&](const JsonNode& name) {
            if (const QString file = QString::fromStdString(name.text()); ownName.match(file).hasMatch()) {
                earlier.files.push_back(sources + file);
            }
        });
    });
    return listed ? std::optional(earlier) : std::nullopt;
}

NamedFiles vuengineFiles(const Pack& pack, std::span<const vb::StagedTrack> staged) {
    NamedFiles files;
    std::vector<JsonText> names;
    const auto add = [&](const std::string& name, const std::string& text) {
        files.push_back({inPack(name), QByteArray::fromStdString(text)});
        names.emplace_back(name);
    };
    std::vector<std::string> symbols;
    std::vector<JsonText> tracks;
    for (const auto& [level, stage] : staged) {
        const std::string symbol = "Track" + pack.slugOf(symbols.size());
        add(symbol + ".c", vb::trackSource(*level, stage, symbol));
        add(symbol + "StageSpec.c", vb::stageSource(*level, stage, symbol));
        for (int segment = 0; segment < stage.segmentCount(); ++segment) {
            // Where VUEngine Studio writes its own conversion, so that a game never has both.
            const std::string actor = vb::segmentSymbol(symbol, segment);
            add("Segments/" + actor + ".actor", vb::actorFile(stage, segment, actor));
            add("Segments/Converted/" + actor + "ActorSpec.c", vb::actorSpecSource(stage, segment, actor));
        }
        symbols.push_back(symbol);
        tracks.push_back(
            JsonText::object({{"name", level->name}, {"symbol", symbol}, {"segments", stage.segmentCount()}}));
    }
    for (const char* name : {"ChicaneRuntime.h", "ChicaneRuntime.c", "ChicaneView.h", "ChicaneView.c"}) {
        add(name, readFile(QString(":/virtualboy/") + name).value().toStdString());
    }
    add("ChicanePack.h", vb::packHeader(symbols));
    add("ChicanePack.c", vb::packTable(pack.name, symbols));
    files.push_back({inPack(manifestPath),
                     manifestOf(pack, "virtualboy",
                                {{"tracks", JsonText::tallList(tracks)}, {"files", JsonText::tallList(names)}})});
    return files;
}

Problems checkPlainTrack(const Baked& track) {
    const Route& route = *track.level.route;
    // The general checks say why.
    if (route.empty() || route.finish == noIndex) {
        return {};
    }
    const Result<vb::Stage> stage = vb::layOutStage(track.level, track.track.cuts);
    if (stage) {
        return vb::checkStage(track, *stage);
    }
    const auto distance = [&](const RouteWaypoint& gate) {
        return flatDistance(gate.position, route.waypoints.front().position);
    };
    return {{"virtualboy-stage-size", Severity::Error, stage.error().message,
             std::ranges::max_element(route.waypoints, {}, distance)->position}};
}

} // namespace

Result<NamedFiles> buildVirtualBoyPack(const Pack& pack) {
    std::vector<Baked> plainTracks;
    std::ranges::transform(pack.tracks, std::back_inserter(plainTracks), withoutStunts);
    std::vector<vb::StagedTrack> staged;
    for (const Baked& track : plainTracks) {
        Result<vb::Stage> stage = within(track.level.name, vb::layOutStage(track.level, track.track.cuts));
        if (!stage) {
            return failure(stage);
        }
        staged.push_back({&track.level, std::move(*stage)});
    }
    return vb::buildRom(pack.name, staged).map([&](const QByteArray& rom) {
        NamedFiles files = vuengineFiles(pack, staged);
        files.insert(files.begin(), {pack.fileStem() + ".vb", rom});
        return files;
    });
}

std::vector<std::string> virtualBoyNotes(const Baked& track) {
    const auto count = std::ranges::count_if(*track.level.objects, [](const LevelObject& object) {
        const ObjectAction& action = object.action;
        return action.moves() || (action.effect >= ObjectEffect::Pickup && action.effect <= ObjectEffect::Respawn);
    });
    if (count == 0) {
        return {};
    }
    return {fmt::format(
        "the ROM leaves out pickups, boosts, zones and moving solids, {} in all. The C sources list them", count)};
}

Problems checkVirtualBoy(const Baked& track) {
    Problems problems = checkPlainTrack(withoutStunts(track));
    std::ranges::copy(vb::lostStunts(track), std::back_inserter(problems));
    return problems;
}

QStringList placeVuengineFiles(const Pack& pack, const QString& folder, NamedFiles& files) {
    const QString ownSources = pack.fileStem() + '-' + usualSources;
    const std::optional<EarlierSources> usual = sourcesIn(folder, usualSources);
    const std::optional<EarlierSources> own = sourcesIn(folder, ownSources);
    if (usual ? usual->packStem == pack.fileStem() : !own) {
        return usual.value_or(EarlierSources{}).files;
    }
    for (NamedFile& file : files) {
        if (file.path.startsWith(usualSources)) {
            file.path.replace(0, usualSources.size(), ownSources);
        }
    }
    return own.value_or(EarlierSources{}).files;
}

} // namespace chicane
