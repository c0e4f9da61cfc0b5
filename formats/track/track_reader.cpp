#include "core/model/limits.h"
#include "formats/json/json_comments.h"
#include "formats/json/json_properties.h"
#include "formats/track/car_json.h"
#include "formats/track/newer_keys.h"
#include "formats/track/object_json.h"
#include "formats/track/terrain_json.h"
#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

namespace chicane {
namespace {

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
    car.spec = readCarSpec(node, specOf(car.preset));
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
    std::vector<std::string_view> known = carKeys();
    known.insert(known.end(), {"preset", "bodies"});
    car.unknown = node.keysNotAmong(known);
    return car;
}

MapSize readSize(const JsonNode& node) {
    const std::vector<JsonNode> sides = node.items(2);
    const MapSize size{sides[0].integer(), sides[1].integer()};
    node.require(validate(size));
    return size;
}

Resizing readResizing(const JsonNode& node) {
    const JsonNode shift = node["shift"];
    const std::vector<JsonNode> cells = shift.items(2);
    constexpr int furthest = 1'000'000;
    if (std::max(std::abs(cells[0].integer()), std::abs(cells[1].integer())) > furthest) {
        shift.refuse("no resizes could have moved the cells so far");
    }
    return {readSize(node["from"]), readSize(node["to"]), {cells[0].integer(), cells[1].integer()}};
}

MergeConflict readConflict(const JsonNode& node) {
    MergeConflict conflict{node["in"].text(), node["message"].text(), {}, node["merge"].text()};
    if (const std::optional<JsonNode> position = node.find("position")) {
        conflict.position = position->vector();
        position->require(validatePosition(*conflict.position));
    }
    return conflict;
}

Dismissal readDismissal(const JsonNode& node) {
    const JsonNode position = node["position"];
    Dismissal dismissal{.rule = node["rule"].text(), .position = position.vector()};
    position.require(validatePosition(dismissal.position));
    node.read("message", dismissal.message);
    node.read("object", dismissal.object);
    return dismissal;
}

/// What tracks and stamps both hold. Returns the keys of the lists of objects.
std::vector<std::string_view> readContents(const JsonNode& root, Track& track) {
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
    readTileRows(root, track.tiles);
    std::vector<std::string_view> lists = readObjectLists(root, track);
    root.require(validateTotals(track));
    return lists;
}

void readRoot(const JsonNode& root, Track& track) {
    root.requireFormat("chicane-track", trackFileVersion);
    root.forEach("cuts", [&](const JsonNode& cut) { track.cuts.push_back(cut.vector()); });
    root.forEach("dismissedWarnings", [&](const JsonNode& node) { track.dismissed.push_back(readDismissal(node)); });
    const std::vector<std::string_view> lists = readContents(root, track);
    if (const std::optional<JsonNode> race = root.find("race")) {
        track.race = readRace(*race);
    }
    if (const std::optional<JsonNode> car = root.find("car")) {
        track.car = readCar(*car);
    }
    track.properties = readProperties(root);
    root.read("mainTileSet", track.mainTileSet);
    if (const std::optional<JsonNode> resized = root.find("resized")) {
        track.resized = readResizing(*resized);
    }
    root.forEach("mergeConflicts", [&](const JsonNode& node) { track.mergeConflicts.push_back(readConflict(node)); });
    std::vector<std::string_view> known{
        "format",      "version",  "name", "size",    "race",           "car",   "properties",
        "mainTileSet", "tileSets", "cuts", "resized", "mergeConflicts", "tiles", "dismissedWarnings"};
    known.insert(known.end(), lists.begin(), lists.end());
    if (NewerKeys(root).claims(root, "referencePicture", known) && root.find("referencePicture")) {
        const JsonNode node = root["referencePicture"];
        track.reference = {node["file"].text(), node["corner"].vector(), node["unitsPerPixel"].number()};
        node.read("opacity", track.reference->opacity);
        root.require(validateTotals(track));
    }
    if (NewerKeys(root).claims(root, "timeOfDay", known) && root.find("timeOfDay")) {
        track.timeOfDay = root["timeOfDay"].number();
        root["timeOfDay"].require(validateTotals(track));
    }
    if (NewerKeys(root).claims(root, "thumbnail", known) && root.find("thumbnail")) {
        track.thumbnail = {root["thumbnail"]["eye"].vector(), root["thumbnail"]["target"].vector()};
        root["thumbnail"].require(validateTotals(track));
    }
    if (NewerKeys(root).claims(root, "theme", known)) {
        root.read("theme", track.theme);
    }
    if (NewerKeys(root).claims(root, "terrain", known) && root.find("terrain")) {
        track.terrain = readTerrain(root["terrain"]);
    }
    track.unknown = root.keysNotAmong(known);
}

void readStampRoot(const JsonNode& root, Stamp& stamp) {
    root.requireFormat("chicane-stamp", trackFileVersion);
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

/// A chain and its first point count as one object, so twice the limit is past it for certain.
JsonTally objectTally() {
    JsonTally tally{{"points"}, 2 * maxObjects, fmt::format("a track holds at most {} objects", maxObjects)};
    std::ranges::transform(objectKinds, std::back_inserter(tally.listKeys), &ObjectKind::listKey);
    return tally;
}

} // namespace

Result<Track> readTrack(std::string_view text) {
    Track track;
    const auto read = [&](const JsonNode& root) { readRoot(root, track); };
    return readJson(text, read, objectTally()).map([&] {
        track.comments = commentsIn(text);
        return std::move(track);
    });
}

Result<Stamp> readStamp(std::string_view text) {
    Stamp stamp;
    const auto read = [&](const JsonNode& root) { readStampRoot(root, stamp); };
    return readJson(text, read, objectTally()).map([&] { return std::move(stamp); });
}

} // namespace chicane
