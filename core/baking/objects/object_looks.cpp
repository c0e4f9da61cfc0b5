#include "core/baking/objects/object_looks.h"

#include "core/baking/parts/mesh_parts.h"

namespace chicane {
namespace {

/// The texture of an object with no model is a row of these.
enum class Paint : std::uint8_t { Own, Glowing, Dark, Pale, Count };

Texture paintsOf(Colour colour) {
    const Colour glowing{colour.red, colour.green, colour.blue, 255};
    const auto paler = [](int channel) { return static_cast<std::uint8_t>((channel + 255) / 2); };
    return {static_cast<int>(Paint::Count),
            1,
            {colour,
             glowing,
             Colour::fromHex(0x24262E),
             {paler(colour.red), paler(colour.green), paler(colour.blue), 255}}};
}

void addPainted(Mesh& mesh, const std::vector<Vec3>& corners, Paint paint) {
    const glm::vec2 uv{(static_cast<float>(paint) + 0.5F) / static_cast<float>(Paint::Count), 0.5F};
    addFace(mesh, corners, std::vector(corners.size(), uv));
}

void addPaintedBox(Mesh& mesh, const Box& box, Paint paint) {
    const std::size_t first = mesh.vertices.size();
    addBox(mesh, box);
    for (Vertex& vertex : std::span(mesh.vertices).subspan(first)) {
        vertex.uv = {(static_cast<float>(paint) + 0.5F) / static_cast<float>(Paint::Count), 0.5F};
    }
}

/// With four sides and two rings it is a gem. Its faces take the two paints in turn.
void addBall(Mesh& mesh, const Box& box, int sides, int rings, std::array<Paint, 2> paints) {
    const auto at = [&](int side, int ring) {
        const double degrees = 180.0 * ring / rings;
        const Vec3 unit =
            headingVector(360.0 * side / sides) * portable::sinDegrees(degrees) + up * portable::cosDegrees(degrees);
        return box.centre() + unit * box.size() / 2.0;
    };
    for (int ring = 0; ring < rings; ++ring) {
        for (int side = 0; side < sides; ++side) {
            addPainted(mesh, {at(side, ring), at(side, ring + 1), at(side + 1, ring + 1), at(side + 1, ring)},
                       paints[(side + ring) % 2]);
        }
    }
}

/// On its edge, facing along z.
void addCoin(Mesh& mesh, const Vec3& middle, double radius) {
    constexpr int sides = 12;
    const auto at = [&](int side, double share, double depth) {
        const double degrees = 360.0 * side / sides;
        return middle +
               Vec3{portable::cosDegrees(degrees) * share, portable::sinDegrees(degrees) * share, depth} * radius;
    };
    constexpr double thickness = 0.16;
    constexpr double face = 0.7;
    for (int side = 0; side < sides; ++side) {
        addPainted(
            mesh,
            {at(side, 1, thickness), at(side, 1, -thickness), at(side + 1, 1, -thickness), at(side + 1, 1, thickness)},
            Paint::Own);
        for (const auto& [from, to, depth] : {std::tuple(side, side + 1, thickness), {side + 1, side, -thickness}}) {
            addPainted(mesh, {at(from, face, depth), at(from, 1, depth), at(to, 1, depth), at(to, face, depth)},
                       Paint::Glowing);
            addPainted(mesh, {at(from, 0, depth), at(from, face, depth), at(to, face, depth)}, Paint::Pale);
        }
    }
}

/// It hovers at the height of a car's bonnet, however large its shape is.
void addToken(Mesh& mesh, const TypeSpec& type, const Box& box) {
    const double radius = box.size().x == 0 ? 2 : std::clamp(std::min(box.size().x, box.max.y) * 0.42, 1.0, 4.0);
    const Vec3 middle = up * (radius + 0.8);
    if (type.icon == ObjectIcon::Coin) {
        addCoin(mesh, middle, radius);
    } else {
        const Vec3 half{0.8 * radius, radius, 0.8 * radius};
        addBall(mesh, {middle - half, middle + half}, 6, 2, {Paint::Glowing, Paint::Pale});
    }
}

constexpr double patchHeight = 0.12;

/// Chevrons that point along z.
void addBoostPad(Mesh& mesh, const Box& box) {
    const double half = box.max.x;
    addPaintedBox(mesh, {{-half, 0, box.min.z}, {half, patchHeight, box.max.z}}, Paint::Dark);
    const int count = std::clamp(static_cast<int>(box.size().z / 7), 1, 24);
    const double pitch = box.size().z / (count + 0.6);
    for (int index = 0; index < count; ++index) {
        const double z = box.min.z + pitch * (index + 0.25);
        const auto at = [&](double x, double ahead) {
            return Vec3{x * half * 0.85, 2 * patchHeight, z + pitch * ahead};
        };
        addPainted(mesh, {at(-1, 0), at(-1, 0.5), at(0, 1.1), at(0, 0.6)}, Paint::Glowing);
        addPainted(mesh, {at(0, 0.6), at(0, 1.1), at(1, 0.5), at(1, 0)}, Paint::Glowing);
    }
}

/// Bands across x, in turn of its colour and dark.
void addStripes(Mesh& mesh, const Box& box, Paint paint) {
    const int count = std::clamp(static_cast<int>(box.size().x / 8), 1, 20) * 2 + 1;
    for (int index = 0; index < count; ++index) {
        Box band = box;
        band.min.x = box.min.x + box.size().x * index / count;
        band.max.x = box.min.x + box.size().x * (index + 1) / count;
        addPaintedBox(mesh, band, index % 2 == 0 ? paint : Paint::Dark);
    }
}

/// The floor of a zone.
void addPatch(Mesh& mesh, const TypeSpec& type, const Box& box) {
    const Box floor{{box.min.x, 0, box.min.z}, {box.max.x, patchHeight, box.max.z}};
    if (type.shape == ObjectShape::Sphere) {
        addBall(mesh, {floor.min - up * patchHeight, floor.max + up * patchHeight}, 20, 2, {Paint::Own, Paint::Own});
    } else if (type.effect == ObjectEffect::Respawn) {
        addStripes(mesh, floor, Paint::Glowing);
    } else {
        addPaintedBox(mesh, floor, Paint::Own);
    }
}

Mesh stretched(Mesh mesh, const Vec3& scale) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position *= glm::vec3(scale);
        vertex.normal = glm::normalize(vertex.normal / glm::vec3(scale));
    }
    mesh.bounds = {mesh.bounds.min * scale, mesh.bounds.max * scale};
    return mesh;
}

} // namespace

Mesh meshOfObject(const TypeSpec& type, const Box& box, const Assets& assets) {
    if (const PropKind* model = type.model ? assets.findProp(*type.model) : nullptr) {
        return box.size().x > 0 ? stretched(*model->mesh, box.size() / type.size) : *model->mesh;
    }
    Mesh mesh{.texture = paintsOf(type.colour)};
    using enum ObjectEffect;
    if (type.effect == Solid && type.shape == ObjectShape::Sphere) {
        addBall(mesh, box, 12, 6, {Paint::Own, Paint::Dark});
    } else if (type.effect == Solid) {
        addStripes(mesh, box, Paint::Own);
    } else if (type.shape != ObjectShape::Point && type.effect == Boost) {
        addBoostPad(mesh, box);
    } else if (type.shape != ObjectShape::Point && (type.effect == Slow || type.effect == Respawn)) {
        addPatch(mesh, type, box);
    } else {
        addToken(mesh, type, box);
    }
    return mesh;
}

std::vector<Triangle> trianglesOfShape(ObjectShape shape, const Box& box) {
    Mesh mesh;
    shape == ObjectShape::Sphere ? addBall(mesh, box, 12, 6, {}) : addBox(mesh, box);
    // A mesh holds floats, which every processor rounds alike.
    return trianglesOf(mesh);
}

} // namespace chicane
