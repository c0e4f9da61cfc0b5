#include "widgets/viewport/scene.h"
#include "widgets/viewport/frustum.h"

namespace chicane {
namespace {

/// A software renderer draws about 50,000 triangles at 30 frames a second, and the LODs take some of them.
constexpr std::size_t detailedTriangles = 22'000;
constexpr std::size_t mostTriangles = 160'000;

/// Where the race has them. A pickup turns and bobs.
std::vector<MeshInstance> objectsInRace(const Level& level, const RaceState& state, const Camera& camera,
                                        double seconds) {
    constexpr double spinDegrees = 120; ///< A second.
    const Frustum frustum(camera);
    std::vector<MeshInstance> posed;
    for (std::int32_t index = 0; index < std::ssize(*level.objects); ++index) {
        const LevelObject& object = (*level.objects)[index];
        if (!object.mesh) {
            continue;
        }
        Placement placement = placementAt(*level.objects, object, seconds);
        if (!frustum.shows(placement.toWorld(object.mesh->bounds).grown(2)) || isTaken(level, state, index)) {
            continue;
        }
        if (object.action.effect == ObjectEffect::Pickup) {
            const double degrees = spinDegrees * seconds + placement.position.x + placement.position.z;
            placement =
                placement.toWorld(Placement::facing(up * (0.3 + 0.3 * portable::sinDegrees(2 * degrees)), degrees));
        }
        posed.push_back({placement, object.mesh, object.lod, object.source});
    }
    return posed;
}

/// `isShown` and `brightnessOf` take a MeshInstance. `objects` are the level's, as they are to be drawn.
void addMeshes(const Level& level, const auto& objects, bool withLooseBodies, auto&& isShown, auto&& brightnessOf,
               int sceneCount, Scene& scene) {
    const Frustum frustum(scene.camera);
    std::vector<std::pair<double, const MeshInstance*>> inView;
    const auto addIfInView = [&](const MeshInstance& instance) {
        const Box bounds = instance.mesh ? instance.placement.toWorld(instance.mesh->bounds) : Box{};
        if (instance.mesh && isShown(instance) && frustum.shows(bounds)) {
            inView.emplace_back(frustum.distanceTo(bounds), &instance);
        }
    };
    std::ranges::for_each(objects, addIfInView);
    for (const auto& chunk : level.chunks) {
        if (!chunk || !frustum.shows(chunk->meshBounds)) {
            continue;
        }
        std::ranges::for_each(chunk->contents.meshes, addIfInView);
        if (withLooseBodies) {
            std::ranges::for_each(chunk->contents.loose, addIfInView);
        }
    }
    std::ranges::sort(inView);
    std::size_t triangles = 0;
    for (const auto& [distance, instance] : inView) {
        const auto& mesh = triangles < detailedTriangles ? instance->mesh : instance->lod;
        triangles += mesh->triangleCount() * sceneCount;
        if (triangles > mostTriangles) {
            break;
        }
        scene.drawings.push_back({mesh, instance->placement.position, instance->placement.rotation(),
                                  mesh->translucent ? Finish::Sheet : Finish::Solid, brightnessOf(*instance),
                                  scene.sky.windows});
    }
}

void addLamps(const Level& level, Scene& scene) {
    if (scene.sky.lamps <= 0) {
        return;
    }
    level.size.forEachChunkUnder(scene.lights.bounds().grown(cellSize), [&](int index) {
        for (const Light& light :
             level.chunks[index] ? level.chunks[index]->contents.lights : std::span<const Light>{}) {
            scene.lights.addLamp(light.placement.position, light.colour, light.range, 0.55 * scene.sky.lamps);
        }
    });
}

} // namespace

Scene SceneBuilder::sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden,
                                std::optional<int> focus) {
    constexpr double dimmed = 0.68;
    Scene scene{.camera = camera,
                .sky = Sky::of(level, 0),
                .lights = LightMap(camera),
                .map = level.size,
                .ground = level.ground,
                .theme = level.theme,
                .chunks = level.chunks};
    addLamps(level, scene);
    if (hidden.has(Category::Tile)) {
        scene.chunks.clear();
    }
    scene.blendsTexels = true;
    scene.grassBrightness = focus.value_or(0) == 0 ? 1 : dimmed;
    addMeshes(
        level, *level.objects, true, [&](const MeshInstance& instance) { return !hidden.has(instance.source); },
        [&](const MeshInstance& instance) { return !focus || levelOf(instance, level.ground) == focus ? 1 : dimmed; },
        1, scene);
    addTerrain(level, {.lodDistance = 1.5, .sprigRange = 2400, .mostSprigs = hidden.has(Category::Prop) ? 0U : 2000U},
               scene);
    if (!hidden.has(Category::Beam)) {
        addBeams(level, scene);
    }
    return scene;
}

Scene SceneBuilder::sceneOfRace(const Level& level, const RaceState& state, const Camera& camera, const Sky& sky,
                                double seconds, int sceneCount) {
    Scene scene{.camera = camera,
                .sky = sky,
                .lights = LightMap(camera),
                .map = level.size,
                .ground = level.ground,
                .theme = level.theme,
                .chunks = level.chunks,
                .seconds = seconds};
    addMeshes(
        level, objectsInRace(level, state, camera, seconds), false, [](const MeshInstance&) { return true; },
        [](const MeshInstance&) { return 1.0; }, sceneCount, scene);
    addTerrain(level, {.lodDistance = 0.6, .sprigRange = 800, .mostSprigs = 420U / sceneCount}, scene);
    addLamps(level, scene);
    addBeams(level, scene);
    for (const Bolt& bolt : scene.bolts) {
        scene.drawings.push_back({m_beams.bolt(), bolt.position, Quat(Vec3{0, 0, 1}, bolt.direction)});
        scene.lights.addLamp(bolt.position, bolt.colour, 22, 0.5 + 0.5 * sky.headlights);
    }
    return scene;
}

void SceneBuilder::addTerrain(const Level& level, const GroundArt::Detail& detail, Scene& scene) {
    if (!level.ground.isTerrain) {
        return;
    }
    const GroundArt::InView inView = m_ground.seenBy(scene.camera, level, detail);
    for (const MeshInstance& land : inView.land) {
        scene.drawings.push_back({.mesh = land.mesh,
                                  .position = land.placement.position,
                                  .finish = Finish::Land,
                                  .brightness = scene.grassBrightness});
    }
    for (const MeshInstance* sprig : inView.sprigs) {
        scene.drawings.push_back({sprig->mesh, sprig->placement.position, sprig->placement.rotation(), Finish::Solid,
                                  scene.grassBrightness, scene.sky.windows});
    }
}

void SceneBuilder::addBeams(const Level& level, Scene& scene) {
    constexpr double boltRange = 420;
    const Frustum frustum(scene.camera);
    m_beams.forgetUnused();
    for (const auto& beam : level.beams) {
        if (frustum.shows(beam->bounds())) {
            scene.drawings.push_back({.mesh = m_beams.tubeFor(beam), .finish = Finish::Beam});
        }
        if (frustum.distanceTo(beam->bounds()) < boltRange) {
            std::ranges::copy_if(
                m_beams.boltsOf(beam, scene.seconds), std::back_inserter(scene.bolts),
                [&](const Bolt& bolt) { return glm::distance(bolt.position, scene.camera.eye) < boltRange; });
        }
    }
}

} // namespace chicane
