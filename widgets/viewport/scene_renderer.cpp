#include "widgets/viewport/scene_renderer.h"

#include "widgets/viewport/qt3d_parts.h"
#include "widgets/viewport/view_branch.h"

#include <QMatrix4x4>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QRenderTarget>
#include <Qt3DRender/QRenderTargetOutput>
#include <Qt3DRender/QRenderTargetSelector>
#include <Qt3DRender/QTechniqueFilter>
#include <Qt3DRender/QViewport>

#include <deque>

namespace chicane {

using namespace Qt3DRender;

class SceneRenderer::Engine {
public:
    Engine() : m_root(new Qt3DCore::QEntity) {
        m_surface.create();
        m_aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_aspects.registerAspect(new QRenderAspect(QRenderAspect::Automatic));
        m_effects.byFinish = {makeEffect("mesh.vert", "solid.frag", Pass::Opaque, m_root.data()),
                              makeEffect("mesh.vert", "beam.frag", Pass::Blended, m_root.data(), {}, true),
                              makeEffect("mesh.vert", "shadow.frag", Pass::Blended, m_root.data(), {}, true),
                              makeEffect("mesh.vert", "sheet.frag", Pass::Blended, m_root.data(), {}, true),
                              makeEffect("land.vert", "land.frag", Pass::Ground, m_root.data())};
        m_effects.lamplitLand = makeEffect("land.vert", "land.frag", Pass::Ground, m_root.data(), {"WITH_LAMPS"});
        m_effects.starrySky = makeEffect("sky.vert", "sky.frag", Pass::Sky, m_root.data(), {"WITH_STARS"}, true);
        m_effects.ground = makeEffect("ground.vert", "ground.frag", Pass::Ground, m_root.data());
        m_effects.lamplitGround = makeEffect("ground.vert", "ground.frag", Pass::Ground, m_root.data(), {"WITH_LAMPS"});
        m_effects.lamplitSolid = makeEffect("mesh.vert", "solid.frag", Pass::Lamplit, m_root.data(), {"WITH_LAMPS"});
        m_effects.sky = makeEffect("sky.vert", "sky.frag", Pass::Sky, m_root.data(), {}, true);
        m_effects.owner = m_root.data();
        buildFrameGraph();
        m_aspects.setRootEntity(m_root);
    }

    ~Engine() {
        m_requests.clear();
        m_views.clear();
        m_aspects.setRootEntity({});
    }

    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    std::optional<Picture> render(std::span<const Scene> scenes, const QSize& devicePixels) {
        m_surfaceSelector->setExternalRenderTargetSize(devicePixels);
        for (QTexture2D* attachment : m_attachments) {
            attachment->setSize(devicePixels.width(), devicePixels.height());
        }
        for (std::size_t index = 0; index < m_views.size(); ++index) {
            m_views[index].show(index < scenes.size() ? &scenes[index] : nullptr);
        }
        std::vector<Camera> cameras;
        std::ranges::transform(scenes, std::back_inserter(cameras), &Scene::camera);
        m_requests.push_back({std::unique_ptr<QRenderCaptureReply>(m_capture->requestCapture()), std::move(cameras)});
        m_aspects.processFrame();
        return takeNewestPicture();
    }

private:
    struct Request {
        std::unique_ptr<QRenderCaptureReply> reply;
        std::vector<Camera> cameras;
    };

    void buildFrameGraph() {
        m_surfaceSelector = new QRenderSurfaceSelector;
        m_surfaceSelector->setSurface(&m_surface);
        auto* targetSelector = new QRenderTargetSelector(m_surfaceSelector);
        auto* target = new QRenderTarget(targetSelector);
        const auto attach = [&](QRenderTargetOutput::AttachmentPoint point, QAbstractTexture::TextureFormat format) {
            auto* output = new QRenderTargetOutput(target);
            m_attachments.push_back(new QTexture2D(output));
            m_attachments.back()->setFormat(format);
            output->setAttachmentPoint(point);
            output->setTexture(m_attachments.back());
            target->addOutput(output);
        };
        attach(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm);
        attach(QRenderTargetOutput::Depth, QAbstractTexture::D24);
        targetSelector->setTarget(target);

        auto* screen = new QViewport(targetSelector);
        auto* clear = new QClearBuffers(screen);
        clear->setBuffers(QClearBuffers::ColorDepthBuffer);
        new QNoDraw(clear);
        for (int view = 0; view < maxRacers; ++view) {
            m_views.emplace_back(screen, m_root.data(), m_effects);
        }
        m_capture = new QRenderCapture(screen);
        new QNoDraw(m_capture);

        auto* settings = new QRenderSettings;
        settings->setActiveFrameGraph(m_surfaceSelector);
        settings->setRenderPolicy(QRenderSettings::Always);
        m_root->addComponent(settings);
    }

    std::optional<Picture> takeNewestPicture() {
        std::optional<Picture> picture;
        while (!m_requests.empty() && m_requests.front().reply->isComplete()) {
            picture = {m_requests.front().reply->image(), m_requests.front().cameras};
            m_requests.pop_front();
        }
        return picture;
    }

    // The root must go before the engine, and the engine before the surface that it draws on.
    QOffscreenSurface m_surface;
    Qt3DCore::QAspectEngine m_aspects;
    Qt3DCore::QEntityPtr m_root;

    QRenderSurfaceSelector* m_surfaceSelector = nullptr;

    QRenderCapture* m_capture = nullptr;
    std::vector<QTexture2D*> m_attachments;
    Effects m_effects;
    std::deque<ViewBranch> m_views;
    std::deque<Request> m_requests;
};

std::unique_ptr<SceneRenderer> SceneRenderer::create() {
    // Qt3D's default renderer crashes without a context, and flips its captures.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QOpenGLContext context;
    context.setFormat(format);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    if (!context.create() || !context.makeCurrent(&surface) || context.format().version() < format.version()) {
        return nullptr;
    }
    context.doneCurrent();
    QSurfaceFormat::setDefaultFormat(format);
    return std::make_unique<SceneRenderer>();
}

SceneRenderer::SceneRenderer() : m_engine(std::make_unique<Engine>()) {}

SceneRenderer::~SceneRenderer() = default;

std::optional<SceneRenderer::Picture> SceneRenderer::render(std::span<const Scene> scenes, const QSize& devicePixels) {
    return m_engine->render(scenes, devicePixels);
}

} // namespace chicane
