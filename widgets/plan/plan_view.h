#pragma once

#include "drawing/plan_painter.h"
#include "widgets/plan/editing_view.h"

namespace chicane {

class PlanView final : public EditingView {
    Q_OBJECT

public:
    PlanView(Document& document, ToolBox& tools);

    const PlanProjection& projection() const { return m_projection; }
    /// Shows all that is built, and keeps doing so through resizes until the view is moved.
    void frameTrack();
    void frame(const Box& box);
    /// Zooms in too, if the place would be hard to make out.
    void centreOn(const Vec3& position);
    void panTo(const Vec3& centre);
    void zoomBy(double factor);
    void setGridShown(bool shown);

Q_SIGNALS:
    void viewMoved();

protected:
    std::optional<Pointer> pointerAt(const QPointF& pixel) const override;
    void dragView(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPointF& from,
                  const QPointF& to) override;
    void zoomAt(const QPointF& pixel, double factor) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void moved();
    void paintGrid(QPainter& painter) const;
    void paintReference(QPainter& painter);

    Document& m_document;
    PlanProjection m_projection;
    PlanPainter m_painter;
    std::string m_referencePath;
    QImage m_reference;
    std::optional<Box> m_framed;
    bool m_framesWhenBaked = false; ///< A large track's bounds are known only once it has been baked.
    bool m_gridShown = true;
};

} // namespace chicane
