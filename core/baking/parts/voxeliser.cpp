#include "core/baking/parts/voxeliser.h"

#include "core/geometry/grid.h"

#include <map>

namespace chicane {
namespace {

/// What a mesh's surface leaves in one voxel.
struct Sample {
    Colour colour;
    float topmost = -1; ///< The height of the level face that gave the colour.
    bool isHit = false;
    bool facesUp = false;
    bool facesDown = false;
};

class Voxeliser {
public:
    explicit Voxeliser(const Mesh& mesh)
        : m_mesh(mesh),
          m_model({tileVoxels, static_cast<int>(std::lround(std::max(1.0, mesh.bounds.max.y))), tileVoxels}),
          m_samples(static_cast<std::size_t>(m_model.size().y) * tileVoxels * tileVoxels) {}

    VoxelModel run() {
        for (std::size_t index = 0; index < m_mesh.indices.size(); index += 3) {
            const auto corner = [&](std::size_t offset) { return m_mesh.vertices[m_mesh.indices[index + offset]]; };
            sampleTriangle({corner(0), corner(1), corner(2)});
        }
        int droppedBits = 0;
        while (!fillColumns(droppedBits)) {
            ++droppedBits;
        }
        return std::move(m_model);
    }

private:
    Sample& sampleAt(const Voxel& at) { return m_samples[(at.y * tileVoxels + at.z) * tileVoxels + at.x]; }

    void sampleTriangle(std::array<Vertex, 3> corners) {
        constexpr double samplesPerUnit = 2.5;
        const Vec3 normal = Triangle::through(corners[0].position, corners[1].position, corners[2].position).normal;
        const auto lengthOf = [&](int from, int to) {
            return glm::distance(corners[from].position, corners[to].position);
        };
        // With the longest edge across from the first corner, a long thin triangle takes few samples.
        for (int turns = 0; turns < 2 && lengthOf(1, 2) < std::max(lengthOf(0, 1), lengthOf(0, 2)); ++turns) {
            std::ranges::rotate(corners, corners.begin() + 1);
        }
        const auto& [a, b, c] = corners;
        const glm::vec2 counts = glm::floor(glm::vec2{lengthOf(0, 1), lengthOf(0, 2)} * float{samplesPerUnit}) + 1.0F;
        for (glm::ivec2 step{0}; step.x < static_cast<int>(counts.x); ++step.x) {
            for (step.y = 0;; ++step.y) {
                const glm::vec2 share = (glm::vec2(step) + 1.0F / 3) / counts;
                if (share.x + share.y > 1) {
                    break;
                }
                addSample(a.position + (b.position - a.position) * share.x + (c.position - a.position) * share.y,
                          normal, a.uv + (b.uv - a.uv) * share.x + (c.uv - a.uv) * share.y);
            }
        }
    }

    void addSample(const Vec3& position, const Vec3& normal, const glm::vec2& uv) {
        // Half a voxel behind the surface, so that the voxel's face is the nearest to it.
        Voxel at = glm::floor(position - normal * 0.5 + Vec3{cellSize / 2, 0, cellSize / 2});
        at.y = std::clamp(at.y, 0, m_model.size().y - 1);
        // The top of a wall lies nearer to the voxel above it as often as not.
        if (!m_model.contains(at) || (std::abs(normal.y) < 0.5 && position.y < at.y + 0.5)) {
            return;
        }
        const std::size_t texel = m_mesh.texture.indexAt(uv);
        if (m_mesh.opacityAt(texel) < Mesh::halfOpaque) {
            return;
        }
        Sample& sample = sampleAt(at);
        const bool isTop = normal.y >= 0.5 && position.y >= sample.topmost - 1e-3;
        if (!sample.isHit || isTop) {
            sample.colour = m_mesh.texture.texels[texel];
            sample.topmost = isTop ? static_cast<float>(position.y) : -1;
        }
        sample.isHit = true;
        sample.facesUp |= normal.y >= 0.5;
        sample.facesDown |= normal.y <= -0.5;
    }

    /// From each top down to the underside below it. Returns false if that takes more colours than a palette has.
    bool fillColumns(int droppedBits) {
        std::map<std::array<int, 4>, std::uint8_t> indexes;
        for (int column = 0; column < tileVoxels * tileVoxels; ++column) {
            std::uint8_t inside = 0;
            for (Voxel at{column % tileVoxels, m_model.size().y - 1, column / tileVoxels}; at.y >= 0; --at.y) {
                const Sample& sample = sampleAt(at);
                std::uint8_t index = inside;
                if (sample.isHit) {
                    const auto [red, green, blue, glow] = sample.colour;
                    const std::array key{red >> droppedBits, green >> droppedBits, blue >> droppedBits, glow / 255};
                    const auto [entry, isNew] = indexes.try_emplace(key, indexes.size() + 1);
                    if (indexes.size() >= m_model.palette.size()) {
                        return false;
                    }
                    index = entry->second;
                    m_model.palette[index] = isNew ? sample.colour : m_model.palette[index];
                    inside = !sample.facesDown && (sample.facesUp || inside != 0) ? index : 0;
                }
                m_model.set(at, index);
            }
        }
        return true;
    }

    const Mesh& m_mesh;
    VoxelModel m_model;
    std::vector<Sample> m_samples;
};

} // namespace

VoxelModel voxelsOfTile(const Mesh& mesh) {
    return Voxeliser(mesh).run();
}

} // namespace chicane
