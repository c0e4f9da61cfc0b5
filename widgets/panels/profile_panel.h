#pragma once

#include "widgets/tools/tool_box.h"

#include <QWidget>

namespace chicane {

/// The height and the bank along the selected arc road, or else the longest, with its points to drag.
class ProfilePanel final : public QWidget {
    Q_OBJECT

public:
    enum class Row : std::uint8_t { Height, Bank };

    ProfilePanel(Document& document, ToolBox& tools);

    QSize minimumSizeHint() const override { return {200, 70}; }
    /// Where a point's handle is. There must be a road.
    QPointF handleOf(std::size_t point, Row row) const;

Q_SIGNALS:
    void placeChosen(const chicane::Vec3& position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    struct Handle {
        std::size_t point;
        Row row;
    };

    struct Drag {
        Handle handle;
        ArcRoad road;
        std::set<std::size_t> points;
        double pressedY;
        Result<Track> edit;
    };

    /// Null if the track has none.
    const BakedArc* subject(const Baked& baked) const;
    QRectF plotOf(Row row) const;
    /// From the track and not from a preview, so that it holds still under a drag.
    Range rangeOf(Row row) const;
    QPointF pixelOf(const BakedArc& arc, double distance, double value, Row row, const Range& range) const;
    std::vector<QPointF> handlesOf(const BakedArc& arc, Row row) const;
    std::optional<Handle> handleAt(const QPointF& pixel) const;
    void paintRow(QPainter& painter, const BakedArc& arc, Row row) const;

    Document& m_document;
    ToolBox& m_tools;
    std::optional<Drag> m_drag;
};

} // namespace chicane
