#include "core/baking/ramp_bake.h"

namespace chicane {
namespace {

constexpr Colour paint = Colour::fromHex(0xFFC21F);
constexpr Colour steel = Colour::fromHex(0x30323C);
constexpr Colour trim = Colour::fromHex(0xE8602C);

void addFace(Mesh& mesh, std::span<const Vec3> corners, std::span<const glm::vec2> uvs) {
    const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
    const Vec3 normal = Triangle::through(corners[0], corners[1], corners[2]).normal;
    for (std::uint32_t index = 0; index < corners.size(); ++index) {
        mesh.vertices.push_back({corners[index], normal, uvs[index]});
        mesh.bounds.include(corners[index]);
        if (index >= 2) {
            mesh.indices.insert(mesh.indices.end(), {base, base + index - 1, base + index});
        }
    }
}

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

    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    contents.meshes.push_back({ramp.placement, shared, shared, ramp.source});
    contents.solids.push_back(
        {.placement = ramp.placement, .shape = std::make_shared<Shape>(std::move(triangles)), .source = ramp.source});
    contents.ramps.push_back(ramp);
}

} // namespace chicane
