#include "core/baking/tiles/tile_floors.h"

namespace chicane {
namespace {

/// Less than a third of a voxel, so that a bevelled kerb still counts as one.
constexpr double greatestStep = 0.3;
constexpr double carClearance = 6;
/// The least y of a floor's normal, and of a ramp's.
constexpr double levelEnough = 0.9;
constexpr double steepestRamp = 0.75;
constexpr double touching = 1e-3;

} // namespace

std::vector<Crossing> crossingsOver(const Shape& shape, const Vec3& point) {
    std::vector<Crossing> crossings;
    shape.forEachNear({{point.x, -infinity, point.z}, {point.x, infinity, point.z}}, [&](const Triangle& triangle) {
        if (std::abs(triangle.normal.y) < 1e-6) {
            return;
        }
        const double height = glm::dot(triangle.corners[0] - flat(point), triangle.normal) / triangle.normal.y;
        if (triangle.covers({point.x, height, point.z})) {
            crossings.push_back({height, triangle.normal});
        }
    });
    std::ranges::sort(crossings, {},
                      [](const Crossing& each) { return each.height + (each.normal.y < 0 ? touching : 0); });
    return crossings;
}

TileFloors::TileFloors(Shape shape, const Footprint& footprint, bool isFromKit)
    : m_squares{footprint},
      m_shape(std::move(shape)),
      m_isFromKit(isFromKit),
      m_floors(m_squares.count()),
      m_tops(m_floors.size(), -1) {
    for (int slot = 0; slot < m_squares.count(); ++slot) {
        std::vector<Crossing> crossings = crossingsOver(m_shape, m_squares.middleOf(m_squares.at(slot)));
        // An underside with nothing over it is the back of a sheet.
        while (crossings.size() > 1 && crossings.back().normal.y < 0 &&
               crossings.back().height < crossings[crossings.size() - 2].height + touching) {
            crossings.pop_back();
        }
        for (std::size_t index = 0; index < crossings.size(); ++index) {
            const Crossing& here = crossings[index];
            const Crossing* above = index + 1 < crossings.size() ? &crossings[index + 1] : nullptr;
            // A top with another top next above it is inside the solid.
            const bool hasRoom =
                above == nullptr || (above->normal.y < 0 && above->height - here.height >= carClearance);
            if (here.normal.y > (isFromKit ? steepestRamp : levelEnough) && hasRoom) {
                m_floors[slot].push_back(
                    {here.height, above != nullptr, isFromKit ? flat(here.normal) / -here.normal.y : Vec3{0}});
            }
            m_tops[slot] = std::max(0.0, here.height);
        }
    }
}

const Floor* TileFloors::near(const Square& square, double height) const {
    for (const Floor& floor : m_squares.contains(square) ? at(square) : std::span<const Floor>{}) {
        if (std::abs(floor.height - height) <= greatestStep) {
            return &floor;
        }
    }
    return nullptr;
}

const Floor* TileFloors::onwardFrom(const Floor& floor, const Square& square, const Square& step) const {
    return near(square + step, floor.height + floor.gradient.x * step.x + floor.gradient.z * step.y);
}

bool TileFloors::overhangsAt(const Vec3& point) const {
    const Vec3 half = m_squares.footprint.size() / 2.0;
    return m_isFromKit && !Box{-half, half}.contains(flat(point)) &&
           std::ranges::any_of(crossingsOver(m_shape, point), [&](const Crossing& crossing) {
               return crossing.normal.y > levelEnough && std::abs(crossing.height - point.y) <= greatestStep;
           });
}

void TileFloors::keepOnly(const std::vector<bool>& marked) {
    for (std::size_t slot = 0; slot < marked.size(); ++slot) {
        m_floors[slot].resize(marked[slot] ? m_floors[slot].size() : 0);
    }
}

} // namespace chicane
