#include "formats/track/object_json.h"

#include "core/model/limits.h"
#include "formats/json/json_properties.h"
#include "formats/track/newer_keys.h"
#include "formats/track/style_json.h"
#include "formats/track/type_json.h"

#include <functional>

namespace chicane {
namespace {

constexpr std::array sideKeys{"left", "right"};

template <typename Value>
bool couldHold(const JsonNode& node) {
    if constexpr (std::is_same_v<Value, SideSwitches>) {
        return node.isObject() && std::ranges::all_of(node.keys(), [&](const std::string& key) {
                   return std::ranges::count(sideKeys, key) > 0 && node.find(key) && node[key].isObject();
               });
    } else if constexpr (std::is_same_v<Value, Vec3>) {
        return node.isList() && node.items().size() == 3 && std::ranges::all_of(node.items(), &JsonNode::isNumber);
    } else if constexpr (std::is_same_v<Value, bool>) {
        return !node.isList() && !node.isObject() && !node.isText() && !node.isNumber();
    } else {
        return std::is_same_v<Value, std::string> || std::is_enum_v<Value> ? node.isText() : node.isNumber();
    }
}

/// Bands are a style's own to name, but the rows beside a road are known.
SideSwitches readSwitches(const JsonNode& node, bool isOfRows) {
    SideSwitches switches;
    for (std::size_t side = 0; side < sideKeys.size(); ++side) {
        const std::optional<JsonNode> bands = node.find(sideKeys[side]);
        for (const std::string& name : bands ? bands->keys() : std::vector<std::string>{}) {
            if (isOfRows && !fromName<Roadside>(name)) {
                bands->refuse(fmt::format("\"{}\" is not one of: {}", name, fmt::join(namesOf(Roadside{}), ", ")));
            }
            switches.sides[side][name] = (*bands)[name].flag();
        }
    }
    return switches;
}

JsonText switchesJson(const SideSwitches& switches) {
    JsonText::Members members;
    for (std::size_t side = 0; side < sideKeys.size(); ++side) {
        if (!switches.sides[side].empty()) {
            members.emplace_back(sideKeys[side],
                                 JsonText::object({switches.sides[side].begin(), switches.sides[side].end()}));
        }
    }
    return JsonText::object(members);
}

/// Sets each value that it is shown from one JSON object, and keeps the keys that it is not asked for.
class KeyReader {
public:
    KeyReader(const JsonNode& node, std::vector<std::string_view> readElsewhere)
        : m_node(node), m_known(std::move(readElsewhere)) {}

    template <typename Value>
    void operator()(const Key& key, Value& value) {
        // Any other value under a newer key is the designer's own, from before the key had a meaning.
        if (key.need == Need::SinceVersion2 && m_node.find(key.name) && !couldHold<Value>(m_node[key.name])) {
            return;
        }
        m_known.push_back(key.name);
        if constexpr (std::is_same_v<Value, Vec3>) {
            value = key.need == Need::SinceVersion2 && !m_node.find(key.name) ? value : m_node[key.name].vector();
        } else if constexpr (std::is_same_v<Value, SideSwitches>) {
            value = m_node.find(key.name) ? readSwitches(m_node[key.name], key.name == "roadside") : value;
        } else if constexpr (std::is_same_v<Value, TileRef>) {
            m_known.emplace_back("set");
            value = {m_node["set"].text(), m_node[key.name].text()};
        } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
            m_node.forEach(key.name, [&](const JsonNode& item) { value.push_back(item.text()); });
        } else {
            if (key.need == Need::Required) {
                std::ignore = m_node[key.name];
            }
            m_node.read(key.name, value);
        }
    }

    UnknownKeys rest() const { return m_node.keysNotAmong(m_known); }

private:
    const JsonNode& m_node;
    std::vector<std::string_view> m_known;
};

struct KeyWriter {
    JsonText::Members members;

    template <typename Value>
    void operator()(const Key& key, const Value& value) {
        if constexpr (std::is_same_v<Value, TileRef>) {
            members.emplace_back("set", value.set);
            members.emplace_back(key.name, value.name);
        } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
            members.emplace_back(key.name, JsonText::list(eachAsJson(value, std::identity{})));
        } else if constexpr (std::is_same_v<Value, SideSwitches>) {
            if (value != Value{}) {
                members.emplace_back(key.name, switchesJson(value));
            }
        } else if constexpr (std::is_enum_v<Value>) {
            if (key.need != Need::SinceVersion2 || value != Value{}) {
                members.emplace_back(key.name, nameOf(value));
            }
        } else if (key.need != Need::SinceVersion2 || value != Value{}) {
            members.emplace_back(key.name, value);
        }
    }
};

template <typename Point>
Point readPoint(const JsonNode& node) {
    Point point;
    KeyReader reader(node, {});
    forEachKey(reader, point);
    point.unknown = reader.rest();
    if (const std::optional<JsonNode> id = node.find("id"); id && id->isText()) {
        point.id.text = id->text();
        point.unknown.erase("id");
    }
    return point;
}

template <typename Point>
JsonText pointsText(const std::vector<Point>& points) {
    const bool needsIds = !isPlainlyNumbered(points);
    return JsonText::tallList(eachAsJson(points, [&](const Point& point) {
        KeyWriter writer;
        if (needsIds && !point.unknown.contains("id")) {
            writer.members.emplace_back("id", point.id.text);
        }
        forEachKey(writer, point);
        return JsonText::object(withUnknown(std::move(writer.members), point.unknown));
    }));
}

template <typename Object>
Object readObject(const JsonNode& node) {
    Object object{node["id"].text()};
    if (object.id.empty()) {
        node["id"].refuse("an id cannot be empty");
    }
    std::vector<std::string_view> common{"id", "name", "properties"};
    if (Chain<Object>) {
        common.emplace_back("points");
    }
    KeyReader reader(node, std::move(common));
    forEachKey(reader, object);
    object.unknown = reader.rest();
    if constexpr (Chain<Object>) {
        node.forEach("points", [&](const JsonNode& point) {
            object.points.push_back(readPoint<typename Object::Point>(point));
            node.require(validateObjectCount(object.points.size()));
        });
    }
    node.read("name", object.tags.name);
    object.tags.properties = readProperties(node);
    node.require(validate(object));
    return object;
}

template <typename Object>
JsonText objectText(const Object& object) {
    KeyWriter writer{{{"id", object.id}}};
    if (!object.tags.name.empty()) {
        writer.members.emplace_back("name", object.tags.name);
    }
    forEachKey(writer, object);
    if (!object.tags.properties.empty()) {
        writer.members.emplace_back("properties", propertiesJson(object.tags.properties));
    }
    JsonText::Members members = withUnknown(std::move(writer.members), object.unknown);
    if constexpr (Chain<Object>) {
        members.emplace_back("points", pointsText(object.points));
    }
    return JsonText::object(members);
}

} // namespace

std::vector<std::string_view> readObjectLists(const JsonNode& root, Track& track) {
    const NewerKeys newer(root);
    std::vector<std::string_view> known;
    if (newer.claims(root, "objectTypes", known)) {
        track.objectTypes = readTypes(root, TypeHome::Track);
    }
    if (newer.claims(root, "roadStyles", known)) {
        track.roadStyles = readStyles(root);
    }
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        if (!Typed<Object>) {
            known.push_back(Object::about.listKey);
        } else if (!newer.claims(root, Object::about.listKey, known)) {
            return;
        }
        std::vector<Object> objects;
        root.forEach(Object::about.listKey, [&](const JsonNode& node) {
            objects.push_back(readObject<Object>(node));
            node.require(validateObjectCount(objects.size()));
        });
        track.*table = ObjectTable<Object>(std::move(objects));
    });
    return known;
}

int fileVersionFor(const Track& track) {
    bool isNewer =
        !track.objects.empty() || !track.paths.empty() || !track.objectTypes.empty() || !track.roadStyles.empty() ||
        track.tiles.hasLargePieces() || track.reference || track.terrain || track.timeOfDay || track.thumbnail ||
        track.car.preset == CarPreset::Formula ||
        // The first release keeps a theme as a key that it does not know, unless the designer has one of that name.
        (track.theme != defaultThemeName && track.unknown.contains("theme"));
    const auto note = [&]<typename Value>(const Key& key, const Value& value) {
        isNewer = isNewer || (key.need == Need::SinceVersion2 && value != Value{});
    };
    forEachObject(track, [&](const auto& object) { forEachKey(note, object); });
    for (const ArcRoad& road : track.arcRoads) {
        forEachKeyAt(road, {}, note);
        isNewer = isNewer || std::ranges::any_of(road.points, [](const RoadPoint& point) {
                      return std::abs(point.bankDegrees) > steepestPlainBankDegrees;
                  });
    }
    return isNewer ? 2 : 1;
}

void addObjectLists(JsonText::Members& members, const Track& track) {
    // Scripts count on these three lists.
    constexpr std::array alwaysWritten{Category::Waypoint, Category::Ramp, Category::Beam};
    if (!track.objectTypes.empty()) {
        members.emplace_back("objectTypes", typesJson(track.objectTypes));
    }
    if (!track.roadStyles.empty()) {
        members.emplace_back("roadStyles", stylesJson(track.roadStyles));
    }
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        if (!(track.*table).empty() || std::ranges::count(alwaysWritten, Object::category) > 0) {
            members.emplace_back(Object::about.listKey,
                                 JsonText::tallList(eachAsJson(track.*table, objectText<Object>)));
        }
    });
}

} // namespace chicane
