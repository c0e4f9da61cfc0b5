#pragma once

#include "widgets/gestures/brush.h"
#include "widgets/gestures/tool.h"

namespace chicane {

/// Outlines the box between two cells, in red if the first is off the map.
void markCells(Overlay& overlay, const MapSize& map, const Cell& first, const Cell& last, QColor edge);

/// Collects the cells of a brush's shape, with no gaps however fast the pointer moves.
class BrushGesture final : public Gesture {
public:
    struct Stroke {
        BrushShape shape = BrushShape::Freehand;
        /// Road runs from side to side of cells, goes round a rectangle, and is taken up by going back over it.
        bool isRoad = false;
        std::optional<Cell> from; ///< Where a line begins, if not under the press.
    };

    using Edit = std::function<Result<Track>(std::span<const Cell>)>;

    /// `lastCell` is set to where an accepted stroke ended.
    BrushGesture(QString name, Track track, const Stroke& stroke, Edit edit, std::optional<Cell>& lastCell);

    Result<Track> drag(const Pointer& pointer) override;
    void mark(Overlay& overlay) const override;
    void accepted() override { m_lastCell = m_target; }

private:
    Cell cellFor(const Pointer& pointer) const;
    void extendFreehand(const Cell& target);
    void cover(const Cell& target);

    Track m_track;
    Stroke m_stroke;
    Edit m_edit;
    std::optional<Cell>& m_lastCell;
    std::optional<Cell> m_target;
    std::vector<Cell> m_cells;
    Result<Track> m_result;
};

} // namespace chicane
