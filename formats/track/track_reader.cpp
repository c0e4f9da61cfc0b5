#include "core/model/limits.h"
#include "formats/json/json_properties.h"
#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

namespace chicane {
namespace {

std::string readId(const JsonNode& object) {
    const JsonNode id = object["id"];
    if (id.text().empty()) {
        id.refuse("an id cannot be empty");
    }
    return id.text();
}

Waypoint readWaypoint(const JsonNode& node) {
    Waypoint waypoint{readId(node), node["position"].vector()};
    node.read("width", waypoint.width);
    node.forEach("next", [&](const JsonNode& link) { waypoint.next.push_back(link.text()); });
    waypoint.unknown = node.keysOtherThan({"id", "position", "width", "next"});
    return waypoint;
}

Ramp readRamp(const JsonNode& node) {
    Ramp ramp{readId(node), node["position"].vector()};
    node.read("heading", ramp.headingDegrees);
    node.read("length", ramp.length);
    node.read("width", ramp.width);
    node.read("height", ramp.height);
    ramp.unknown = node.keysOtherThan({"id", "position", "heading", "length", "width", "height"});
    return ramp;
}

BeamPoint readBeamPoint(const JsonNode& node) {
    return {{node["position"].vector(), node["velocity"].vector()}, node.keysOtherThan({"position", "velocity"})};
}

WallPoint readWallPoint(const JsonNode& node) {
    return {{node["position"].vector(), node["direction"].vector()}, node.keysOtherThan({"position", "direction"})};
}

RoadPoint readRoadPoint(const JsonNode& node) {
    RoadPoint point{readWallPoint(node)};
    node.read("width", point.width);
    node.read("bank", point.bankDegrees);
    point.unknown = node.keysOtherThan({"position", "direction", "width", "bank"});
    return point;
}

template <Chain Object>
Object readChain(const JsonNode& node, typename Object::Point (&readPoint)(const JsonNode&)) {
    Object chain{readId(node)};
    node.read("closed", chain.closed);
    node.forEach("points", [&](const JsonNode& point) {
        chain.points.push_back(readPoint(point));
        node.require(validateObjectCount(chain.points.size()));
    });
    return chain;
}

Beam readBeam(const JsonNode& node) {
    auto beam = readChain<Beam>(node, readBeamPoint);
    node.read("radius", beam.radius);
    node.read("grip", beam.grip);
    beam.unknown = node.keysOtherThan({"id", "radius", "grip", "closed", "points"});
    return beam;
}

Wall readWall(const JsonNode& node) {
    auto wall = readChain<Wall>(node, readWallPoint);
    node.read("height", wall.height);
    node.read("thickness", wall.thickness);
    wall.unknown = node.keysOtherThan({"id", "height", "thickness", "closed", "points"});
    return wall;
}

ArcRoad readArcRoad(const JsonNode& node) {
    auto road = readChain<ArcRoad>(node, readRoadPoint);
    road.unknown = node.keysOtherThan({"id", "closed", "points"});
    return road;
}

ForceField readForceField(const JsonNode& node) {
    ForceField field{readId(node), node["position"].vector()};
    node.read("heading", field.headingDegrees);
    node.read("lean", field.leanDegrees);
    node.read("width", field.width);
    node.read("height", field.height);
    node.read("strength", field.strength);
    node.read("twoWay", field.twoWay);
    field.unknown = node.keysOtherThan({"id", "position", "heading", "lean", "width", "height", "strength", "twoWay"});
    return field;
}

Teleporter readTeleporter(const JsonNode& node) {
    Teleporter teleporter{readId(node), {{{node["position"].vector()}, {node["exitPosition"].vector()}}}};
    node.read("heading", teleporter.gates[0].headingDegrees);
    node.read("exitHeading", teleporter.gates[1].headingDegrees);
    node.read("width", teleporter.width);
    node.read("height", teleporter.height);
    node.read("twoWay", teleporter.twoWay);
    teleporter.unknown =
        node.keysOtherThan({"id", "position", "heading", "exitPosition", "exitHeading", "width", "height", "twoWay"});
    return teleporter;
}

Prop readProp(const JsonNode& node) {
    Prop prop{readId(node), {node["set"].text(), node["model"].text()}, node["position"].vector()};
    node.read("heading", prop.headingDegrees);
    node.read("scale", prop.scale);
    node.read("body", prop.body);
    prop.unknown = node.keysOtherThan({"id", "set", "model", "position", "heading", "scale", "body"});
    return prop;
}

PlacedMarker readMarker(const JsonNode& node) {
    PlacedMarker marker{
        .id = readId(node), .position = node["position"].vector(), .kind = node["kind"].choice<MarkerKind>()};
    node.read("heading", marker.headingDegrees);
    marker.unknown = node.keysOtherThan({"id", "kind", "position", "heading"});
    return marker;
}

template <typename Object>
void readTags(const JsonNode& node, Object& object) {
    node.read("name", object.tags.name);
    object.tags.properties = readProperties(node);
    object.unknown.erase("name");
    object.unknown.erase("properties");
}

template <typename Object>
ObjectTable<Object> readObjects(const JsonNode& root, std::string_view key, Object (&readObject)(const JsonNode&)) {
    std::vector<Object> objects;
    root.forEach(key, [&](const JsonNode& node) {
        objects.push_back(readObject(node));
        readTags(node, objects.back());
        node.require(validate(objects.back()));
        node.require(validateObjectCount(objects.size()));
    });
    return ObjectTable<Object>(std::move(objects));
}

RaceRules readRace(const JsonNode& node) {
    RaceRules race;
    node.read("mode", race.mode);
    node.read("laps", race.laps);
    node.read("start", race.start);
    node.read("rounds", race.rounds);
    node.read("lighting", race.lighting);
    race.unknown = node.keysOtherThan({"mode", "laps", "start", "rounds", "lighting"});
    node.require(validate(race));
    return race;
}

CarChoice readCar(const JsonNode& node) {
    CarChoice car;
    node.read("preset", car.preset);
    car.spec = specOf(car.preset);
    node.read("drive", car.spec.drive);
    node.read("layer", car.spec.filter.layer);
    node.read("mask", car.spec.filter.mask);
    std::size_t racer = 0;
    node.forEach("bodies", [&](const JsonNode& body) {
        if (racer == car.bodies.size()) {
            body.refuse(fmt::format("there are only {} cars", car.bodies.size()));
        }
        if (!body.keys().empty()) {
            car.bodies[racer] = {body["set"].text(), body["model"].text()};
        }
        ++racer;
    });
    car.unknown = node.keysOtherThan({"preset", "drive", "layer", "mask", "bodies"});
    for (const CarSetting& setting : carSettings) {
        node.read(setting.key, car.spec.*setting.value);
        car.unknown.erase(std::string(setting.key));
    }
    node.require(validate(car.spec));
    return car;
}

MapSize readSize(const JsonNode& node) {
    const std::vector<JsonNode> sides = node.items(2);
    const MapSize size{sides[0].integer(), sides[1].integer()};
    node.require(validate(size));
    return size;
}

/// What tracks and stamps both hold.
void readContents(const JsonNode& root, Track& track) {
    root.read("name", track.name);
    if (const std::optional<JsonNode> size = root.find("size")) {
        track.tiles = TileMap(readSize(*size));
    }
    if (const std::optional<JsonNode> sets = root.find("tileSets")) {
        track.tileSets.clear();
        for (const std::string& name : sets->keys()) {
            track.tileSets[name] = (*sets)[name].text();
        }
    }
    root.forEach("tiles", [&](const JsonNode& row) { readTileRow(row, track.tiles); });
    track.waypoints = readObjects(root, "waypoints", readWaypoint);
    track.ramps = readObjects(root, "ramps", readRamp);
    track.beams = readObjects(root, "beams", readBeam);
    track.markers = readObjects(root, "markers", readMarker);
    track.arcRoads = readObjects(root, "arcRoads", readArcRoad);
    track.walls = readObjects(root, "walls", readWall);
    track.forceFields = readObjects(root, "forceFields", readForceField);
    track.teleporters = readObjects(root, "teleporters", readTeleporter);
    track.props = readObjects(root, "props", readProp);
    root.require(validateTotals(track));
}

void readRoot(const JsonNode& root, Track& track) {
    root.requireFormat("chicane-track", trackFileVersion);
    root.forEach("cuts", [&](const JsonNode& cut) { track.cuts.push_back(cut.vector()); });
    readContents(root, track);
    if (const std::optional<JsonNode> race = root.find("race")) {
        track.race = readRace(*race);
    }
    if (const std::optional<JsonNode> car = root.find("car")) {
        track.car = readCar(*car);
    }
    track.properties = readProperties(root);
    root.read("mainTileSet", track.mainTileSet);
    track.unknown =
        root.keysOtherThan({"format",      "version",  "name",        "size",        "race",  "car",   "properties",
                            "mainTileSet", "tileSets", "tiles",       "waypoints",   "ramps", "beams", "markers",
                            "arcRoads",    "walls",    "forceFields", "teleporters", "props", "cuts"});
}

void readStampRoot(const JsonNode& root, Stamp& stamp) {
    root.requireFormat("chicane-stamp", stampFileVersion);
    readContents(root, stamp.contents);
    root.read("start", stamp.contents.race.start);
    if (const std::optional<JsonNode> origin = root.find("origin")) {
        const std::vector<JsonNode> parts = origin->items(2);
        stamp.origin = {parts[0].integer(), parts[1].integer()};
    }
    if (stamp.contents.tiles.count() == 0 && objectCount(stamp.contents) == 0) {
        root.refuse("the stamp holds no tiles and no objects");
    }
}

} // namespace

Result<Track> readTrack(std::string_view text) {
    Track track;
    return readJson(text, [&](const JsonNode& root) { readRoot(root, track); }).map([&] { return std::move(track); });
}

Result<Stamp> readStamp(std::string_view text) {
    Stamp stamp;
    return readJson(text, [&](const JsonNode& root) { readStampRoot(root, stamp); }).map([&] {
        return std::move(stamp);
    });
}

} // namespace chicane
