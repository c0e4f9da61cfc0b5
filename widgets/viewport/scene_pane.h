#pragma once

#include "widgets/viewport/scene_renderer.h"

#include <QWidget>

namespace chicane {

/// Shows the renderer's pictures in a widget, under what the widget paints over them. One that is in a texture goes
/// straight to the screen, through an OpenGL child that covers the widget.
class ScenePane {
public:
    using Painting = std::function<void(QPainter&)>;

    ScenePane(QWidget& host, Painting paintOver);
    ~ScenePane();
    ScenePane(const ScenePane&) = delete;
    ScenePane& operator=(const ScenePane&) = delete;

    const std::optional<SceneRenderer::Picture>& picture() const { return m_picture; }
    /// Returns the widget that now needs painting.
    QWidget& show(SceneRenderer::Picture picture);
    void clear();
    /// What is painted over the picture has changed.
    void update();
    /// From the widget's own paint event, if there is a picture.
    void paint(QPainter& painter) const;

private:
    class Direct;

    QWidget& m_host;
    Painting m_paintOver;
    std::optional<SceneRenderer::Picture> m_picture;
    std::unique_ptr<Direct> m_direct;
};

} // namespace chicane
