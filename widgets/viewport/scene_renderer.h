#pragma once

#include "widgets/viewport/scene.h"

#include <QImage>

namespace chicane {

/// Draws scenes off screen with Qt3D. At high quality the picture stays in a texture. Otherwise it is read back, which
/// costs a software renderer less than compositing the whole window would.
class SceneRenderer {
public:
    struct Picture {
        QImage image;                ///< Null if it is in the texture.
        unsigned texture = 0;        ///< Shared with every OpenGL widget, until the next picture is started.
        std::vector<Camera> cameras; ///< That it was taken with.
    };

    /// The most pixels along each side of a photograph.
    static constexpr int largestSide = 8192;

    /// Before the application is made.
    static void prepare();
    /// Null where there is no OpenGL 3.3. With no quality, it has the one that suits it.
    static std::unique_ptr<SceneRenderer> create(std::optional<Quality> quality = std::nullopt);
    /// At high quality, which the scene must be built for. It is null if the renderer gives none.
    static QImage photograph(const Scene& scene, const QSize& pixels);

    SceneRenderer(bool isSoftware, std::optional<Quality> quality);
    ~SceneRenderer();

    bool isSoftware() const { return m_isSoftware; }
    Quality quality() const;
    void setQuality(std::optional<Quality> quality);
    /// Starts on up to four scenes, and returns the newest picture that is finished. That may be one call behind.
    std::optional<Picture> render(std::span<const Scene> scenes, const QSize& devicePixels);

private:
    class Engine;

    bool m_isSoftware;
    std::unique_ptr<Engine> m_engine;
};

} // namespace chicane
