#pragma once

#include "widgets/viewport/effects.h"

#include <Qt3DRender/QLayer>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QSubtreeEnabler>

namespace chicane {

/// The part of the frame graph that draws one view's shadow maps, in the frames that need new ones.
class ShadowBranch {
public:
    /// Depths as the sun sees them, or as the sky does from straight above.
    struct Map {
        Qt3DRender::QTexture2D* texture = nullptr;
        Qt3DRender::QParameter* middleToClip = nullptr;
        QMatrix4x4 middleToTexels;
    };

    ShadowBranch(Qt3DRender::QFrameGraphNode* parent, Qt3DCore::QEntity* root, Effects& effects);

    /// Null if the view is not drawn.
    void show(const Scene* scene);
    const Map& sun() const { return m_sun; }
    /// Only high quality draws it.
    const Map& sky() const { return m_sky; }
    int texelsPerSide() const { return m_effects.quality() == Quality::High ? 4096 : 2048; }

private:
    Map addMap(Qt3DRender::QLayer* layer, bool isOfSun);
    void aim(Map& map, const ShadowRegion& region, const Vec3& towardsLight) const;
    void addCaster(const Drawing& drawing);

    Effects& m_effects;
    Qt3DCore::QEntity* m_entities;
    Qt3DRender::QSubtreeEnabler* m_enabler;
    Map m_sun;
    Map m_sky;
    MeshBatches m_batches;
    std::shared_ptr<const Shadows> m_shadows;
    int m_framesOwed = 0;
};

} // namespace chicane
