#pragma once

#include "widgets/plan/editing_view.h"
#include "widgets/viewport/console_screen.h"
#include "widgets/viewport/route_tour.h"
#include "widgets/viewport/scene_pane.h"

#include <QElapsedTimer>
#include <QTimer>

namespace chicane {

/// The 3D view of the track being edited. It draws only when something has changed.
class Viewport final : public EditingView {
    Q_OBJECT

public:
    Viewport(Document& document, ToolBox& tools, SceneRenderer* renderer);

    bool hasOpenGl() const { return m_renderer != nullptr; }
    /// Whether the picture has caught up with the last change.
    bool isSettled() const { return !m_frameTimer.isActive(); }
    int frameCount() const { return m_frameCount; }
    const Orbit& orbit() const { return m_orbit; }
    /// Looks at this part of the ground, from the direction that it had.
    void lookAt(const Box& area);
    /// The same for something that may be high above it.
    void frame(const Box& box);
    /// As the tools see the editing camera.
    Eye eye() const;
    /// Flies once along the route, in place of the editing camera. A click, a key or an edit ends that.
    void setTouring(bool isTouring);

    bool isTouring() const { return m_tour.has_value(); }

    void setGridShown(bool shown);
    /// A software renderer takes every core and holds up the window. After a change, it waits a moment while this says
    /// that something quicker is under way.
    void giveWayWhile(std::function<bool()> isBusy) { m_givesWay = std::move(isBusy); }
    Look look() const { return m_look; }
    void setLook(Look look);
    /// With none, the one that suits the renderer.
    void setQuality(std::optional<Quality> quality);
    Camera camera() const;
    /// What a camera sees, at high quality and with no marks.
    QImage photograph(Camera camera, const QSize& pixels) const;

    /// For a play-test to borrow while this view is hidden, so that it starts with every mesh loaded.
    SceneRenderer& renderer() const { return *m_renderer; }

Q_SIGNALS:
    void tourChanged();

protected:
    std::optional<Pointer> pointerAt(const QPointF& pixel) const override;
    void dragView(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, const QPointF& from,
                  const QPointF& to) override;
    void zoomAt(const QPointF& pixel, double factor) override;
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    const Ground& ground() const { return m_document.baked().level.ground; }
    void redraw();
    void drawFrame();

    Scene nextScene();
    void paintMarks(QPainter& painter);
    void paintAsConsole(QPainter& painter);
    /// Whether the key flies the camera just now, which it does only while the right button is held.
    bool flies(int key) const;
    void fly(double seconds);

    Document& m_document;
    SceneRenderer* m_renderer; ///< Which the tabs share. Null with no OpenGL.
    SceneBuilder m_sceneBuilder;
    ScenePane m_pane;
    Orbit m_orbit;
    std::optional<RouteTour> m_tour;
    std::set<int> m_flightKeys;
    bool m_gridShown = true;
    Look m_look = Look::Colour;

    QElapsedTimer m_sinceFrame;
    QElapsedTimer m_sinceEdit;
    std::function<bool()> m_givesWay;
    bool m_gaveWay = false;
    QTimer m_frameTimer;
    QTimer m_waterTimer;
    double m_waterSeconds = 0;
    int m_framesOwed = 0;
    int m_frameCount = 0;
};

} // namespace chicane
