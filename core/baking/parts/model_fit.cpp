#include "core/baking/parts/model_fit.h"

#include <map>

namespace chicane {
namespace {

template <typename Move>
Mesh withVerticesMoved(Mesh mesh, Move&& move) {
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = move(Vec3(vertex.position));
        mesh.bounds.include(Vec3(vertex.position));
    }
    return mesh;
}

VoxelModel turnedOnce(const VoxelModel& model) {
    const Voxel& size = model.size();
    VoxelModel result({size.z, size.y, size.x});
    result.palette = model.palette;
    model.forEachFilled(
        [&](const Voxel& at, std::uint8_t index) { result.set({at.z, at.y, size.x - 1 - at.x}, index); });
    return result;
}

Mesh turnedOnce(Mesh mesh) {
    const Placement quarter{Vec3{0}, sideVector(Side::East)};
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = quarter.turn(vertex.normal);
    }
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) { return quarter.turn(position); });
}

VoxelModel centredInTile(const VoxelModel& model) {
    const Voxel low{(model.size().x - tileVoxels) / 2, 0, (model.size().z - tileVoxels) / 2};
    return model.part({low, low + Voxel{tileVoxels, model.size().y, tileVoxels}});
}

/// What a mesh's surface leaves in one voxel.
struct Sample {
    Colour colour;
    bool isHit = false;
    bool facesUp = false;
    bool facesDown = false;
};

class Voxeliser {
public:
    explicit Voxeliser(const Mesh& mesh)
        : m_mesh(mesh),
          m_model({tileVoxels, std::max(1, static_cast<int>(std::lround(mesh.bounds.max.y))), tileVoxels}),
          m_samples(static_cast<std::size_t>(m_model.size().y) * tileVoxels * tileVoxels) {}

    VoxelModel run() {
        for (std::size_t index = 0; index < m_mesh.indices.size(); index += 3) {
            const auto corner = [&](std::size_t offset) { return m_mesh.vertices[m_mesh.indices[index + offset]]; };
            sampleTriangle(corner(0), corner(1), corner(2));
        }
        int droppedBits = 0;
        while (!fillColumns(droppedBits)) {
            ++droppedBits;
        }
        return std::move(m_model);
    }

private:
    Sample& sampleAt(const Voxel& at) { return m_samples[(at.y * tileVoxels + at.z) * tileVoxels + at.x]; }

    void sampleTriangle(const Vertex& a, const Vertex& b, const Vertex& c) {
        constexpr double samplesPerUnit = 2.5;
        const Vec3 normal = Triangle::through(a.position, b.position, c.position).normal;
        const auto stepsAlong = [&](const Vertex& end) {
            return 1 + static_cast<int>(glm::distance(a.position, end.position) * samplesPerUnit);
        };
        const int steps = std::max(stepsAlong(b), stepsAlong(c));
        for (int towardsB = 0; towardsB < steps; ++towardsB) {
            for (int towardsC = 0; towardsB + towardsC < steps; ++towardsC) {
                const glm::vec2 share = (glm::vec2{towardsB, towardsC} + 1.0F / 3) / static_cast<float>(steps);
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
        const Texture& texture = m_mesh.texture;
        const glm::ivec2 size{texture.width, texture.height};
        const glm::ivec2 texel = glm::clamp(glm::ivec2(uv * glm::vec2(size)), glm::ivec2{0}, size - 1);
        Sample& sample = sampleAt(at);
        if (!sample.isHit || normal.y >= 0.5) {
            sample.colour = texture.at(texel.x, texel.y);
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

Model turnedModel(Model model, int quarterTurns) {
    for (int left = quarterTurns & 3; left > 0; --left) {
        model = std::visit([](auto& held) { return Model(turnedOnce(std::move(held))); }, model);
    }
    return model;
}

bool isTileWide(const Model& model) {
    constexpr double slack = 0.01;
    const Vec3 size = sizeOf(model);
    return std::abs(size.x - cellSize) < slack && std::abs(size.z - cellSize) < slack;
}

VoxelModel resampled(const VoxelModel& model, double scale) {
    const auto scaled = [scale](const Voxel& corner) { return Voxel(Vec3(corner) * scale + 0.5); };
    VoxelModel result(glm::max(scaled(model.size()), 1));
    result.palette = model.palette;
    model.forEachFilled([&](const Voxel& at, std::uint8_t index) {
        const Voxel high = glm::max(scaled(at + 1), 1);
        const Voxel low = glm::min(scaled(at), high - 1);
        for (Voxel to = low; to.y < high.y; ++to.y) {
            for (to.z = low.z; to.z < high.z; ++to.z) {
                for (to.x = low.x; to.x < high.x; ++to.x) {
                    result.set(to, index);
                }
            }
        }
    });
    return result;
}

Mesh standingAt(Mesh mesh, const Vec3& base, double scale) {
    const Vec3 origin{mesh.bounds.centre().x, mesh.bounds.min.y, mesh.bounds.centre().z};
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) { return base + (position - origin) * scale; });
}

Mesh pressedBetween(Mesh mesh, double low, double high) {
    return withVerticesMoved(std::move(mesh), [&](const Vec3& position) {
        return Vec3{position.x, std::clamp(position.y, low, high), position.z};
    });
}

Result<Model> fittedToTile(Model model, Fit fit) {
    const Vec3 size = sizeOf(model);
    const double across = std::max(size.x, size.z);
    if (fit == Fit::None && !isTileWide(model)) {
        return fail(R"(the model is {:g} x {:g} from above, but a tile is {} x {}: give it a fit, "scale" or "centre")",
                    size.x, size.z, tileVoxels, tileVoxels);
    }
    const double scale = fit == Fit::Scale ? cellSize / across : 1;
    if (across <= 0 || size.y * scale > maxModelSide) {
        return fail("as a tile the model would be higher than the limit of {}", maxModelSide);
    }
    if (const auto* voxels = std::get_if<VoxelModel>(&model)) {
        return centredInTile(scale == 1 ? *voxels : resampled(*voxels, scale));
    }
    if (across * scale > 2 * cellSize) {
        return fail("the model is {:g} across, too wide to be centred in a cell: scale it instead", across);
    }
    return standingAt(std::get<Mesh>(std::move(model)), Vec3{0}, scale);
}

VoxelModel voxelsOfTile(const Mesh& mesh) {
    return Voxeliser(mesh).run();
}

} // namespace chicane
