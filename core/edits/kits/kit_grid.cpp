#include "core/edits/kits/kit_grid.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/tiles/tile_floors.h"

namespace chicane {
namespace {

/// Lengths that differ by less than this share are the same.
constexpr double sameLength = 0.002;

bool isWholeCells(double length, double cellWidth) {
    const double cells = std::round(length / cellWidth);
    return cells >= 1 && cells <= maxPieceCells && std::abs(length / cellWidth - cells) < sameLength;
}

/// A model as it meets the ground.
class Footing {
public:
    explicit Footing(const Model& model)
        : m_voxels(std::get_if<VoxelModel>(&model)), m_mesh(std::get_if<Mesh>(&model)) {
        bounds = base = m_mesh != nullptr ? m_mesh->bounds : Box{Vec3{0}, sizeOf(model)};
        m_lowHeight = bounds.min.y + 0.12 * std::min(bounds.size().x, bounds.size().z);
        if (m_mesh != nullptr) {
            base = {};
            forEachLowPoint([&](const Vec3& point) { base.include(point); });
        }
    }

    Box bounds;
    Box base; ///< Round what is low, which leaves out branches and eaves.

    void forEachLowPoint(auto&& visit) const {
        for (const Vertex& vertex : m_mesh != nullptr ? m_mesh->vertices : std::span<const Vertex>{}) {
            if (vertex.position.y <= m_lowHeight) {
                visit(Vec3(vertex.position));
            }
        }
    }

    struct Cover {
        double any = 0;  ///< The share of an area that has anything over it.
        double open = 0; ///< The share that is low ground, under the sky.
    };

    Cover coverOf(const Box& area) const {
        constexpr int samples = 16;
        const Shape shape(m_mesh != nullptr ? trianglesOf(*m_mesh) : std::vector<Triangle>{});
        Cover cover;
        for (Square at{0}; at.y < samples; ++at.y) {
            for (at.x = 0; at.x < samples; ++at.x) {
                const Vec3 point = area.min + area.size() * (Vec3{at.x + 0.5, 0, at.y + 0.5} / double{samples});
                const std::optional<double> top = topAt(shape, point);
                cover.any += top ? 1 / squared(samples) : 0;
                cover.open += top && *top <= m_lowHeight ? 1 / squared(samples) : 0;
            }
        }
        return cover;
    }

    /// A cone has a square foot too, but little of it shows, and the cone is tall.
    bool looksLikeGround() const {
        const double side = std::min(base.size().x, base.size().z);
        const bool isLow = bounds.size().y < 0.4 * side;
        if (m_voxels != nullptr || side <= 0) {
            return side == cellSize || (isLow && base.size().x == base.size().z);
        }
        const Cover cover = coverOf(base);
        return cover.open >= 0.6 ||
               (isLow && cover.any >= 0.5 && isWholeCells(std::max(base.size().x, base.size().z), side));
    }

private:
    std::optional<double> topAt(const Shape& shape, const Vec3& point) const {
        if (m_voxels != nullptr) {
            const int height = m_voxels->heightAt(static_cast<int>(point.x), static_cast<int>(point.z));
            return height > 0 ? std::optional<double>(height) : std::nullopt;
        }
        const std::vector<Crossing> crossings = crossingsOver(shape, point);
        return crossings.empty() ? std::nullopt : std::optional(crossings.back().height);
    }

    const VoxelModel* m_voxels;
    const Mesh* m_mesh;
    double m_lowHeight = 0;
};

/// To five figures, which drops what a float adds.
double neat(double value, double scale) {
    const double step = std::pow(10.0, std::floor(std::log10(scale)) - 4);
    return step < 1 ? std::round(value / step) / std::round(1 / step) + 0.0 : std::round(value / step) * step + 0.0;
}

double likeliestCellWidth(std::span<const Footing> ground) {
    std::pair<double, double> best;
    for (const Footing& candidate : ground) {
        const double width = std::min(candidate.base.size().x, candidate.base.size().z);
        // A larger piece counts for less, or half the cell would explain as much as the cell does.
        double score = 0;
        for (const Footing& other : ground) {
            const Vec3 size = other.base.size();
            score += isWholeCells(size.x, width) && isWholeCells(size.z, width) ? width / std::max(size.x, size.z) : 0;
        }
        // Mats and manhole covers are ground too, and a kit may have many.
        best = std::max(best, {score * std::sqrt(width), width});
    }
    return best.first > 0 ? neat(best.second, best.second) : 0;
}

} // namespace

KitGrid gridOf(std::span<const Model* const> models, std::optional<double> cellWidth) {
    std::vector<Footing> ground;
    for (const Model* model : models) {
        if (const Footing footing(*model); footing.looksLikeGround()) {
            ground.push_back(footing);
        }
    }
    KitGrid grid{cellWidth.value_or(likeliestCellWidth(ground))};
    grid.corner = Vec2{-grid.cellWidth / 2};
    std::map<std::pair<double, double>, int> corners;
    int most = 0;
    for (const Footing& footing : grid.cellWidth > 0 ? ground : std::vector<Footing>{}) {
        const Box& base = footing.base;
        const std::pair corner{neat(base.min.x, grid.cellWidth), neat(base.min.z, grid.cellWidth)};
        if (isWholeCells(base.size().x, grid.cellWidth) && isWholeCells(base.size().z, grid.cellWidth) &&
            ++corners[corner] > most) {
            most = corners[corner];
            grid.corner = {corner.first, corner.second};
        }
    }
    return grid;
}

GridFit fitOnGrid(const Model& model, const KitGrid& grid) {
    const Footing footing(model);
    const double width = grid.cellWidth;
    GridFit fit{cellSize / width};
    for (const int axis : {0, 2}) {
        // A ramp's base may be only its foot, and an arch's feet stand outside its cell.
        const Box& box = footing.base.size()[axis] < 0.9 * width ? footing.bounds : footing.base;
        const double cells = std::clamp(std::floor(box.size()[axis] / width + 0.4), 1.0, double{maxPieceCells});
        const double length = cells * width;
        const double centred = box.centre()[axis] - length / 2;
        const double usual = grid.corner[axis / 2];
        const double nearestUsual = usual + std::round((centred - usual) / (width / 2)) * (width / 2);
        // Ground ends on its cells' edges, so the best place has points on both of them.
        const auto scoreOf = [&](double low) {
            std::array<bool, 2> isMet{};
            footing.forEachLowPoint([&](const Vec3& point) {
                for (const int end : {0, 1}) {
                    isMet[end] = isMet[end] || std::abs(point[axis] - low - end * length) < sameLength * width;
                }
            });
            return std::ranges::count(isMet, true);
        };
        const double onGrid = usual + std::round((centred - usual) / width) * width;
        const double low =
            isWholeCells(box.size()[axis], width)
                ? centred
                : std::ranges::max({onGrid, nearestUsual, centred, box.min[axis], box.max[axis] - length}, {}, scoreOf);
        (axis == 0 ? fit.cells.columns : fit.cells.rows) = static_cast<int>(cells);
        fit.middle[axis / 2] = neat(low + length / 2, width);
    }
    return fit;
}

bool coversCells(const Model& model, const GridFit& fit) {
    const Footing footing(model);
    const Vec3 size = fit.cells.size() / fit.scale;
    const Vec3 spanned = footing.bounds.size() / size;
    const Vec3 middle{fit.middle.x, 0, fit.middle.y};
    return std::min(spanned.x, spanned.z) > 0.9 &&
           std::max(footing.base.size().x / size.x, footing.base.size().z / size.z) > 0.7 &&
           footing.coverOf({middle - size / 2.0, middle + size / 2.0}).any >= 0.33;
}

} // namespace chicane
