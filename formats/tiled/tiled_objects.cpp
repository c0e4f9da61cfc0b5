#include "formats/tiled/tiled_objects.h"

#include "core/level/beam_path.h"
#include "core/model/limits.h"
#include "formats/tiled/point_matching.h"
#include "formats/tiled/tiled_classes.h"
#include "formats/track/track_file.h"

namespace chicane::tiled {
namespace {

/// A force field is a sheet, but a rectangle with no depth cannot be picked up.
constexpr double sheetDepth = 4;

Vec3 vectorOf(const Json& list) {
    return {list[0].get<double>(), list[1].get<double>(), list[2].get<double>()};
}

/// Whether Tiled's own fields or the writer's links stand for this key, so that it needs no property.
bool isShown(const ObjectKind& kind, const std::string& key) {
    const bool isOfRectangle = key == "heading" || key == "width" || key == "length";
    return key == "id" || key == "name" || key == "closed" || (isTyped(kind) && key == "type") ||
           (kind.form == Form::Rectangle && isOfRectangle);
}

/// Tiled turns a rectangle about its first corner.
Vec3 cornerOffset(double headingDegrees, double width) {
    return Placement::facing({}, headingDegrees).turn({-width / 2, 0, 0});
}

void addLine(Json& tiled, const std::vector<Vec3>& points, bool closed) {
    Json& line = tiled[closed ? "polygon" : "polyline"] = Json::array();
    for (const Vec3& point : points) {
        line.push_back({{"x", point.x - points.front().x}, {"y", point.z - points.front().z}});
    }
}

std::vector<Vec3> positionsOf(const ObjectKind& kind, const Json& object) {
    std::vector<Vec3> positions;
    if (kind.form == Form::Chain) {
        for (const Json& point : object["points"]) {
            positions.push_back(vectorOf(point["position"]));
        }
        return positions;
    }
    positions.push_back(vectorOf(object["position"]));
    if (kind.form == Form::Pair) {
        positions.push_back(vectorOf(object["exitPosition"]));
    }
    return positions;
}

Vec3 firstPlaceOf(const ObjectKind& kind, const Json& object) {
    const Json& holder = kind.form == Form::Chain && !object["points"].empty() ? object["points"][0] : object;
    const Json position = holder.value("position", Json{0, 0, 0});
    return {position[0].get<double>(), 0, position[2].get<double>()};
}

void adoptPlace(Json& position, const Vec3& seen) {
    adopt(position[0], seen.x);
    adopt(position[2], seen.z);
}

/// What an object that was drawn in Tiled starts from.
Json blankObject(const ObjectKind& kind) {
    Track track;
    forEachTable([&](auto table) {
        if ((track.*table).category == kind.category) {
            (track.*table).put({"new"});
        }
    });
    return jsonOf(track)[kind.listKey][0];
}

std::vector<Vec3> lineOf(const JsonNode& node, const Placement& frame) {
    std::vector<Vec3> points;
    node.forEach(node.find("polygon") ? "polygon" : "polyline", [&](const JsonNode& point) {
        points.push_back(frame.toWorld({point["x"].number(), 0, point["y"].number()}));
    });
    return points;
}

/// A point that was added in Tiled is like the one before it, and heads from that to the one after.
Json newPoint(const ObjectKind& kind, const Json& like, const Vec3& place, const Vec3& chord) {
    const bool isBeam = kind.category == Category::Beam;
    const char* key = isBeam ? "velocity" : "direction";
    Json point = like.is_null() ? Json{{"position", {0, isBeam ? beamRideHeight : 0, 0}}} : like;
    const double usualSpeed = isBeam ? BeamPoint::usualSpeed : 1;
    const Vec3 velocity = unitOr(chord, {0, 0, 1}) * (like.is_null() ? usualSpeed : glm::length(vectorOf(like[key])));
    point.erase("id");
    point[key] = {velocity.x, velocity.y, velocity.z};
    adoptPlace(point["position"], place);
    return point;
}

PointMatch matchLine(std::vector<Vec3> before, const JsonNode& node, const Placement& frame) {
    const Vec3 origin = before.empty() ? Vec3{0} : before.front();
    for (Vec3& point : before) {
        point -= origin;
    }
    const bool isTurned = frame.forward != Placement{}.forward;
    return matchPoints(before, lineOf(node, {}), isTurned ? Vec3{0} : origin - frame.position);
}

/// A direction of a line that was stretched or flipped, and then turned. It keeps its length on the map.
Vec3 carriedAlong(const Vec3& direction, const Vec3& stretch, const Placement& frame) {
    const Vec3 level{direction.x, 0, direction.z};
    return frame.turn(unitOr(level * stretch, Vec3{0}) * glm::length(level));
}

void adoptChain(const ObjectKind& kind, Json& chain, const JsonNode& node, const Placement& frame) {
    const PointMatch match = matchLine(positionsOf(kind, chain), node, frame);
    const std::vector<Vec3> seen = lineOf(node, frame);
    const bool closed = node.find("polygon").has_value();
    Json earlier = std::exchange(chain["points"], Json::array());
    chain["closed"] = closed;
    std::size_t number = 0;
    for (Json& point : earlier) {
        point.emplace("id", std::to_string(++number));
        Json& velocity = point[point.contains("velocity") ? "velocity" : "direction"];
        adoptPlace(velocity, carriedAlong(vectorOf(velocity), match.stretch, frame));
        if (point.contains("up") && point["up"].is_array()) {
            adoptPlace(point["up"], carriedAlong(vectorOf(point["up"]), glm::sign(match.stretch), frame));
        }
        if (match.stretch.x * match.stretch.z < 0 && point.contains("bank")) {
            point["bank"] = 0 - point["bank"].get<double>();
            if (Json bands = point.value("bands", Json()); bands.is_object()) {
                point["bands"] = {{"left", bands.value("right", Json::object())},
                                  {"right", bands.value("left", Json::object())}};
            }
        }
    }
    const std::size_t count = seen.size();
    Json like = earlier.empty() ? Json() : earlier[0];
    for (std::size_t index = 0; index < count; ++index) {
        if (const std::optional<std::size_t> source = match.sources[index]) {
            like = earlier[*source];
            adoptPlace(like["position"], seen[index]);
            chain["points"].push_back(like);
        } else {
            const Vec3& previous = seen[index > 0 || closed ? (index + count - 1) % count : index];
            const Vec3& next = seen[index + 1 < count || closed ? (index + 1) % count : index];
            chain["points"].push_back(newPoint(kind, like, seen[index], next - previous));
        }
    }
}

/// The headings of a point or a pair of gates turn and flip with it.
void carryHeadings(Json& object, const Vec3& stretch, const Placement& frame) {
    if (stretch == Vec3{1} && frame.forward == Placement{}.forward) {
        return;
    }
    for (const char* key : {"heading", "exitHeading"}) {
        if (object.contains(key) && object[key].is_number()) {
            constexpr double digits = 1e6;
            const double heading = headingDegrees(carriedAlong(headingVector(object[key]), stretch, frame));
            object[key] = wrapDegrees(std::round(heading * digits) / digits);
        }
    }
}

void adoptRectangle(Json& object, const JsonNode& node, const Vec3& corner, double heading) {
    const double exactHeading = object["heading"];
    const double turn = wrapDegrees(heading - exactHeading + 180) - 180;
    if (std::abs(turn) > 1e-3) {
        object["heading"] = wrapDegrees(heading);
    }
    adopt(object["width"], node["width"].number());
    if (object.contains("length")) {
        adopt(object["length"], node["height"].number());
    }
    adoptPlace(object["position"], corner - cornerOffset(object["heading"], object["width"]));
}

void adoptProperties(const ObjectKind& kind, Json& object, ReadProperties& properties) {
    for (const auto& [key, position] : {std::pair("y", "position"), {"exitY", "exitPosition"}}) {
        if (object.contains(position) && properties.own.contains(key)) {
            adopt(object[position][1], properties.take(key));
        }
    }
    for (const auto& item : object.items()) {
        if (item.value().is_primitive() && !isShown(kind, item.key()) && properties.own.contains(item.key())) {
            adopt(item.value(), properties.take(item.key()));
        }
    }
    properties.adoptCustom(object);
}

} // namespace

Json tiledObjectOf(const ObjectKind& kind, const Json& object) {
    Json tiled{{"name", object.value("name", "")},
               {"type", nameOf(kind.category)},
               {"visible", true},
               {"rotation", 0},
               {"width", 0},
               {"height", 0}};
    const std::vector<Vec3> positions = positionsOf(kind, object);
    Vec3 origin = positions.empty() ? Vec3{0} : positions.front();
    if (kind.form == Form::Point) {
        tiled["point"] = true;
    } else if (kind.form == Form::Rectangle) {
        origin += cornerOffset(object["heading"], object["width"]);
        tiled.update({{"rotation", 0 - object["heading"].get<double>()},
                      {"width", object["width"]},
                      {"height", object.value("length", sheetDepth)}});
    } else {
        addLine(tiled, positions, kind.form == Form::Chain && object["closed"]);
    }
    tiled.update({{"x", origin.x}, {"y", origin.z}});

    Json& properties = tiled["properties"] = Json::array();
    for (std::size_t index = 0; kind.form != Form::Chain && index < positions.size(); ++index) {
        properties.push_back(ownPropertyOf(index == 0 ? "y" : "exitY", positions[index].y));
    }
    for (const auto& item : object.items()) {
        if (item.value().is_primitive() && !item.value().is_null() && !isShown(kind, item.key())) {
            properties.push_back(ownPropertyOf(item.key(), item.value()));
        }
    }
    addExactAndCustom(properties, object);
    return tiled;
}

bool hasFormOf(const ObjectKind& kind, const JsonNode& node) {
    const bool isLine = node.find("polyline") || node.find("polygon");
    if (node.find("gid") || node.find("text") || node.find("capsule")) {
        return false;
    }
    if (kind.category == Category::Object || node.find("ellipse")) {
        return kind.category == Category::Object && !isLine;
    }
    switch (kind.form) {
    case Form::Point:
        return node.find("point").has_value();
    case Form::Rectangle:
        return !isLine && !node.find("point");
    case Form::Pair:
        return lineOf(node, {}).size() == 2;
    case Form::Chain:
        return isLine;
    }
    return false;
}

ReadObject trackObjectOf(const ObjectKind& kind, const JsonNode& node, const Vec3& offset, ReadProperties& properties,
                         const ObjectType* type) {
    const Json exact = properties.takeExact(node);
    // Read and written once, it has every key, each of the right type.
    Json object =
        jsonOf(node.require(trackHolding(kind, exact.is_null() ? blankObject(kind) : exact)))[kind.listKey][0];

    double rotation = 0;
    node.read("rotation", rotation);
    node.require(requireAll({{"rotation", rotation, headingRange}}));
    const Placement frame = Placement::facing(offset + Vec3{node["x"].number(), 0, node["y"].number()}, -rotation);
    const Vec3 stretch = kind.form == Form::Pair ? matchLine(positionsOf(kind, object), node, frame).stretch : Vec3{1};
    const Vec3 placeBefore = firstPlaceOf(kind, object);
    const bool isOutline = kind.category == Category::Object && !node.find("point");
    if (isOutline) {
        adoptOutline(object, node, frame, type);
    } else if (kind.form == Form::Point) {
        adoptPlace(object["position"], frame.position);
    } else if (kind.form == Form::Rectangle) {
        adoptRectangle(object, node, frame.position, -rotation);
    } else if (kind.form == Form::Pair) {
        const std::vector<Vec3> gates = lineOf(node, frame);
        adoptPlace(object["position"], gates[0]);
        adoptPlace(object["exitPosition"], gates[1]);
    } else {
        adoptChain(kind, object, node, frame);
    }

    std::string name;
    node.read("name", name);
    object["name"] = name;
    adoptClassValues(properties, type);
    adoptProperties(kind, object, properties);
    if ((kind.form == Form::Point && !isOutline) || kind.form == Form::Pair) {
        carryHeadings(object, stretch, frame);
    }
    if (exact.is_null()) {
        object.erase("id");
        return {object};
    }
    return {object, firstPlaceOf(kind, object) - placeBefore};
}

Result<Track> trackHolding(const ObjectKind& kind, const Json& object) {
    const Json file{{"format", "chicane-track"}, {"version", trackFileVersion}, {kind.listKey, Json::array({object})}};
    return readTrack(file.dump()).map_error([&](Error error) {
        // The place in a file that the user never saw would only mislead.
        const std::string place = fmt::format("{}[0]", kind.listKey);
        if (error.message.starts_with(place)) {
            error.message.erase(0, error.message.find_first_not_of(".: ", place.size()));
        }
        return error;
    });
}

} // namespace chicane::tiled
