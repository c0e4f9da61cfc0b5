#include "core/baking/tiles/stack_bake.h"

#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

constexpr double columnClearance = 3;

} // namespace

StackBaker::StackBaker(const Baked& baked, const TileView& view, int chunk)
    : m_baked(baked), m_view(view), m_chunk(chunk), m_levels(baked.track.tiles.levelsIn(chunk)) {
    const Vec3 corner = baked.track.size().cellOf(chunk, 0).centre();
    const Box region{corner - Vec3{cellSize, infinity, cellSize},
                     corner + Vec3{chunkCells * cellSize, infinity, chunkCells * cellSize}};
    for (const auto& arc : baked.arcs) {
        for (std::size_t gate = 1; gate < arc->gates.size() && arc->bounds.overlaps(region); ++gate) {
            const ArcStation& from = arc->stations[arc->gates[gate - 1]];
            const ArcStation& to = arc->stations[arc->gates[gate]];
            if (region.grown(from.halfDeckWidth() + cellSize).contains(from.position)) {
                m_spans.push_back({from.position, to.position, std::max(from.halfDeckWidth(), to.halfDeckWidth())});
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

const Contents& StackBaker::contentsAt(const Cell& cell, const TileKind& kind) const {
    const Vec3 middle = cell.centre();
    const bool isUnderTile = cell.level + 1 < m_levels && m_baked.track.tiles.at({cell.x, cell.z, cell.level + 1});
    const bool isCovered =
        kind.role == TileRole::Road &&
        (isUnderTile || hasArcBetween(middle, cellSize / 2, middle.y + leastHeadroom, middle.y + 1.5 * levelHeight));
    return cell.level > 0 || isCovered ? kind.contentsAs({cell.level > 0, isCovered}) : kind.contents;
}

void StackBaker::addTile(Contents& contents, const Cell& cell, const TileKind& kind) {
    const Contents& own = contentsAt(cell, kind);
    contents.add(own, m_baked.track.tiles.at(cell).placementIn(cell));
    if (cell.level > 0) {
        addPiers(contents, cell);
        findClash(cell, own);
    }
}

void StackBaker::addPiers(Contents& contents, const Cell& cell) const {
    const std::optional<Cell> below = tileBelow(cell);
    const auto standsOnArc = [&](const Vec3& offset) {
        return hasArcBetween(cell.centre() + offset, columnClearance, -infinity, cell.centre().y - deckThickness);
    };
    if ((below && m_view.openingsAt(*below).count() > 0) || std::ranges::any_of(pierOffsets(), standsOnArc)) {
        return;
    }
    for (Cell at = cell; at.centre().y > (below ? below->centre().y : m_baked.level.ground.heightAt(at.centre()));
         --at.level) {
        addPier(contents, at);
    }
}

void StackBaker::findClash(const Cell& upper, const Contents& contents) {
    const double underside = upper.centre().y + meshBoundsOf(contents).min.y;
    for (std::optional<Cell> lower = tileBelow(upper); lower; lower = tileBelow(*lower)) {
        const TileKind& kind = *m_view.kindAt(*lower);
        const double floor = lower->centre().y;
        const double headroom = underside - floor - heightOnSlope(kind.slope, cellSize / 2);
        if (kind.openings.count() > 0 && headroom > 0 && headroom < leastHeadroom) {
            m_clashes.push_back({*lower, upper, headroom});
        } else if (floor + meshBoundsOf(contentsAt(*lower, kind)).max.y > underside + 0.01) {
            m_clashes.push_back({*lower, upper});
        }
    }
}

void StackBaker::addArcColumns(Contents& contents) const {
    const MapSize& size = m_baked.track.size();
    for (const auto& arc : m_baked.arcs) {
        for (const Vec3& top : arc->columnTops) {
            if (size.chunkOf(size.nearest(Cell::under(top))) != m_chunk) {
                continue;
            }
            Cell above = cellOfRoadAt(top - up * leastHeadroom);
            ++above.level;
            const std::optional<Cell> below = tileBelow(above);
            // The middle of its own road lies lower than a banked edge, but not by a whole level.
            const bool standsOnRoad =
                (below && m_view.openingsAt(*below).count() > 0) ||
                hasArcBetween(top, columnClearance, -infinity, top.y - levelHeight + deckThickness);
            if (!standsOnRoad) {
                addColumn(contents, top, below ? below->centre().y : m_baked.level.ground.heightAt(top),
                          Category::ArcRoad);
            }
        }
    }
}

} // namespace chicane
