#pragma once

#include "widgets/plan/plan_view.h"

#include <QTimer>

namespace chicane {

/// All that is built, with a frame where the plan is. A click or drag moves the plan there.
class Minimap final : public QWidget {
    Q_OBJECT

public:
    Minimap(Document& document, PlanView& plan);

    const PlanProjection& projection() const { return m_projection; }
    QSize sizeHint() const override { return {190, 80}; }
    QSize minimumSizeHint() const override { return {80, 24}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void redrawPicture();

    Document& m_document;
    PlanView& m_plan;
    PlanPainter m_painter;
    PlanProjection m_projection;
    QImage m_picture;
    QTimer m_delay;
};

} // namespace chicane
