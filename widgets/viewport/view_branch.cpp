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

QVector3D toQt(const Vec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// Its shader stretches it to the horizon.
Mesh groundMesh() {
    return {{{{-1, 0, -1}}, {{-1, 0, 1}}, {{1, 0, 1}}, {{1, 0, -1}}}, {0, 1, 2, 0, 2, 3}, Texture::filled(1, 1, {})};
}

/// One triangle that covers the screen.
Mesh skyMesh() {
    return {{{{-1, -1, 0}}, {{3, -1, 0}}, {{-1, 3, 0}}}, {0, 1, 2}, Texture::filled(1, 1, {})};
}

/// Round the drawing, however it is turned.
Box boundsOf(const Drawing& drawing) {
    const Box& local = drawing.mesh->bounds;
    const Vec3 middle = drawing.position + drawing.rotation * local.centre();
    const Mat3 axes = glm::mat3_cast(drawing.rotation);
    const Vec3 half = Mat3{glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])} * local.size() / 2.0;
    return {middle - half, middle + half};
}

/// A texel to a cell: red where a tile takes the place of the grass.
Texture tiledCells(const Scene& scene) {
    Texture texture = Texture::filled(scene.map.columns, scene.map.rows, {});
    for (int chunk = 0; chunk < std::ssize(scene.chunks); ++chunk) {
        for (int slot = 0; scene.chunks[chunk] && slot < cellsPerChunk; ++slot) {
            const Cell cell = scene.map.cellOf(chunk, slot);
            if (scene.chunks[chunk]->tiled[slot] && scene.map.contains(cell)) {
                texture.at(cell.x, cell.z).red = 255;
            }
        }
    }
    return texture;
}

} // namespace

QEffect* Effects::forModel(const Mesh& mesh, const MeshPart& part, bool isLamplit) {
    QEffect*& effect = ofModels[{isLamplit, !mesh.opacity.empty(), part.isBlended, part.isTwoSided}];
    if (effect == nullptr) {
        const QByteArrayList variant{isLamplit ? "WITH_LAMPS" : "WITHOUT_LAMPS",
                                     mesh.opacity.empty() ? "WITHOUT_OPACITY" : "WITH_OPACITY",
                                     part.isBlended ? "BLENDED" : "UNBLENDED"};
        effect = makeEffect("mesh.vert", "model.frag", part.isBlended ? Pass::Blended : Pass::Opaque, owner, variant,
                            part.isTwoSided);
    }
    return effect;
}

ViewBranch::ViewBranch(QFrameGraphNode* parent, Qt3DCore::QEntity* root, Effects& effects)
    : m_effects(effects),
      m_entities(new Qt3DCore::QEntity(root)),
      m_enabler(new QSubtreeEnabler(parent)),
      m_viewport(new QViewport(m_enabler)),
      m_uniformHolder(new QTechniqueFilter(m_viewport)),
      m_lightMap(new QTexture2D(m_entities)),
      m_ground(groundMesh(), effects.ground, m_entities),
      m_sky(skyMesh(), effects.sky, m_entities) {
    auto* layer = new QLayer(m_entities);
    layer->setRecursive(true);
    m_entities->addComponent(layer);
    auto* ownEntities = new QLayerFilter(m_uniformHolder);
    ownEntities->addLayer(layer);
    for (const Pass pass : {Pass::Lamplit, Pass::Opaque, Pass::Ground, Pass::Sky, Pass::Blended}) {
        (new QRenderPassFilter(ownEntities))->addMatch(filterKeyOf(pass));
    }

    m_lightMap->setFormat(QAbstractTexture::RGBA8_UNorm);
    m_lightMap->setSize(LightMap::texelsPerSide, LightMap::texelsPerSide);
    m_lightMap->setMagnificationFilter(QAbstractTexture::Linear);
    m_lightMap->setMinificationFilter(QAbstractTexture::Linear);
    m_uniformHolder->addParameter(new QParameter("lightMap", m_lightMap));
    m_sky.addCopy({}, {}, 1, 1);
    m_sky.flush();
    m_enabler->setEnabled(false);
}

void ViewBranch::show(const Scene* scene) {
    m_enabler->setEnabled(scene != nullptr);
    if (scene == nullptr) {
        m_batches.clear();
        m_lamplitBatches.clear();
        return;
    }
    m_viewport->setNormalizedRect(scene->area);
    setCamera(scene->camera);
    setLight(*scene);
    setUniform("seconds", static_cast<float>(scene->seconds));
    // Terrain is among the drawings, and takes the place of the level lawn.
    setUniform("eyeClearance",
               static_cast<float>(scene->ground.isTerrain ? scene->camera.farDistance : scene->camera.eye.y));
    if (!scene->ground.isTerrain) {
        m_ground.addCopy({}, {}, 1, 1);
    }
    m_ground.flush();
    setUniform("gridStrength", scene->showsGrid ? 0.12F : 0.0F);
    setDrawings(*scene);
    if (!scene->ground.isTerrain && (scene->map != m_grassMap || scene->chunks != m_grassChunks)) {
        m_grassMap = scene->map;
        m_grassChunks = scene->chunks;
        m_ground.setTexture(tiledCells(*scene));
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
    m_sky.setEffect(scene.theme->hasStars ? m_effects.starrySky : m_effects.sky);
    m_ground.setEffect(scene.lights.empty() ? m_effects.ground : m_effects.lamplitGround);
    if (!scene.lights.empty()) {
        const Box bounds = scene.lights.bounds();
        const Vec3 corner = bounds.min - scene.camera.eye;
        setUniform("lightMapPlace", toQt({corner.x, corner.z, 1 / bounds.size().x}));
        setUniform("eyeOverLightMap", static_cast<float>(scene.camera.eye.y - scene.lights.floor()));
        uploadTexels(*m_lightMap, scene.lights.texture());
    }
}

void ViewBranch::setDrawings(const Scene& scene) {
    for (const Drawing& drawing : scene.drawings) {
        if (drawing.mesh->triangleCount() == 0) {
            continue;
        }
        const bool isLamplit = (drawing.finish == Finish::Solid || drawing.finish == Finish::Land) &&
                               !drawing.mesh->bounds.empty() && scene.lights.reaches(boundsOf(drawing));
        QEffect* effect = !isLamplit ? m_effects.byFinish[static_cast<std::size_t>(drawing.finish)]
                          : drawing.finish == Finish::Land ? m_effects.lamplitLand
                                                           : m_effects.lamplitSolid;
        std::list<MeshBatch>& parts = (isLamplit ? m_lamplitBatches : m_batches)[drawing.mesh];
        if (const Mesh& mesh = *drawing.mesh; parts.empty()) {
            const bool isModel = drawing.finish == Finish::Solid && !mesh.parts.empty();
            mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
                parts.emplace_back(mesh, indices, isModel ? m_effects.forModel(mesh, part, isLamplit) : effect,
                                   m_entities);
            });
        }
        for (MeshBatch& batch : parts) {
            batch.addCopy(drawing.position - scene.camera.eye, drawing.rotation, drawing.brightness, drawing.glow);
        }
    }
    for (Batches* batches : {&m_batches, &m_lamplitBatches}) {
        std::erase_if(*batches, [](const auto& entry) { return entry.first.expired(); });
        for (auto& [mesh, parts] : *batches) {
            for (MeshBatch& batch : parts) {
                batch.flush(scene.blendsTexels);
            }
        }
    }
}

} // namespace chicane
