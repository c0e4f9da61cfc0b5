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

/// A view's are in the order that they are drawn. A software renderer skips the pixels of a pass that an earlier one
/// has covered.
enum class Pass : std::uint8_t { Shadow, Resolve, Lamplit, Opaque, Ground, Sky, Blended, Glowing };

Qt3DRender::QFilterKey* filterKeyOf(Pass pass);

inline QVector3D toQt(const Vec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// From the shaders of these names in the resources, with the variant's names defined. Shared parts need a parent that
/// outlives their users: Qt3D gives an orphan to its first user, and frees it with that.
Qt3DRender::QEffect* makeEffect(const QString& vertexShader, const QString& fragmentShader, Pass pass,
                                Qt3DCore::QNode* parent, const QByteArrayList& variant = {}, bool isTwoSided = false);

/// For one that seldom changes.
void setTexels(Qt3DRender::QTexture2D& target, const Texture& texture);
/// For a texture of this size whose texels change every frame.
void uploadTexels(Qt3DRender::QTexture2D& target, const Texture& texture);

/// One triangle that covers the screen.
inline Mesh screenMesh() {
    return {{{{-1, -1, 0}}, {{3, -1, 0}}, {{-1, 3, 0}}}, {0, 1, 2}, Texture::filled(1, 1, {})};
}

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
    /// Its position is taken from an origin near the eye, which keeps single precision exact far from the origin.
    void addCopy(const Drawing& drawing, const Vec3& origin);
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
