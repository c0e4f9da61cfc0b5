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
        std::vector<Camera> cameras; ///< That it was taken with.
    };

    /// Null where there is no OpenGL 3.3.
    static std::unique_ptr<SceneRenderer> create();

    SceneRenderer();
    ~SceneRenderer();

    /// Starts on up to four scenes, and returns the newest picture that is finished. That is one call behind.
    std::optional<Picture> render(std::span<const Scene> scenes, const QSize& devicePixels);

private:
    class Engine;

    std::unique_ptr<Engine> m_engine;
};

} // namespace chicane
