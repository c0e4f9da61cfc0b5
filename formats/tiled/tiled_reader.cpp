#include "core/model/limits.h"
#include "formats/io/files.h"
#include "formats/io/stored_paths.h"
#include "formats/tiled/tiled_cells.h"
#include "formats/tiled/tiled_map.h"
#include "formats/tiled/tiled_objects.h"
#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

#include <QRegularExpression>

namespace chicane {
namespace {

using namespace tiled;

std::string textAt(const JsonNode& node, std::string_view key) {
    std::string text;
    node.read(key, text);
    return text;
}

int wholeNumberOf(const Json& value) {
    constexpr int none = -1;
    return value.is_number() && Range{0, 1e9}.holds(value.get<double>()) ? value.get<int>() : none;
}

class MapReader {
public:
    explicit MapReader(const QDir& folder) : m_folder(folder) {}

    ImportedTrack read(const JsonNode& map) {
        if (textAt(map, "type") != "map") {
            map.refuse(R"(this is not a Tiled map: it lacks "type": "map")");
        }
        if (textAt(map, "orientation") != "orthogonal") {
            map.refuse("only an orthogonal map can be a track");
        }
        if (map["tilewidth"].integer() != tileVoxels || map["tileheight"].integer() != tileVoxels) {
            map.refuse("the map's tiles must be 68 x 68 pixels: start from a map that Chicane wrote");
        }
        readTrackProperties(map);
        map.forEach("tilesets", [&](const JsonNode& set) { readTileSet(set); });
        readLayers(map, Vec3{0});
        placeObjects(map);
        return {std::move(m_track), std::move(m_leftOut)};
    }

private:
    /// An object that waits for the others, since it may link to them or share an id with one.
    struct Pending {
        const ObjectKind* kind;
        Json object;
        std::vector<int> links;
    };

    void noteRest(const ReadProperties& properties, const std::string& owner, bool takesCustom) {
        std::vector<std::string> names = properties.unfit;
        for (const auto& property : properties.own.items()) {
            names.push_back(fmt::format("{}{}", ownPrefix, property.key()));
        }
        for (const auto& property : properties.custom.items()) {
            if (!takesCustom) {
                names.push_back(property.key());
            }
        }
        for (const std::string& name : names) {
            m_leftOut.push_back(fmt::format(R"(the property "{}" of {})", name, owner));
        }
    }

    void readTrackProperties(const JsonNode& map) {
        ReadProperties properties = propertiesOf(map);
        if (wholeNumberOf(properties.take("version")) > tiledMapVersion) {
            map.refuse("it was made by a newer Chicane");
        }
        const Json exact = properties.takeExact(map);
        Json file = jsonOf(exact.is_null() ? Track{} : map.require(within("chicane.exact", readTrack(exact.dump()))));
        for (const auto& [key, place] : {std::pair("name", "/name"), {"mode", "/race/mode"}, {"laps", "/race/laps"}}) {
            if (properties.own.contains(key)) {
                file[Json::json_pointer(place)] = properties.take(key);
            }
        }
        constexpr std::string_view setPrefix = "set.";
        const Json own = properties.own;
        Json sets = Json::object();
        for (const auto& property : own.items()) {
            if (property.key().starts_with(setPrefix) && property.value().is_string()) {
                const std::string name = property.key().substr(setPrefix.size());
                sets[name] = sourceOf(properties.take(property.key()), file["tileSets"].value(name, ""));
            }
        }
        if (!sets.empty() || !exact.is_null()) {
            file["tileSets"] = sets;
        }
        file["size"] = {map["width"].integer(), map["height"].integer()};
        properties.adoptCustom(file);
        m_track = map.require(readTrack(file.dump()));
        noteRest(properties, "the map", true);
    }

    /// Given a relative path to a map, Tiled's command line spoils the paths in it. Then the one first written serves.
    std::string sourceOf(const std::string& stated, const std::string& written) const {
        if (stated.starts_with(builtInPrefix)) {
            return stated;
        }
        const auto pathOf = [&](const std::string& source) {
            return pathFrom(m_folder, QString::fromStdString(source));
        };
        const bool isSpoilt = !QFile::exists(pathOf(stated)) && QFileInfo(pathOf(written)).isFile();
        return pathOf(isSpoilt ? written : stated).toStdString();
    }

    void readTileSet(const JsonNode& set) {
        if (set.find("source")) {
            m_leftOut.push_back(
                fmt::format("the tile set in {}: to use its tiles, embed it in the map", textAt(set, "source")));
        }
        set.forEach("tiles", [&](const JsonNode& tile) {
            ReadProperties properties = propertiesOf(tile);
            const Json setName = properties.take("set");
            const Json name = properties.take("tile");
            if (setName.is_string() && name.is_string() && isTileName(name.get<std::string>())) {
                m_refs[set["firstgid"].bits() + tile["id"].bits()] = {setName, name};
                noteRest(properties, "the tile " + name.get<std::string>(), false);
            }
        });
    }

    void readLayers(const JsonNode& group, const Vec3& groupOffset) {
        group.forEach("layers", [&](const JsonNode& layer) {
            Vec3 offset{0};
            layer.read("offsetx", offset.x);
            layer.read("offsety", offset.z);
            offset += groupOffset;
            const std::string type = textAt(layer, "type");
            const std::string title = fmt::format(R"(the layer "{}")", textAt(layer, "name"));
            ReadProperties properties = propertiesOf(layer);
            if (type == "group") {
                readLayers(layer, offset);
            } else if (type == "tilelayer") {
                readTileLayer(layer, title, levelOf(layer, properties.take("level")));
                if (offset != Vec3{0}) {
                    m_leftOut.push_back("the offset of " + title);
                }
            } else if (type == "objectgroup") {
                const Json holds = properties.take("holds");
                layer.forEach("objects", [&](const JsonNode& node) { readObject(node, holds, offset); });
            } else {
                m_leftOut.push_back(title + ", which holds neither tiles nor objects");
            }
            noteRest(properties, title, false);
        });
    }

    /// The name comes first, since a layer that is copied and renamed keeps the old one's properties.
    static int levelOf(const JsonNode& layer, const Json& stated) {
        const QRegularExpression pattern(R"(^level\s*(\d{1,6})\b)", QRegularExpression::CaseInsensitiveOption);
        const QRegularExpressionMatch named = pattern.match(QString::fromStdString(textAt(layer, "name")));
        const int level = named.hasMatch() ? named.captured(1).toInt() : (stated.is_null() ? 0 : wholeNumberOf(stated));
        layer.require(requireAll({{"its level", static_cast<double>(level), {0, maxLevels - 1}}}));
        return level;
    }

    void readTileLayer(const JsonNode& layer, const std::string& title, int level) {
        std::map<std::string_view, int> lost;
        const auto readChunk = [&](const JsonNode& chunk) {
            const MapSize size{chunk["width"].integer(), chunk["height"].integer()};
            chunk.require(validate(size));
            const Cell first{std::clamp(chunk["x"].integer(), -2 * maxMapCells, maxMapCells),
                             std::clamp(chunk["y"].integer(), -2 * maxMapCells, maxMapCells)};
            const std::vector<std::uint32_t> cells =
                cellsOf(layer, chunk, static_cast<std::size_t>(size.columns) * size.rows);
            for (int slot = 0; slot < std::ssize(cells); ++slot) {
                const Cell cell{first.x + slot % size.columns, first.z + slot / size.columns, level};
                if (const std::string_view cause = placeTile(cell, cells[slot]); !cause.empty()) {
                    ++lost[cause];
                }
            }
            chunk.require(validateKindCount(m_track.tiles));
        };
        layer.find("chunks") ? layer.forEach("chunks", readChunk) : readChunk(layer);
        for (const auto& [cause, count] : lost) {
            m_leftOut.push_back(fmt::format("{} of the tiles {} {}", count, cause, title));
        }
    }

    /// Returns why a tile was lost, if one was.
    std::string_view placeTile(const Cell& cell, std::uint32_t number) {
        if ((number & ~flipMask) == 0) {
            return {};
        }
        const auto ref = m_refs.find(number & ~flipMask);
        if (ref == m_refs.end()) {
            return "that are not from Chicane's tile sheet, in";
        }
        if (!m_track.size().contains(cell)) {
            return "that are off the map, in";
        }
        const auto [known, isNew] = m_tiles.try_emplace(number);
        if (isNew) {
            known->second = withFlips(m_track.tiles.tileFor(ref->second, 0), number);
        }
        const Tile covered = m_track.tiles.at(cell);
        m_track.tiles.set(cell, known->second);
        return covered && covered != known->second ? "of the same level that lie under" : "";
    }

    void readObject(const JsonNode& node, const Json& layerHolds, const Vec3& offset) {
        const int id = node["id"].integer();
        // Tiled 1.9 alone calls it a class.
        const std::string type = textAt(node, node.find("class") ? "class" : "type");
        const Json wanted = type.empty() ? layerHolds : Json(type);
        const auto* kind =
            std::ranges::find(objectKinds, wanted, [](const ObjectKind& each) { return Json(nameOf(each.category)); });
        if (kind == objectKinds.end()) {
            m_leftOut.push_back(fmt::format(R"(object {}, whose type "{}" is none that a track has)", id, type));
            return;
        }
        if (node.find("template") || !hasFormOf(*kind, node)) {
            constexpr std::array forms{"a point", "a rectangle", "a line of two points", "a polyline or polygon"};
            m_leftOut.push_back(fmt::format("object {}: a {} must be {}, and not from a template", id,
                                            nounOf(kind->category), forms[static_cast<int>(kind->form)]));
            return;
        }

        ReadProperties properties = propertiesOf(node);
        Pending pending{kind, trackObjectOf(*kind, node, offset, properties)};
        constexpr int mostLinks = 64;
        for (int number = 1; kind->category == Category::Waypoint && number <= mostLinks; ++number) {
            if (const int link = wholeNumberOf(properties.take(number == 1 ? "next" : fmt::format("next{}", number)));
                link > 0) {
                pending.links.push_back(link);
            }
        }
        noteRest(properties, fmt::format("object {}", id), true);
        m_objects.emplace(id, std::move(pending));
        node.require(validateObjectCount(m_objects.size()));
    }

    /// A copy made in Tiled has its original's id, and a later id of Tiled's own.
    void settleIds() {
        std::set<std::string> taken;
        for (auto& [tiledId, pending] : m_objects) {
            if (pending.object.contains("id") && !taken.insert(pending.object["id"]).second) {
                pending.object.erase("id");
            }
        }
        for (auto& [tiledId, pending] : m_objects) {
            for (Random random(tiledId + taken.size()); !pending.object.contains("id");) {
                if (const std::string id = freshId(m_track, random); taken.insert(id).second) {
                    pending.object["id"] = id;
                }
            }
        }
    }

    Json idsOfLinks(int from, const std::vector<int>& links) {
        Json ids = Json::array();
        for (const int link : links) {
            const auto target = m_objects.find(link);
            if (target != m_objects.end() && target->second.kind->category == Category::Waypoint) {
                ids.push_back(target->second.object["id"]);
            } else {
                m_leftOut.push_back(fmt::format("the link from object {} to {}, which is not a waypoint", from, link));
            }
        }
        return ids;
    }

    void placeObjects(const JsonNode& map) {
        settleIds();
        for (auto& [tiledId, pending] : m_objects) {
            if (pending.kind->category == Category::Waypoint) {
                pending.object["next"] = idsOfLinks(tiledId, pending.links);
            }
            const Track holder =
                map.require(within(fmt::format("object {}", tiledId), trackHolding(*pending.kind, pending.object)));
            forEachObject(holder, [&]<typename Object>(const Object& object) { tableOf<Object>(m_track).put(object); });
        }
        map.require(validateTotals(m_track));
    }

    QDir m_folder;
    Track m_track;
    std::vector<std::string> m_leftOut;
    std::map<std::uint32_t, TileRef> m_refs; ///< By a cell's number without its flips.
    std::map<std::uint32_t, Tile> m_tiles;   ///< And with them.
    std::multimap<int, Pending> m_objects;   ///< By Tiled's id.
};

} // namespace

Result<ImportedTrack> loadTiledMap(const QString& path) {
    ImportedTrack imported;
    const auto readRoot = [&](const JsonNode& root) { imported = MapReader(realFolderOf(path)).read(root); };
    return readFile(path)
        .and_then([&](const QByteArray& bytes) {
            if (bytes.startsWith("<?xml")) {
                return within(path.toStdString(), Result<>(fail("this is XML: in Tiled, save it as a JSON map")));
            }
            const JsonTally tally{{"objects"}, maxObjects, fmt::format("a track holds at most {} objects", maxObjects)};
            return within(path.toStdString(), readJson(textOf(bytes), readRoot, tally));
        })
        .map([&] { return std::move(imported); });
}

} // namespace chicane
