#include "core/baking/sign_bake.h"

#include "core/baking/mesh_parts.h"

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
    addMesh(contents, marker.placement(), std::move(mesh), Category::Marker);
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
