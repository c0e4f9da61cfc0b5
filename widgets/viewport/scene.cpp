#include "widgets/viewport/scene.h"

#include "formats/pictures/track_marks.h"

namespace chicane {
namespace {

/// A software renderer draws about 50,000 triangles at 30 frames a second.
constexpr std::size_t detailedTriangles = 30'000;
constexpr std::size_t mostTriangles = 160'000;

class Frustum {
public:
    explicit Frustum(const Camera& camera) : m_eye(camera.eye), m_far(camera.farDistance) {
        const Mat3 axes = camera.axes();
        const Vec2 half = camera.halfExtent();
        m_inwards = {axes[2] * half.x + axes[0], axes[2] * half.x - axes[0], axes[2] * half.y + axes[1],
                     axes[2] * half.y - axes[1]};
    }

    double distanceTo(const Box& box) const { return glm::distance(glm::clamp(m_eye, box.min, box.max), m_eye); }

    bool shows(const Box& box) const {
        const auto reachesInside = [&](const Vec3& inward) {
            return glm::dot(box.centre() - m_eye, inward) + glm::dot(box.size(), glm::abs(inward)) / 2 >= 0;
        };
        return distanceTo(box) < m_far && std::ranges::all_of(m_inwards, reachesInside);
    }

private:
    Vec3 m_eye;
    double m_far;
    std::array<Vec3, 4> m_inwards;
};

/// `isShown` and `brightnessOf` take a MeshInstance.
void addMeshes(const Level& level, bool withLooseBodies, auto&& isShown, auto&& brightnessOf, Scene& scene) {
    const Frustum frustum(scene.camera);
    std::vector<std::pair<double, const MeshInstance*>> inView;
    for (const auto& chunk : level.chunks) {
        if (!chunk || !frustum.shows(chunk->meshBounds)) {
            continue;
        }
        const auto addIfInView = [&](const MeshInstance& instance) {
            const Box bounds = instance.placement.toWorld(instance.mesh->bounds);
            if (isShown(instance) && frustum.shows(bounds)) {
                inView.emplace_back(frustum.distanceTo(bounds), &instance);
            }
        };
        std::ranges::for_each(chunk->contents.meshes, addIfInView);
        if (withLooseBodies) {
            std::ranges::for_each(chunk->contents.loose, addIfInView);
        }
    }
    std::ranges::sort(inView);
    std::size_t triangles = 0;
    for (const auto& [distance, instance] : inView) {
        const auto& mesh = triangles < detailedTriangles ? instance->mesh : instance->standIn;
        triangles += mesh->triangleCount();
        if (triangles > mostTriangles) {
            break;
        }
        scene.drawings.push_back({mesh, instance->placement.position, instance->placement.rotation(),
                                  mesh->translucent ? Finish::Sheet : Finish::Solid, brightnessOf(*instance)});
    }
}

/// u is the time that the beam takes to get here from its start, for the pulses; v picks the colour of its speed.
Mesh tubeOf(const BeamPath& beam) {
    constexpr std::uint32_t sides = 12;
    constexpr int colourCount = 64;
    constexpr double fastestColour = 200;
    Mesh mesh{.texture = Texture::filled(1, colourCount, {}), .bounds = beam.bounds()};
    for (int row = 0; row < colourCount; ++row) {
        mesh.texture.at(0, row) = Colour::fromHex(speedColour((row + 0.5) * fastestColour / colourCount).rgb());
    }
    double seconds = 0;
    Vec3 last = beam.frameAt(0).position;
    Vec3 side = rightOf(beam.frameAt(0).tangent);
    for (const double place : beam.places(8, 6)) {
        const CurveFrame frame = beam.frameAt(place);
        seconds += glm::distance(last, frame.position) / beam.speedAt(place);
        last = frame.position;
        // Carried along from ring to ring, so that the tube does not twist where it climbs.
        side = unitOr(side - frame.tangent * glm::dot(side, frame.tangent), rightOf(frame.tangent));
        const auto ring = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t corner = 0; corner < sides; ++corner) {
            const double degrees = 360.0 * corner / sides;
            const Vec3 normal =
                side * portable::cosDegrees(degrees) + glm::cross(frame.tangent, side) * portable::sinDegrees(degrees);
            mesh.vertices.push_back(
                {frame.position + normal * beam.spec().radius, normal, {seconds, beam.speedAt(place) / fastestColour}});
            if (ring > 0) {
                const std::uint32_t own = ring + corner;
                const std::uint32_t next = ring + (corner + 1) % sides;
                mesh.indices.insert(mesh.indices.end(), {own - sides, next - sides, next, own - sides, next, own});
            }
        }
    }
    return mesh;
}

} // namespace

Scene SceneBuilder::sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden,
                                std::optional<int> focus) {
    constexpr double dimmed = 0.68;
    Scene scene{.camera = camera, .map = level.size, .chunks = level.chunks};
    if (hidden.has(Category::Tile)) {
        scene.chunks.clear();
    }
    scene.grassBrightness = focus.value_or(0) == 0 ? 1 : dimmed;
    addMeshes(
        level, true, [&](const MeshInstance& instance) { return !hidden.has(instance.source); },
        [&](const MeshInstance& instance) { return !focus || levelOf(instance) == focus ? 1 : dimmed; }, scene);
    if (!hidden.has(Category::Beam)) {
        addBeams(level, scene);
    }
    return scene;
}

Scene SceneBuilder::sceneOfRace(const Level& level, const Camera& camera) {
    Scene scene{.camera = camera, .map = level.size, .chunks = level.chunks};
    addMeshes(level, false, [](const MeshInstance&) { return true; }, [](const MeshInstance&) { return 1.0; }, scene);
    addBeams(level, scene);
    return scene;
}

void SceneBuilder::addBeams(const Level& level, Scene& scene) {
    const Frustum frustum(scene.camera);
    decltype(m_tubes) inUse;
    for (const auto& beam : level.beams) {
        if (frustum.shows(beam->bounds())) {
            const auto known = m_tubes.find(beam);
            inUse[beam] = known != m_tubes.end() ? known->second : std::make_shared<Mesh>(tubeOf(*beam));
            scene.drawings.push_back({.mesh = inUse[beam], .finish = Finish::Beam});
        }
    }
    m_tubes = std::move(inUse);
}

} // namespace chicane
