#include "core/model/titles.h"
#include "core/simulation/respawn.h"
#include "formats/aerscene/aerscene.h"
#include "formats/aerscene/scene_models.h"
#include "formats/aerscene/scene_route.h"
#include "formats/json/json_text.h"

namespace chicane {
namespace {

/// The engine has room for 16 lights, and counts the sun as one.
constexpr std::size_t mostLights = 15;
constexpr std::size_t mostListedLights = 20'000;

Vec3 shiftBackOf(const Level& level) {
    const auto numberAt = [&](const char* key) {
        const auto found = level.properties.find(key);
        const double* number = found == level.properties.end() ? nullptr : std::get_if<double>(&found->second);
        return number == nullptr ? 0 : std::clamp(*number, -1e9, 1e9);
    };
    return {-numberAt(sceneOffsetX), 0, -numberAt(sceneOffsetZ)};
}

/// The engine skips a length that is written as a whole number.
JsonText real(double value) {
    const std::string text = fmt::format("{}", static_cast<float>(value + 0.0));
    return JsonText::verbatim(text.find_first_of(".e") == std::string::npos ? text + ".0" : text);
}

JsonText xyz(const Vec3& vector) {
    return JsonText::object({{"x", real(vector.x)}, {"y", real(vector.y)}, {"z", real(vector.z)}});
}

JsonText onGround(const Vec3& ours) {
    return JsonText::object({{"x", real(-ours.x)}, {"y", real(ours.z)}});
}

JsonText component(JsonText::Members members) {
    members.emplace(members.begin(), "exist", true);
    return JsonText::object(members);
}

JsonText waypointComponent(const RouteGraph& graph, int index, const Vec3& shift) {
    const RouteGraph::Node& node = graph.nodes[index];
    std::vector<int> previous;
    for (int other = 0; other < std::ssize(graph.nodes); ++other) {
        if (std::ranges::count(graph.nodes[other].next, index) > 0) {
            previous.push_back(other);
        }
    }
    const auto spanOf = [&](std::size_t link) {
        return link < node.next.size() ? flat(graph.nodes[node.next[link]].position - node.position) : Vec3{0};
    };
    // An end of an open route leads to itself and has no direction, so the engine's tracker never counts on from it.
    // The start comes after that end for the same reason: it is never counted back to.
    const auto end =
        std::ranges::find_if(graph.nodes, [](const RouteGraph::Node& other) { return other.next.empty(); });
    const int beforeStart = end == graph.nodes.end() ? index : static_cast<int>(end - graph.nodes.begin());
    return component({{"position", onGround(node.position + shift)},
                      {"index", index},
                      {"nextWaypoint", node.next.empty() ? index : node.next[0]},
                      {"previousWaypoint", previous.empty() ? beforeStart : previous[0]},
                      {"normalizedNextVector", onGround(unitOr(spanOf(0), Vec3{0}))},
                      {"lengthNext", real(glm::length(spanOf(0)))},
                      {"hasTwoNext", node.next.size() > 1},
                      {"hasTwoPrevious", previous.size() > 1},
                      {"nextWaypoint2", node.next.size() > 1 ? node.next[1] : 0},
                      {"previousWaypoint2", previous.size() > 1 ? previous[1] : 0},
                      {"normalizedNextVector2", onGround(unitOr(spanOf(1), Vec3{0}))},
                      {"lengthNext2", real(glm::length(spanOf(1)))}});
}

JsonText mirrored(const Vec3& ours) {
    return xyz(ours * Vec3{-1, 1, 1});
}

JsonText sunOf(Lighting lighting) {
    const bool isDay = lighting == Lighting::Day;
    return JsonText::object({{"diffuse", xyz(isDay ? Vec3{1, 0.97, 0.9} : Vec3{1, 0.6, 0.4})},
                             {"ambient", xyz(isDay ? Vec3{0.55} : Vec3{0.26, 0.25, 0.36})},
                             {"direction", xyz({-0.4, -0.8, -0.45})},
                             {"specular", real(0)},
                             {"intensity", real(isDay ? 0.5 : 0.3)}});
}

/// What the engine has no component for goes under an object's key "chicane", which its loader passes over.
class SceneWriter {
public:
    SceneWriter(const Level& level, const std::string& slug)
        : m_level(level), m_slug(slug), m_shift(shiftBackOf(level)) {}

    SceneFiles write(const SceneGeometry& geometry) {
        addModels(geometry);
        addCollider(geometry);
        const RouteGraph graph = sceneRouteOf(*m_level.route).graph;
        for (int index = 0; index < std::ssize(graph.nodes); ++index) {
            addObject("Waypoint", {graph.nodes[index].position},
                      {{"waypoint", waypointComponent(graph, index, m_shift)},
                       {"chicane", JsonText::object({{"width", real(graph.nodes[index].width)}})}});
        }
        for (int racer = 0; racer < maxRacers && m_level.grid; ++racer) {
            addObject("Spawn", gridSlot(m_level, racer, maxRacers),
                      {{"chicane", JsonText::object({{"place", racer + 1}})}});
        }
        std::ranges::for_each(m_level.beams, [this](const auto& beam) { addBeam(*beam); });
        addLights();
        const JsonText scene = JsonText::tallObject({{"name", m_level.name},
                                                     {"tags", JsonText::list({"Untagged"})},
                                                     {"layers", JsonText::list({"Default", "Ground"})},
                                                     {"dirLight", sunOf(m_level.lighting)},
                                                     {"objects", JsonText::tallList(m_objects)}});
        return {QByteArray::fromStdString(scene.document()), std::move(m_models)};
    }

private:
    void addObject(const char* name, const Placement& placement, const JsonText::Members& own,
                   const char* layer = "Default") {
        const Quat turn = placement.rotation();
        const JsonText rotation =
            JsonText::object({{"x", real(turn.x)}, {"y", real(-turn.y)}, {"z", real(-turn.z)}, {"w", real(turn.w)}});
        const JsonText transform = component(
            {{"position", mirrored(placement.position + m_shift)}, {"rotation", rotation}, {"scale", xyz(Vec3{1})}});
        JsonText::Members members{
            {"name", name}, {"tag", "Untagged"}, {"layer", layer},        {"instanceId", m_objects.size() + 1},
            {"parent", -1}, {"isActive", true},  {"transform", transform}};
        members.insert(members.end(), own.begin(), own.end());
        m_objects.push_back(JsonText::object(members));
    }

    void addModels(const SceneGeometry& geometry) {
        for (const SceneModel& model : geometry.models) {
            const std::string name = fmt::format("chicane/{}/model{}", m_slug, &model - geometry.models.data());
            std::ranges::move(visualModel("models/" + name, model.parts), std::back_inserter(m_models));
            for (const Vec3& place : model.places) {
                addObject("Scenery", {place}, {{"modelRenderer", component({{"meshName", name}})}});
            }
        }
    }

    /// There is one, since the engine reads freed memory when a second is waiting to be made. Craft hover over it.
    void addCollider(const SceneGeometry& geometry) {
        const std::string name = m_slug + "_ground";
        std::ranges::move(colliderModel("models/" + name, geometry, m_shift), std::back_inserter(m_models));
        addObject("Ground", {-m_shift}, {{"meshCollider", component({{"meshColliderName", name}})}}, "Ground");
    }

    void addBeam(const BeamPath& beam) {
        constexpr double spacing = 8;
        const auto sampleAt = [&](double place) {
            const CurveFrame frame = beam.frameAt(place);
            return JsonText::object({{"position", mirrored(frame.position + m_shift)},
                                     {"velocity", mirrored(frame.tangent * beam.speedAt(place))}});
        };
        const BeamSpec& spec = beam.spec();
        addObject("Beam", {spec.points.front().position},
                  {{"chicane",
                    JsonText::object({{"radius", real(spec.radius)},
                                      {"grip", real(spec.grip)},
                                      {"closed", spec.closed},
                                      {"samples", JsonText::list(eachAsJson(beam.places(spacing, 2), sampleAt))}})}});
    }

    /// All are listed, and as many as the engine has room for are switched on, evenly through the list.
    void addLights() {
        // The engine's light fades only as the inverse of the distance, from this share of the range.
        constexpr double radiusShare = 0.2;
        const std::vector<Light> lights = m_level.all(&Contents::lights);
        const std::size_t listed = std::min(lights.size(), mostListedLights);
        for (std::size_t index = 0; index < listed; ++index) {
            const Light& light = lights[index];
            const bool exists = (index + 1) * mostLights / listed > index * mostLights / listed;
            const Vec3 colour{light.colour.red, light.colour.green, light.colour.blue};
            addObject("Light", {light.placement.position},
                      {{"light", JsonText::object({{"exist", exists},
                                                   {"diffuse", xyz(colour / 255.0)},
                                                   {"specular", real(0)},
                                                   {"intensity", real(m_level.lighting == Lighting::Day ? 0 : 0.5)},
                                                   {"radius", real(light.range * radiusShare)}})}});
        }
    }

    const Level& m_level;
    const std::string& m_slug;
    Vec3 m_shift;
    std::vector<JsonText> m_objects;
    NamedFiles m_models;
};

} // namespace

Result<> checkAerscene(const Level& level) {
    return sceneGeometryOf(level).map([](const SceneGeometry& /*geometry*/) {});
}

Result<SceneFiles> writeAerscene(const Level& level, const std::string& slug) {
    return sceneGeometryOf(level).map(
        [&](const SceneGeometry& geometry) { return SceneWriter(level, slug).write(geometry); });
}

std::vector<std::string> leftOutOfAerscene(const Level& level) {
    std::vector<std::string> notes = sceneRouteOf(*level.route).leftOut;
    const auto note = [&](std::string_view what, std::size_t count) {
        if (count > 0) {
            notes.push_back(fmt::format("{}, {} in all", what, count));
        }
    };
    const std::vector<Volume> volumes = level.all(&Contents::volumes);
    const std::vector<Solid> solids = level.all(&Contents::solids);
    note("the effect of beams", level.beams.size());
    bool hasWater = level.ground.seaLevel.has_value();
    level.ground.patches.forEach([&](const GridPoint&, const GroundPatch& patch) { hasWater |= !patch.pools.empty(); });
    if (level.ground.isTerrain) {
        notes.emplace_back(hasWater ? "the grip of the terrain's surfaces, and the effect of its water"
                                    : "the grip of the terrain's surfaces");
    }
    note("the effect of water tiles", std::ranges::count(volumes, Effect::Water, &Volume::effect));
    note("the effect of force fields", std::ranges::count(volumes, Effect::Bounce, &Volume::effect));
    note("the effect of teleporters", std::ranges::count(volumes, Effect::Teleport, &Volume::effect));
    note("the movement of loose props", level.loose.size());
    note("the grip of dirt, ice and other loose surfaces", std::ranges::count_if(solids, [](const Solid& solid) {
             return solid.surface > Surface::Grass && solid.surface != Surface::Magnetic;
         }));
    if (const auto magnetic = std::ranges::find(solids, Surface::Magnetic, &Solid::surface); magnetic != solids.end()) {
        notes.push_back("the hold of magnetic road, as at " + placeOf(magnetic->placement.position));
    }
    note("the effect of objects", std::ranges::count_if(*level.objects, [&](const LevelObject& object) {
             return level.objectIndex->find(static_cast<std::int32_t>(&object - level.objects->data())) != nullptr;
         }));
    note("objects' names and properties", level.objects->size());
    const std::size_t lights = level.all(&Contents::lights).size();
    note(fmt::format("the shine of the lights past the engine's {}", mostLights),
         level.lighting == Lighting::Day ? 0 : lights - std::min(lights, mostLights));
    std::ranges::copy(sceneGeometryOf(level).value_or(SceneGeometry{}).leftOut, std::back_inserter(notes));
    notes.emplace_back("the markers and rules");
    return notes;
}

} // namespace chicane
