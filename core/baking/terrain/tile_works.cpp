#include "core/baking/terrain/tile_works.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/structure_bake.h"
#include "core/baking/terrain/earthworks.h"

namespace chicane {
namespace {

/// Over lamps and gantries.
constexpr double tileTunnelHeight = 30;
constexpr double tileLiningThickness = 2;

/// Those by which its road leaves, and those that it shares with the rest of its piece.
Openings openSidesOf(const TileView& view, const TileMap& tiles, const Cell& cell) {
    Openings open = view.openingsAt(cell);
    open.add(view.kindAt(cell)->inner.turnedBy(tiles.at(cell).quarterTurns));
    return open;
}

} // namespace

Vec3 TileWorks::onRoad(const Cell& cell, const Vec3& offset) const {
    const Vec3 point = cell.centre() + offset;
    // A ramp is a model that stands on its own level.
    const double road = m_view.courseAt(cell) != nullptr ? cell.centre().y : m_view.roadHeightAt(cell, point);
    return {point.x, road + offset.y, point.z};
}

Earthwork TileWorks::workAt(const Cell& cell) const {
    const Vec3 middle = onRoad(cell, Vec3{0});
    const Earthwork work = earthworkFor(*m_track.terrain, middle.y - m_track.terrain->heightAt(middle));
    for (Cell below{cell.x, cell.z, 0}; below.level < cell.level && work == Earthwork::Ground; ++below.level) {
        if (m_view.kindAt(below) != nullptr && workAt(below) != Earthwork::Tunnel) {
            return Earthwork::Bridge;
        }
    }
    return work;
}

bool TileWorks::replacesGround(const Cell& cell) const {
    const TileKind& kind = *m_view.kindAt(cell);
    return kind.slope == Slope::None && (cell.level == 0 || kind.role == TileRole::Water) &&
           workAt(cell) == Earthwork::Ground;
}

void TileWorks::addSlabs(std::vector<Slab>& slabs, const Cell& cell) const {
    constexpr double half = cellSize / 2;
    const Earthwork work = workAt(cell);
    const Openings openings = openSidesOf(m_view, m_track.tiles, cell);
    if (work == Earthwork::Tunnel && !m_view.hasRoadAt(cell)) {
        return;
    }
    const Vec3 forward = m_track.tiles.at(cell).placementIn(cell).forward;
    const int count = m_view.slopeAt(cell) == Slope::None ? 1 : quadsPerCell;
    const double length = cellSize / count;
    for (int index = 0; index < count; ++index) {
        const Vec3 from = onRoad(cell, forward * (index * length - half));
        const Vec3 to = onRoad(cell, forward * ((index + 1) * length - half));
        Slab& slab = slabs.emplace_back(Slab{{(from + to) / 2.0 - up * (replacesGround(cell) ? 0 : bedDepth), forward},
                                             {half, length / 2},
                                             {0, (to.y - from.y) / length},
                                             work,
                                             true});
        if (work == Earthwork::Tunnel) {
            const Vec3 normal = glm::normalize(up - forward * slab.gradient.y);
            slab.roofHeight = tileTunnelHeight + tileLiningThickness;
            slab.bore = {HalfSpace::behind(from + up * (slab.roofHeight - 1), normal),
                         HalfSpace::behind(from - up * 0.1, -normal)};
            for (const Side side : allSides) {
                const Vec3 way = sideVector(side);
                const double reach = glm::dot(way, forward) == 0 ? half : length / 2;
                slab.bore.push_back(
                    HalfSpace::behind(slab.frame.position + way * (reach + (openings.has(side) ? 0.5 : -0.5)), way));
            }
        }
    }
}

void TileWorks::addLining(Contents& contents, const Cell& cell) const {
    constexpr double half = cellSize / 2;
    const Openings openings = openSidesOf(m_view, m_track.tiles, cell);
    const auto isTunnelAt = [&](const Cell& other) {
        return m_view.hasRoadAt(other) && workAt(other) == Earthwork::Tunnel;
    };
    const bool isCovered = m_view.kindAt({cell.x, cell.z, cell.level + 1}) != nullptr;
    const double height = isCovered ? levelHeight - deckThickness : tileTunnelHeight;
    Mesh mesh{.texture = Texture::filled(1, 1, concrete.scaled(0.9))};
    const auto add = [&](Side side, const Box& box) {
        addBox(mesh, Placement{Vec3{0}, sideVector(side)}.toWorld(box));
    };
    for (const Side side : allSides) {
        if (!openings.has(side)) {
            add(side, {{-half, -deckThickness, half - 1}, {half, height, half + 0.125}});
        } else if (!isCovered && !isTunnelAt(m_view.beyond(cell, side))) {
            add(side, {{-half - 5, height - 2, half - 3}, {half + 5, height + 7, half + 1}});
            for (const double x : {-half - 5, half - 2}) {
                add(side, {{x, -deckThickness, half - 3}, {x + 7, height - 2, half + 1}});
            }
        }
    }
    if (!isCovered) {
        add(Side::South, {{-half, height, -half}, {half, height + tileLiningThickness, half}});
    }
    mesh.bounds = {};
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = onRoad(cell, vertex.position) - cell.centre();
        mesh.bounds.include(vertex.position);
    }
    addSolid(contents, {cell.centre()}, trianglesOf(mesh), Category::Tile);
    addMesh(contents, {cell.centre()}, std::move(mesh), Category::Tile);
}

} // namespace chicane
