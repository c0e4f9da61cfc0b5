#include "formats/json/json_properties.h"
#include "formats/track/car_json.h"
#include "formats/track/object_json.h"
#include "formats/track/tile_rows.h"
#include "formats/track/track_file.h"

#include "formats/json/json_comments.h"
#include "formats/track/newer_keys.h"
#include "formats/track/terrain_json.h"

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
    JsonText::Members members = carMembers(car.spec, specOf(car.preset));
    members.emplace(members.begin(), "preset", nameOf(car.preset));
    if (car.bodies != CarChoice{}.bodies) {
        const auto bodyText = [](const std::optional<TileRef>& body) {
            return body ? JsonText::object({{"set", body->set}, {"model", body->name}}) : JsonText::object({});
        };
        members.emplace_back("bodies", JsonText::list(eachAsJson(car.bodies, bodyText)));
    }
    return JsonText::object(withUnknown(members, car.unknown));
}

JsonText sizeText(const MapSize& size) {
    return JsonText::list({size.columns, size.rows});
}

JsonText resizingText(const Resizing& resized) {
    return JsonText::object({{"from", sizeText(resized.from)},
                             {"to", sizeText(resized.to)},
                             {"shift", JsonText::list({resized.shift.x, resized.shift.z})}});
}

JsonText conflictText(const MergeConflict& conflict) {
    JsonText::Members members{{"in", conflict.subject}, {"message", conflict.message}};
    if (conflict.position) {
        members.emplace_back("position", *conflict.position);
    }
    members.emplace_back("merge", conflict.merge);
    return JsonText::object(members);
}

JsonText dismissalText(const Dismissal& dismissal) {
    JsonText::Members members{{"rule", dismissal.rule}, {"position", dismissal.position}};
    if (!dismissal.object.empty()) {
        members.emplace_back("object", dismissal.object);
    }
    members.emplace_back("message", dismissal.message);
    return JsonText::object(members);
}

/// The heading, and then what tracks and stamps both hold.
TallDocument documentOf(JsonText::Members heading, const Track& track) {
    constexpr std::size_t ampleBytesPerTile = 20;
    TallDocument document(ampleBytesPerTile * track.tiles.count());
    heading.emplace_back("tileSets", JsonText::tallObject({track.tileSets.begin(), track.tileSets.end()}));
    document.add(heading);
    writeTileRows(document, track.tiles);
    JsonText::Members lists;
    addObjectLists(lists, track);
    document.add(lists);
    return document;
}

} // namespace

std::string writeTrack(const Track& track) {
    const int version = fileVersionFor(track);
    JsonText::Members members{
        {"format", "chicane-track"},      {"version", version},           {"name", track.name},
        {"size", sizeText(track.size())}, {"race", raceText(track.race)}, {"car", carText(track.car)},
    };
    if (track.theme != defaultThemeName) {
        members.emplace_back("theme", track.theme);
    }
    if (track.timeOfDay) {
        members.emplace_back("timeOfDay", *track.timeOfDay);
    }
    if (const std::optional<Viewpoint>& view = track.thumbnail) {
        members.emplace_back("thumbnail", JsonText::object({{"eye", view->eye}, {"target", view->target}}));
    }
    if (track.resized) {
        members.emplace_back("resized", resizingText(*track.resized));
    }
    if (!track.mergeConflicts.empty()) {
        members.emplace_back("mergeConflicts", JsonText::tallList(eachAsJson(track.mergeConflicts, conflictText)));
    }
    if (!track.properties.empty()) {
        members.emplace_back("properties", propertiesJson(track.properties));
    }
    if (track.mainTileSet != builtInSetName) {
        members.emplace_back("mainTileSet", track.mainTileSet);
    }
    if (const std::optional<ReferencePicture>& picture = track.reference) {
        members.emplace_back("referencePicture", JsonText::object({{"file", picture->path},
                                                                   {"corner", picture->corner},
                                                                   {"unitsPerPixel", picture->unitsPerPixel},
                                                                   {"opacity", picture->opacity}}));
    }
    TallDocument document = documentOf(std::move(members), track);
    if (!track.cuts.empty()) {
        document.add({{"cuts", JsonText::tallList(eachAsJson(track.cuts, std::identity{}))}});
    }
    if (!track.dismissed.empty()) {
        document.add({{"dismissedWarnings", JsonText::tallList(eachAsJson(track.dismissed, dismissalText))}});
    }
    if (track.terrain) {
        document.add({{"terrain", terrainJson(*track.terrain)}});
    }
    document.add(withUnknown(
        {}, version == 1
                ? track.unknown
                : withoutNewerKeys(track.unknown, {"objectTypes", "objects", "paths", "roadStyles", "timeOfDay",
                                                   "thumbnail", "referencePicture", "theme", "terrain"})));
    return withComments(std::move(document).finish(), track.comments);
}

std::string writeStamp(const Stamp& stamp) {
    JsonText::Members members{
        {"format", "chicane-stamp"},
        {"version", fileVersionFor(stamp.contents)},
        {"size", sizeText(stamp.contents.size())},
        {"origin", JsonText::list({stamp.origin.x, stamp.origin.z})},
    };
    if (!stamp.contents.race.start.empty()) {
        members.emplace_back("start", stamp.contents.race.start);
    }
    return documentOf(std::move(members), stamp.contents).finish();
}

} // namespace chicane
