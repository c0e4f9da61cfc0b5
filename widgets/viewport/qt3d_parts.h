#pragma once

#include "widgets/viewport/scene.h"

#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QTexture>

namespace chicane {

/// In the order that they are drawn. A software renderer skips the pixels of a pass that an earlier one has covered.
enum class Pass : std::uint8_t { Lamplit, Opaque, Ground, Sky, Blended };

Qt3DRender::QFilterKey* filterKeyOf(Pass pass);

/// From the shaders of these names in the resources, with the variant's names defined. Shared parts need a parent that
/// outlives their users: Qt3D gives an orphan to its first user, and frees it with that.
Qt3DRender::QEffect* makeEffect(const QString& vertexShader, const QString& fragmentShader, Pass pass,
                                Qt3DCore::QNode* parent, const QByteArrayList& variant = {}, bool isTwoSided = false);

/// For a texture of this size whose texels change every frame.
void uploadTexels(Qt3DRender::QTexture2D& target, const Texture& texture);

/// Every copy of one mesh, drawn in one call.
class MeshBatch {
public:
    MeshBatch(const Mesh& mesh, Qt3DRender::QEffect* effect, Qt3DCore::QEntity* root)
        : MeshBatch(mesh, mesh.indices, effect, root) {}
    /// Of one part of it.
    MeshBatch(const Mesh& mesh, std::span<const std::uint32_t> part, Qt3DRender::QEffect* effect,
              Qt3DCore::QEntity* root);
    ~MeshBatch();
    MeshBatch(const MeshBatch&) = delete;
    MeshBatch& operator=(const MeshBatch&) = delete;

    void setTexture(const Texture& texture);
    void setEffect(Qt3DRender::QEffect* effect);
    /// Relative to the eye, which keeps single precision exact far from the origin.
    void addCopy(const Vec3& position, const Quat& rotation, double brightness, double glow);
    /// Shows the copies that were added since the last call.
    void flush(bool blendsTexels = false);

private:
    Qt3DCore::QEntity* m_entity;
    Qt3DRender::QGeometryRenderer* m_renderer;
    Qt3DRender::QMaterial* m_material;
    Qt3DRender::QTexture2D* m_texture;
    Qt3DCore::QBuffer* m_copyBuffer;
    std::vector<float> m_copies;
};

} // namespace chicane
