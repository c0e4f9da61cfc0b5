#include "formats/aerscene/scene_geometry.h"

#include "core/baking/ground_contents.h"

#include <map>

namespace chicane {
namespace {

/// The engine's buffer for the copies of one model.
constexpr std::size_t mostCopies = 256;
constexpr std::size_t mostObjects = 50'000;

/// An OBJ has about 70 bytes of text to a triangle.
constexpr std::size_t easyTriangles = 500'000;
constexpr std::size_t mostTriangles = 2'000'000;

/// The cells within some distance of the route's edges.
class Surroundings {
public:
    Surroundings(const Level& level, double reach) : m_size(level.size) {
        if (reach == infinity) {
            return;
        }
        m_isNear.resize(static_cast<std::size_t>(m_size.columns) * m_size.rows);
        for (const RouteEdge& edge : level.route->edges) {
            const RouteWaypoint& from = level.route->waypoints[edge.from];
            const RouteWaypoint& to = level.route->waypoints[edge.to];
            const double halfWidth = std::max(from.width, to.width) / 2;
            const double steps = std::ceil(edge.length / std::max(halfWidth, cellSize / 4)) + 1;
            for (int step = 0; step <= steps; ++step) {
                const Vec3 point = edge.length > 0 ? glm::mix(from.position, to.position, step / steps) : from.position;
                m_size.forEachCellUnder(Box{point, point}.grown(halfWidth + reach),
                                        [&](const Cell& cell) { m_isNear[indexOf(cell)] = true; });
            }
        }
    }

    bool touch(const Box& box) const {
        bool touches = m_isNear.empty();
        // A tile ends where the next cell begins.
        const Box inside{glm::min(box.min + 1.0, box.centre()), glm::max(box.max - 1.0, box.centre())};
        if (!touches) {
            m_size.forEachCellUnder(inside, [&](const Cell& cell) { touches = touches || m_isNear[indexOf(cell)]; });
        }
        return touches;
    }

private:
    std::size_t indexOf(const Cell& cell) const { return static_cast<std::size_t>(cell.z) * m_size.columns + cell.x; }

    MapSize m_size;
    std::vector<bool> m_isNear; ///< Empty if all are.
};

/// Things that are alike, in the order that they were first met.
template <typename Key, typename Group>
struct Groups {
    std::vector<Group> all;
    std::map<Key, std::size_t> indexes;

    Group& operator[](const Key& key) {
        const auto [entry, isNew] = indexes.try_emplace(key, all.size());
        return isNew ? all.emplace_back() : all[entry->second];
    }
};

class Chooser {
public:
    explicit Chooser(const Level& level) : m_level(level), m_ground(groundContentsOf(level)) {
        for (const LevelObject& object : *level.objects) {
            if (object.mesh) {
                m_objects.meshes.push_back(static_cast<const MeshInstance&>(object));
            }
        }
    }

    SceneGeometry geometry;

    /// What is repeated is one model in many places. The rest is joined into one model for each texture.
    bool takeModels(double reach) {
        const Surroundings near(m_level, reach);
        Groups<std::tuple<const Mesh*, std::array<double, 6>>, SceneModel> alike;
        std::size_t objects = 0;
        forEachContents([&](const Contents& contents) {
            contents.forEachMeshAtRest([&](const MeshInstance& instance) {
                const auto& [position, forward, upward] = instance.placement;
                if (instance.mesh->triangleCount() > 0 &&
                    near.touch(instance.placement.toWorld(instance.mesh->bounds)) && ++objects <= mostObjects) {
                    SceneModel& model =
                        alike[{instance.mesh.get(), {forward.x, forward.y, forward.z, upward.x, upward.y, upward.z}}];
                    model.parts = {{{Vec3{0}, forward, upward}, instance.mesh}};
                    model.places.push_back(position);
                }
            });
        });

        geometry.models.clear();
        Groups<std::pair<std::int32_t, std::string_view>, SceneModel> joined;
        std::size_t triangles = 0;
        for (const SceneModel& model : alike.all) {
            const Mesh& mesh = *model.parts.front().mesh;
            for (std::size_t first = 0; first < model.places.size(); first += mostCopies) {
                const std::span places =
                    std::span(model.places).subspan(first, std::min(mostCopies, model.places.size() - first));
                triangles += mesh.triangleCount();
                if (places.size() > 1) {
                    geometry.models.push_back({model.parts, {places.begin(), places.end()}});
                    continue;
                }
                const std::span texels = std::as_bytes(std::span(mesh.texture.texels));
                SceneModel& same =
                    joined[{mesh.texture.width, {reinterpret_cast<const char*>(texels.data()), texels.size()}}];
                same.parts.push_back(model.parts.front());
                same.parts.back().placement.position = places.front();
                same.places = {Vec3{0}};
            }
        }
        std::ranges::move(joined.all, std::back_inserter(geometry.models));
        return objects <= mostObjects && triangles <= mostTriangles;
    }

    /// The engine can be given only one mesh to collide with, so here nothing is repeated.
    bool takeSolids(double reach, double leastNormalY, std::size_t most) {
        const Surroundings near(m_level, reach);
        std::map<std::pair<const Shape*, std::array<double, 3>>, std::size_t> counts;
        std::size_t triangles = 0;
        geometry.solids.clear();
        geometry.leastNormalY = leastNormalY;
        forEachContents([&](const Contents& contents) {
            for (const Solid& solid : contents.solids) {
                if (triangles > most || !near.touch(solid.bounds())) {
                    continue;
                }
                const Vec3 ownUp = solid.placement.turnBack(up);
                const auto [entry, isNew] = counts.try_emplace({solid.shape.get(), {ownUp.x, ownUp.y, ownUp.z}});
                if (isNew) {
                    entry->second = std::ranges::count_if(solid.shape->triangles(), [&](const Triangle& own) {
                        return glm::dot(own.normal, ownUp) > leastNormalY;
                    });
                }
                triangles += entry->second;
                geometry.solids.push_back(solid);
            }
        });
        return triangles <= most;
    }

private:
    void forEachContents(auto&& visit) const {
        for (const auto& chunk : m_level.chunks) {
            if (chunk) {
                visit(chunk->contents);
            }
        }
        visit(m_ground);
        visit(m_objects);
    }

    const Level& m_level;
    Contents m_ground;
    Contents m_objects;
};

} // namespace

Result<SceneGeometry> sceneGeometryOf(const Level& level) {
    constexpr double undersides = -0.99;
    constexpr double sides = 0.5;
    constexpr double sight = 3 * cellSize;
    Chooser chooser(level);
    std::vector<std::string>& leftOut = chooser.geometry.leftOut;
    if (!chooser.takeModels(infinity)) {
        leftOut.emplace_back("the scenery away from the route, since there is too much");
        if (!chooser.takeModels(sight) && !chooser.takeModels(0)) {
            return fail(
                "Along the route alone, the track has more than the {} objects or {} triangles that a Neko scene holds",
                mostObjects, mostTriangles);
        }
    }
    if (!chooser.takeSolids(infinity, undersides, easyTriangles)) {
        leftOut.emplace_back("the collision of what the route does not touch, since there is too much");
        if (!chooser.takeSolids(0, undersides, mostTriangles)) {
            leftOut.emplace_back("the collision of walls");
            if (!chooser.takeSolids(0, sides, mostTriangles)) {
                return fail("The road alone has more than the {} triangles that a Neko scene can collide with",
                            mostTriangles);
            }
        }
    }
    return std::move(chooser.geometry);
}

} // namespace chicane
