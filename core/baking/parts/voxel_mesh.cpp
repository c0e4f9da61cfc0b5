#include "core/baking/parts/voxel_mesh.h"

#include <optional>

namespace chicane {
namespace {

/// The faces that look one way along an axis, seen as rows and columns.
struct Facing {
    int axis;
    int sign;

    int columnAxis() const { return (axis + 1) % 3; }
    int rowAxis() const { return (axis + 2) % 3; }
    Voxel normal() const { return at(sign, 0, 0); }

    Voxel at(int depth, int column, int row) const {
        if (axis == 0) {
            return {depth, column, row};
        }
        return axis == 1 ? Voxel{row, depth, column} : Voxel{column, row, depth};
    }
};

struct Face {
    Facing facing;
    int depth; ///< Of the blocks that it lies on.
    int column;
    int row;
    int columns;
    int rows;
};

/// A face may run on under other blocks, where nobody sees it. That makes a road under its kerbs one rectangle.
enum class Need : std::uint8_t { None, Wanted, Hidden };

/// The rows of one slice in which a face shows.
struct Exposure {
    int first = std::numeric_limits<int>::max();
    int last = -1;
};

class SliceCover {
public:
    SliceCover(const VoxelModel& blocks, Facing facing, int depth, const Exposure& exposure)
        : m_facing(facing),
          m_depth(depth),
          m_firstRow(exposure.first),
          m_columns(blocks.size()[facing.columnAxis()]),
          m_rows(exposure.last - m_firstRow + 1),
          m_needs(static_cast<std::size_t>(m_columns) * m_rows) {
        const Voxel normal = facing.normal();
        const Voxel columnStep = facing.at(0, 1, 0);
        for (int row = 0; row < m_rows; ++row) {
            Voxel block = facing.at(depth, 0, m_firstRow + row);
            for (int column = 0; column < m_columns; ++column, block += columnStep) {
                if (blocks.filled(block + normal)) {
                    need(column, row) = Need::Hidden;
                } else if (blocks.filled(block)) {
                    need(column, row) = Need::Wanted;
                }
            }
        }
    }

    void addFaces(std::vector<Face>& faces) {
        for (int row = 0; row < m_rows; ++row) {
            for (int column = 0; column < m_columns; ++column) {
                if (need(column, row) == Need::Wanted) {
                    faces.push_back(takeFaceAt(column, row));
                }
            }
        }
    }

private:
    Need& need(int column, int row) { return m_needs[static_cast<std::size_t>(row) * m_columns + column]; }

    bool rowAllows(int row, int first, int end) {
        return std::none_of(&need(first, row), &need(first, row) + (end - first),
                            [](Need n) { return n == Need::None; });
    }

    Face takeFaceAt(int column, int row) {
        int first = column;
        int end = column + 1;
        while (end < m_columns && need(end, row) != Need::None) {
            ++end;
        }
        while (first > 0 && need(first - 1, row) != Need::None) {
            --first;
        }
        // Shrink to the wanted cells, so that the texture holds little that is hidden.
        glm::ivec2 low{column, row};
        glm::ivec2 high = low;
        for (int at = row; at < m_rows && rowAllows(at, first, end); ++at) {
            for (int across = first; across < end; ++across) {
                if (need(across, at) == Need::Wanted) {
                    need(across, at) = Need::None;
                    low = glm::min(low, {across, at});
                    high = glm::max(high, {across, at});
                }
            }
        }
        return {m_facing, m_depth, low.x, m_firstRow + low.y, high.x - low.x + 1, high.y - low.y + 1};
    }

    Facing m_facing;
    int m_depth;
    int m_firstRow;
    int m_columns;
    int m_rows;
    std::vector<Need> m_needs;
};

std::vector<Face> facesOf(const VoxelModel& blocks, bool buried) {
    std::vector<Face> faces;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int sign : {1, -1}) {
            const Facing facing{axis, sign};
            std::vector<Exposure> exposures(blocks.size()[axis]);
            blocks.forEachFilled([&, normal = facing.normal()](const Voxel& block, std::uint8_t) {
                if (!blocks.filled(block + normal)) {
                    const int row = block[facing.rowAxis()];
                    Exposure& exposure = exposures[block[axis]];
                    exposure = {std::min(exposure.first, row), std::max(exposure.last, row)};
                }
            });
            for (int depth = buried && axis == 1 && sign < 0 ? 1 : 0; depth < blocks.size()[axis]; ++depth) {
                if (exposures[depth].last >= 0) {
                    SliceCover(blocks, facing, depth, exposures[depth]).addFaces(faces);
                }
            }
        }
    }
    return faces;
}

/// Blocks that are at least half full. `shift` is where block 0 begins, in voxels.
VoxelModel blocksOf(const VoxelModel& model, int coarseness, const Voxel& shift) {
    VoxelModel counts((model.size() - shift + coarseness - 1) / coarseness);
    VoxelModel blocks(counts.size());
    const int half = (coarseness * coarseness * coarseness + 1) / 2;
    model.forEachFilled([&](const Voxel& voxel, std::uint8_t) {
        const Voxel block = (voxel - shift) / coarseness;
        counts.set(block, std::min(counts.at(block) + 1, half));
        blocks.set(block, counts.at(block) == half ? 1 : 0);
    });
    return blocks;
}

Colour shadedColour(const VoxelModel& model, const Voxel& voxel, const Facing& facing) {
    const Colour colour = model.palette[model.at(voxel)];
    if (colour.glow > 0) {
        return colour;
    }
    constexpr std::array<glm::ivec2, 8> around{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
    double brightness = 1;
    for (const glm::ivec2& offset : around) {
        const Voxel step = facing.at(facing.sign, offset.x, offset.y);
        brightness -= model.filled(voxel + step) ? 0.045 : 0;
        brightness -= model.filled(voxel + step * 2) ? 0.03 : 0;
        brightness -= model.filled(voxel + step * 4) ? 0.02 : 0;
    }
    if (facing.normal().y > 0) {
        for (Voxel above = voxel + Voxel{0, 2, 0}; above.y < model.size().y; ++above.y) {
            if (model.filled(above)) {
                return colour.scaled(brightness * 0.78);
            }
        }
    }
    return colour.scaled(brightness);
}

/// The colour of the first voxel that is met when looking in at a face, near `surface`.
std::optional<Colour> colourNear(const VoxelModel& model, const Voxel& surface, const Facing& facing, int reach) {
    for (int out = reach; out >= -2 * reach; --out) {
        const Voxel voxel = surface + facing.normal() * out;
        if (model.filled(voxel)) {
            return shadedColour(model, voxel, facing);
        }
    }
    return std::nullopt;
}

class MeshBuilder {
public:
    MeshBuilder(const VoxelModel& model, const VoxelFrame& frame, int coarseness, const Voxel& shift)
        : m_model(model), m_frame(frame), m_coarseness(coarseness), m_shift(shift) {}

    Mesh build(std::vector<Face> faces) {
        // Shelves of patches, tallest first.
        std::ranges::stable_sort(faces, std::greater{}, &Face::rows);
        const Voxel& size = m_model.size();
        const int width = std::max(256, std::max({size.x, size.y, size.z}) + 2 * m_coarseness + 2 * border);
        std::vector<glm::ivec2> corners;
        glm::ivec2 cursor{0};
        int height = 1;
        for (const Face& face : faces) {
            const glm::ivec2 patch = patchSize(face) + 2 * border;
            cursor = cursor.x + patch.x > width ? glm::ivec2{0, height} : cursor;
            corners.push_back(cursor + border);
            height = std::max(height, cursor.y + patch.y);
            cursor.x += patch.x;
        }
        m_mesh.texture = Texture::filled(width, height, {});
        for (std::size_t index = 0; index < faces.size(); ++index) {
            paint(faces[index], corners[index]);
            addQuad(faces[index], corners[index]);
        }
        return std::move(m_mesh);
    }

private:
    /// Repeats each patch's edge, so that filtering does not reach the next patch.
    static constexpr int border = 1;

    glm::ivec2 patchSize(const Face& face) const { return glm::ivec2{face.columns, face.rows} * m_coarseness; }

    /// The lowest corner of the face, in voxels.
    Voxel cornerOf(const Face& face) const {
        const int plane = face.depth + (face.facing.sign > 0 ? 1 : 0);
        return face.facing.at(plane, face.column, face.row) * m_coarseness + m_shift;
    }

    void paint(const Face& face, const glm::ivec2& corner) {
        const glm::ivec2 size = patchSize(face);
        const Voxel first = cornerOf(face) - face.facing.at(face.facing.sign > 0 ? 1 : 0, 0, 0);
        Colour colour = Colour::fromHex(0x606060);
        for (int row = -border; row < size.y + border; ++row) {
            for (int column = -border; column < size.x + border; ++column) {
                const glm::ivec2 inside = glm::clamp({column, row}, glm::ivec2{0}, size - 1);
                const Voxel surface = first + face.facing.at(0, inside.x, inside.y);
                colour = colourNear(m_model, surface, face.facing, m_coarseness - 1).value_or(colour);
                m_mesh.texture.at(corner.x + column, corner.y + row) = colour;
            }
        }
    }

    void addQuad(const Face& face, const glm::ivec2& corner) {
        const glm::ivec2 size = patchSize(face);
        const glm::vec2 textureSize{m_mesh.texture.width, m_mesh.texture.height};
        const auto base = static_cast<std::uint32_t>(m_mesh.vertices.size());
        for (const glm::ivec2& offset : {glm::ivec2{0, 0}, {size.x, 0}, size, {0, size.y}}) {
            const Vec3 position = m_frame.toUnits(cornerOf(face) + face.facing.at(0, offset.x, offset.y));
            m_mesh.vertices.push_back({position, face.facing.normal(), glm::vec2(corner + offset) / textureSize});
            m_mesh.bounds.include(position);
        }
        const std::array<std::uint32_t, 6> anticlockwise{0, 1, 2, 0, 2, 3};
        for (const std::uint32_t index : anticlockwise) {
            m_mesh.indices.push_back(base + (face.facing.sign > 0 ? index : 3 - index));
        }
    }

    const VoxelModel& m_model;
    VoxelFrame m_frame;
    int m_coarseness;
    Voxel m_shift;
    Mesh m_mesh;
};

} // namespace

Mesh meshVoxels(const VoxelModel& model, const VoxelFrame& frame, int coarseness) {
    // A layer of blocks ends at the origin's height, so that an LOD's road is where the real one is.
    const Voxel shift{0, -((coarseness - static_cast<int>(frame.origin.y) % coarseness) % coarseness), 0};
    std::vector<Face> faces = facesOf(coarseness == 1 ? model : blocksOf(model, coarseness, shift), frame.buried);
    return MeshBuilder(model, frame, coarseness, shift).build(std::move(faces));
}

Texture planOf(const VoxelModel& model) {
    Texture plan = Texture::filled(model.size().x, model.size().z, {});
    for (int z = 0; z < plan.height; ++z) {
        for (int x = 0; x < plan.width; ++x) {
            plan.at(x, z) = shadedColour(model, {x, model.heightAt(x, z) - 1, z}, {1, 1});
        }
    }
    return plan;
}

} // namespace chicane
