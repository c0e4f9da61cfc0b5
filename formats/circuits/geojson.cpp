#include "formats/circuits/circuit_readers.h"
#include "formats/io/files.h"
#include "formats/json/json_reader.h"

namespace chicane {
namespace {

void addGeoLine(CircuitSurveys& circuits, CircuitSurvey like, const JsonNode& positions) {
    for (const JsonNode& position : positions.items()) {
        const std::vector<JsonNode> numbers = position.items();
        if (numbers.size() < 2 || like.points.size() == maxSurveyPoints) {
            position.refuse(numbers.size() < 2 ? "a position needs a longitude and a latitude"
                                               : fmt::format("a line has at most {} points", maxSurveyPoints));
        }
        like.points.push_back({numbers[0].number(), numbers[1].number(),
                               numbers.size() > 2 && numbers[2].isNumber() ? numbers[2].number() : 0});
    }
    positions.require(projectFromDegrees(like));
    circuits.push_back(std::move(like));
}

CircuitSurvey namesOfFeature(const JsonNode& feature) {
    CircuitSurvey named;
    const std::optional<JsonNode> properties = feature.find("properties");
    for (const char* key : {"name", "Name", "NAME", "title", "Location", "location", "id"}) {
        if (const std::optional<JsonNode> value =
                properties && properties->isObject() ? properties->find(key) : std::nullopt;
            value && value->isText()) {
            (named.name.empty() ? named.name : named.otherNames.emplace_back()) = value->text();
        }
    }
    return named;
}

void addGeoLines(CircuitSurveys& circuits, const JsonNode& node, CircuitSurvey like) {
    const std::string type = node["type"].text();
    if (type == "FeatureCollection" || type == "GeometryCollection") {
        node.forEach(type == "FeatureCollection" ? "features" : "geometries",
                     [&](const JsonNode& item) { addGeoLines(circuits, item, like); });
    } else if (type == "Feature" && node.find("geometry")) {
        addGeoLines(circuits, node["geometry"], namesOfFeature(node));
    } else if (type == "LineString") {
        addGeoLine(circuits, like, node["coordinates"]);
    } else if (type == "MultiLineString" || type == "Polygon") {
        like.isClosed = type == "Polygon";
        node.forEach("coordinates", [&](const JsonNode& line) { addGeoLine(circuits, like, line); });
    } else if (type == "MultiPolygon") {
        like.isClosed = true;
        node.forEach("coordinates", [&](const JsonNode& rings) {
            std::ranges::for_each(rings.items(), [&](const JsonNode& ring) { addGeoLine(circuits, like, ring); });
        });
    }
}

} // namespace

Result<CircuitSurveys> readGeoJson(const QByteArray& bytes) {
    CircuitSurveys circuits;
    return readJson(textOf(bytes), [&](const JsonNode& root) { addGeoLines(circuits, root, {}); }).map([&] {
        return std::move(circuits);
    });
}

} // namespace chicane
