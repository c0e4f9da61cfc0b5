#include "widgets/viewport/view_branch.h"

#include <QMatrix4x4>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QTexture>

namespace chicane {

using namespace Qt3DRender;

namespace {

/// Its shader stretches it to the horizon.
Mesh groundMesh() {
    return {{{{-1, 0, -1}}, {{-1, 0, 1}}, {{1, 0, 1}}, {{1, 0, -1}}}, {0, 1, 2, 0, 2, 3}, Texture::filled(1, 1, {})};
}

/// Round the drawing, however it is turned.
Box boundsOf(const Drawing& drawing) {
    const Box& local = drawing.mesh->bounds;
    const Vec3 middle = drawing.position + drawing.rotation * local.centre();
    const Mat3 axes = glm::mat3_cast(drawing.rotation);
    const Vec3 half = Mat3{glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])} * local.size() / 2.0;
    return {middle - half, middle + half};
}

} // namespace

ViewBranch::ViewBranch(QFrameGraphNode* earlier, QFrameGraphNode* parent, Qt3DCore::QEntity* root, Effects& effects)
    : m_effects(effects),
      m_shadows(earlier, root, effects),
      m_entities(new Qt3DCore::QEntity(root)),
      m_enabler(new QSubtreeEnabler(parent)),
      m_viewport(new QViewport(m_enabler)),
      m_uniformHolder(new QTechniqueFilter(m_viewport)),
      m_lightMap(new QTexture2D(m_entities)),
      m_ground(groundMesh(), effects.forGround(false, false), m_entities),
      m_sky(screenMesh(), effects.forSky(false), m_entities) {
    auto* layer = new QLayer(m_entities);
    layer->setRecursive(true);
    m_entities->addComponent(layer);
    auto* ownEntities = new QLayerFilter(m_uniformHolder);
    ownEntities->addLayer(layer);
    for (const Pass pass : {Pass::Lamplit, Pass::Opaque, Pass::Ground, Pass::Sky, Pass::Blended, Pass::Glowing}) {
        (new QRenderPassFilter(ownEntities))->addMatch(filterKeyOf(pass));
    }

    m_lightMap->setFormat(QAbstractTexture::RGBA8_UNorm);
    m_lightMap->setSize(LightMap::texelsPerSide, LightMap::texelsPerSide);
    m_lightMap->setMagnificationFilter(QAbstractTexture::Linear);
    m_lightMap->setMinificationFilter(QAbstractTexture::Linear);
    m_uniformHolder->addParameter(new QParameter("lightMap", m_lightMap));
    m_uniformHolder->addParameter(new QParameter("noise", effects.noise()));
    m_uniformHolder->addParameter(new QParameter("sunMap", m_shadows.sun().texture));
    m_uniformHolder->addParameter(new QParameter("skyMap", m_shadows.sky().texture));
    m_sky.addCopy({}, {});
    m_sky.flush();
    m_enabler->setEnabled(false);
}

void ViewBranch::show(const Scene* scene) {
    m_enabler->setEnabled(scene != nullptr);
    m_shadows.show(scene);
    if (scene == nullptr) {
        m_batches.clear();
        return;
    }
    m_viewport->setNormalizedRect(scene->area);
    setCamera(scene->camera);
    setLight(*scene);
    setShadows(*scene);
    setUniform("seconds", static_cast<float>(scene->seconds));
    // Terrain is among the drawings, and takes the place of the level lawn.
    setUniform("eyeClearance",
               static_cast<float>(scene->ground.isTerrain ? scene->camera.farDistance : scene->camera.eye.y));
    if (!scene->ground.isTerrain) {
        m_ground.addCopy({}, {});
    }
    m_ground.flush();
    setUniform("gridStrength", scene->showsGrid ? 0.12F : 0.0F);
    setDrawings(*scene);
    if (!scene->ground.isTerrain) {
        setTiledCells(*scene);
    }
}

void ViewBranch::setTiledCells(const Scene& scene) {
    bool hasChanged = std::exchange(m_grassMap, scene.map) != scene.map;
    if (hasChanged) {
        m_tiledCells = Texture::filled(scene.map.columns, scene.map.rows, {});
        m_tiledByChunk.assign(scene.map.chunkCount(), {});
    }
    for (int chunk = 0; chunk < scene.map.chunkCount(); ++chunk) {
        const bool isBuilt = chunk < std::ssize(scene.chunks) && scene.chunks[chunk];
        const std::bitset<cellsPerChunk> tiled = isBuilt ? scene.chunks[chunk]->tiled : 0;
        if (std::exchange(m_tiledByChunk[chunk], tiled) == tiled) {
            continue;
        }
        hasChanged = true;
        for (int slot = 0; slot < cellsPerChunk; ++slot) {
            if (const Cell cell = scene.map.cellOf(chunk, slot); scene.map.contains(cell)) {
                m_tiledCells.at(cell.x, cell.z).red = tiled[slot] ? 255 : 0;
            }
        }
    }
    if (hasChanged) {
        m_ground.setTexture(m_tiledCells);
    }
}

void ViewBranch::setUniform(const QString& name, const QVariant& value) {
    QParameter*& parameter = m_uniforms[name];
    if (parameter == nullptr) {
        parameter = new QParameter(name, value);
        m_uniformHolder->addParameter(parameter);
    }
    parameter->setValue(value);
}

void ViewBranch::setCamera(const Camera& camera) {
    const Mat3 axes = camera.axes();
    const Vec2 half = camera.halfExtent();
    QMatrix4x4 eyeToClip;
    eyeToClip.perspective(camera.fieldOfViewDegrees, half.x / half.y, camera.nearDistance(), camera.farDistance * 1.1);
    eyeToClip.lookAt({}, toQt(axes[2]), toQt(axes[1]));
    setUniform("eyeToClip", eyeToClip);
    setUniform("eye", toQt(camera.eye));
    setUniform("viewRight", toQt(axes[0] * half.x));
    setUniform("viewUp", toQt(axes[1] * half.y));
    setUniform("viewForward", toQt(axes[2]));
    setUniform("hazeDistance", static_cast<float>(camera.farDistance));
}

void ViewBranch::setLight(const Scene& scene) {
    const Sky& sky = scene.sky;
    setUniform("ambientColour", toQt(sky.ambient));
    setUniform("sunColour", toQt(sky.sun));
    setUniform("towardsSun", toQt(glm::normalize(sky.towardsSun)));
    setUniform("zenithColour", toQt(sky.zenith));
    setUniform("hazeColour", toQt(sky.haze));
    setUniform("grassBrightness", static_cast<float>(scene.grassBrightness));
    setUniform("grassColour", toQt(sharesOf(scene.theme->colourOf(Surface::Grass))));
    setUniform("cloud", QVector4D(toQt(sky.cloud), static_cast<float>(sky.cloudCover)));
    setUniform("stars", static_cast<float>(sky.stars));
    m_sky.setEffect(m_effects.forSky(sky.stars > 0));
    m_ground.setEffect(m_effects.forGround(!scene.lights.empty(), scene.showsGrid));
    if (!scene.lights.empty()) {
        const Box bounds = scene.lights.bounds();
        const Vec3 corner = bounds.min - scene.camera.eye;
        setUniform("lightMapPlace", toQt({corner.x, corner.z, 1 / bounds.size().x}));
        setUniform("eyeOverLightMap", static_cast<float>(scene.camera.eye.y - scene.lights.floor()));
        uploadTexels(*m_lightMap, scene.lights.texture());
    }
}

void ViewBranch::setShadows(const Scene& scene) {
    if (!scene.shadows) {
        return;
    }
    const ShadowRegion& region = scene.shadows->region;
    QMatrix4x4 eyeToMiddle;
    eyeToMiddle.translate(toQt(scene.camera.eye - region.middle));
    setUniform("eyeToSunMap", m_shadows.sun().middleToTexels * eyeToMiddle);
    setUniform("eyeToSkyMap", m_shadows.sky().middleToTexels * eyeToMiddle);
    setUniform("shadowRange", static_cast<float>(scene.shadowRange));
    setUniform("shadowTexel", static_cast<float>(2 * region.halfSide / m_shadows.texelsPerSide()));
}

void ViewBranch::setDrawings(const Scene& scene) {
    for (const Drawing& drawing : scene.drawings) {
        const Mesh& mesh = *drawing.mesh;
        if (mesh.triangleCount() == 0) {
            continue;
        }
        const bool takesLight =
            drawing.finish == Finish::Solid || drawing.finish == Finish::Land || drawing.finish == Finish::Water;
        const bool isLamplit = takesLight && !mesh.bounds.empty() && scene.lights.reaches(boundsOf(drawing));
        std::list<MeshBatch>& parts = m_batches[{drawing.finish, isLamplit}][drawing.mesh];
        if (parts.empty()) {
            mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
                parts.emplace_back(mesh, indices, m_effects.forPart(drawing, part, isLamplit), m_entities);
            });
        }
        for (MeshBatch& batch : parts) {
            batch.addCopy(drawing, scene.camera.eye);
        }
    }
    for (auto& [kind, batches] : m_batches) {
        flush(batches, scene.blendsTexels);
    }
}

} // namespace chicane
