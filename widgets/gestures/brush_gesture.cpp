#include "widgets/gestures/brush_gesture.h"

#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "drawing/track_marks.h"
#include "widgets/gestures/selection_marks.h"

namespace chicane {

void markCells(Overlay& overlay, const MapSize& map, const Cell& first, const Cell& last, QColor edge) {
    Box box = boundsOf(std::array{first, last});
    box.min.y = box.max.y = first.centre().y;
    markBox(overlay, box, map.contains(first) ? edge : refusedColour);
    for (const Vec3& corner : first.level > 0 ? overlay.patches.back().corners : std::vector<Vec3>{}) {
        overlay.lines.push_back({{corner, flat(corner)}, edge, 1, true});
    }
}

BrushGesture::BrushGesture(QString name, Track track, const Stroke& stroke, Edit edit, std::optional<Cell>& lastCell)
    : Gesture(std::move(name)),
      m_track(std::move(track)),
      m_stroke(stroke),
      m_edit(std::move(edit)),
      m_lastCell(lastCell) {}

/// The stroke keeps its row and column until the pointer is clearly out of them, so that an unsteady hand near a grid
/// line does not put kinks in a road.
Cell BrushGesture::cellFor(const Pointer& pointer) const {
    const Vec3 ground = pointer.floor();
    constexpr double slack = cellSize / 5;
    const Cell cell = Cell::under(m_target ? ground - glm::clamp(ground - m_target->centre(), -slack, slack) : ground);
    // One cell past the edge is enough to leave the map, and keeps a stroke near the horizon short.
    return {std::clamp(cell.x, -1, m_track.size().columns), std::clamp(cell.z, -1, m_track.size().rows), pointer.level};
}

void BrushGesture::extendFreehand(const Cell& target) {
    if (m_cells.empty()) {
        m_cells.push_back(target);
    }
    for (const Cell& cell : cellsTowards({m_cells.back().x, m_cells.back().z, target.level}, target)) {
        if (m_stroke.isRoad && m_cells.size() > 1 &&
            flatDistance(cell.centre(), m_cells[m_cells.size() - 2].centre()) == 0) {
            m_cells.pop_back();
        } else {
            m_cells.push_back(cell);
        }
    }
}

void BrushGesture::cover(const Cell& target) {
    const Cell from{m_stroke.from->x, m_stroke.from->z, target.level};
    switch (m_stroke.shape) {
    case BrushShape::Freehand:
        extendFreehand(target);
        break;
    case BrushShape::Line:
        m_cells = m_stroke.isRoad ? elbowOfCells(from, target) : lineOfCells(from, target);
        // A road sets out from the level that it was on, and slopes at once.
        m_cells.front().level = m_stroke.isRoad ? m_stroke.from->level : target.level;
        break;
    case BrushShape::Rectangle:
        m_cells = m_stroke.isRoad ? ringOfCells(from, m_track.size().nearest(target)) : boxOfCells(from, target);
        break;
    case BrushShape::Fill:
        m_cells = floodedCells(m_track, from);
        break;
    }
}

Result<Track> BrushGesture::drag(const Pointer& pointer) {
    const Cell target = cellFor(pointer);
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
    markCells(overlay, m_track.size(), *m_target, isBox ? *m_stroke.from : *m_target, accentColour);
    constexpr std::size_t cellsToSettle = 4;
    const int earlierLevel =
        m_cells.empty() ? m_target->level : m_cells[m_cells.size() - std::min(m_cells.size(), cellsToSettle)].level;
    if (!m_result) {
        overlay.labels.push_back({m_target->centre(), QString::fromStdString(m_result.error().message), refusedColour});
    } else if (m_stroke.isRoad && m_target->level != earlierLevel && !isBox) {
        overlay.labels.push_back({m_target->centre(),
                                  QString("To level %1: a slope takes two straight cells").arg(m_target->level),
                                  handleColour});
    } else if (isBox || m_stroke.shape == BrushShape::Line) {
        const QString size = QString("%1 × %2")
                                 .arg(std::abs(m_target->x - m_stroke.from->x) + 1)
                                 .arg(std::abs(m_target->z - m_stroke.from->z) + 1);
        overlay.labels.push_back({m_target->centre(), size, handleColour});
    }
}

} // namespace chicane
