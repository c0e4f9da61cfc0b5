#include "widgets/tools/brush_gesture.h"

#include "core/edits/brush_shapes.h"
#include "core/edits/tile_edits.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/selection_marks.h"

namespace chicane {

void markCells(Overlay& overlay, const MapSize& map, const Cell& first, const Cell& last, QColor edge) {
    markBox(overlay, boundsOf(std::array{first, last}), map.contains(first) ? edge : refusedColour);
}

BrushGesture::BrushGesture(QString name, TileMap tiles, const Stroke& stroke, Edit edit, std::optional<Cell>& lastCell)
    : Gesture(std::move(name)),
      m_tiles(std::move(tiles)),
      m_stroke(stroke),
      m_edit(std::move(edit)),
      m_lastCell(lastCell) {}

/// The stroke keeps its row and column until the pointer is clearly out of them, so that an unsteady hand near a grid
/// line does not put kinks in a road.
Cell BrushGesture::cellFor(const Vec3& ground) const {
    constexpr double slack = cellSize / 5;
    const Cell cell = Cell::under(m_target ? ground - glm::clamp(ground - m_target->centre(), -slack, slack) : ground);
    // One cell past the edge is enough to leave the map, and keeps a stroke near the horizon short.
    return {std::clamp(cell.x, -1, m_tiles.size().columns), std::clamp(cell.z, -1, m_tiles.size().rows)};
}

void BrushGesture::extendFreehand(const Cell& target) {
    if (m_cells.empty()) {
        m_cells.push_back(target);
    }
    for (const Cell& cell : cellsTowards(m_cells.back(), target)) {
        if (m_stroke.isRoad && m_cells.size() > 1 && cell == m_cells[m_cells.size() - 2]) {
            m_cells.pop_back();
        } else {
            m_cells.push_back(cell);
        }
    }
}

void BrushGesture::cover(const Cell& target) {
    const Cell from = *m_stroke.from;
    switch (m_stroke.shape) {
    case BrushShape::Freehand:
        extendFreehand(target);
        break;
    case BrushShape::Line:
        m_cells = m_stroke.isRoad ? elbowOfCells(from, target) : lineOfCells(from, target);
        break;
    case BrushShape::Rectangle:
        m_cells = m_stroke.isRoad ? ringOfCells(from, m_tiles.size().nearest(target)) : boxOfCells(from, target);
        break;
    case BrushShape::Fill:
        m_cells = floodedCells(m_tiles, from);
        break;
    }
}

Result<Track> BrushGesture::drag(const Pointer& pointer) {
    const Cell target = cellFor(pointer.ground);
    if (!m_target || (target != *m_target && m_stroke.shape != BrushShape::Fill)) {
        m_stroke.from = m_stroke.from.value_or(target);
        m_target = target;
        cover(target);
        m_result = m_edit(m_cells);
    }
    return m_result;
}

void BrushGesture::mark(Overlay& overlay) const {
    const bool isBox = m_stroke.shape == BrushShape::Rectangle;
    markCells(overlay, m_tiles.size(), *m_target, isBox ? *m_stroke.from : *m_target, accentColour);
    if (isBox || m_stroke.shape == BrushShape::Line) {
        const QString size = QString("%1 × %2")
                                 .arg(std::abs(m_target->x - m_stroke.from->x) + 1)
                                 .arg(std::abs(m_target->z - m_stroke.from->z) + 1);
        overlay.labels.push_back({m_target->centre(), size, handleColour});
    }
}

} // namespace chicane
