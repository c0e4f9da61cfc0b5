#include "formats/json/json_properties.h"
#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

#include <functional>

namespace chicane {
namespace {

JsonText raceText(const RaceRules& race) {
    JsonText::Members members{{"mode", nameOf(race.mode)}, {"laps", race.laps}};
    if (race.rounds != RaceRules{}.rounds) {
        members.emplace_back("rounds", race.rounds);
    }
    if (race.lighting != Lighting::Day) {
        members.emplace_back("lighting", nameOf(race.lighting));
    }
    if (!race.start.empty()) {
        members.emplace_back("start", race.start);
    }
    return JsonText::object(withUnknown(members, race.unknown));
}

/// Only what differs from the preset.
JsonText carText(const CarChoice& car) {
    const CarSpec preset = specOf(car.preset);
    JsonText::Members members{{"preset", nameOf(car.preset)}};
    if (car.spec.drive != preset.drive) {
        members.emplace_back("drive", nameOf(car.spec.drive));
    }
    for (const CarSetting& setting : carSettings) {
        if (car.spec.*setting.value != preset.*setting.value) {
            members.emplace_back(setting.key, car.spec.*setting.value);
        }
    }
    if (car.spec.filter != preset.filter) {
        members.insert(members.end(), {{"layer", car.spec.filter.layer}, {"mask", car.spec.filter.mask}});
    }
    if (car.bodies != CarChoice{}.bodies) {
        const auto bodyText = [](const std::optional<TileRef>& body) {
            return body ? JsonText::object({{"set", body->set}, {"model", body->name}}) : JsonText::object({});
        };
        members.emplace_back("bodies", JsonText::list(eachAsJson(car.bodies, bodyText)));
    }
    return JsonText::object(withUnknown(members, car.unknown));
}

/// An object's own keys, between those that all objects have.
template <typename Object>
JsonText::Members membersOf(const Object& object, const JsonText::Members& own) {
    JsonText::Members members{{"id", object.id}};
    if (!object.tags.name.empty()) {
        members.emplace_back("name", object.tags.name);
    }
    members.insert(members.end(), own.begin(), own.end());
    if (!object.tags.properties.empty()) {
        members.emplace_back("properties", propertiesJson(object.tags.properties));
    }
    return withUnknown(std::move(members), object.unknown);
}

JsonText waypointText(const Waypoint& waypoint) {
    return JsonText::object(
        membersOf(waypoint, {{"position", waypoint.position},
                             {"width", waypoint.width},
                             {"next", JsonText::list(eachAsJson(waypoint.next, std::identity{}))}}));
}

JsonText rampText(const Ramp& ramp) {
    return JsonText::object(membersOf(ramp, {{"position", ramp.position},
                                             {"heading", ramp.headingDegrees},
                                             {"length", ramp.length},
                                             {"width", ramp.width},
                                             {"height", ramp.height}}));
}

JsonText pointText(const BeamPoint& point) {
    return JsonText::object(withUnknown({{"position", point.position}, {"velocity", point.velocity}}, point.unknown));
}

JsonText pointText(const WallPoint& point) {
    return JsonText::object(withUnknown({{"position", point.position}, {"direction", point.velocity}}, point.unknown));
}

JsonText pointText(const RoadPoint& point) {
    return JsonText::object(withUnknown({{"position", point.position},
                                         {"direction", point.velocity},
                                         {"width", point.width},
                                         {"bank", point.bankDegrees}},
                                        point.unknown));
}

template <Chain Object>
JsonText chainText(const Object& chain, JsonText::Members own) {
    own.emplace_back("closed", chain.closed);
    JsonText::Members members = membersOf(chain, own);
    members.emplace_back(
        "points", JsonText::tallList(eachAsJson(chain.points, [](const auto& point) { return pointText(point); })));
    return JsonText::object(members);
}

JsonText beamText(const Beam& beam) {
    return chainText(beam, {{"radius", beam.radius}, {"grip", beam.grip}});
}

JsonText wallText(const Wall& wall) {
    return chainText(wall, {{"height", wall.height}, {"thickness", wall.thickness}});
}

JsonText arcRoadText(const ArcRoad& road) {
    return chainText(road, {});
}

JsonText forceFieldText(const ForceField& field) {
    return JsonText::object(membersOf(field, {{"position", field.position},
                                              {"heading", field.headingDegrees},
                                              {"lean", field.leanDegrees},
                                              {"width", field.width},
                                              {"height", field.height},
                                              {"strength", field.strength},
                                              {"twoWay", field.twoWay}}));
}

JsonText teleporterText(const Teleporter& teleporter) {
    const auto& [entrance, exit] = teleporter.gates;
    return JsonText::object(membersOf(teleporter, {{"position", entrance.position},
                                                   {"heading", entrance.headingDegrees},
                                                   {"exitPosition", exit.position},
                                                   {"exitHeading", exit.headingDegrees},
                                                   {"width", teleporter.width},
                                                   {"height", teleporter.height},
                                                   {"twoWay", teleporter.twoWay}}));
}

JsonText propText(const Prop& prop) {
    return JsonText::object(membersOf(prop, {{"set", prop.model.set},
                                             {"model", prop.model.name},
                                             {"position", prop.position},
                                             {"heading", prop.headingDegrees},
                                             {"scale", prop.scale},
                                             {"body", nameOf(prop.body)}}));
}

JsonText markerText(const PlacedMarker& marker) {
    return JsonText::object(membersOf(
        marker, {{"kind", nameOf(marker.kind)}, {"position", marker.position}, {"heading", marker.headingDegrees}}));
}

JsonText sizeText(const MapSize& size) {
    return JsonText::list({size.columns, size.rows});
}

/// What tracks and stamps both hold.
void addContents(JsonText::Members& members, const Track& track) {
    members.emplace_back("tileSets", JsonText::tallObject({track.tileSets.begin(), track.tileSets.end()}));
    members.emplace_back("tiles", writeTileRows(track.tiles));
    members.emplace_back("waypoints", JsonText::tallList(eachAsJson(track.waypoints, waypointText)));
    members.emplace_back("ramps", JsonText::tallList(eachAsJson(track.ramps, rampText)));
    members.emplace_back("beams", JsonText::tallList(eachAsJson(track.beams, beamText)));
    const auto addIfAny = [&](const char* key, const auto& table, const auto& textOf) {
        if (!table.empty()) {
            members.emplace_back(key, JsonText::tallList(eachAsJson(table, textOf)));
        }
    };
    addIfAny("markers", track.markers, markerText);
    addIfAny("arcRoads", track.arcRoads, arcRoadText);
    addIfAny("walls", track.walls, wallText);
    addIfAny("forceFields", track.forceFields, forceFieldText);
    addIfAny("teleporters", track.teleporters, teleporterText);
    addIfAny("props", track.props, propText);
}

} // namespace

std::string writeTrack(const Track& track) {
    JsonText::Members members{
        {"format", "chicane-track"},      {"version", trackFileVersion},  {"name", track.name},
        {"size", sizeText(track.size())}, {"race", raceText(track.race)}, {"car", carText(track.car)},
    };
    if (!track.properties.empty()) {
        members.emplace_back("properties", propertiesJson(track.properties));
    }
    if (track.mainTileSet != builtInSetName) {
        members.emplace_back("mainTileSet", track.mainTileSet);
    }
    addContents(members, track);
    if (!track.cuts.empty()) {
        members.emplace_back("cuts", JsonText::tallList(eachAsJson(track.cuts, std::identity{})));
    }
    return JsonText::tallObject(withUnknown(std::move(members), track.unknown)).document();
}

std::string writeStamp(const Stamp& stamp) {
    JsonText::Members members{
        {"format", "chicane-stamp"},
        {"version", stampFileVersion},
        {"size", sizeText(stamp.contents.size())},
        {"origin", JsonText::list({stamp.origin.x, stamp.origin.z})},
    };
    if (!stamp.contents.race.start.empty()) {
        members.emplace_back("start", stamp.contents.race.start);
    }
    addContents(members, stamp.contents);
    return JsonText::tallObject(members).document();
}

} // namespace chicane
