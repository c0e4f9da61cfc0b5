#pragma once

#include "widgets/lab/live_lab.h"

#include <QWidget>

namespace chicane {

/// Speed and height along the lap, with a cursor that the map shares.
class LapChart final : public QWidget {
    Q_OBJECT

public:
    LapChart(const LiveLab& lab, const Document& document);

    /// Null while the cursor is not on the lap.
    const lab::Lap::Sample* sampleAtCursor() const;
    /// Puts the cursor where the lap passes the place, if it passes near.
    void pointAt(const std::optional<Vec3>& place);

    QSize minimumSizeHint() const override { return {160, 60}; }

Q_SIGNALS:
    void cursorMoved();
    void placeChosen(const chicane::Vec3& position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF plot() const { return QRectF(rect()).adjusted(34, 28, -34, -8); }
    void paintScales(QPainter& painter, double fastest, double highest) const;

    const LiveLab& m_lab;
    const Document& m_document;
    std::optional<double> m_cursorDistance;
};

} // namespace chicane
