#include "core/baking/tiles/stack_bake.h"

#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

constexpr double columnClearance = 3;

/// How far a point lies outside the lanes of the pieces that pass it at about this height, as seen from above.
double outsideLanes(std::span<const std::shared_ptr<const BakedPiece>> pieces, const Vec3& point) {
    double least = infinity;
    for (const auto& piece : pieces) {
        const std::vector<ArcStation>& stations = piece->stations;
        for (std::size_t index = 1; index < stations.size(); ++index) {
            const ArcStation& from = stations[index - 1];
            const ArcStation& to = stations[index];
            if (glm::dot(flat(point - from.position), from.tangent) >= 0 &&
                glm::dot(flat(point - to.position), to.tangent) <= 0 &&
                std::abs(from.position.y - point.y) < leastHeadroom) {
                least = std::min(least, flatDistanceToSegment(from.position, to.position, point) - from.width / 2);
            }
        }
    }
    return least;
}

} // namespace

StackBaker::StackBaker(const Baked& baked, const TileView& view, int chunk)
    : m_baked(baked), m_view(view), m_chunk(chunk), m_levels(baked.track.tiles.levelsIn(chunk)) {
    const Vec3 corner = baked.track.size().cellOf(chunk, 0).centre();
    Box region{corner - Vec3{cellSize, infinity, cellSize},
               corner + Vec3{chunkCells * cellSize, infinity, chunkCells * cellSize}};
    // What is off the map belongs to the chunks at its edge.
    const Box map = baked.track.size().bounds();
    for (const int axis : {0, 2}) {
        region.min[axis] = region.min[axis] < map.min[axis] ? -infinity : region.min[axis];
        region.max[axis] = region.max[axis] > map.max[axis] ? infinity : region.max[axis];
    }
    for (const auto& arc : baked.arcs) {
        for (const auto& piece : arc->pieces) {
            if (arc->road() == nullptr ||
                !piece->bounds.grown(piece->roadside.empty() ? 0 : cellSize).overlaps(region.grown(cellSize))) {
                continue;
            }
            m_pieces.push_back(piece);
            const std::vector<std::size_t> cuts = cutsOf(piece->stations, cellSize / 2);
            for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
                const ArcStation& from = piece->stations[cuts[cut - 1]];
                const ArcStation& to = piece->stations[cuts[cut]];
                if (region.grown(from.halfDeckWidth() + cellSize).contains(from.position)) {
                    m_spans.push_back({from.position, to.position, std::max(from.halfDeckWidth(), to.halfDeckWidth())});
                }
            }
        }
    }
}

bool StackBaker::hasArcBetween(const Vec3& point, double reach, double low, double high) const {
    return std::ranges::any_of(m_spans, [&](const ArcSpan& span) {
        const Vec3 nearest = glm::mix(span.from, span.to, nearestShare(flat(span.from), flat(span.to), flat(point)));
        return nearest.y > low && nearest.y < high && flatDistance(nearest, point) < span.halfWidth + reach;
    });
}

std::optional<Cell> StackBaker::tileBelow(Cell cell) const {
    while (--cell.level >= 0) {
        if (m_view.kindAt(cell) != nullptr) {
            return cell;
        }
    }
    return std::nullopt;
}

TileForm StackBaker::formAt(const Cell& cell, const TileKind& kind) const {
    const Vec3 middle = cell.centre();
    const bool isUnderTile = cell.level + 1 < m_levels && m_baked.track.tiles.at({cell.x, cell.z, cell.level + 1});
    const bool isCovered =
        kind.role == TileRole::Road &&
        (isUnderTile || hasArcBetween(middle, cellSize / 2, middle.y + leastHeadroom, middle.y + 1.5 * levelHeight));
    return {cell.level > 0 || workAt(cell) == Earthwork::Bridge, isCovered};
}

const Contents& StackBaker::contentsAt(const Cell& cell, const TileKind& kind) const {
    const TileForm form = formAt(cell, kind);
    return kind.contentsAs(form);
}

const Contents* StackBaker::cutContentsAt(const Cell& cell, const TileKind& kind) {
    if (m_pieces.empty() || !kind.hasRoad()) {
        return nullptr;
    }
    CutTile cut{cell, formAt(cell, kind)};
    const auto onRoad = [&](const Vec3& point) { return Vec3{point.x, m_view.roadHeightAt(cell, point), point.z}; };
    for (const auto& piece : m_pieces) {
        const auto entersCell = [&](const ArcStation& station) {
            const Vec3 nearest =
                glm::clamp(station.position, cell.centre() - cellSize / 2, cell.centre() + cellSize / 2);
            return flatDistance(nearest, station.position) < station.width / 2 &&
                   std::abs(onRoad(nearest).y - station.position.y) < leastHeadroom / 2;
        };
        if (piece->meetsTiles && std::ranges::any_of(piece->stations, entersCell)) {
            cut.cutters.push_back(piece);
        }
    }
    if (cut.cutters.empty()) {
        return nullptr;
    }
    if (const auto earlier = m_baked.cutTiles.find(m_chunk); earlier != m_baked.cutTiles.end()) {
        for (const CutTile& old : *earlier->second) {
            // Any other change of the tile would have baked its cutters again.
            if (old.cell == cell && old.form == cut.form && old.cutters == cut.cutters) {
                return &m_cutTiles.emplace_back(old).contents;
            }
        }
    }
    const Placement placement = m_baked.track.tiles.at(cell).placementIn(cell);
    cut.contents = kind.contentsCutBy(
        cut.form, [&](const Vec3& point) { return outsideLanes(cut.cutters, onRoad(placement.toWorld(point))); });
    return &m_cutTiles.emplace_back(std::move(cut)).contents;
}

void StackBaker::addTile(Contents& contents, const Cell& cell, const TileKind& kind) {
    const Contents* cut = cutContentsAt(cell, kind);
    const Contents& own = cut != nullptr ? *cut : contentsAt(cell, kind);
    contents.add(own, m_baked.track.tiles.at(cell).placementIn(cell));
    if (kind.lawnDepth && kind.slope == Slope::None && !formAt(cell, kind).raised) {
        contents.meshes.push_back({{cell.centre() - up * *kind.lawnDepth}, m_baked.lawn, m_baked.lawn});
    }
    if (const Earthwork work = workAt(cell); work == Earthwork::Tunnel && kind.hasRoad()) {
        TileWorks(m_baked.track, m_view).addLining(contents, cell);
    } else if (work != Earthwork::Tunnel && (cell.level > 0 || work == Earthwork::Bridge)) {
        addPiers(contents, cell);
    }
    if (cell.level > 0) {
        findClash(cell, own);
    }
}

void StackBaker::addPiers(Contents& contents, const Cell& cell) const {
    const std::optional<Cell> below = tileBelow(cell);
    const auto standsOnArc = [&](const Vec3& offset) {
        return hasArcBetween(cell.centre() + offset, columnClearance, -infinity, cell.centre().y - deckThickness);
    };
    if ((below && m_view.hasRoadAt(*below)) || std::ranges::any_of(pierOffsets(), standsOnArc)) {
        return;
    }
    if (const Ground& ground = m_baked.level.ground; ground.isTerrain) {
        for (const Vec3& offset : pierOffsets()) {
            const Vec3 top = cell.centre() + offset;
            if (ground.clearanceOf(top) > deckThickness) {
                addColumn(contents, top, std::max(ground.heightAt(top), below ? below->centre().y : -infinity),
                          Category::Tile);
            }
        }
        return;
    }
    for (Cell at = cell; at.centre().y > (below ? below->centre().y : 0); --at.level) {
        addPier(contents, at);
    }
}

void StackBaker::findClash(const Cell& upper, const Contents& contents) {
    const double underside = upper.centre().y + meshBoundsOf(contents).min.y;
    for (std::optional<Cell> lower = tileBelow(upper); lower; lower = tileBelow(*lower)) {
        const TileKind& kind = *m_view.kindAt(*lower);
        const double floor = lower->centre().y;
        const double headroom = underside - floor - heightOnSlope(kind.slope, cellSize / 2) -
                                (kind.course ? kind.course->climb() * levelHeight : 0);
        if (kind.hasRoad() && headroom > 0 && headroom < leastHeadroom) {
            m_clashes.push_back({*lower, upper, headroom});
        } else if (floor + meshBoundsOf(contentsAt(*lower, kind)).max.y > underside + 0.01) {
            m_clashes.push_back({*lower, upper});
        }
    }
}

bool StackBaker::isTaken(const Vec3& point) const {
    constexpr double leastGap = 1;
    return m_view.kindAt(cellOfRoadAt(point)) != nullptr ||
           hasArcBetween(point, leastGap - shoulderWidth - barrierThickness, point.y - 2 * levelHeight,
                         point.y + 2 * levelHeight);
}

void StackBaker::addArcColumns(Contents& contents) const {
    const Ground& ground = m_baked.level.ground;
    const MapSize& size = m_baked.track.size();
    for (const auto& piece : m_pieces) {
        for (const Vec3& top : piece->columnTops) {
            if (size.chunkOf(size.nearest(Cell::under(top))) != m_chunk || ground.clearanceOf(top) <= deckThickness) {
                continue;
            }
            Cell above = cellOfRoadAt(top - up * leastHeadroom);
            ++above.level;
            const std::optional<Cell> below = tileBelow(above);
            // A road in a tunnel is in no column's way.
            const double floor = ground.isTerrain ? ground.heightAt(top) - levelHeight : -infinity;
            // The middle of its own road lies lower than a banked edge, but not by a whole level.
            const bool standsOnRoad = (below && m_view.hasRoadAt(*below) && below->centre().y > floor) ||
                                      hasArcBetween(top, columnClearance, floor, top.y - levelHeight + deckThickness);
            if (!standsOnRoad) {
                addColumn(contents, top, std::max(below ? below->centre().y : -infinity, ground.heightAt(top)),
                          Category::ArcRoad);
            }
        }
    }
}

} // namespace chicane
