#include "formats/track/object_json.h"

#include "core/model/object_keys.h"
#include "formats/json/json_properties.h"

#include <functional>

namespace chicane {
namespace {

/// A point's keys, in the manner of an object's.
void forEachPointKey(auto&& visit, Some<BeamPoint> auto& point) {
    visit(positionKey, point.position);
    visit(Key::required("velocity"), point.velocity);
}

void forEachPointKey(auto&& visit, Some<WallPoint> auto& point) {
    visit(positionKey, point.position);
    visit(Key::required("direction"), point.velocity);
}

void forEachPointKey(auto&& visit, Some<RoadPoint> auto& point) {
    visit(positionKey, point.position);
    visit(Key::required("direction"), point.velocity);
    visit(Key{"width"}, point.width);
    visit(Key{"bank"}, point.bankDegrees);
}

/// Sets each value that it is shown from one JSON object, and keeps the keys that it is not asked for.
class KeyReader {
public:
    KeyReader(const JsonNode& node, std::vector<std::string_view> readElsewhere)
        : m_node(node), m_known(std::move(readElsewhere)) {}

    template <typename Value>
    void operator()(const Key& key, Value& value) {
        m_known.push_back(key.name);
        if constexpr (std::is_same_v<Value, Vec3>) {
            value = m_node[key.name].vector();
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
        } else if constexpr (std::is_enum_v<Value>) {
            members.emplace_back(key.name, nameOf(value));
        } else {
            members.emplace_back(key.name, value);
        }
    }
};

template <typename Point>
Point readPoint(const JsonNode& node) {
    Point point;
    KeyReader reader(node, {});
    forEachPointKey(reader, point);
    point.unknown = reader.rest();
    return point;
}

template <typename Point>
JsonText pointText(const Point& point) {
    KeyWriter writer;
    forEachPointKey(writer, point);
    return JsonText::object(withUnknown(std::move(writer.members), point.unknown));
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
        members.emplace_back("points",
                             JsonText::tallList(eachAsJson(object.points, pointText<typename Object::Point>)));
    }
    return JsonText::object(members);
}

} // namespace

void readObjectLists(const JsonNode& root, Track& track) {
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        std::vector<Object> objects;
        root.forEach(listKeyOf(Object::category), [&](const JsonNode& node) {
            objects.push_back(readObject<Object>(node));
            node.require(validateObjectCount(objects.size()));
        });
        track.*table = ObjectTable<Object>(std::move(objects));
    });
}

void addObjectLists(JsonText::Members& members, const Track& track) {
    // Scripts count on these three lists.
    constexpr std::array alwaysWritten{Category::Waypoint, Category::Ramp, Category::Beam};
    forEachTable([&]<typename Object>(ObjectTable<Object> Track::* table) {
        if (!(track.*table).empty() || std::ranges::count(alwaysWritten, Object::category) > 0) {
            members.emplace_back(listKeyOf(Object::category),
                                 JsonText::tallList(eachAsJson(track.*table, objectText<Object>)));
        }
    });
}

} // namespace chicane
