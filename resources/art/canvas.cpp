#include "resources/art/canvas.h"

#include "core/geometry/grid.h"
#include "core/geometry/random.h"
#include "resources/art/city_style.h"

#include <stdexcept>

namespace chicane::art {

Canvas::Canvas(const Voxel& size, int depth) : m_voxels(size + Voxel{0, depth, 0}), m_depth(depth) {}

Canvas Canvas::tile() {
    return {{tileVoxels, 96, tileVoxels}, 8};
}

void Canvas::set(const Voxel& voxel, Colour colour) {
    auto& palette = m_voxels.palette;
    const auto index = std::find(palette.begin() + 1, palette.begin() + m_colourCount, colour) - palette.begin();
    if (index == m_colourCount) {
        palette.at(m_colourCount++) = colour;
    }
    if (!m_voxels.contains(stored(voxel))) {
        throw std::out_of_range("a voxel is off the canvas");
    }
    m_voxels.set(stored(voxel), static_cast<std::uint8_t>(index));
}

void Canvas::forEach(const Voxel& low, const Voxel& high, const std::function<void(const Voxel&)>& visit) const {
    for (Voxel at = low; at.y < high.y; ++at.y) {
        for (at.z = low.z; at.z < high.z; ++at.z) {
            for (at.x = low.x; at.x < high.x; ++at.x) {
                visit(at);
            }
        }
    }
}

void Canvas::box(const Voxel& low, const Voxel& high, Colour colour) {
    box(low, high, [=](const Voxel&) { return colour; });
}

void Canvas::box(const Voxel& low, const Voxel& high, const Pattern& pattern) {
    forEach(low, high, [&](const Voxel& at) { set(at, pattern(at)); });
}

void Canvas::carve(const Voxel& low, const Voxel& high) {
    forEach(low, high, [&](const Voxel& at) { m_voxels.set(stored(at), 0); });
}

void Canvas::paint(const Voxel& low, const Voxel& high, Colour colour) {
    paint(low, high, [=](const Voxel&) { return colour; });
}

void Canvas::paint(const Voxel& low, const Voxel& high, const Pattern& pattern) {
    forEach(low, high, [&](const Voxel& at) {
        if (m_voxels.filled(stored(at))) {
            set(at, pattern(at));
        }
    });
}

void Canvas::ground(int x, int z, int height, Colour top) {
    box({x, -m_depth, z}, {x + 1, height - 1, z + 1}, earth);
    set({x, height - 1, z}, top);
}

VoxelModel Canvas::model() const {
    Voxel size = m_voxels.size();
    size.y = std::min(size.y, std::max({1, m_depth, m_voxels.filledBox().high.y}));
    VoxelModel result(size);
    result.palette = m_voxels.palette;
    forEach(Voxel{0}, size, [&](const Voxel& at) { result.set(at, m_voxels.at(at)); });
    return result;
}

int noise(const Voxel& voxel, int count) {
    return Random(static_cast<std::uint64_t>(voxel.x * 73 + voxel.y * 9973 + voxel.z * 1000003)).below(count);
}

Colour speckled(Colour colour, const Voxel& voxel, int patch, double spread) {
    constexpr std::array<double, 5> steps{-1, 0, 0, 0, 1};
    return colour.scaled(1 + spread * steps[noise(voxel / patch, steps.size())]);
}

} // namespace chicane::art
