#pragma once

#include "widgets/viewport/scene.h"

#include <QImage>

namespace chicane {

/// Draws scenes off screen with Qt3D and reads them back, so that the viewport is an ordinary widget that can be
/// painted over.
class SceneRenderer {
public:
    struct Picture {
        QImage image;
        Camera camera; ///< That it was taken with.
    };

    /// Null where there is no OpenGL 3.3.
    static std::unique_ptr<SceneRenderer> create();

    SceneRenderer();
    ~SceneRenderer();

    /// Starts on a scene, and returns the newest picture that is finished. That is one call behind.
    std::optional<Picture> render(const Scene& scene, const QSize& devicePixels);

private:
    class Engine;

    std::unique_ptr<Engine> m_engine;
};

} // namespace chicane
