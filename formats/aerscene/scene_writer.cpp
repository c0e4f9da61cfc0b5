#include "core/baking/whole_level.h"
#include "formats/aerscene/aerscene.h"
#include "formats/aerscene/scene_models.h"
#include "formats/aerscene/scene_route.h"
#include "formats/json/json_text.h"

namespace chicane {
namespace {

/// A scene's geometry is baked in, at about 70 bytes of text to a triangle.
constexpr std::size_t mostDetailedTriangles = 500'000;
constexpr std::size_t mostTriangles = 2'000'000;

struct TriangleCounts {
    std::size_t detailed = 0;
    std::size_t lods = 0;
    std::size_t solid = 0;

    bool takesLods() const { return detailed > mostDetailedTriangles; }
    std::size_t total() const { return (takesLods() ? lods : detailed) + solid; }
};

TriangleCounts trianglesOf(const Level& level) {
    TriangleCounts counts;
    for (const auto& chunk : level.chunks) {
        if (chunk) {
            chunk->contents.forEachMeshAtRest([&](const MeshInstance& instance) {
                counts.detailed += instance.mesh->triangleCount();
                counts.lods += instance.lod->triangleCount();
            });
            for (const Solid& solid : chunk->contents.solids) {
                counts.solid += solid.shape->triangles().size();
            }
        }
    }
    return counts;
}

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
    // An end of an open route leads to itself, and looks the way that the route arrives.
    const Vec3 arriving = previous.empty() ? Vec3{0} : flat(node.position - graph.nodes[previous.front()].position);
    return component({{"position", onGround(node.position + shift)},
                      {"index", index},
                      {"nextWaypoint", node.next.empty() ? index : node.next[0]},
                      {"previousWaypoint", previous.empty() ? index : previous[0]},
                      {"normalizedNextVector", onGround(unitOr(spanOf(0), unitOr(arriving, {0, 0, 1})))},
                      {"lengthNext", real(glm::length(spanOf(0)))},
                      {"hasTwoNext", node.next.size() > 1},
                      {"hasTwoPrevious", previous.size() > 1},
                      {"nextWaypoint2", node.next.size() > 1 ? node.next[1] : 0},
                      {"previousWaypoint2", previous.size() > 1 ? previous[1] : 0},
                      {"normalizedNextVector2", onGround(unitOr(spanOf(1), Vec3{0}))},
                      {"lengthNext2", real(glm::length(spanOf(1)))}});
}

class SceneWriter {
public:
    SceneWriter(const Level& level, const std::string& slug)
        : m_level(level), m_slug(slug), m_shift(shiftBackOf(level)), m_whole(wholeGeometryOf(level)) {}

    SceneFiles write() {
        addScenery();
        addColliders();
        const RouteGraph graph = sceneRouteOf(*m_level.route).graph;
        for (int index = 0; index < std::ssize(graph.nodes); ++index) {
            addObject("Waypoint", "Default", graph.nodes[index].position + m_shift,
                      {"waypoint", waypointComponent(graph, index, m_shift)});
        }
        const JsonText scene = JsonText::tallObject({{"name", m_level.name},
                                                     {"tags", JsonText::list({"Untagged"})},
                                                     {"layers", JsonText::list({"Default", "Ground", "Wall"})},
                                                     {"objects", JsonText::tallList(m_objects)}});
        return {QByteArray::fromStdString(scene.document()), std::move(m_models)};
    }

private:
    void addObject(const char* name, const char* layer, const Vec3& position, const JsonText::Member& own) {
        const JsonText unturned = JsonText::object({{"x", real(0)}, {"y", real(0)}, {"z", real(0)}, {"w", real(1)}});
        const JsonText transform =
            component({{"position", xyz(position * Vec3{-1, 1, 1})}, {"rotation", unturned}, {"scale", xyz(Vec3{1})}});
        m_objects.push_back(JsonText::object({{"name", name},
                                              {"tag", "Untagged"},
                                              {"layer", layer},
                                              {"instanceId", m_objects.size() + 1},
                                              {"parent", -1},
                                              {"isActive", true},
                                              {"transform", transform},
                                              own}));
    }

    void addScenery() {
        std::vector<MeshInstance> instances;
        const bool takesLods = trianglesOf(m_level).takesLods();
        m_whole.forEachMeshAtRest([&](const MeshInstance& instance) {
            instances.push_back({instance.placement, takesLods ? instance.lod : instance.mesh});
        });
        const std::string name = "chicane/" + m_slug;
        std::ranges::move(visualModel("models/" + name, instances, m_shift), std::back_inserter(m_models));
        addObject("Scenery", "Default", Vec3{0}, {"modelRenderer", component({{"meshName", name}})});
    }

    /// Craft hover over the one layer, and bounce off the other.
    void addColliders() {
        std::vector<Triangle> ground;
        std::vector<Triangle> walls;
        for (const Solid& solid : m_whole.solids) {
            const Placement& frame = solid.placement;
            for (const auto& [corners, normal] : solid.shape->triangles()) {
                (normal.y > 0.5 ? ground : walls)
                    .push_back({{frame.toWorld(corners[0]), frame.toWorld(corners[1]), frame.toWorld(corners[2])},
                                frame.turn(normal)});
            }
        }
        addCollider("Ground", m_slug + "_ground", ground);
        addCollider("Wall", m_slug + "_walls", walls);
    }

    void addCollider(const char* layer, const std::string& name, std::span<const Triangle> triangles) {
        if (!triangles.empty()) {
            std::ranges::move(colliderModel("models/" + name, triangles, m_shift), std::back_inserter(m_models));
            addObject(layer, layer, Vec3{0}, {"meshCollider", component({{"meshColliderName", name}})});
        }
    }

    const Level& m_level;
    const std::string& m_slug;
    Vec3 m_shift;
    Contents m_whole;
    std::vector<JsonText> m_objects;
    NamedFiles m_models;
};

} // namespace

Result<> checkAerscene(const Level& level) {
    if (const std::size_t total = trianglesOf(level).total(); total > mostTriangles) {
        return fail("The track has {} triangles to draw and collide with, but a Neko scene holds at most {}", total,
                    mostTriangles);
    }
    return {};
}

Result<SceneFiles> writeAerscene(const Level& level, const std::string& slug) {
    return checkAerscene(level).map([&] { return SceneWriter(level, slug).write(); });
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
    note("beams", level.beams.size());
    note("the effect of water tiles", std::ranges::count(volumes, Effect::Water, &Volume::effect));
    note("the effect of force fields", std::ranges::count(volumes, Effect::Bounce, &Volume::effect));
    note("the effect of teleporters", std::ranges::count(volumes, Effect::Teleport, &Volume::effect));
    note("the movement of loose props", level.loose.size());
    note("the grip of dirt and ice tiles",
         std::ranges::count_if(solids, [](const Solid& solid) { return solid.surface > Surface::Grass; }));
    note("objects' names and properties", level.objects->size());
    if (trianglesOf(level).takesLods()) {
        notes.push_back(
            fmt::format("the fine detail of its models, which have over {} triangles", mostDetailedTriangles));
    }
    notes.emplace_back("the grid, markers, gates' widths, lights and rules");
    return notes;
}

} // namespace chicane
