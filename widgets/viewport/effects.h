#pragma once

#include "widgets/viewport/qt3d_parts.h"

#include <list>

namespace chicane {

/// The shaders of one quality. Each is made when it is first needed.
class Effects {
public:
    Effects(Qt3DCore::QNode* owner, Quality quality);

    Quality quality() const { return m_quality; }
    /// For clouds, meadows and ripples.
    Qt3DRender::QTexture2D* noise() const { return m_noise; }
    Qt3DRender::QEffect* forPart(const Drawing& drawing, const MeshPart& part, bool isLamplit);
    Qt3DRender::QEffect* forCaster(const Mesh& mesh, const MeshPart& part);
    Qt3DRender::QEffect* forGround(bool isLamplit, bool hasGrid);
    Qt3DRender::QEffect* forSky(bool hasStars);

private:
    Qt3DRender::QEffect* effect(const QString& vertexShader, const QString& fragmentShader, Pass pass,
                                QByteArrayList variant = {}, bool isTwoSided = false);

    Qt3DCore::QNode* m_owner;
    Quality m_quality;
    Qt3DRender::QTexture2D* m_noise;
    std::map<std::tuple<QString, QByteArrayList, bool>, Qt3DRender::QEffect*> m_effects;
};

/// A batch for each part of each mesh, kept for as long as the mesh lives.
using MeshBatches = std::map<std::weak_ptr<const Mesh>, std::list<MeshBatch>, std::owner_less<>>;

/// Shows the copies that were added since the last call.
void flush(MeshBatches& batches, bool blendsTexels);

} // namespace chicane
