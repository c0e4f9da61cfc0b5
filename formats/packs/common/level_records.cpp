#include "formats/packs/common/level_records.h"

#include "core/model/names.h"
#include "core/simulation/respawn.h"
#include "formats/json/json_properties.h"
#include "formats/track/type_json.h"

#include <map>

namespace chicane {
namespace {

double tidiedDegrees(double degrees) {
    constexpr double stepsPerDegree = 1e9;
    return std::round(degrees * stepsPerDegree) / stepsPerDegree + 0.0;
}

JsonText::Members placementMembers(const Placement& placement) {
    const auto [heading, pitch, roll] = placement.angles();
    JsonText::Members members{{"position", placement.position}, {"heading", wrapDegrees(tidiedDegrees(heading))}};
    if (!placement.isUpright()) {
        members.insert(members.end(), {{"pitch", tidiedDegrees(pitch)}, {"roll", tidiedDegrees(roll)}});
    }
    return members;
}

JsonText::Members operator+(JsonText::Members first, const JsonText::Members& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class Recorder {
public:
    explicit Recorder(const Level& level) : m_level(level) {
        for (const LevelObject& object : *level.objects) {
            if (object.type == noIndex) {
                m_tagged[keyOf(object.category, object.placement.position)] = &object;
            }
        }
    }

    template <typename Range>
    static std::vector<Record> each(const Range& items, auto&& recordOf) {
        std::vector<Record> records;
        records.reserve(std::size(items));
        std::ranges::transform(items, std::back_inserter(records), recordOf);
        return records;
    }

    std::vector<Record> spawns() const {
        return each(std::array{0, 1, 2, 3}, [this](int racer) {
            const Placement slot = gridSlot(m_level, racer, maxRacers);
            return Record{slot, JsonText::object(placementMembers(slot))};
        });
    }

    Record waypoint(const RouteWaypoint& gate) const {
        const Route& route = *m_level.route;
        const auto links = [&](const std::vector<std::int32_t>& edges, auto&& field) {
            return JsonText::list(eachAsJson(edges, [&](std::int32_t edge) { return field(route.edges[edge]); }));
        };
        const JsonText::Members members{
            {"index", &gate - route.waypoints.data()},
            {"position", gate.position},
            {"width", gate.width},
            {"up", route.upAt(static_cast<std::int32_t>(&gate - route.waypoints.data()))},
            {"next", links(gate.edgesOut, [](const RouteEdge& edge) { return edge.to; })},
            {"previous", links(gate.edgesIn, [](const RouteEdge& edge) { return edge.from; })},
            {"lengths", links(gate.edgesOut, [](const RouteEdge& edge) { return edge.length; })},
            {"directions", links(gate.edgesOut, [](const RouteEdge& edge) { return edge.direction; })},
            {"kinds", links(gate.edgesOut, [](const RouteEdge& edge) { return nameOf(edge.kind); })},
            {"endsLap", links(gate.edgesOut, [](const RouteEdge& edge) { return edge.endsLap; })},
        };
        return {{gate.position, gate.gateNormal, gate.upward},
                JsonText::object(members + tagsOf(Category::Waypoint, gate.position)),
                Category::Waypoint};
    }

    Record marker(const Marker& own) const {
        return {own.placement,
                JsonText::object(JsonText::Members{{"kind", nameOf(own.kind)}} + placementMembers(own.placement) +
                                 tagsOf(Category::Marker, own.placement.position)),
                Category::Marker};
    }

    Record ramp(const RampOutline& own) const {
        const JsonText::Members size{{"length", own.length}, {"width", own.width}, {"height", own.height}};
        return {
            own.placement,
            JsonText::object(placementMembers(own.placement) + size + tagsOf(Category::Ramp, own.placement.position)),
            Category::Ramp};
    }

    Record beam(const BeamPath& path) const {
        constexpr double sampleSpacing = 4;
        const BeamSpec& spec = path.spec();
        const auto pointJson = [](const ChainPoint& point) {
            return JsonText::object({{"position", point.position}, {"velocity", point.velocity}});
        };
        const auto sampleJson = [&](double place) {
            const CurveFrame frame = path.frameAt(place);
            return pointJson({frame.position, frame.tangent * path.speedAt(place)});
        };
        const ChainPoint& first = spec.points.front();
        const JsonText::Members own{{"id", spec.id},
                                    {"radius", spec.radius},
                                    {"grip", spec.grip},
                                    {"closed", spec.closed},
                                    {"length", path.length()}};
        const JsonText::Members points{
            {"points", JsonText::tallList(eachAsJson(spec.points, pointJson))},
            {"samples", JsonText::tallList(eachAsJson(path.places(sampleSpacing, 2), sampleJson))}};
        return {{first.position, unitOr(flat(first.velocity), {0, 0, 1})},
                JsonText::object(own + tagsOf(Category::Beam, first.position) + points),
                Category::Beam};
    }

private:
    using Key = std::tuple<Category, double, double, double>;

    static Key keyOf(Category category, const Vec3& position) { return {category, position.x, position.y, position.z}; }

    JsonText::Members tagsOf(Category category, const Vec3& position) const {
        const auto found = m_tagged.find(keyOf(category, position));
        if (found == m_tagged.end()) {
            return {};
        }
        return {{"name", found->second->name}, {"properties", propertiesJson(found->second->properties)}};
    }

    const Level& m_level;
    std::map<Key, const LevelObject*> m_tagged;
};

Record objectRecord(const Level& level, const LevelObject& object) {
    JsonText::Members members =
        JsonText::Members{{"kind", nameOf(object.category)}, {"id", object.id}, {"name", object.name}} +
        placementMembers(object.placement);
    if (object.waypoint != noIndex) {
        members.emplace_back("waypoint", object.waypoint);
    }
    if (object.type != noIndex) {
        members.insert(members.end(), {{"type", (*level.objectTypes)[object.type].name},
                                       {"shape", shapeJson(object.shape, object.localBox.size())},
                                       {"effect", nameOf(object.action.effect)},
                                       {"visible", object.mesh != nullptr}});
    }
    if (!object.model.empty()) {
        members.emplace_back("model", object.model);
    }
    if (object.shape == ObjectShape::Path) {
        members.insert(members.end(), {{"closed", object.isLoop()},
                                       {"length", object.pathLength},
                                       {"points", JsonText::list(eachAsJson(object.points, std::identity{}))}});
    }
    members.emplace_back("properties", propertiesJson(object.properties));
    return {object.placement, JsonText::object(members), object.category};
}

Record volumeRecord(const Volume& volume) {
    JsonText::Members members = JsonText::Members{{"effect", nameOf(volume.effect)}} +
                                placementMembers(volume.placement) +
                                JsonText::Members{{"lean", tidiedDegrees(volume.placement.angles().pitch)},
                                                  {"min", volume.localBox.min},
                                                  {"max", volume.localBox.max}};
    if (volume.effect == Effect::Bounce) {
        members.emplace_back("strength", volume.strength);
    } else if (volume.effect == Effect::Teleport) {
        members.emplace_back("exit", JsonText::object(placementMembers(volume.placement.toWorld(volume.exit))));
    }
    constexpr std::array categories{Category::Tile, Category::ForceField, Category::Teleporter};
    return {volume.placement, JsonText::object(members), categories[static_cast<std::size_t>(volume.effect)]};
}

Record looseRecord(const LooseBody& body) {
    const JsonText::Members own{{"radius", body.radius}, {"mass", body.mass}, {"rolls", body.rolls}};
    return {body.placement, JsonText::object(placementMembers(body.placement) + own), Category::Prop};
}

Record lightRecord(const Light& light) {

    return {light.placement, JsonText::object({{"position", light.placement.position},
                                               {"colour", colourJson(light.colour)},
                                               {"range", light.range}})};
}

JsonText carJson(const CarSpec& car) {
    JsonText::Members members{{"drive", nameOf(car.drive)}, {"layer", car.filter.layer}, {"mask", car.filter.mask}};
    for (const CarSetting& setting : carSettings) {
        members.emplace_back(setting.key, car.*setting.value);
    }
    return JsonText::object(members);
}

} // namespace

std::vector<RecordList> routeRecordsOf(const Level& level) {
    const Recorder recorder(level);
    return {
        {"spawns", "Spawn", recorder.spawns()},
        {"waypoints", "Waypoint",
         Recorder::each(level.route->waypoints, [&](const RouteWaypoint& gate) { return recorder.waypoint(gate); })},
        {"markers", "Marker",
         Recorder::each(level.all(&Contents::markers), [&](const Marker& own) { return recorder.marker(own); })},
        {"objects", "Object",
         Recorder::each(*level.objects, [&](const LevelObject& own) { return objectRecord(level, own); })}};
}

std::vector<RecordList> deviceRecordsOf(const Level& level) {
    const Recorder recorder(level);
    return {{"ramps", "Ramp",
             Recorder::each(level.all(&Contents::ramps), [&](const RampOutline& own) { return recorder.ramp(own); })},
            {"beams", "Beam", Recorder::each(level.beams, [&](const auto& path) { return recorder.beam(*path); })},
            {"volumes", "Volume", Recorder::each(level.all(&Contents::volumes), volumeRecord)},
            {"loose", "Loose", Recorder::each(level.loose, looseRecord)},
            {"lights", "Light", Recorder::each(level.all(&Contents::lights), lightRecord)}};
}

JsonText::Members summaryOf(const Level& level) {
    const Route& route = *level.route;
    JsonText::Members race{{"mode", nameOf(level.mode)},
                           {"laps", level.laps},
                           {"rounds", level.rounds},
                           {"lighting", nameOf(level.lighting)}};
    if (level.timeOfDay) {
        race.emplace_back("timeOfDay", *level.timeOfDay);
    }
    if (level.playsFetch()) {
        race.emplace_back("prize", level.prize);
    }
    return {{"name", level.name},
            {"size", JsonText::list({level.size.columns, level.size.rows})},
            {"race", JsonText::object(race)},
            {"theme", level.theme->name},
            {"car", carJson(level.car)},
            {"grid", JsonText::object(placementMembers(level.grid.value_or(Placement{})))},
            {"route", JsonText::object({{"length", route.length}, {"closed", route.closed}, {"finish", route.finish}})},
            {"properties", propertiesJson(level.properties)},
            {"objectTypes", JsonText::tallList(eachAsJson(*level.objectTypes, typeJson))}};
}

} // namespace chicane
