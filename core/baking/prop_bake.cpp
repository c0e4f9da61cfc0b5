#include "core/baking/prop_bake.h"

#include "core/baking/mesh_parts.h"
#include "core/baking/sign_bake.h"

namespace chicane {
namespace {

/// A ball as high as a car weighs a twentieth as much.
constexpr double massPerCubedRadius = 0.08;

LooseBody looseBodyOf(const PropKind& kind, const Placement& placement) {
    const double radius = std::max(kind.mesh->bounds.size().y / 2, 0.1);
    return {{placement, kind.mesh, kind.mesh, Category::Prop},
            radius,
            std::max(0.5, massPerCubedRadius * radius * radius * radius),
            kind.rolls};
}

Wireframe outlineOf(const Box& box, const Placement& placement) {
    return {placement, {{box.min.x, 0, 0}, {box.min.x, box.max.y, 0}, {box.max.x, box.max.y, 0}, {box.max.x, 0, 0}}};
}

} // namespace

Box localBoundsOf(const Prop& prop, const Assets& assets) {
    const PropKind* kind = assets.findProp(prop.model);
    const Box unscaled = kind == nullptr ? Box{{-3, 0, -3}, {3, 6, 3}} : kind->mesh->bounds;
    return {unscaled.min * prop.scale, unscaled.max * prop.scale};
}

const PropKind& PropBaker::scaled(const PropKind& kind, double scale) {
    const auto [entry, isNew] = m_scaled.try_emplace({&kind, scale}, kind);
    if (isNew && scale != 1) {
        Mesh mesh = *kind.mesh;
        for (Vertex& vertex : mesh.vertices) {
            vertex.position *= scale;
        }
        mesh.bounds = {mesh.bounds.min * scale, mesh.bounds.max * scale};
        std::vector<Triangle> triangles = kind.shape->triangles();
        for (Triangle& triangle : triangles) {
            for (Vec3& corner : triangle.corners) {
                corner *= scale;
            }
        }
        entry->second.mesh = std::make_shared<Mesh>(std::move(mesh));
        entry->second.shape = std::make_shared<Shape>(std::move(triangles));
    }
    return entry->second;
}

void PropBaker::add(Contents& contents, const Prop& prop) {
    const PropKind* model = m_assets.findProp(prop.model);
    if (model == nullptr) {
        Mesh box{.texture = placeholderMesh()->texture};
        addBox(box, localBoundsOf(prop, m_assets), 0.25);
        addMesh(contents, prop.placement(), std::move(box), Category::Prop);
        return;
    }
    const PropKind& kind = scaled(*model, prop.scale);
    if (prop.body == PropBody::Loose) {
        contents.loose.push_back(looseBodyOf(kind, prop.placement()));
        return;
    }
    contents.meshes.push_back({prop.placement(), kind.mesh, kind.mesh, Category::Prop});
    if (prop.body == PropBody::Solid) {
        contents.solids.push_back({.placement = prop.placement(), .shape = kind.shape, .source = Category::Prop});
        contents.wireframes.push_back(outlineOf(kind.mesh->bounds, prop.placement()));
    }
}

} // namespace chicane
