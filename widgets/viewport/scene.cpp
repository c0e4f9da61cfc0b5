#include "widgets/viewport/scene.h"
#include "drawing/frustum.h"

namespace chicane {
namespace {

struct TriangleBudget {
    std::size_t detailed; ///< After these, LODs are drawn.
    std::size_t most;
};

/// A software renderer draws about 50,000 triangles at 30 frames a second, and the LODs take some of them.
TriangleBudget budgetOf(Quality quality, int sharedAmong) {
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    const std::size_t detailed = quality == Quality::Low ? 14'000 : 22'000;
    return quality == Quality::High ? TriangleBudget{any, any}
                                    : TriangleBudget{detailed / sharedAmong, 160'000U / sharedAmong};
}

Drawing drawingOf(const MeshInstance& instance, const std::shared_ptr<const Mesh>& mesh) {
    return {mesh, instance.placement.position, instance.placement.rotation(),
            mesh->translucent ? Finish::Sheet : Finish::Solid};
}

/// Visits, nearest first, the instances that `takes` the bounds of, each with the LOD that the budget leaves for it.
void forEachWithin(const Level& level, const auto& objects, bool withLooseBodies, const Camera& camera,
                   TriangleBudget budget, CategorySet hidden, auto&& takes, auto&& visit) {
    // It is then a few pixels across, even on a GPU's large screen.
    constexpr double lodRange = 2500;
    const Frustum frustum(camera);
    std::vector<std::pair<double, const MeshInstance*>> taken;
    const auto consider = [&](const MeshInstance& instance) {
        const Box bounds = instance.mesh ? instance.placement.toWorld(instance.mesh->bounds) : Box{};
        if (instance.mesh && !hidden.has(instance.source) && takes(bounds)) {
            taken.emplace_back(frustum.distanceTo(bounds), &instance);
        }
    };
    std::ranges::for_each(objects, consider);
    for (const auto& chunk : level.chunks) {
        if (!chunk || !takes(chunk->meshBounds)) {
            continue;
        }
        std::ranges::for_each(chunk->contents.meshes, consider);
        if (withLooseBodies) {
            std::ranges::for_each(chunk->contents.loose, consider);
        }
    }
    std::ranges::sort(taken);
    std::size_t triangles = 0;
    for (const auto& [distance, instance] : taken) {
        const auto& mesh = triangles < budget.detailed && distance < lodRange ? instance->mesh : instance->lod;
        triangles += mesh->triangleCount();
        if (triangles > budget.most) {
            break;
        }
        visit(*instance, mesh);
    }
}

bool staysPut(const LevelObject& object) {
    return !object.action.moves() && object.action.effect != ObjectEffect::Pickup;
}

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

Scene emptySceneOf(const Level& level, const Camera& camera, const Sky& sky) {
    return {.camera = camera,
            .sky = sky,
            .lights = LightMap(camera),
            .map = level.size,
            .ground = level.ground,
            .theme = level.theme,
            .chunks = level.chunks};
}

} // namespace

void SceneBuilder::setQuality(Quality quality) {
    if (std::exchange(m_quality, quality) != quality) {
        m_shadows = {};
    }
}

Scene SceneBuilder::sceneAtRest(const Level& level, const Camera& camera, CategorySet hidden,
                                std::optional<int> focus) {
    constexpr double dimmed = 0.68;
    Scene scene = emptySceneOf(level, camera, Sky::of(level, 0));
    if (hidden.has(Category::Tile)) {
        scene.chunks.clear();
    } else {
        addRipples(level, scene);
    }
    scene.blendsTexels = true;
    scene.grassBrightness = focus.value_or(0) == 0 ? 1 : dimmed;
    const Frustum frustum(camera);
    forEachWithin(
        level, *level.objects, true, camera, budgetOf(m_quality, 1), hidden,
        [&](const Box& bounds) { return frustum.shows(bounds); },
        [&](const MeshInstance& instance, const std::shared_ptr<const Mesh>& mesh) {
            scene.drawings.push_back(drawingOf(instance, mesh));
            scene.drawings.back().brightness = !focus || levelOf(instance, level.ground) == focus ? 1 : dimmed;
        });
    GroundArt::Detail detail =
        m_quality == Quality::High ? GroundArt::Detail{3, 9000, 40'000} : GroundArt::Detail{1.5, 2400, 2000};
    detail.mostSprigs = hidden.has(Category::Prop) ? 0 : detail.mostSprigs;
    if (m_quality != Quality::Low) {
        const ShadowRegion region = ShadowRegion::round(camera, scene.sky.towardsSun);
        scene.shadows = m_shadows[0].keptFor(level, region, hidden);
        scene.shadows = scene.shadows ? scene.shadows
                                      : m_shadows[0].keep(level, hidden,
                                                          gatherShadows(level, camera, region, detail, hidden, false));
        scene.shadowRange = glm::distance(camera.eye, camera.target) + region.halfSide;
    }
    addTerrain(level, detail, scene);
    addLamps(level, scene);
    if (!hidden.has(Category::Beam)) {
        addBeams(level, scene);
    }
    return scene;
}

Scene SceneBuilder::sceneOfRace(const Level& level, const RaceState& state, Camera camera, const Sky& sky,
                                double seconds, Pane pane) {
    // What is far off is many triangles in few pixels, and fewer still in a split screen.
    if (m_quality == Quality::Low) {
        camera.farDistance *= pane.count > 1 ? 0.55 : 0.75;
    }
    const bool isHigh = m_quality == Quality::High;
    Scene scene = emptySceneOf(level, camera, sky);
    scene.seconds = seconds;
    scene.blendsTexels = isHigh;
    scene.castsMovingShadows = isHigh;
    const Frustum frustum(camera);
    const std::vector<MeshInstance> objects = objectsInRace(level, state, camera, seconds);
    forEachWithin(
        level, objects, false, camera, budgetOf(m_quality, pane.count), {},
        [&](const Box& bounds) { return frustum.shows(bounds); },
        [&](const MeshInstance& instance, const std::shared_ptr<const Mesh>& mesh) {
            scene.drawings.push_back(drawingOf(instance, mesh));
            scene.drawings.back().glow = sky.windows;
            scene.drawings.back().isMoving = instance.source == Category::Object;
        });
    const GroundArt::Detail detail =
        isHigh ? GroundArt::Detail{2, 2600, 20'000} : GroundArt::Detail{0.6, 800, 420U / pane.count};
    if (m_quality != Quality::Low) {
        const ShadowRegion region = ShadowRegion::ahead(camera, sky.towardsSun, isHigh ? 560 : 280);
        ShadowKeeper& keeper = m_shadows[pane.index];
        scene.shadows = keeper.keptFor(level, region, {});
        scene.shadows = scene.shadows ? scene.shadows
                                      : keeper.keep(level, {}, gatherShadows(level, camera, region, detail, {}, true));
        scene.shadowRange = 1.35 * region.halfSide;
    }
    addTerrain(level, detail, scene);
    addRipples(level, scene);
    addLamps(level, scene);
    addBeams(level, scene);
    for (const Bolt& bolt : scene.bolts) {
        scene.drawings.push_back({m_beams.bolt(), bolt.position, Quat(Vec3{0, 0, 1}, bolt.direction)});
        scene.lights.addLamp(bolt.position, bolt.colour, 22, 0.5 + 0.5 * sky.headlights);
    }
    return scene;
}

Shadows SceneBuilder::gatherShadows(const Level& level, const Camera& camera, const ShadowRegion& region,
                                    const GroundArt::Detail& detail, CategorySet hidden, bool isRacing) {
    const auto takes = [&](const Box& bounds) { return region.takes(bounds); };
    std::vector<MeshInstance> objects;
    std::ranges::copy_if(*level.objects, std::back_inserter(objects),
                         [&](const LevelObject& object) { return !isRacing || staysPut(object); });
    Shadows shadows{region};
    TriangleBudget budget = budgetOf(m_quality, 1);
    // An LOD's shadow would not fit what casts it, and this is not paid for in every frame.
    budget.detailed = budget.most / 3;
    forEachWithin(level, objects, !isRacing, camera, budget, hidden, takes,
                  [&](const MeshInstance& instance, const std::shared_ptr<const Mesh>& mesh) {
                      shadows.casters.push_back(drawingOf(instance, mesh));
                  });
    if (level.ground.isTerrain) {
        const GroundArt::InView ground = m_ground.within(camera, level, detail, takes);
        for (const MeshInstance& land : ground.land) {
            shadows.casters.push_back({.mesh = land.mesh, .position = land.placement.position, .finish = Finish::Land});
        }
        for (const MeshInstance* sprig : ground.sprigs) {
            shadows.casters.push_back(drawingOf(*sprig, sprig->mesh));
        }
    }
    return shadows;
}

void SceneBuilder::addTerrain(const Level& level, const GroundArt::Detail& detail, Scene& scene) {
    if (!level.ground.isTerrain) {
        return;
    }
    const Frustum frustum(scene.camera);
    const GroundArt::InView inView =
        m_ground.within(scene.camera, level, detail, [&](const Box& bounds) { return frustum.shows(bounds); });
    for (const auto& [meshes, finish] : {std::pair(&inView.land, Finish::Land), {&inView.water, Finish::Water}}) {
        for (const MeshInstance& part : *meshes) {
            scene.drawings.push_back({.mesh = part.mesh,
                                      .position = part.placement.position,
                                      .finish = finish,
                                      .brightness = scene.grassBrightness});
        }
    }
    for (const MeshInstance* sprig : inView.sprigs) {
        scene.drawings.push_back({sprig->mesh, sprig->placement.position, sprig->placement.rotation(), Finish::Solid,
                                  scene.grassBrightness, scene.sky.windows});
    }
}

void SceneBuilder::addLamps(const Level& level, Scene& scene) const {
    constexpr double haloRange = 800;
    if (scene.sky.lamps <= 0) {
        return;
    }
    const Frustum frustum(scene.camera);
    level.size.forEachChunkUnder(scene.lights.bounds().grown(haloRange), [&](int index) {
        for (const Light& light :
             level.chunks[index] ? level.chunks[index]->contents.lights : std::span<const Light>{}) {
            const Vec3& place = light.placement.position;
            scene.lights.addLamp(place, light.colour, light.range, 0.55 * scene.sky.lamps);
            if (const double radius = std::min(9.0, 0.15 * light.range);
                frustum.shows(Box{place, place}.grown(radius))) {
                scene.drawings.push_back(m_sprites.glow(place, radius, light.colour, 0.6 * scene.sky.lamps));
            }
        }
    });
}

void SceneBuilder::addRipples(const Level& level, Scene& scene) {
    constexpr double range = 1200;
    const Frustum frustum(scene.camera);
    level.size.forEachChunkUnder(Box{scene.camera.eye, scene.camera.eye}.grown(range), [&](int index) {
        for (const Volume& volume :
             level.chunks[index] ? level.chunks[index]->contents.volumes : std::span<const Volume>{}) {
            if (volume.effect != Effect::Water || !frustum.shows(volume.bounds())) {
                continue;
            }
            const Box box = volume.bounds();
            const Vec3 size = glm::round(box.size());
            std::shared_ptr<const Mesh>& mesh = m_ripples[{size.x, size.z}];
            if (!mesh) {
                mesh = std::make_shared<Mesh>(
                    Mesh{{{{0, 0, 0}, up}, {{0, 0, size.z}, up}, {{size.x, 0, size.z}, up}, {{size.x, 0, 0}, up}},
                         {0, 1, 2, 0, 2, 3},
                         Texture::filled(1, 1, {})});
            }
            scene.drawings.push_back(
                {.mesh = mesh, .position = {box.min.x, box.max.y + 0.15, box.min.z}, .finish = Finish::Ripples});
        }
    });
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
    for (const Bolt& bolt : scene.bolts) {
        scene.drawings.push_back(m_sprites.glow(bolt.position, 4.5, bolt.colour, 0.55 + 0.3 * scene.sky.headlights));
    }
}

} // namespace chicane
