#include "formats/models/face_mesh.h"

#include "core/geometry/polygon.h"
#include "formats/models/atlas.h"

#include "core/baking/parts/mesh_parts.h"
#include <deque>
#include <map>
#include <numeric>

namespace chicane {
namespace {

constexpr int largestPicture = 2048;
constexpr std::size_t mostAtlasTexels = 6'000'000;
/// A smaller picture is laid side by side up to this size, which saves cutting.
constexpr int smallSheet = 256;
/// Past this, pictures are made coarser so that more repeats fit on a sheet.
constexpr double mostCuts = 20'000;

/// A triangle whose `uv`s count texels: of its sheet until it has a chart, and then of that.
struct Patch {
    std::array<Vertex, 3> corners;
    std::uint32_t chart = 0;
    bool isTwoSided = false;
};

/// The corners of a rectangle of texels.
using Span = std::pair<glm::vec2, glm::vec2>;

Span uvSpanOf(const std::array<Vertex, 3>& corners) {
    return {glm::min(corners[0].uv, glm::min(corners[1].uv, corners[2].uv)),
            glm::max(corners[0].uv, glm::max(corners[1].uv, corners[2].uv))};
}

/// With its normals filled in, and its `uv`s scaled.
std::array<Vertex, 3> verticesOf(const Face& face, const glm::vec2& uvScale) {
    std::array vertices{face.corners[0].vertex, face.corners[1].vertex, face.corners[2].vertex};
    const Vec3 area = glm::cross(Vec3(vertices[1].position - vertices[0].position),
                                 Vec3(vertices[2].position - vertices[0].position));
    for (Vertex& vertex : vertices) {
        vertex.normal = unitOr(vertex.normal, area == Vec3{0} ? up : glm::normalize(area));
        // Further out, a float no longer tells texels apart.
        vertex.uv = glm::clamp(vertex.uv * uvScale, -1e7F, 1e7F);
    }
    return vertices;
}

/// How many times a material's picture lies along each side of its sheet.
int repeatsFor(const Material& material, std::span<const Face* const> faces, const glm::ivec2& size) {
    const auto cutsWith = [&](int repeats) {
        double cuts = 0;
        for (const Face* face : faces) {
            const auto [low, high] = uvSpanOf(verticesOf(*face, glm::vec2{1}));
            Vec2 sheets = glm::ceil(Vec2(high - low) / static_cast<double>(repeats));
            for (const int axis : {0, 1}) {
                sheets[axis] = material.wrap[axis] == Wrap::Clamp ? 1 : std::max(1.0, sheets[axis]);
            }
            cuts += sheets.x * sheets.y - 1;
        }
        return cuts;
    };
    int repeats = std::ranges::count(material.wrap, Wrap::Mirror) > 0 ? 2 : 1;
    while (repeats < largestPicture &&
           cutsWith(repeats) > (2 * repeats * std::max(size.x, size.y) <= smallSheet ? 0 : mostCuts)) {
        repeats *= 2;
    }
    return repeats;
}

/// The faces of one material, on a sheet: its picture laid side by side some number of times.
class SheetLayout {
public:
    SheetLayout(const Painter& painter, int repeats, Atlas& atlas, std::vector<Patch>& patches)
        : m_painter(painter), m_atlas(atlas), m_patches(patches), m_size(painter.size()) {
        for (const int axis : {0, 1}) {
            m_size[axis] *= isClamped(axis) ? 1 : static_cast<float>(repeats);
        }
    }

    /// Colour gradients get one texel for each `coarseness` steps of eight in 255.
    void add(const Face& face, int coarseness) {
        const std::array<Vertex, 3> corners = verticesOf(face, m_painter.size());
        const auto [low, high] = m_painter.size() == glm::ivec2{1} ? Span{} : uvSpanOf(corners);
        const auto& [a, b, c] = face.corners;
        const bool isOneTint = a.colour == b.colour && a.colour == c.colour;
        if (isOneTint && glm::floor(low) == glm::floor(high)) {
            addPlain(corners, m_painter.at(glm::floor(low), a.colour));
        } else if (isOneTint && a.colour == glm::vec4{1}) {
            cut({corners.begin(), corners.end()}, 0);
        } else {
            addTinted(corners, {a.colour, b.colour, c.colour}, high - low, coarseness);
        }
    }

    /// Gives a chart to each island of the sheet that faces show.
    void finish() {
        std::array<int, std::size_t{blocks} * blocks> islands{};
        std::iota(islands.begin(), islands.end(), 0);
        const auto islandOf = [&](const glm::ivec2& block) {
            int island = block.y * blocks + block.x;
            while (islands[island] != island) {
                island = islands[island] = islands[islands[island]];
            }
            return island;
        };
        for (const Patch& patch : m_onSheet) {
            const auto [low, high] = uvSpanOf(patch.corners);
            for (glm::ivec2 block = blockOf(low); block.y <= blockOf(high).y; ++block.y) {
                for (block.x = blockOf(low).x; block.x <= blockOf(high).x; ++block.x) {
                    const int joined = islandOf(blockOf(low));
                    islands[islandOf(block)] = joined;
                }
            }
        }
        std::map<int, Span> spans;
        for (const Patch& patch : m_onSheet) {
            const Span own = uvSpanOf(patch.corners);
            Span& span = spans.try_emplace(islandOf(blockOf(own.first)), own).first->second;
            span = {glm::min(span.first, own.first), glm::max(span.second, own.second)};
        }
        std::map<int, std::uint32_t> charts;
        for (auto& [island, span] : spans) {
            // A texel more all round, so that filtering does not reach the next chart.
            span = {glm::floor(span.first) - 1.0F, glm::ceil(span.second) + 1.0F};
            charts[island] = m_atlas.add(span.second - span.first,
                                         [&painter = m_painter, corner = glm::ivec2(span.first)](const glm::ivec2& at) {
                                             return painter.at(corner + at, glm::vec4{1});
                                         });
        }
        for (Patch patch : m_onSheet) {
            const int island = islandOf(blockOf(patch.corners[0].uv));
            for (Vertex& corner : patch.corners) {
                corner.uv -= spans[island].first;
            }
            addPatch(patch.corners, charts[island]);
        }
    }

private:
    static constexpr int blocks = 16; ///< Along each side of the sheet.

    bool isClamped(int axis) const { return m_painter.material().wrap[axis] == Wrap::Clamp; }
    glm::ivec2 blockOf(const glm::vec2& texels) const {
        return glm::min(glm::ivec2(texels / m_size * float{blocks}), blocks - 1);
    }

    void addPatch(const std::array<Vertex, 3>& corners, std::uint32_t chart) {
        m_patches.push_back({corners, chart, m_painter.material().isTwoSided});
    }

    void addPlain(std::array<Vertex, 3> corners, const Paint& paint) {
        for (Vertex& corner : corners) {
            corner.uv = glm::vec2{0.5F};
        }
        addPatch(corners, m_atlas.add(paint));
    }

    /// It gets a chart of its own, whose upper left half it shows.
    void addTinted(std::array<Vertex, 3> corners, const std::array<glm::vec4, 3>& tints, const glm::vec2& texels,
                   int coarseness) {
        constexpr float mostSteps = 32;
        const glm::vec4 spread = glm::sqrt(glm::max(tints[0], glm::max(tints[1], tints[2]))) -
                                 glm::sqrt(glm::min(tints[0], glm::min(tints[1], tints[2])));
        const float steps =
            mostSteps * std::max({spread.r, spread.g, spread.b, spread.a}) / static_cast<float>(coarseness);
        const auto side = static_cast<int>(std::min(std::max({steps, texels.x, texels.y}), float{largestPicture} / 2));
        const std::array uvs{corners[0].uv, corners[1].uv, corners[2].uv};
        const auto paintAt = [&painter = m_painter, uvs, tints](glm::vec2 shares) {
            shares /= std::max(1.0F, shares.x + shares.y);
            const auto mixed = [&](const auto& all) {
                return all[0] + (all[1] - all[0]) * shares.x + (all[2] - all[0]) * shares.y;
            };
            return painter.at(glm::floor(mixed(uvs)), mixed(tints));
        };
        if (side == 0) {
            addPlain(corners, paintAt(glm::vec2{1.0F / 3}));
            return;
        }
        const auto length = static_cast<float>(side);
        corners[0].uv = {0.5F, 0.5F};
        corners[1].uv = {length + 0.5F, 0.5F};
        corners[2].uv = {0.5F, length + 0.5F};
        addPatch(corners, m_atlas.add(glm::ivec2{side + 1},
                                      [=](const glm::ivec2& at) { return paintAt(glm::vec2(at) / length); }));
    }

    /// Along u and then v, into polygons that each lie on one copy of the sheet.
    // NOLINTNEXTLINE(misc-no-recursion): it goes two deep.
    void cut(std::vector<Vertex> rest, int axis) {
        if (axis == 2) {
            for (std::size_t last = 2; last < rest.size(); ++last) {
                m_onSheet.push_back({{rest[0], rest[last - 1], rest[last]}});
            }
            return;
        }
        // Exporters leave a face's edge a hair over the picture's.
        const float slack = std::min(0.5F, m_size[axis] / 512);
        const auto [low, high] = std::ranges::minmax(rest, {}, [&](const Vertex& each) { return each.uv[axis]; });
        const auto copyAt = [&](float texels) {
            const auto copy = static_cast<int>(std::floor(texels / m_size[axis]));
            return isClamped(axis) ? std::clamp(copy, -1, 1) : copy;
        };
        const int first = copyAt(low.uv[axis] + slack);
        for (int copy = first, last = std::max(first, copyAt(high.uv[axis] - slack)); copy <= last; ++copy) {
            const float end = static_cast<float>(copy + 1) * m_size[axis];
            const auto beyond = [&](const Vertex& corner) { return corner.uv[axis] - end; };
            std::vector<Vertex> strip =
                copy == last ? rest : partWhere(rest, [&](const Vertex& at) { return -beyond(at); }, vertexBetween);
            rest = partWhere(rest, beyond, vertexBetween);
            for (Vertex& corner : strip) {
                const float shift = isClamped(axis) ? 0 : end - m_size[axis];
                corner.uv[axis] = std::clamp(corner.uv[axis] - shift, 0.0F, m_size[axis]);
            }
            if (strip.size() > 2) {
                cut(std::move(strip), axis + 1);
            }
        }
    }

    const Painter& m_painter;
    Atlas& m_atlas;
    std::vector<Patch>& m_patches;
    glm::vec2 m_size;
    std::vector<Patch> m_onSheet;
};

Mesh meshOfPatches(const std::vector<Patch>& patches, Atlas& atlas) {
    Mesh mesh;
    atlas.finish(mesh);
    for (MeshPart part : {MeshPart{0, false, false}, {0, true, false}, {0, false, true}, {0, true, true}}) {
        for (const Patch& patch : patches) {
            if (patch.isTwoSided != part.isTwoSided || atlas.needsBlending(patch.chart) != part.isBlended) {
                continue;
            }
            ++part.triangles;
            for (const Vertex& corner : patch.corners) {
                mesh.indices.push_back(mesh.vertices.size());
                mesh.vertices.push_back({corner.position, corner.normal, atlas.uvOf(patch.chart, corner.uv)});
                mesh.bounds.include(Vec3(corner.position));
            }
        }
        if (part.triangles > 0) {
            mesh.parts.push_back(part);
        }
    }
    return mesh;
}

} // namespace

Mesh meshOfFaces(std::span<const Material> materials, std::span<const Face> faces) {
    std::map<std::uint32_t, std::vector<const Face*>> byMaterial;
    for (const Face& face : faces) {
        byMaterial[face.material].push_back(&face);
    }
    // At the last, every picture is one texel and every face one colour.
    for (int coarseness = 1;; coarseness *= 2) {
        Atlas atlas;
        std::deque<Painter> painters;
        std::vector<Patch> patches;
        for (const auto& [index, own] : byMaterial) {
            const glm::ivec2 whole = pictureSizeOf(materials[index]);
            const int repeats = repeatsFor(materials[index], own, whole);
            const int largest = repeats < largestPicture ? largestPicture / repeats : 1;
            const glm::ivec2 size = glm::max(glm::min(whole, largest) / coarseness, 1);
            SheetLayout layout(painters.emplace_back(materials[index], size), repeats, atlas, patches);
            for (const Face* face : own) {
                layout.add(*face, coarseness);
            }
            layout.finish();
        }
        if (atlas.texelCount() <= mostAtlasTexels) {
            return meshOfPatches(patches, atlas);
        }
    }
}

} // namespace chicane
