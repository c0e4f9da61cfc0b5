#pragma once

#include "core/geometry/placement.h"
#include "core/geometry/shape.h"
#include "core/level/category.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace chicane {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t glow = 0; ///< 255 shines by itself, like a lamp; 0 is lit by the sky.

    static constexpr Colour fromHex(std::uint32_t rgb, bool glows = false) {
        return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                static_cast<std::uint8_t>(rgb), static_cast<std::uint8_t>(glows ? 255 : 0)};
    }

    Colour scaled(double brightness) const {
        const auto scale = [&](int channel) {
            return static_cast<std::uint8_t>(std::min(255.0, channel * brightness));
        };
        return {scale(red), scale(green), scale(blue), glow};
    }

    bool operator==(const Colour&) const = default;
};

struct Texture {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<Colour> texels; ///< Row by row, from v = 0.

    static Texture filled(int columns, int rows, Colour colour) {
        return {columns, rows, std::vector<Colour>(static_cast<std::size_t>(columns) * rows, colour)};
    }

    Colour& at(int x, int y) { return texels[static_cast<std::size_t>(y) * width + x]; }
    const Colour& at(int x, int y) const { return texels[static_cast<std::size_t>(y) * width + x]; }
    /// The index of the texel that a vertex's `uv` shows.
    std::size_t indexAt(const Vec2& uv) const {
        const Vec2 size{width, height};
        const glm::ivec2 texel = glm::clamp(uv * size, Vec2{0}, size - 1.0);
        return static_cast<std::size_t>(texel.y) * width + texel.x;
    }
};

struct Vertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
};

/// A run of a mesh's triangles that are drawn alike.
struct MeshPart {
    std::uint32_t triangles = 0;
    bool isTwoSided = false;
    bool isBlended = false; ///< If not, texels that are less than half opaque are cut out.

    bool operator==(const MeshPart&) const = default;
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three to a triangle, anticlockwise from outside.
    Texture texture;
    Box bounds;
    bool translucent = false; ///< A sheet of light, seen from both sides.
    /// Only a mesh from a model file has any. They take its triangles in order, the blended ones last.
    std::vector<MeshPart> parts;
    std::vector<std::uint8_t> opacity; ///< Of each texel, or empty if all are opaque.

    static constexpr std::uint8_t halfOpaque = 128;

    std::size_t triangleCount() const { return indices.size() / 3; }
    std::uint8_t opacityAt(std::size_t texel) const { return opacity.empty() ? 255 : opacity[texel]; }
    /// Visits each part and its indices. A mesh that has none is one plain part.
    template <typename Visit>
    void forEachPart(Visit&& visit) const {
        std::span<const std::uint32_t> rest = indices;
        if (parts.empty()) {
            visit(MeshPart{static_cast<std::uint32_t>(triangleCount())}, rest);
        }
        for (const MeshPart& part : parts) {
            visit(part, rest.first(std::size_t{3} * part.triangles));
            rest = rest.subspan(std::size_t{3} * part.triangles);
        }
    }
};

struct MeshInstance {
    Placement placement;
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Mesh> lod;  ///< Simpler, for the distance. It may be the same mesh.
    Category source = Category::Tile; ///< For an editor to hide it by. Packs do not store this.
};

enum class Surface : std::uint8_t { Road, Grass, Dirt, Ice, Sand, Rock, Snow, Magnetic, Count };

/// Two things collide if the mask of either has a bit of the other's layer.
struct CollisionFilter {
    std::uint32_t layer = 2;
    std::uint32_t mask = 1;

    bool meets(const CollisionFilter& other) const { return ((mask & other.layer) | (other.mask & layer)) != 0; }
    bool operator==(const CollisionFilter&) const = default;
};

struct Solid {
    Placement placement;
    std::shared_ptr<const Shape> shape;
    Surface surface = Surface::Road;
    CollisionFilter filter;
    Category source = Category::Tile; ///< As for a mesh.

    Box bounds() const { return placement.toWorld(shape->bounds()); }
};

/// Water acts on what is inside it. The others are sheets in their own x and y: a Bounce throws back what touches its
/// +z face, and a Teleport takes what passes through it along +z.
enum class Effect : std::uint8_t { Water, Bounce, Teleport, Count };

struct Volume {
    Placement placement;
    Box localBox;
    Effect effect = Effect::Water;
    double strength = 0; ///< The speed at which things leave a Bounce, in u/s.
    Placement exit;      ///< Where a Teleport leads, relative to `placement`.

    Box bounds() const { return placement.toWorld(localBox); }
};

/// A mesh that the simulation moves, as a ball that rests on the mesh's origin.
struct LooseBody : MeshInstance {
    double radius = 1;
    double mass = 1;        ///< kg
    bool rolls = true;      ///< As a ball of its radius. If not, it tumbles on its hull.
    std::vector<Vec3> hull; ///< Its outermost corners, from its middle. With none, it tumbles as a cube.

    static constexpr std::size_t mostCorners = 26;
};

/// A few lines that stand for a thing, for targets that draw only lines.
struct Wireframe {
    Placement placement;
    std::vector<Vec3> points;
};

struct Light {
    Placement placement;
    Colour colour;
    double range = 0;
};

/// Racers line up behind a grid marker, facing the way that it does.
enum class MarkerKind : std::uint8_t { Grid, Finish, Prize, Count };

struct Marker {
    Placement placement;
    MarkerKind kind = MarkerKind::Grid;
};

/// Says that there is a ramp here, for drivers, plans and packs. Cars meet only its solid.
struct RampOutline {
    Placement placement; ///< The middle of the low edge, facing up the slope.
    double length = 0;
    double width = 0;
    double height = 0;
    Category source = Category::Tile; ///< As for a mesh.

    /// The low edge's left and right ends, then the lip's right and left ends.
    std::array<Vec3, 4> corners() const {
        return {placement.toWorld({width / 2, 0, 0}), placement.toWorld({-width / 2, 0, 0}),
                placement.toWorld({-width / 2, height, length}), placement.toWorld({width / 2, height, length})};
    }

    Box bounds() const { return placement.toWorld(Box{{-width / 2, 0, 0}, {width / 2, height, length}}); }
};

/// The few primitives that every tile and object is baked into.
struct Contents {
    std::vector<MeshInstance> meshes;
    std::vector<Solid> solids;
    std::vector<Volume> volumes;
    std::vector<Light> lights;
    std::vector<Marker> markers;
    std::vector<RampOutline> ramps;
    std::vector<LooseBody> loose;
    std::vector<Wireframe> wireframes;

    /// Visits the meshes, and those of the loose bodies where they start.
    template <typename Visit>
    void forEachMeshAtRest(Visit&& visit) const {
        for (const MeshInstance& instance : meshes) {
            visit(instance);
        }
        for (const MeshInstance& instance : loose) {
            visit(instance);
        }
    }

    /// Adds a copy of each of the other's primitives, moved from their own frame to the placement.
    void add(const Contents& other, const Placement& placement) {
        const auto append = [&](auto& target, const auto& source) {
            for (const auto& primitive : source) {
                target.push_back(primitive);
                target.back().placement = placement.toWorld(primitive.placement);
            }
        };
        append(meshes, other.meshes);
        append(solids, other.solids);
        append(volumes, other.volumes);
        append(lights, other.lights);
        append(markers, other.markers);
        append(ramps, other.ramps);
        append(loose, other.loose);
        append(wireframes, other.wireframes);
    }
};

} // namespace chicane
