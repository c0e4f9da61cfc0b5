#include "drawing/plan_painter.h"
#include "formats/io/files.h"
#include "formats/tiled/tiled_cells.h"
#include "formats/tiled/tiled_map.h"
#include "formats/tiled/tiled_objects.h"

#include "core/model/typed_values.h"
#include "formats/io/replace_files.h"
#include "formats/io/stored_paths.h"
#include "formats/tiled/tiled_classes.h"
#include "formats/tiled/tiled_notes.h"

#include "formats/tiled/tiled_xml.h"
#include "formats/track/tile_rows.h"
#include <QPainter>

namespace chicane {
namespace {

using namespace tiled;

constexpr int sheetColumns = 8;

/// Every tile that the track could use, then those that it names and the sets lack.
std::vector<TileRef> sheetRefs(const Track& track, const Assets& assets) {
    std::vector<TileRef> refs;
    for (const TileKind* kind : assets.allTiles()) {
        for (const TileKind& part : kind->parts.empty() ? std::span(kind, 1) : kind->parts) {
            refs.push_back(part.ref);
        }
    }
    for (const TileRef& ref : track.tiles.kinds()) {
        if (assets.findPart(ref) == nullptr) {
            refs.push_back(ref);
        }
    }
    return refs;
}

QImage sheetOf(const std::vector<TileRef>& refs, const Assets& assets) {
    const auto count = static_cast<int>(refs.size());
    QImage sheet(QSize{sheetColumns, std::max(1, (count + sheetColumns - 1) / sheetColumns)} * tileVoxels,
                 QImage::Format_ARGB32_Premultiplied);
    sheet.fill(Qt::transparent);
    PlanProjection projection;
    projection.pixels = {cellSize, cellSize};
    QPainter painter(&sheet);
    for (int index = 0; index < count; ++index) {
        QImage tile(tileVoxels, tileVoxels, sheet.format());
        tile.fill(Qt::magenta);
        if (const TileKind* kind = assets.findPart(refs[index])) {
            tile.fill(Qt::transparent);
            QPainter tilePainter(&tile);
            PlanPainter::paintLooseTile(tilePainter, *kind, {}, projection);
        }
        painter.drawImage(QPoint{index % sheetColumns, index / sheetColumns} * tileVoxels, tile);
    }
    return sheet;
}

Json tileSetOf(const std::vector<TileRef>& refs, const QImage& sheet, const QString& sheetName) {
    Json tiles = Json::array();
    for (const TileRef& ref : refs) {
        tiles.push_back(
            {{"id", tiles.size()}, {"properties", {ownPropertyOf("set", ref.set), ownPropertyOf("tile", ref.name)}}});
        if (ref.part.footprint.isLarge()) {
            tiles.back()["properties"].push_back(ownPropertyOf("part", textOfPart(ref.part)));
        }
    }
    return {{"firstgid", 1},
            {"name", "Chicane"},
            {"image", sheetName.toStdString()},
            {"imagewidth", sheet.width()},
            {"imageheight", sheet.height()},
            {"tilewidth", tileVoxels},
            {"tileheight", tileVoxels},
            {"columns", sheetColumns},
            {"tilecount", sheetColumns * sheet.height() / tileVoxels},
            {"margin", 0},
            {"spacing", 0},
            {"tiles", tiles}};
}

Json& addLayer(Json& layers, const std::string& name, const char* type, const Json& property) {
    return layers.emplace_back(Json{{"id", layers.size() + 1},
                                    {"name", name},
                                    {"type", type},
                                    {"visible", true},
                                    {"opacity", 1},
                                    {"x", 0},
                                    {"y", 0},
                                    {"properties", Json::array({property})}});
}

void addTileLayers(Json& layers, const TileMap& tiles, const std::vector<TileRef>& refs) {
    std::vector<std::uint32_t> numberOfKind{0};
    for (const TileRef& ref : tiles.kinds()) {
        numberOfKind.push_back(std::ranges::find(refs, ref) - refs.begin() + 1);
    }
    const MapSize size = tiles.size();
    const std::vector<std::uint32_t> blank(static_cast<std::size_t>(size.columns) * size.rows);
    std::vector<std::vector<std::uint32_t>> levels{blank};
    tiles.forEach([&](const Cell& cell, Tile tile) {
        levels.resize(std::max<std::size_t>(levels.size(), cell.level + 1), blank);
        levels[cell.level][cell.z * size.columns + cell.x] = numberOfKind[tile.kind] | flipsOf(tile);
    });
    for (std::size_t level = 0; level < levels.size(); ++level) {
        Json property = ownPropertyOf("level", level);
        property["type"] = "int";
        Json& layer = addLayer(layers, fmt::format("Level {}", level), "tilelayer", property);
        layer.update({{"width", size.columns}, {"height", size.rows}});
        addCells(layer, levels[level]);
    }
}

/// As references to objects, which Tiled draws as arrows.
void addLinks(Json& tiledWaypoints, const Json& waypoints, std::vector<std::string>& leftOut) {
    std::map<std::string, Json> tiledIds;
    for (std::size_t index = 0; index < waypoints.size(); ++index) {
        tiledIds.try_emplace(waypoints[index]["id"], tiledWaypoints[index]["id"]);
    }
    for (std::size_t index = 0; index < waypoints.size(); ++index) {
        int count = 0;
        for (const std::string link : waypoints[index]["next"]) {
            if (!tiledIds.contains(link)) {
                leftOut.push_back(fmt::format("the link from waypoint {} to {}, which the track lacks",
                                              waypoints[index]["id"].get<std::string>(), link));
                continue;
            }
            ++count;
            Json property = ownPropertyOf(count == 1 ? "next" : fmt::format("next{}", count), tiledIds[link]);
            property["type"] = "object";
            tiledWaypoints[index]["properties"].push_back(property);
        }
    }
}

/// Takes the objects out of the track's JSON. Returns the next free id.
int addObjectLayers(Json& layers, Json& track, const KnownTypes& types, std::vector<std::string>& leftOut) {
    // Under a key that version 1 did not know there may be something of the designer's own, which stays.
    const auto isOurs = [&](const ObjectKind& kind) { return !isTyped(kind) || track["version"] != 1; };
    std::map<std::string, int> tiledIds;
    int nextId = 1;
    for (const ObjectKind& kind : layeredKinds) {
        for (const Json& object : isOurs(kind) ? track.value(kind.listKey, Json::array()) : Json::array()) {
            tiledIds.emplace(object["id"], nextId++);
        }
    }
    nextId = 1;
    for (const ObjectKind& kind : layeredKinds) {
        const Json list = isOurs(kind) ? track.value(kind.listKey, Json::array()) : Json::array();
        if (isOurs(kind)) {
            track.erase(kind.listKey);
        }
        Json objects = Json::array();
        for (const Json& object : list) {
            objects.emplace_back(tiledObjectOf(kind, object))["id"] = nextId++;
            if (isTyped(kind)) {
                dressAsClass(objects.back(), object, types.named(object["type"]), tiledIds);
            }
        }
        if (kind.category == Category::Waypoint) {
            addLinks(objects, list, leftOut);
        }
        std::string title = nounOf(kind.category) + 's';
        title.front() += 'A' - 'a';
        Json& layer = addLayer(layers, title, "objectgroup", ownPropertyOf("holds", nameOf(kind.category)));
        layer.update({{"color", fmt::format("#{:06x}", kind.colour)}, {"draworder", "topdown"}});
        layer["objects"] = std::move(objects);
    }
    return nextId;
}

Json mapPropertiesOf(const Track& track, Json rest, const QDir& folder) {
    Json properties{ownPropertyOf("version", tiledMapVersion), ownPropertyOf("name", track.name),
                    ownPropertyOf("mode", nameOf(track.race.mode)), ownPropertyOf("laps", track.race.laps)};
    for (const auto& [name, source] : track.tileSets) {
        Json& property = properties.emplace_back(ownPropertyOf("set." + name, source));
        if (!source.starts_with(builtInPrefix)) {
            // As a file, so that Tiled keeps it right when it saves the map in another folder.
            property["type"] = "file";
            property["value"] =
                storedPathOf(folder, folder.absoluteFilePath(QString::fromStdString(source))).toStdString();
            rest["tileSets"][name] = property["value"];
        }
    }
    properties.push_back(ownPropertyOf("written", writtenMapJson(track)));
    if (!track.comments.empty()) {
        properties.push_back(ownPropertyOf("comments", commentsJson(track.comments)));
    }
    rest.erase("size");
    rest.erase("tiles");
    addExactAndCustom(properties, rest);
    return properties;
}

} // namespace

bool isTiledPath(const QString& path) {
    return QStringList{"tmx", "tmj", "json"}.contains(QFileInfo(path).suffix().toLower());
}

Result<TiledExport> saveTiledMap(const Track& track, const Assets& assets, const QString& path) {
    const QFileInfo file(path);
    if (!file.dir().exists()) {
        return fail("{}: cannot write it: there is no such folder", path.toStdString());
    }
    const QString sheetName = file.completeBaseName() + ".tiles.png";
    TiledExport done{{path, path.chopped(file.fileName().size()) + sheetName}};

    Track untiled = track;
    untiled.tiles = TileMap();
    Json rest = jsonOf(untiled);
    const std::vector<TileRef> refs = sheetRefs(track, assets);
    const QImage sheet = sheetOf(refs, assets);
    Json layers = Json::array();
    addTileLayers(layers, track.tiles, refs);
    const KnownTypes types = typesOf(track, assets);
    const int nextObjectId = addObjectLayers(layers, rest, types, done.leftOut);

    Json map{{"type", "map"},
             {"version", "1.8"},
             {"orientation", "orthogonal"},
             {"renderorder", "right-down"},
             {"infinite", false},
             {"width", track.size().columns},
             {"height", track.size().rows},
             {"tilewidth", tileVoxels},
             {"tileheight", tileVoxels},
             {"backgroundcolor", "#4c7f3c"},
             {"nextlayerid", layers.size() + 1},
             {"nextobjectid", nextObjectId},
             {"properties", mapPropertiesOf(track, std::move(rest), realFolderOf(path))},
             {"tilesets", Json::array({tileSetOf(refs, sheet, sheetName)})}};
    map["layers"] = std::move(layers);
    map["properties"].push_back(ownPropertyOf("classes", classesNote(types)));
    NamedFiles files{{file.fileName(),
                      file.suffix().toLower() == "tmx" ? xmlOfMap(map) : QByteArray::fromStdString(map.dump() + '\n')},
                     {sheetName, pngBytes(sheet)}};
    const auto isOwn = [](const auto& entry) { return entry.second.home != TypeHome::BuiltIn; };
    if (!track.objects.empty() || std::ranges::any_of(types, isOwn)) {
        files.push_back(
            {file.completeBaseName() + ".types.json", QByteArray::fromStdString(classesOf(types).dump(2) + '\n')});
        done.written.push_back(path.chopped(file.fileName().size()) + files.back().path);
    }
    return replaceFiles(file.path(), files, {}).map([&] { return std::move(done); });
}

} // namespace chicane
