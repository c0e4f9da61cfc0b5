#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

#include <functional>

namespace chicane {
namespace {

JsonText::Members withUnknown(JsonText::Members members, const UnknownKeys& unknown) {
    for (const auto& [key, json] : unknown) {
        members.emplace_back(key, JsonText::verbatim(json));
    }
    return members;
}

JsonText raceText(const RaceRules& race) {
    JsonText::Members members{{"mode", nameOf(race.mode)}, {"laps", race.laps}};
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
    return JsonText::object(withUnknown(members, car.unknown));
}

JsonText waypointText(const Waypoint& waypoint) {
    return JsonText::object(withUnknown({{"id", waypoint.id},
                                         {"position", waypoint.position},
                                         {"width", waypoint.width},
                                         {"next", JsonText::list(eachAsJson(waypoint.next, std::identity{}))}},
                                        waypoint.unknown));
}

JsonText rampText(const Ramp& ramp) {
    return JsonText::object(withUnknown({{"id", ramp.id},
                                         {"position", ramp.position},
                                         {"heading", ramp.headingDegrees},
                                         {"length", ramp.length},
                                         {"width", ramp.width},
                                         {"height", ramp.height}},
                                        ramp.unknown));
}

JsonText pointText(const BeamPoint& point) {
    return JsonText::object(withUnknown({{"position", point.position}, {"velocity", point.velocity}}, point.unknown));
}

JsonText beamText(const Beam& beam) {
    JsonText::Members members = withUnknown(
        {{"id", beam.id}, {"radius", beam.radius}, {"grip", beam.grip}, {"closed", beam.closed}}, beam.unknown);
    members.emplace_back("points", JsonText::tallList(eachAsJson(beam.points, pointText)));
    return JsonText::object(members);
}

} // namespace

std::string writeTrack(const Track& track) {
    const JsonText::Members members{
        {"format", "chicane-track"},
        {"version", trackFileVersion},
        {"name", track.name},
        {"size", JsonText::list({track.size().columns, track.size().rows})},
        {"race", raceText(track.race)},
        {"car", carText(track.car)},
        {"tileSets", JsonText::tallObject({track.tileSets.begin(), track.tileSets.end()})},
        {"tiles", writeTileRows(track.tiles)},
        {"waypoints", JsonText::tallList(eachAsJson(track.waypoints, waypointText))},
        {"ramps", JsonText::tallList(eachAsJson(track.ramps, rampText))},
        {"beams", JsonText::tallList(eachAsJson(track.beams, beamText))},
    };
    return JsonText::tallObject(withUnknown(members, track.unknown)).document();
}

} // namespace chicane
