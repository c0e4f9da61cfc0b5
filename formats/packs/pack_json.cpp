#include "formats/packs/pack_json.h"

#include "core/level/level_file.h"
#include "core/model/names.h"
#include "formats/json/json_properties.h"

namespace chicane {
namespace {

QByteArray documentOf(std::string_view format, const JsonText::Members& members) {
    JsonText::Members all{{"format", format}, {"version", packVersion}};
    all.insert(all.end(), members.begin(), members.end());
    return QByteArray::fromStdString(JsonText::tallObject(all).document());
}

JsonText waypointJson(const Route& route, std::size_t index) {
    const RouteWaypoint& waypoint = route.waypoints[index];
    const auto links = [&](const std::vector<std::int32_t>& edges, auto&& field) {
        return JsonText::list(eachAsJson(edges, [&](std::int32_t edge) { return field(route.edges[edge]); }));
    };
    return JsonText::object({
        {"index", index},
        {"position", waypoint.position},
        {"width", waypoint.width},
        {"next", links(waypoint.edgesOut, [](const RouteEdge& edge) { return edge.to; })},
        {"previous", links(waypoint.edgesIn, [](const RouteEdge& edge) { return edge.from; })},
        {"lengths", links(waypoint.edgesOut, [](const RouteEdge& edge) { return edge.length; })},
        {"directions", links(waypoint.edgesOut, [](const RouteEdge& edge) { return edge.direction; })},
        {"kinds", links(waypoint.edgesOut, [](const RouteEdge& edge) { return nameOf(edge.kind); })},
    });
}

JsonText::Members placementMembers(const Placement& placement) {
    constexpr double stepsPerDegree = 1e9;
    const double heading = std::round(headingDegrees(placement.forward) * stepsPerDegree) / stepsPerDegree;
    return {{"position", placement.position}, {"heading", wrapDegrees(heading)}};
}

JsonText markerJson(const Marker& marker) {
    JsonText::Members members = placementMembers(marker.placement);
    members.emplace(members.begin(), "kind", nameOf(marker.kind));
    return JsonText::object(members);
}

JsonText taggedJson(const TaggedObject& object) {
    JsonText::Members members = placementMembers(object.placement);
    members.insert(members.begin(), {{"kind", nameOf(object.category)}, {"id", object.id}, {"name", object.name}});
    if (object.waypoint != noIndex) {
        members.emplace_back("waypoint", object.waypoint);
    }
    members.emplace_back("properties", propertiesJson(object.properties));
    return JsonText::object(members);
}

JsonText::Members routeMembers(const Level& level) {
    const Route& route = *level.route;
    std::vector<JsonText> waypoints;
    waypoints.reserve(route.waypoints.size());
    for (std::size_t index = 0; index < route.waypoints.size(); ++index) {
        waypoints.push_back(waypointJson(route, index));
    }
    return {
        {"name", level.name},
        {"race", JsonText::object({{"mode", nameOf(level.mode)},
                                   {"laps", level.laps},
                                   {"rounds", level.rounds},
                                   {"lighting", nameOf(level.lighting)}})},
        {"grid", JsonText::object(placementMembers(level.grid.value_or(Placement{})))},
        {"route", JsonText::object({{"length", route.length}, {"closed", route.closed}, {"finish", route.finish}})},
        {"waypoints", JsonText::tallList(waypoints)},
        {"markers", JsonText::tallList(eachAsJson(level.all(&Contents::markers), markerJson))},
        {"properties", propertiesJson(level.properties)},
        {"objects", JsonText::tallList(eachAsJson(*level.objects, taggedJson))},
    };
}

JsonText rampJson(const RampOutline& ramp) {
    JsonText::Members members = placementMembers(ramp.placement);
    members.insert(members.end(), {{"length", ramp.length}, {"width", ramp.width}, {"height", ramp.height}});
    return JsonText::object(members);
}

JsonText volumeJson(const Volume& volume) {
    JsonText::Members members = placementMembers(volume.placement);
    members.emplace(members.begin(), "effect", nameOf(volume.effect));
    members.insert(members.end(),
                   {{"lean", volume.leanDegrees}, {"min", volume.localBox.min}, {"max", volume.localBox.max}});
    if (volume.effect == Effect::Bounce) {
        members.emplace_back("strength", volume.strength);
    } else if (volume.effect == Effect::Teleport) {
        members.emplace_back("exit", JsonText::object(placementMembers(volume.placement.toWorld(volume.exit))));
    }
    return JsonText::object(members);
}

JsonText looseJson(const LooseBody& body) {
    JsonText::Members members = placementMembers(body.placement);
    members.insert(members.end(), {{"radius", body.radius}, {"mass", body.mass}, {"rolls", body.rolls}});
    return JsonText::object(members);
}

JsonText beamJson(const std::shared_ptr<const BeamPath>& beam) {
    constexpr double sampleSpacing = 4;
    const BeamSpec& spec = beam->spec();
    const auto pointJson = [](const ChainPoint& point) {
        return JsonText::object({{"position", point.position}, {"velocity", point.velocity}});
    };
    const auto sampleJson = [&](double place) {
        const CurveFrame frame = beam->frameAt(place);
        return pointJson({frame.position, frame.tangent * beam->speedAt(place)});
    };
    return JsonText::object({
        {"id", spec.id},
        {"radius", spec.radius},
        {"grip", spec.grip},
        {"closed", spec.closed},
        {"length", beam->length()},
        {"points", JsonText::tallList(eachAsJson(spec.points, pointJson))},
        {"samples", JsonText::tallList(eachAsJson(beam->places(sampleSpacing, 2), sampleJson))},
    });
}

} // namespace

QByteArray manifestOf(const Pack& pack, std::string_view target, const JsonText::Members& details) {
    JsonText::Members members{{"name", pack.name}, {"target", target}};
    members.insert(members.end(), details.begin(), details.end());
    return documentOf("chicane-pack", members);
}

NamedFiles levelPackFiles(const Pack& pack, std::string_view target,
                          const std::function<std::vector<TrackFile>(const Baked&)>& extrasOf) {
    NamedFiles files;
    std::vector<JsonText> entries;
    for (std::size_t index = 0; index < pack.tracks.size(); ++index) {
        const Level& level = pack.tracks[index].level;
        std::vector<TrackFile> trackFiles = extrasOf(pack.tracks[index]);
        trackFiles.insert(trackFiles.begin(), {"level", "level.bin", bytesOf(writeLevel(level))});
        JsonText::Members entry{{"name", level.name}, {"mode", nameOf(level.mode)}, {"laps", level.laps}};
        for (const TrackFile& file : trackFiles) {
            const std::string path = fmt::format("tracks/{}/{}", pack.slugOf(index), file.name);
            entry.emplace_back(file.key, path);
            files.push_back({QString::fromStdString(path), file.bytes});
        }
        entries.push_back(JsonText::tallObject(entry));
    }
    files.insert(files.begin(), {manifestPath, manifestOf(pack, target, {{"tracks", JsonText::tallList(entries)}})});
    return files;
}

QByteArray routeJson(const Level& level) {
    return documentOf("chicane-waypoints", routeMembers(level));
}

QByteArray trackJson(const Level& level) {
    JsonText::Members members = routeMembers(level);
    members.emplace_back("ramps", JsonText::tallList(eachAsJson(level.all(&Contents::ramps), rampJson)));
    members.emplace_back("beams", JsonText::tallList(eachAsJson(level.beams, beamJson)));
    members.emplace_back("volumes", JsonText::tallList(eachAsJson(level.all(&Contents::volumes), volumeJson)));
    members.emplace_back("loose", JsonText::tallList(eachAsJson(level.loose, looseJson)));
    return documentOf("chicane-level", members);
}

} // namespace chicane
