#include "widgets/viewport/shadow_branch.h"

#include <QMatrix4x4>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QViewport>

namespace chicane {

using namespace Qt3DRender;

namespace {

/// Of a map's side. It stays clear, and stands for all that lies beyond the map.
constexpr float clearRim = 1.0F / 256;

} // namespace

ShadowBranch::ShadowBranch(QFrameGraphNode* parent, Qt3DCore::QEntity* root, Effects& effects)
    : m_effects(effects), m_entities(new Qt3DCore::QEntity(root)), m_enabler(new QSubtreeEnabler(parent)) {
    auto* layer = new QLayer(m_entities);
    layer->setRecursive(true);
    m_entities->addComponent(layer);
    m_sun = addMap(layer, true);
    m_sky = effects.quality() == Quality::High ? addMap(layer, false) : m_sun;
    m_enabler->setEnabled(false);
}

ShadowBranch::Map ShadowBranch::addMap(QLayer* layer, bool isOfSun) {
    auto* selector = new QRenderTargetSelector(m_enabler);
    auto* target = new QRenderTarget(selector);
    auto* output = new QRenderTargetOutput(target);
    const Map map{new QTexture2D(output), new QParameter("middleToClip", QMatrix4x4())};
    map.texture->setFormat(QAbstractTexture::D32F);
    // Blending four texels is too dear for a software renderer.
    const auto filter = m_effects.quality() == Quality::High ? QAbstractTexture::Linear : QAbstractTexture::Nearest;
    map.texture->setMagnificationFilter(filter);
    map.texture->setMinificationFilter(filter);
    map.texture->setComparisonMode(QAbstractTexture::CompareRefToTexture);
    map.texture->setComparisonFunction(QAbstractTexture::CompareLessEqual);
    output->setAttachmentPoint(QRenderTargetOutput::Depth);
    output->setTexture(map.texture);
    target->addOutput(output);
    selector->setTarget(target);

    auto* clear = new QClearBuffers(selector);
    clear->setBuffers(QClearBuffers::DepthBuffer);
    new QNoDraw(clear);
    auto* inside = new QViewport(selector);
    inside->setNormalizedRect({clearRim, clearRim, 1 - 2 * clearRim, 1 - 2 * clearRim});
    // The sun's map holds back faces, so that no face that is lit shades itself, and level roads cost nothing.
    auto* states = new QRenderStateSet(inside);
    auto* culling = new QCullFace;
    culling->setMode(isOfSun ? QCullFace::Front : QCullFace::Back);
    states->addRenderState(culling);
    auto* casters = new QLayerFilter(states);
    casters->addLayer(layer);
    auto* pass = new QRenderPassFilter(casters);
    pass->addMatch(filterKeyOf(Pass::Shadow));
    pass->addParameter(map.middleToClip);
    return map;
}

void ShadowBranch::aim(Map& map, const ShadowRegion& region, const Vec3& towardsLight) const {
    const Vec3 right = rightOf(region.towardsSun);
    const Vec3 upward = glm::cross(towardsLight, right);
    // By whole texels, or the edges of shadows would jump each time that the map moves on.
    const double texel = 2 * region.halfSide / (texelsPerSide() * (1 - 2.0 * clearRim));
    const Vec3 slip = right * std::remainder(glm::dot(region.middle, right), texel) +
                      upward * std::remainder(glm::dot(region.middle, upward), texel);
    const auto half = static_cast<float>(region.halfSide);
    const auto depth = static_cast<float>(region.halfDepth());
    QMatrix4x4 toClip;
    toClip.ortho(-half, half, -half, half, -depth, depth);
    toClip.lookAt({}, toQt(-towardsLight), toQt(upward));
    toClip.translate(toQt(slip));
    map.middleToClip->setValue(toClip);
    map.middleToTexels.setToIdentity();
    map.middleToTexels.translate(0.5F, 0.5F, 0.5F);
    map.middleToTexels.scale(0.5F - clearRim, 0.5F - clearRim, 0.5F);
    map.middleToTexels *= toClip;
    map.texture->setSize(texelsPerSide(), texelsPerSide());
}

void ShadowBranch::addCaster(const Drawing& drawing) {
    const Mesh& mesh = *drawing.mesh;
    if (mesh.triangleCount() == 0 || (drawing.finish != Finish::Solid && drawing.finish != Finish::Land)) {
        return;
    }
    const auto [entry, isNew] = m_batches.try_emplace(drawing.mesh);
    if (isNew) {
        // Qt3D draws a new mesh a frame late.
        m_framesOwed = std::max(m_framesOwed, 2);
        mesh.forEachPart([&, &parts = entry->second](const MeshPart& part, std::span<const std::uint32_t> indices) {
            if (!part.isBlended) {
                parts.emplace_back(mesh, indices, m_effects.forCaster(mesh, part), m_entities);
            }
        });
    }
    for (MeshBatch& batch : entry->second) {
        batch.addCopy(drawing, m_shadows->region.middle);
    }
}

void ShadowBranch::show(const Scene* scene) {
    constexpr int framesToStart = 3;
    const std::shared_ptr<const Shadows> before = std::exchange(m_shadows, scene == nullptr ? nullptr : scene->shadows);
    if (scene == nullptr || !m_shadows) {
        m_enabler->setEnabled(false);
        m_batches.clear();
        return;
    }
    const bool hasMovers = scene->castsMovingShadows;
    m_framesOwed = std::max(m_framesOwed, !before ? framesToStart : static_cast<int>(before != m_shadows || hasMovers));
    m_enabler->setEnabled(m_framesOwed > 0);
    m_entities->setEnabled(m_framesOwed > 0);
    if (m_framesOwed == 0) {
        return;
    }
    aim(m_sun, m_shadows->region, m_shadows->region.towardsSun);
    if (m_sky.texture != m_sun.texture) {
        aim(m_sky, m_shadows->region, up);
    }
    for (const Drawing& caster : m_shadows->casters) {
        addCaster(caster);
    }
    for (const Drawing& drawing : scene->drawings) {
        if (hasMovers && drawing.isMoving) {
            addCaster(drawing);
        }
    }
    flush(m_batches, false);
    --m_framesOwed;
}

} // namespace chicane
