#include "core/baking/objects/ramp_bake.h"

#include "core/baking/parts/mesh_parts.h"

namespace chicane {
namespace {

constexpr Colour paint = Colour::fromHex(0xFFC21F);
constexpr Colour steel = Colour::fromHex(0x30323C);
constexpr Colour trim = Colour::fromHex(0xE8602C);

} // namespace

Texture rampTexture(double width, double length) {
    const auto texelsFor = [](double units) { return static_cast<int>(std::clamp(units + 0.5, 4.0, 96.0)); };
    Texture texture = Texture::filled(texelsFor(width), texelsFor(length), trim);
    for (int y = 0; y + 1 < texture.height; ++y) {
        for (int x = 1; x + 1 < texture.width; ++x) {
            const int fromMiddle = std::abs(2 * x + 1 - texture.width) / 2;
            texture.at(x, y) = (y + fromMiddle * 2 / 3) % 9 < 5 ? paint : steel;
        }
    }
    return texture;
}

void addRamp(Contents& contents, const RampOutline& ramp) {
    const auto [footLeft, footRight, lipRight, lipLeft] =
        RampOutline{{}, ramp.length, ramp.width, ramp.height}.corners();
    const std::array slope{footLeft, footRight, lipRight, lipLeft};
    const std::vector<std::vector<Vec3>> walls{{lipLeft, lipRight, flat(lipRight), flat(lipLeft)},
                                               {footLeft, lipLeft, flat(lipLeft)},
                                               {footRight, flat(lipRight), lipRight}};
    Mesh mesh{.texture = rampTexture(ramp.width, ramp.length)};
    std::vector<Triangle> triangles;

    addFace(mesh, slope, std::array<glm::vec2, 4>{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}});
    addPolygon(triangles, slope);
    const std::vector<glm::vec2> trimTexel(4, {0.5F / static_cast<float>(mesh.texture.width), 0.5F});
    for (const std::vector<Vec3>& wall : walls) {
        addFace(mesh, wall, trimTexel);
        addPolygon(triangles, wall);
    }

    addMesh(contents, ramp.placement, std::move(mesh), ramp.source);
    addSolid(contents, ramp.placement, std::move(triangles), ramp.source);
    contents.wireframes.push_back({ramp.placement, {footLeft, footRight, lipRight, lipLeft, footLeft}});
    contents.ramps.push_back(ramp);
}

} // namespace chicane
