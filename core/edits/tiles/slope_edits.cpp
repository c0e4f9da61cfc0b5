#include "core/edits/tiles/slope_edits.h"

#include "core/edits/tiles/tile_edits.h"

namespace chicane {
namespace {

class SlopeLayer {
public:
    SlopeLayer(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke)
        : m_tiles(tiles), m_assets(assets), m_view(tiles, assets), m_stroke(stroke), m_level(stroke.front().level) {}

    Result<std::vector<Cell>> run() {
        while (m_laid.size() < m_stroke.size()) {
            if (const Result<> laid = layNext(); !laid) {
                return failure(laid);
            }
        }
        return std::move(m_laid);
    }

private:
    /// The way that the stroke goes on from a cell. At its end, the way that it was going.
    Side headingAfter(std::size_t index) const {
        index = std::min(index, m_stroke.size() - 2);
        return sideTowards(m_stroke[index], m_stroke[index + 1]);
    }

    /// How many levels the stroke has asked for by a cell, and has not yet been given.
    int levelsOwedAt(std::size_t index) const { return m_stroke[index].level + m_drift - m_level; }

    Result<> layNext() {
        const std::size_t index = m_laid.size();
        const Cell here{m_stroke[index].x, m_stroke[index].z, m_level};
        if (m_stroke.size() == 1) {
            m_laid.push_back(cellOrSlopeBelow(m_view, here));
            return {};
        }
        if (index > 0 && m_view.courseAt(m_laid.back()) != nullptr) {
            const Cell within{here.x, here.z, m_laid.back().level};
            if (std::ranges::count(m_tiles.cellsOfPieceAt(m_laid.back()), within) > 0) {
                m_laid.push_back(within);
                return {};
            }
            return leavePiece(headingAfter(index - 1));
        }
        return layAfter(here);
    }

    /// The stroke may wander inside a large piece, but comes and goes by its openings.
    Result<> leavePiece(Side heading) {
        const Cell last = m_laid.back();
        const std::optional<TileEdge> edge = m_view.edgeOf(last, heading);
        if (!m_view.openingsAt(last).has(heading) || !edge) {
            return cannotCross(last);
        }
        climbTo(edge->cell.level);
        return layAfter(edge->cell.neighbour(heading));
    }

    Result<> cannotCross(const Cell& cell) const {
        return fail(R"(A road cannot cross or branch from "{}" at cell {}, {}: join it at an opening, or erase it)",
                    m_view.kindAt(cell)->label, cell.x, cell.z);
    }

    /// A climb that the stroke did not ask for is not one to undo.
    void climbTo(int level) {
        const int climb = level - m_level;
        m_drift += levelsOwedAt(m_laid.size() - 1) * climb > 0 ? 0 : climb;
        m_level = level;
    }

    Result<> layAfter(const Cell& here) {
        const std::size_t index = m_laid.size();
        const Cell reached =
            index == 0 ? cellOrSlopeBelow(m_view, here) : m_view.beyond(m_laid.back(), headingAfter(index - 1));
        if (m_view.slopeAt(reached) != Slope::None) {
            return follow(reached);
        }
        if (m_view.courseAt(reached) != nullptr) {
            if (index > 0 && !m_view.isMetAt(m_laid.back(), headingAfter(index - 1))) {
                return cannotCross(reached);
            }
            m_laid.push_back(reached);
            return {};
        }
        if (const int owed = levelsOwedAt(index); owed != 0 && hasRoomForSlope(index)) {
            return lay(here, headingAfter(index), owed > 0);
        }
        m_laid.push_back(here);
        return {};
    }

    bool hasRoomForSlope(std::size_t index) const {
        if (index == 0 || index + 1 == m_stroke.size()) {
            return false;
        }
        const Side heading = headingAfter(index - 1);
        return headingAfter(index) == heading && headingAfter(index + 1) == heading &&
               m_tiles.size().contains(m_stroke[index]) && m_tiles.size().contains(m_stroke[index + 1]);
    }

    Result<> follow(const Cell& slope) {
        const std::size_t index = m_laid.size();
        const Side heading = headingAfter(index);
        const bool entersByEnd =
            index == 0 || (headingAfter(index - 1) == heading && m_view.isMetAt(m_laid.back(), heading));
        if (!entersByEnd || !m_view.openingsAt(slope).has(heading) || !otherHalfOf(m_view, slope)) {
            return fail("A road cannot cross or branch from the slope at cell {}, {}: join it at an end, or erase it",
                        slope.x, slope.z);
        }
        m_laid.push_back(slope);
        if (const std::optional<TileEdge> edge = m_view.edgeOf(slope, heading)) {
            climbTo(edge->cell.level);
        }
        return {};
    }

    Result<> lay(Cell cell, Side heading, bool climbs) {
        cell.level -= climbs ? 0 : 1;
        const std::vector<const TileKind*> kinds = m_assets.allTiles();
        for (const Slope half : {climbs ? Slope::Foot : Slope::Crest, climbs ? Slope::Crest : Slope::Foot}) {
            const auto kind = std::ranges::find(kinds, half, &TileKind::slope);
            if (kind == kinds.end()) {
                return fail("No tile set of this track has the foot and crest of a slope");
            }
            if (isRigid(m_view, cell) || std::ranges::count(m_laid, cell) > 0) {
                return fail("There is no room for a slope at cell {}, {}", cell.x, cell.z);
            }
            m_tiles.set(cell, m_tiles.tileFor((*kind)->ref, static_cast<int>(climbs ? heading : opposite(heading))));
            m_laid.push_back(cell);
            cell = cell.neighbour(heading);
        }
        m_level += climbs ? 1 : -1;
        return {};
    }

    TileMap& m_tiles;
    const Assets& m_assets;
    TileView m_view;
    std::span<const Cell> m_stroke;
    std::vector<Cell> m_laid;
    int m_level;
    int m_drift = 0; ///< How far slopes that were there already have taken the road from the stroke's level.
};

} // namespace

Result<std::vector<Cell>> laySlopes(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke) {
    return SlopeLayer(tiles, assets, stroke).run();
}

bool isRigid(const TileView& view, const Cell& cell) {
    return view.slopeAt(cell) != Slope::None || view.courseAt(cell) != nullptr;
}

std::optional<Cell> otherHalfOf(const TileView& view, const Cell& cell) {
    for (const Side side : allSides) {
        if (view.slopeAt(cell) != Slope::None && !view.edgeOf(cell, side) && view.joinsTileAt(cell, side)) {
            return view.beyond(cell, side);
        }
    }
    return std::nullopt;
}

Cell cellOrSlopeBelow(const TileView& view, const Cell& cell) {
    for (int down = 1; down <= maxPieceClimb && view.kindAt(cell) == nullptr; ++down) {
        const Cell below{cell.x, cell.z, cell.level - down};
        const int climb = view.courseAt(below) != nullptr ? view.courseAt(below)->climb() : 0;
        if (down <= (view.slopeAt(below) != Slope::None ? 1 : climb)) {
            return below;
        }
    }
    return cell;
}

} // namespace chicane
