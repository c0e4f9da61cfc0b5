#pragma once

#include "core/model/art/tile_set.h"
#include "drawing/plan_painter.h"
#include "widgets/painter/paint_settings.h"

#include <QWidget>

namespace chicane {

/// The 68 x 68 grid of one tile, inside the edges of its neighbours. It changes nothing itself.
class PaintCanvas final : public QWidget {
    Q_OBJECT

public:
    struct Neighbour {
        TileKind kind;
        Placement placement; ///< In the painted tile's frame.
    };

    explicit PaintCanvas(const PaintSettings& settings);

    void showTile(const TileKind& kind, std::vector<Neighbour> neighbours);
    bool isPainting() const { return !m_points.empty(); }
    /// Returns whether there was a stroke to drop.
    bool cancelStroke();

    /// Of a point in voxels from the north-west corner.
    QPointF pixelOf(const Vec2& point) const;

    QSize sizeHint() const override { return {656, 656}; }
    QSize minimumSizeHint() const override { return {410, 410}; }

Q_SIGNALS:
    void stroked(const chicane::Result<chicane::VoxelModel>& model);
    void picked(chicane::Colour colour, int height);
    /// Where the pointer is, in words.
    void pointed(const QString& place);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    PlanProjection projection() const;
    Vec2 pointAt(const QPointF& pixel) const;
    /// So that the brush covers whole squares, and lines and arcs meet the neighbours' roads.
    Vec2 snapped(const Vec2& point) const;
    int roadHeight() const { return static_cast<int>(std::lround(m_kind.roadHeight)); }
    Squares squaresOf(const std::vector<Vec2>& points) const;
    void followStroke();
    void pick(const Square& square);
    QImage pictureOf(const VoxelModel& model) const;
    void paintGrid(QPainter& painter) const;

    const PaintSettings& m_settings;
    TileKind m_kind;
    std::vector<Neighbour> m_neighbours;
    std::vector<Vec2> m_points; ///< Of the stroke in progress.
    bool m_bulgesOutwards = false;
    std::optional<Result<VoxelModel>> m_draft;
    std::optional<Vec2> m_hover;
};

} // namespace chicane
