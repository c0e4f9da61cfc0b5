#pragma once

#include "widgets/viewport/qt3d_parts.h"
#include "widgets/viewport/scene.h"

#include <Qt3DRender/QParameter>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>
#include <list>

namespace chicane {

struct Effects {
    std::array<Qt3DRender::QEffect*, 5> byFinish{};
    Qt3DRender::QEffect* lamplitSolid = nullptr;
    Qt3DRender::QEffect* ground = nullptr;
    Qt3DRender::QEffect* lamplitGround = nullptr;
    Qt3DRender::QEffect* sky = nullptr;
    Qt3DRender::QEffect* starrySky = nullptr;
    Qt3DRender::QEffect* lamplitLand = nullptr;
    Qt3DCore::QNode* owner = nullptr;
    std::map<std::array<bool, 4>, Qt3DRender::QEffect*> ofModels;

    /// For a part of a mesh from a model file. It is made when it is first needed.
    Qt3DRender::QEffect* forModel(const Mesh& mesh, const MeshPart& part, bool isLamplit);
};

/// One part of a split screen: its branch of the frame graph, and the entities that only it draws. Each has its own,
/// because positions are relative to its eye.
class ViewBranch {
public:
    ViewBranch(Qt3DRender::QFrameGraphNode* parent, Qt3DCore::QEntity* root, Effects& effects);

    /// Null to draw nothing.
    void show(const Scene* scene);

private:
    void setUniform(const QString& name, const QVariant& value);
    void setCamera(const Camera& camera);
    void setLight(const Scene& scene);
    void setDrawings(const Scene& scene);

    Effects& m_effects;
    Qt3DCore::QEntity* m_entities;
    Qt3DRender::QSubtreeEnabler* m_enabler;
    Qt3DRender::QViewport* m_viewport;
    Qt3DRender::QTechniqueFilter* m_uniformHolder;
    Qt3DRender::QTexture2D* m_lightMap;
    std::map<QString, Qt3DRender::QParameter*> m_uniforms;
    using Batches = std::map<std::weak_ptr<const Mesh>, std::list<MeshBatch>, std::owner_less<>>;
    Batches m_batches;
    Batches m_lamplitBatches;
    MeshBatch m_ground;
    MeshBatch m_sky;
    MapSize m_grassMap{0, 0};
    std::vector<std::shared_ptr<const Chunk>> m_grassChunks;
};

} // namespace chicane
