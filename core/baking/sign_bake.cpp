#include "core/baking/sign_bake.h"

namespace chicane {
namespace {

constexpr int checksAcross = 16;

Texture chequered(Colour light, int rows) {
    Texture texture = Texture::filled(checksAcross, rows, light);
    for (int y = 0; y < rows; ++y) {
        for (int x = y % 2; x < checksAcross; x += 2) {
            texture.at(x, y) = Colour::fromHex(0x20222A);
        }
    }
    return texture;
}

/// The texture is stretched over each face, with u along x where the face has any.
void addBox(Mesh& mesh, const Box& box, double shareOfTexture = 1) {
    for (const auto& [normalAxis, uAxis, vAxis] : {std::array{0, 2, 1}, {1, 0, 2}, {2, 0, 1}}) {
        for (const int side : {0, 1}) {
            const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
            Vec3 normal{0};
            normal[normalAxis] = 2 * side - 1;
            std::array<Vec3, 4> corners{};
            for (int corner = 0; corner < 4; ++corner) {
                Vec3 share{0};
                share[normalAxis] = side;
                share[uAxis] = corner == 1 || corner == 2 ? 1 : 0;
                share[vAxis] = corner >= 2 ? 1 : 0;
                corners[corner] = glm::mix(box.min, box.max, share);
                mesh.vertices.push_back({corners[corner], normal, Vec2{share[uAxis], share[vAxis]} * shareOfTexture});
            }
            const bool facesOut = glm::dot(Triangle::through(corners[0], corners[1], corners[2]).normal, normal) > 0;
            const std::uint32_t second = base + (facesOut ? 1 : 3);
            const std::uint32_t fourth = base + (facesOut ? 3 : 1);
            mesh.indices.insert(mesh.indices.end(), {base, second, base + 2, base, base + 2, fourth});
        }
    }
    mesh.bounds.include(box);
}

} // namespace

Colour colourOf(MarkerKind kind) {
    constexpr std::array<std::uint32_t, 3> colours{0x5CE678, 0xF5F7FA, 0xFFC21F};
    return Colour::fromHex(colours[static_cast<std::size_t>(kind)]);
}

void addMarker(Contents& contents, const PlacedMarker& marker) {
    constexpr double half = roadWidth / 2;
    Mesh mesh{.texture = chequered(colourOf(marker.kind), 2)};
    addBox(mesh, {{-half, 0, -3}, {half, 0.15, 3}});
    addBox(mesh, {{-half - 3, 21, -0.4}, {half + 3, 26, 0.4}});
    for (const double x : {-half - 3, half + 2}) {
        addBox(mesh, {{x, 0, -0.5}, {x + 1, 21, 0.5}}, 0);
    }
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    contents.meshes.push_back({marker.placement(), shared, shared, Category::Marker});
    contents.markers.push_back({marker.placement(), marker.kind});
}

std::shared_ptr<const Mesh> placeholderMesh() {
    static const std::shared_ptr<const Mesh> shared = [] {
        constexpr double half = cellSize / 2 - 2;
        Mesh mesh{.texture = chequered(Colour::fromHex(0xD640C4), checksAcross)};
        addBox(mesh, {{-half, 0, -half}, {half, 0.3, half}});
        return std::make_shared<const Mesh>(std::move(mesh));
    }();
    return shared;
}

} // namespace chicane
