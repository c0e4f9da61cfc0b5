#include "core/baking/tiles/tile_floors.h"

namespace chicane {
namespace {

/// Less than a third of a voxel, so that a bevelled kerb still counts as one.
constexpr double greatestStep = 0.3;
constexpr double carClearance = 6;
constexpr double levelEnough = 0.9;

struct Crossing {
    double height;
    double normalY;
};

/// Lowest first. Where an underside rests on a top, the underside comes later.
std::vector<Crossing> crossingsOver(const Shape& shape, const Vec3& point) {
    std::vector<Crossing> crossings;
    shape.forEachNear({{point.x, -infinity, point.z}, {point.x, infinity, point.z}}, [&](const Triangle& triangle) {
        if (std::abs(triangle.normal.y) < 1e-6) {
            return;
        }
        const double height = glm::dot(triangle.corners[0] - point, triangle.normal) / triangle.normal.y;
        if (triangle.covers({point.x, height, point.z})) {
            crossings.push_back({height, triangle.normal.y});
        }
    });
    constexpr double touching = 1e-3;
    std::ranges::sort(crossings, {},
                      [](const Crossing& each) { return each.height + (each.normalY < 0 ? touching : 0); });
    return crossings;
}

} // namespace

TileFloors::TileFloors(const Shape& shape)
    : m_floors(std::size_t{tileVoxels} * tileVoxels), m_tops(m_floors.size(), -1) {
    for (int slot = 0; slot < std::ssize(m_floors); ++slot) {
        const std::vector<Crossing> crossings = crossingsOver(shape, middleOfSquare(squareAt(slot)));
        for (std::size_t index = 0; index < crossings.size(); ++index) {
            const Crossing& here = crossings[index];
            const Crossing* above = index + 1 < crossings.size() ? &crossings[index + 1] : nullptr;
            // A top with another top next above it is inside the solid.
            const bool hasRoom =
                above == nullptr || (above->normalY < 0 && above->height - here.height >= carClearance);
            if (here.normalY > levelEnough && hasRoom) {
                m_floors[slot].push_back({here.height, above != nullptr});
            }
            m_tops[slot] = std::max(0.0, here.height);
        }
    }
}

const Floor* TileFloors::near(const Square& square, double height) const {
    for (const Floor& floor : isInTile(square) ? at(square) : std::span<const Floor>{}) {
        if (std::abs(floor.height - height) <= greatestStep) {
            return &floor;
        }
    }
    return nullptr;
}

} // namespace chicane
