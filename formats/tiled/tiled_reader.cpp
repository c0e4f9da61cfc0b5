#include "core/edits/map_edits.h"
#include "core/model/limits.h"
#include "formats/io/files.h"
#include "formats/io/stored_paths.h"
#include "formats/tiled/tiled_classes.h"
#include "formats/tiled/tiled_layers.h"
#include "formats/tiled/tiled_map.h"
#include "formats/tiled/tiled_objects.h"
#include "formats/tiled/tiled_xml.h"
#include "formats/track/track_file.h"

namespace chicane {
namespace {

using namespace tiled;

bool isOwnMap(const JsonNode& map) {
    const Json own = propertiesOf(map).own;
    return own.contains("version") || own.contains("exact");
}

/// Makes a pixel a unit, in a map whose tiles are of another size.
// NOLINTNEXTLINE(misc-no-recursion): the reader of the text has limited its depth.
void scaleToUnits(Json& owner, const Vec2& scale, bool hasPlace) {
    for (const auto& [key, axis] :
         {std::pair("offsetx", 0), {"offsety", 1}, {"x", 0}, {"y", 1}, {"width", 0}, {"height", 1}}) {
        if (owner.contains(key) && owner[key].is_number() &&
            (hasPlace || std::string_view(key).starts_with("offset"))) {
            owner[key] = owner[key].get<double>() * scale[axis];
        }
    }
    for (const std::string_view key : {"layers", "objects", "polyline", "polygon"}) {
        if (const auto list = owner.find(key); list != owner.end() && list->is_array()) {
            for (Json& item : *list) {
                scaleToUnits(item, scale, key != "layers");
            }
        }
    }
}

class MapReader {
public:
    MapReader(const QDir& folder, const TileMatches& matches) : m_folder(folder), m_matches(matches) {}

    TiledImport read(const JsonNode& map) {
        readTrackProperties(map);
        if (!isOwnMap(map)) {
            m_track.tileSets.insert(m_matches.tileSets.begin(), m_matches.tileSets.end());
            m_track.mainTileSet = m_matches.mainTileSet;
        }
        TileLayerReader tiles(map, m_folder, isOwnMap(map) ? nullptr : &m_matches, m_leftOut);
        forEachLayer(map, [&](const Layer& layer) { readLayer(layer, tiles); });
        map.require(followShift(tiles));
        placeObjects(map);
        return {{std::move(m_track), std::move(m_leftOut)}, tiles.foreignTiles()};
    }

private:
    /// An object that waits for the others, since it may link to them or share an id with one.
    struct Pending {
        const ObjectKind* kind;
        Json object;
        std::vector<int> links;
        std::map<std::string, int> linkProperties;
    };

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
        m_written = writtenMapFrom(properties.take("written"));
        m_classes = classesFrom(properties.take("classes"));
        properties.adoptCustom(file);
        m_track = map.require(readTrack(file.dump()));
        const std::optional<Comments> comments = commentsFrom(properties.take("comments"));
        m_track.comments = comments.value_or(Comments{});
        if (!comments) {
            m_leftOut.emplace_back("the track's comments, since chicane.comments is not as Chicane wrote it");
        }
        noteRest(properties, "the map", true, m_leftOut);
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

    void readLayer(const Layer& layer, TileLayerReader& tiles) {
        ReadProperties properties = propertiesOf(layer.node);
        if (layer.type == "tilelayer") {
            tiles.read(layer, properties.take("level"));
        } else if (layer.type == "objectgroup") {
            const Json holds = properties.take("holds");
            const Vec3 offset = layer.offset + tiles.growth().centre() - Cell{}.centre();
            layer.node.forEach("objects", [&](const JsonNode& node) { readObject(node, holds, offset); });
        } else if (layer.type != "group") {
            m_leftOut.push_back(layer.title + ", which holds neither tiles nor objects");
        }
        noteRest(properties, layer.title, false, m_leftOut);
    }

    /// Takes the tiles, and moves what Tiled cannot see, such as cuts, as far as all else has moved.
    Result<> followShift(const TileLayerReader& reader) {
        const TileMap& tiles = reader.tiles();
        std::optional<Cell> shift = shiftOfMap(m_written, {tiles.size(), TileBounds::of(tiles)}, m_moves);
        if (reader.growth() != Cell{} && shift.value_or(Cell{}) == Cell{}) {
            shift = reader.growth();
        }
        if (!shift && !m_track.cuts.empty()) {
            m_leftOut.emplace_back("how far the resize moved the cuts, which stay where they were");
        }
        const std::optional<Resizing> earlier = m_track.resized;
        m_track.tiles = TileMap(m_written ? m_written->size : tiles.size());
        return resizeAndShiftMap(m_track, tiles.size(), shift.value_or(Cell{})).map([&](const Track& shifted) {
            m_track = shifted;
            m_track.tiles = tiles;
            // A merge trusts the record, so it says only what is known.
            m_track.resized = shift && m_written ? m_track.resized : earlier;
        });
    }

    /// A class is a kind of object or a designer's type. On the layers of objects and paths, any that is not a kind is
    /// a type.
    Json kindNameFor(const JsonNode& node, const std::string& type, const Json& layerHolds) const {
        const bool isOnTypedLayer = layerHolds == nameOf(Category::Object) || layerHolds == nameOf(Category::Path);
        const bool isKind = fromName<Category>(type).has_value();
        if (type.empty() ||
            (isOnTypedLayer ? isKind && !m_classes.contains(type) : isKind || !m_classes.contains(type))) {
            return type.empty() ? layerHolds : Json(type);
        }
        return nameOf(node.find("polyline") || node.find("polygon") ? Category::Path : Category::Object);
    }

    void readObject(const JsonNode& node, const Json& layerHolds, const Vec3& offset) {
        const int id = node["id"].integer();
        // Tiled 1.9 alone calls it a class.
        const std::string type = textAt(node, node.find("class") ? "class" : "type");
        const Json wanted = kindNameFor(node, type, layerHolds);
        const auto* kind =
            std::ranges::find(layeredKinds, wanted, [](const ObjectKind& each) { return Json(nameOf(each.category)); });
        if (kind == layeredKinds.end()) {
            m_leftOut.push_back(fmt::format(R"(object {}, whose type "{}" is none that a track has)", id, type));
            return;
        }
        if (node.find("template") || !hasFormOf(*kind, node)) {
            constexpr std::array forms{"a point", "a rectangle", "a line of two points", "a polyline or polygon"};
            m_leftOut.push_back(fmt::format("object {}: a {} must be {}, and not from a template", id,
                                            nounOf(kind->category), forms[static_cast<int>(kind->form)]));
            return;
        }

        if (kind->category == Category::Object && type.empty()) {
            m_leftOut.push_back(fmt::format("object {}, which has no class to say what type of object it is", id));
            return;
        }
        ReadProperties properties = propertiesOf(node, isTyped(*kind));
        const auto own = isTyped(*kind) ? m_classes.find(type) : m_classes.end();
        ReadObject read =
            trackObjectOf(*kind, node, offset, properties, own == m_classes.end() ? nullptr : &own->second);
        if (isTyped(*kind) && !type.empty()) {
            read.object["type"] = type;
        }
        if (read.moved) {
            m_moves.push_back(*read.moved);
        }
        Pending pending{kind, std::move(read.object), {}, properties.links};
        constexpr int mostLinks = 64;
        for (int number = 1; kind->category == Category::Waypoint && number <= mostLinks; ++number) {
            if (const int link = wholeNumberOf(properties.take(number == 1 ? "next" : fmt::format("next{}", number)));
                link > 0) {
                pending.links.push_back(link);
            }
        }
        noteRest(properties, fmt::format("object {}", id), true, m_leftOut);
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
            for (const auto& [name, link] : pending.linkProperties) {
                if (const auto target = m_objects.find(link); target != m_objects.end()) {
                    pending.object["properties"][name] = target->second.object["id"];
                } else if (link != 0) {
                    m_leftOut.push_back(
                        fmt::format("the link from object {} to {}, which the track lacks", tiledId, link));
                }
            }
            const Track holder =
                map.require(within(fmt::format("object {}", tiledId), trackHolding(*pending.kind, pending.object)));
            forEachObject(holder, [&]<typename Object>(const Object& object) { tableOf<Object>(m_track).put(object); });
        }
        map.require(validateTotals(m_track));
    }

    QDir m_folder;
    const TileMatches& m_matches;
    Track m_track;
    std::vector<std::string> m_leftOut;
    std::optional<WrittenMap> m_written;
    TypeSpecs m_classes;
    std::vector<Vec3> m_moves;             ///< Of each object that Chicane wrote.
    std::multimap<int, Pending> m_objects; ///< By Tiled's id.
};

/// Units to a pixel, along x and z.
Vec2 scaleOfMap(const JsonNode& map) {
    if (textAt(map, "type") != "map") {
        map.refuse(R"(this is not a Tiled map: it lacks "type": "map")");
    }
    if (textAt(map, "orientation") != "orthogonal") {
        map.refuse("only an orthogonal map can be a track");
    }
    const Vec2 pixels{map["tilewidth"].integer(), map["tileheight"].integer()};
    map.require(requireAll({{"tilewidth", pixels.x, {1, 1e6}}, {"tileheight", pixels.y, {1, 1e6}}}));
    if (pixels != Vec2{cellSize} && isOwnMap(map)) {
        map.refuse("the tiles of a map that Chicane wrote must stay 68 x 68 pixels, or its objects lose their places");
    }
    return cellSize / pixels;
}

Result<TiledImport> readMap(const QByteArray& text, const QDir& folder, const TileMatches& matches) {
    TiledImport imported;
    Vec2 scale{1};
    const auto readWhole = [&](const JsonNode& map) { imported = MapReader(folder, matches).read(map); };
    const auto readIfInUnits = [&](const JsonNode& map) {
        scale = scaleOfMap(map);
        if (scale == Vec2{1}) {
            readWhole(map);
        }
    };
    const JsonTally tally{{"objects"}, maxObjects, fmt::format("a track holds at most {} objects", maxObjects)};
    Result<> read = readJson(textOf(text), readIfInUnits, tally);
    if (read && scale != Vec2{1}) {
        Json map = Json::parse(textOf(text), nullptr, false, true);
        if (map.is_discarded()) {
            return fail("it is not plain JSON: save it again from Tiled");
        }
        scaleToUnits(map, scale, false);
        read = readJson(map.dump(), readWhole);
    }
    return read.map([&] { return std::move(imported); });
}

} // namespace

Result<TiledImport> loadTiledMap(const QString& path, const TileMatches& matches) {
    return readFile(path).and_then([&](const QByteArray& bytes) {
        return within(path.toStdString(), asJsonText(bytes).and_then([&](const QByteArray& text) {
            return readMap(text, realFolderOf(path), matches);
        }));
    });
}

} // namespace chicane
