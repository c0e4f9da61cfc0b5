#include "formats/tiled/tile_matches.h"

#include "core/baking/tiles/tile_survey.h"
#include "core/edits/tiles/brush_choice.h"
#include "formats/io/files.h"
#include "formats/io/stored_paths.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"
#include "formats/track/tile_rows.h"

#include <QPainter>

namespace chicane {
namespace {

constexpr const char* matchesFormat = "chicane-tile-matches";

/// As flat ground, with grass where it is clear.
Model groundOf(const QImage& picture) {
    QImage flat(tileVoxels, tileVoxels, QImage::Format_RGB32);
    flat.fill(Qt::darkGreen);
    QPainter(&flat).drawImage(0, 0, picture.scaled(flat.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    const QImage indexed = flat.convertToFormat(QImage::Format_Indexed8, Qt::ThresholdDither);
    VoxelModel model({tileVoxels, 1, tileVoxels});
    for (int z = 0; z < tileVoxels; ++z) {
        for (int x = 0; x < tileVoxels; ++x) {
            const auto index = static_cast<std::uint8_t>(indexed.pixelIndex(x, z) % 255 + 1);
            model.palette[index] = Colour::fromHex(indexed.pixel(x, z));
            model.set({x, 0, z}, index);
        }
    }
    return model;
}

} // namespace

Track TileMatches::track() const {
    Track empty;
    empty.tileSets = tileSets;
    empty.mainTileSet = mainTileSet;
    return empty;
}

QString matchesPathFor(const QString& mapPath) {
    return realFolderOf(mapPath).filePath("chicane-tiles.matches");
}

Result<std::optional<TileMatches>> loadMatches(const QString& path) {
    if (!QFile::exists(path)) {
        return std::nullopt;
    }
    TileMatches matches;
    const auto readMatch = [&](const JsonNode& node) {
        TileMatch& match = matches.tiles[{node["sheet"].text(), node["id"].bits()}];
        if (const std::optional<JsonNode> name = node.find("tile")) {
            match.tile = {node["set"].text(), name->text()};
            if (!isTileName(match.tile->name) || !matches.tileSets.contains(match.tile->set)) {
                node.refuse("it names no tile of a set that is listed in tileSets");
            }
        }
        int degrees = 0;
        node.read("turn", degrees);
        if (degrees % 90 != 0) {
            node["turn"].refuse("it must be 0, 90, 180 or 270");
        }
        match.quarterTurns = degrees / 90 & 3;
    };
    const auto readRoot = [&](const JsonNode& root) {
        root.requireFormat(matchesFormat, 1);
        const JsonNode sets = root["tileSets"];
        for (const std::string& name : sets.keys()) {
            const std::string source = sets[name].text();
            matches.tileSets[name] = source.starts_with(builtInPrefix)
                                         ? source
                                         : pathFrom(realFolderOf(path), QString::fromStdString(source)).toStdString();
        }
        root.read("mainTileSet", matches.mainTileSet);
        if (!matches.tileSets.contains(matches.mainTileSet)) {
            root["mainTileSet"].refuse("it is not listed in tileSets");
        }
        root.forEach("matches", readMatch);
    };
    return readFile(path)
        .and_then(
            [&](const QByteArray& bytes) { return within(path.toStdString(), readJson(textOf(bytes), readRoot)); })
        .map([&] { return std::optional(std::move(matches)); });
}

Result<> saveMatches(const TileMatches& matches, const QString& path) {
    JsonText::Members sets;
    for (const auto& [name, source] : matches.tileSets) {
        sets.emplace_back(name, source.starts_with(builtInPrefix)
                                    ? source
                                    : storedPathOf(realFolderOf(path), QString::fromStdString(source)).toStdString());
    }
    const auto textOfMatch = [](const auto& entry) {
        JsonText::Members members{{"sheet", entry.first.first}, {"id", entry.first.second}};
        if (const std::optional<TileRef>& tile = entry.second.tile) {
            members.insert(members.end(),
                           {{"set", tile->set}, {"tile", tile->name}, {"turn", 90 * entry.second.quarterTurns}});
        }
        return JsonText::object(members);
    };
    const JsonText text =
        JsonText::tallObject({{"format", matchesFormat},
                              {"version", 1},
                              {"tileSets", JsonText::tallObject(sets)},
                              {"mainTileSet", matches.mainTileSet},
                              {"matches", JsonText::tallList(eachAsJson(matches.tiles, textOfMatch))}});
    return writeFile(path, QByteArray::fromStdString(text.document()));
}

TileMatch guessMatch(const ForeignTile& tile, const Assets& assets) {
    Openings openings;
    if (!tile.picture.isNull()) {
        const Model ground = groundOf(tile.picture);
        TileSpec spec;
        spec.roadAt = guessRoadPoint(spec, ground);
        openings = surveyTile(spec, ground)
                       .map([](const TileSurvey& survey) { return survey.road.openings; })
                       .value_or(Openings{});
    }
    for (const TileKind* kind : assets.allTiles()) {
        if (kind->ref.name == tile.type && !kind->footprint.isLarge()) {
            const auto fits = [&](int turns) { return kind->openings.turnedBy(turns) == openings; };
            return {kind->ref, std::ranges::max({0, 1, 2, 3}, {}, fits)};
        }
    }
    const std::optional<Pose> plain = openings.count() == 0 ? std::nullopt : plainRoadFor(assets, {}, openings);
    return plain ? TileMatch{plain->kind->ref, plain->quarterTurns} : TileMatch{};
}

} // namespace chicane
