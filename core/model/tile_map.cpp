#include "core/model/tile_map.h"

#include "core/geometry/copy_on_write.h"

#include <utility>

namespace chicane {

TileMap::TileMap(MapSize size)
    : m_size(size),
      m_kinds(std::make_shared<std::vector<TileRef>>()),
      m_rows(size.chunkRows(), std::make_shared<Row>(size.chunkColumns())) {}

TileMap TileMap::emptied(MapSize size) const {
    TileMap empty(size);
    empty.m_kinds = m_kinds;
    return empty;
}

Tile TileMap::tileFor(const TileRef& ref, int quarterTurns, bool mirrored) {
    auto index = std::ranges::find(*m_kinds, ref) - m_kinds->begin();
    if (index == std::ssize(*m_kinds)) {
        for (int part = 0; part < ref.part.footprint.count(); ++part) {
            owned(m_kinds).push_back({ref.set, ref.name, PiecePart::numbered(ref.part.footprint, part)});
        }
        index += ref.part.index();
    }
    return {static_cast<std::uint16_t>(index + 1), static_cast<std::uint8_t>(quarterTurns & 3), mirrored};
}

Tile TileMap::adopt(const TileMap& other, Tile tile) {
    if (!tile || m_kinds == other.m_kinds) {
        return tile;
    }
    return tileFor(other.refOf(tile), tile.quarterTurns, tile.mirrored);
}

const TileMap::Stack* TileMap::stackOf(int chunk) const {
    return (*m_rows[chunk / m_size.chunkColumns()])[chunk % m_size.chunkColumns()].get();
}

int TileMap::levelsIn(int chunk) const {
    const Stack* stack = stackOf(chunk);
    return stack == nullptr ? 0 : static_cast<int>(stack->size());
}

Tile TileMap::at(const Cell& cell) const {
    if (!m_size.contains(cell)) {
        return {};
    }
    const Stack* stack = (*m_rows[cell.z / chunkCells])[cell.x / chunkCells].get();
    return stack != nullptr && cell.level < std::ssize(*stack) ? (*stack)[cell.level][cell.slotInChunk()] : Tile{};
}

std::vector<std::pair<Cell, Tile>> TileMap::pieceOf(const Cell& cell, Tile part) const {
    const PiecePart& own = refOf(part).part;
    std::vector<std::pair<Cell, Tile>> piece;
    for (int index = 0; index < own.footprint.count(); ++index) {
        Tile other = part;
        other.kind += index - own.index();
        piece.emplace_back(part.cellAt(cell, PiecePart::numbered(own.footprint, index).middle() - own.middle()), other);
    }
    return piece;
}

void TileMap::removePieceAt(const Cell& cell) {
    if (isPart(at(cell))) {
        for (const auto& [other, part] : pieceOf(cell, at(cell))) {
            if (at(other) == part) {
                setOne(other, {});
            }
        }
    }
}

void TileMap::set(const Cell& cell, Tile tile) {
    if (at(cell) == tile) {
        return;
    }
    removePieceAt(cell);
    if (!isPart(tile)) {
        setOne(cell, tile);
        return;
    }
    const std::vector<std::pair<Cell, Tile>> piece = pieceOf(cell, tile);
    if (!m_size.contains(piece.front().first) || !m_size.contains(piece.back().first)) {
        setOne(cell, {});
        return;
    }
    for (const auto& [other, part] : piece) {
        removePieceAt(other);
        setOne(other, part);
    }
}

bool TileMap::hasLargePieces() const {
    for (std::size_t kind = 1; kind <= m_kinds->size(); ++kind) {
        if (countOfKind(kind) > 0 && isPart({static_cast<std::uint16_t>(kind)})) {
            return true;
        }
    }
    return false;
}

std::vector<Cell> TileMap::cellsOfPieceAt(const Cell& cell) const {
    if (!isPart(at(cell))) {
        return {cell};
    }
    std::vector<Cell> cells;
    for (const auto& [other, part] : pieceOf(cell, at(cell))) {
        cells.push_back(other);
    }
    return cells;
}

std::optional<Cell> TileMap::brokenPiece() const {
    std::optional<Cell> broken;
    if (hasLargePieces()) {
        forEach([&](const Cell& cell, Tile tile) {
            const auto isThere = [&](const auto& part) { return at(part.first) == part.second; };
            if (!broken && isPart(tile) && !std::ranges::all_of(pieceOf(cell, tile), isThere)) {
                broken = cell;
            }
        });
    }
    return broken;
}

std::span<const Tile> TileMap::stretchFrom(const Cell& cell) const {
    const Stack* stack = (*m_rows[cell.z / chunkCells])[cell.x / chunkCells].get();
    if (stack == nullptr || cell.level >= std::ssize(*stack)) {
        return {};
    }
    return std::span((*stack)[cell.level]).subspan(cell.slotInChunk(), chunkCells - cell.x % chunkCells);
}

void TileMap::setStretch(Cell first, std::span<const Tile> tiles) {
    m_counts.resize(m_kinds->size() + 1);
    while (!tiles.empty()) {
        Stack& stack = owned(owned(m_rows[first.z / chunkCells])[first.x / chunkCells]);
        stack.resize(std::max<std::size_t>(stack.size(), first.level + 1));
        const int inChunk = std::min<int>(std::ssize(tiles), chunkCells - first.x % chunkCells);
        Tile* place = &stack[first.level][first.slotInChunk()];
        int added = 0;
        for (const Tile tile : tiles.first(inChunk)) {
            const Tile old = std::exchange(*place++, tile);
            if (tile) {
                ++added;
                ++m_counts[tile.kind];
            }
            if (old) {
                --added;
                --m_counts[old.kind];
            }
        }
        m_count += added;
        first.x += inChunk;
        tiles = tiles.subspan(inChunk);
    }
}

bool TileMap::cellEquals(const Cell& cell, const TileMap& other) const {
    const Tile ours = at(cell);
    const Tile theirs = other.at(cell);
    if (!ours || !theirs || m_kinds == other.m_kinds) {
        return ours == theirs;
    }
    return ours.quarterTurns == theirs.quarterTurns && ours.mirrored == theirs.mirrored &&
           refOf(ours) == other.refOf(theirs);
}

bool TileMap::chunkEquals(int chunk, const TileMap& other) const {
    const Stack* ours = stackOf(chunk);
    const Stack* theirs = other.stackOf(chunk);
    if (ours == theirs) {
        return true;
    }
    // Maps with a common past number their kinds alike, so their cells compare as they are.
    const auto [ourKind, theirKind] = std::ranges::mismatch(*m_kinds, *other.m_kinds);
    if (levelsIn(chunk) > 0 && levelsIn(chunk) == other.levelsIn(chunk) &&
        (ourKind == m_kinds->end() || theirKind == other.m_kinds->end())) {
        return *ours == *theirs;
    }
    for (int level = 0; level < std::max(levelsIn(chunk), other.levelsIn(chunk)); ++level) {
        for (int slot = 0; slot < cellsPerChunk; ++slot) {
            if (!cellEquals(m_size.cellOf(chunk, slot, level), other)) {
                return false;
            }
        }
    }
    return true;
}

std::vector<int> TileMap::chunksChangedFrom(const TileMap& other) const {
    std::vector<int> changed;
    const int columns = m_size.chunkColumns();
    for (int row = 0; row < m_size.chunkRows(); ++row) {
        for (int column = 0; m_rows[row] != other.m_rows[row] && column < columns; ++column) {
            if (!chunkEquals(row * columns + column, other)) {
                changed.push_back(row * columns + column);
            }
        }
    }
    return changed;
}

const TileKind* TileView::kindOf(Tile tile) const {
    while (m_kinds.size() <= tile.kind) {
        m_kinds.push_back(m_assets.findPart(m_map.kinds()[m_kinds.size() - 1]));
    }
    const TileKind* kind = m_kinds[tile.kind];
    return kind != nullptr && tile.mirrored ? kind->mirror.get() : kind;
}

bool TileView::hasAny(const std::function<bool(const TileKind*)>& test) const {
    for (std::size_t kind = 1; kind <= m_map.kinds().size(); ++kind) {
        if (m_map.countOfKind(kind) > 0 && test(kindOf({static_cast<std::uint16_t>(kind)}))) {
            return true;
        }
    }
    return false;
}

Openings TileView::openingsAt(const Cell& cell) const {
    const Tile tile = m_map.at(cell);
    const TileKind* kind = kindOf(tile);
    return kind == nullptr ? Openings{} : kind->openings.turnedBy(tile.quarterTurns);
}

Placement TileView::piecePlacementAt(const Cell& cell) const {
    Placement placement = m_map.at(cell).placementIn(cell);
    placement.position = placement.toWorld(kindAt(cell) == nullptr ? Vec3{0} : -kindAt(cell)->offset);
    return placement;
}

Cell TileView::mouthCellOf(const Cell& cell, Side side) const {
    const Course* course = courseAt(cell);
    if (course == nullptr) {
        return cell;
    }
    const Vec3 mouth = piecePlacementAt(cell).toWorld(course->mouth(turned(side, -m_map.at(cell).quarterTurns)));
    const Cell under = Cell::under(mouth - sideVector(side));
    return {under.x, under.z, cell.level};
}

Openings TileView::joinedOpeningsAt(const Cell& cell) const {
    Openings joined = openingsAt(cell);
    for (const Side side : allSides) {
        if (!joined.has(side) || isMetAt(cell, side)) {
            continue;
        }
        if (const std::optional<TileEdge> edge = edgeOf(cell, side); !edge || !m_arcEnds.contains(*edge)) {
            joined.remove(side);
        }
    }
    return joined;
}

Slope TileView::slopeAt(const Cell& cell) const {
    const TileKind* kind = kindAt(cell);
    return kind == nullptr ? Slope::None : kind->slope;
}

double TileView::roadHeightAt(const Cell& cell, const Vec3& point) const {
    if (const Course* course = courseAt(cell); course != nullptr && course->climb() > 0) {
        return cell.centre().y + course->heightAt(piecePlacementAt(cell).toLocal(point));
    }
    return cell.centre().y + heightOnSlope(slopeAt(cell), m_map.at(cell).placementIn(cell).toLocal(point).z);
}

int TileView::halfLevelsAt(const Cell& cell, Side side) const {
    const Slope slope = slopeAt(cell);
    if (slope == Slope::None) {
        const Course* course = courseAt(cell);
        return 2 *
               (cell.level + (course == nullptr ? 0 : course->levelsAt(turned(side, -m_map.at(cell).quarterTurns))));
    }
    const bool isUphill = side == turned(Side::South, m_map.at(cell).quarterTurns);
    return 2 * cell.level + (slope == Slope::Crest ? 1 : 0) + (isUphill ? 1 : 0);
}

bool TileView::opensAt(const Cell& cell, Side side, int halfLevels) const {
    return openingsAt(cell).has(side) && halfLevelsAt(cell, side) == halfLevels;
}

std::optional<TileEdge> TileView::edgeOf(const Cell& cell, Side side) const {
    const int height = halfLevelsAt(cell, side);
    return height % 2 == 0 ? std::optional(TileEdge{{cell.x, cell.z, height / 2}, side}) : std::nullopt;
}

Cell TileView::beyond(const Cell& cell, Side side, int halfLevels) const {
    const Cell level = Cell{cell.x, cell.z, halfLevels / 2}.neighbour(side);
    for (Cell lower = level; halfLevels > 0 && lower.level >= std::max(0, level.level - maxPieceClimb); --lower.level) {
        if (opensAt(lower, opposite(side), halfLevels)) {
            return lower;
        }
    }
    return level;
}

Cell TileView::beyond(const Cell& cell, Side side) const {
    return beyond(cell, side, halfLevelsAt(cell, side));
}

bool TileView::isReached(const TileEdge& edge) const {
    const int height = 2 * edge.cell.level;
    return opensAt(beyond(edge.cell, edge.side, height), opposite(edge.side), height) || hasArcEndAt(edge);
}

bool TileView::isMetAt(const Cell& cell, Side side) const {
    const int height = halfLevelsAt(cell, side);
    const Cell next = beyond(cell, side);
    // Two feet or two crests meet at the same height too, but in a sharp ridge or ditch.
    return opensAt(next, opposite(side), height) && (height % 2 == 0 || slopeAt(next) != slopeAt(cell));
}

} // namespace chicane
