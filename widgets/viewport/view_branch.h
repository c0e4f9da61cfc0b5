#pragma once

#include "widgets/viewport/shadow_branch.h"

#include <Qt3DRender/QParameter>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>
#include <list>

namespace chicane {

/// One part of a split screen: its branch of the frame graph, and the entities that only it draws. Each has its own,
/// because positions are relative to its eye.
class ViewBranch {
public:
    /// Its shadow maps are drawn under a node that comes before its own.
    ViewBranch(Qt3DRender::QFrameGraphNode* earlier, Qt3DRender::QFrameGraphNode* parent, Qt3DCore::QEntity* root,
               Effects& effects);

    /// Null to draw nothing.
    void show(const Scene* scene);

private:
    void setUniform(const QString& name, const QVariant& value);
    void setCamera(const Camera& camera);
    void setLight(const Scene& scene);
    void setShadows(const Scene& scene);
    void setDrawings(const Scene& scene);
    void setTiledCells(const Scene& scene);

    Effects& m_effects;
    ShadowBranch m_shadows;
    Qt3DCore::QEntity* m_entities;
    Qt3DRender::QSubtreeEnabler* m_enabler;
    Qt3DRender::QViewport* m_viewport;
    Qt3DRender::QTechniqueFilter* m_uniformHolder;
    Qt3DRender::QTexture2D* m_lightMap;
    std::map<QString, Qt3DRender::QParameter*> m_uniforms;
    std::map<std::pair<Finish, bool>, MeshBatches> m_batches; ///< By whether lamps light them, too.
    MeshBatch m_ground;
    MeshBatch m_sky;
    MapSize m_grassMap{0, 0};
    Texture m_tiledCells; ///< A texel to a cell: red where a tile takes the place of the grass.
    std::vector<std::bitset<cellsPerChunk>> m_tiledByChunk;
};

} // namespace chicane
