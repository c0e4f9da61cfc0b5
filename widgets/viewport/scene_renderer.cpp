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

#include "drawing/smooth_edges.h"
#include <QCoreApplication>
#include <QOpenGLFunctions>
#include <deque>

namespace chicane {

using namespace Qt3DRender;

namespace {

constexpr int samplesOnGpu = 4;

QSurfaceFormat wantedFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

} // namespace

class SceneRenderer::Engine {
public:
    /// With one sample to a pixel, edges are smoothed after the picture is read back.
    Engine(Quality quality, int samples, bool readsBack)
        : m_root(new Qt3DCore::QEntity), m_effects(m_root.data(), quality), m_samples(samples), m_readsBack(readsBack) {
        m_surface.create();
        m_aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_aspects.registerAspect(new QRenderAspect(QRenderAspect::Automatic));
        buildFrameGraph();
        m_aspects.setRootEntity(m_root);
    }

    ~Engine() {
        m_requests.clear();
        m_views.clear();
        m_resolver.reset();
        m_aspects.setRootEntity({});
    }

    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    Quality quality() const { return m_effects.quality(); }

    std::optional<Picture> render(std::span<const Scene> scenes, const QSize& devicePixels) {
        // A new size makes a new texture, whose name Qt3D tells a frame late.
        const bool isResized = m_surfaceSelector->externalRenderTargetSize() != devicePixels;
        m_surfaceSelector->setExternalRenderTargetSize(devicePixels);
        for (QAbstractTexture* attachment : m_attachments) {
            attachment->setSize(devicePixels.width(), devicePixels.height());
        }
        for (std::size_t index = 0; index < m_views.size(); ++index) {
            m_views[index].show(index < scenes.size() ? &scenes[index] : nullptr);
        }
        std::vector<Camera> cameras;
        std::ranges::transform(scenes, std::back_inserter(cameras), &Scene::camera);
        if (!m_readsBack) {
            m_aspects.processFrame();
            const unsigned texture = m_attachments.front()->handle().toUInt();
            return texture == 0 || isResized ? std::nullopt : std::optional(Picture{{}, texture, std::move(cameras)});
        }
        m_requests.push_back({std::unique_ptr<QRenderCaptureReply>(m_capture->requestCapture()), std::move(cameras)});
        m_aspects.processFrame();
        return takeNewestPicture();
    }

private:
    struct Request {
        std::unique_ptr<QRenderCaptureReply> reply;
        std::vector<Camera> cameras;
    };

    QRenderTarget* addTarget(int samples, bool hasDepth) {
        auto* target = new QRenderTarget(m_surfaceSelector);
        const auto attach = [&](QRenderTargetOutput::AttachmentPoint point, QAbstractTexture::TextureFormat format) {
            auto* output = new QRenderTargetOutput(target);
            m_attachments.push_back(samples > 1 ? static_cast<QAbstractTexture*>(new QTexture2DMultisample(output))
                                                : new QTexture2D(output));
            m_attachments.back()->setFormat(format);
            m_attachments.back()->setSamples(samples);
            output->setAttachmentPoint(point);
            output->setTexture(m_attachments.back());
            target->addOutput(output);
        };
        attach(QRenderTargetOutput::Color0, QAbstractTexture::RGBA8_UNorm);
        if (hasDepth) {
            attach(QRenderTargetOutput::Depth, QAbstractTexture::D24);
        }
        return target;
    }

    void buildFrameGraph() {
        m_surfaceSelector = new QRenderSurfaceSelector;
        m_surfaceSelector->setSurface(&m_surface);
        QRenderTarget* finished = addTarget(1, m_samples == 1);
        QRenderTarget* drawn = m_samples == 1 ? finished : addTarget(m_samples, true);
        const auto branchTo = [this](QRenderTarget* target) {
            auto* selector = new QRenderTargetSelector(m_surfaceSelector);
            selector->setTarget(target);
            return new QViewport(selector);
        };
        auto* shadows = new QViewport(m_surfaceSelector);
        QViewport* screen = branchTo(drawn);
        auto* clear = new QClearBuffers(screen);
        clear->setBuffers(QClearBuffers::ColorDepthBuffer);
        new QNoDraw(clear);
        new QNoDraw(shadows);
        for (int view = 0; view < maxRacers; ++view) {
            m_views.emplace_back(shadows, screen, m_root.data(), m_effects);
        }
        if (drawn != finished) {
            screen = branchTo(finished);
            auto* pass = new QRenderPassFilter(screen);
            pass->addMatch(filterKeyOf(Pass::Resolve));
            pass->addParameter(new QParameter("samples", m_attachments[1]));

            m_resolver.emplace(screenMesh(),
                               makeEffect("sky.vert", "resolve.frag", Pass::Resolve, m_root.data(),
                                          {"SAMPLE_COUNT " + QByteArray::number(m_samples)}),
                               m_root.data());
            m_resolver->addCopy({}, {});
            m_resolver->flush();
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
            picture = {m_requests.front().reply->image(), 0, m_requests.front().cameras};
            m_requests.pop_front();
        }
        if (picture && m_samples == 1 && quality() != Quality::Low) {
            smoothEdges(picture->image);
        }
        return picture;
    }

    // The root must go before the engine, and the engine before the surface that it draws on.
    QOffscreenSurface m_surface;
    Qt3DCore::QAspectEngine m_aspects;
    Qt3DCore::QEntityPtr m_root;

    QRenderSurfaceSelector* m_surfaceSelector = nullptr;

    QRenderCapture* m_capture = nullptr;
    std::optional<MeshBatch> m_resolver;
    std::vector<QAbstractTexture*> m_attachments; ///< The finished picture is the first.
    Effects m_effects;
    int m_samples;
    bool m_readsBack;
    std::deque<ViewBranch> m_views;
    std::deque<Request> m_requests;
};

void SceneRenderer::prepare() {
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QSurfaceFormat::setDefaultFormat(wantedFormat());
}

std::unique_ptr<SceneRenderer> SceneRenderer::create(std::optional<Quality> quality) {
    // Qt3D's default renderer crashes without a context, and flips its captures.
    qputenv("QT3D_RENDERER", "opengl");
    const QSurfaceFormat format = wantedFormat();
    QOpenGLContext context;
    context.setFormat(format);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    if (!context.create() || !context.makeCurrent(&surface) || context.format().version() < format.version()) {
        return nullptr;
    }
    const QString name = reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    context.doneCurrent();
    if (QOpenGLContext::globalShareContext() == nullptr) {
        QSurfaceFormat::setDefaultFormat(format);
    }
    const bool isSoftware =
        std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                            [&](const char* known) { return name.contains(known); });
    return std::make_unique<SceneRenderer>(isSoftware, quality);
}

QImage SceneRenderer::photograph(const Scene& scene, const QSize& pixels) {
    // More would take over a quarter of a gigabyte.
    constexpr int mostPixelsWithSamples = 3840 * 2160;
    constexpr int framesToSettle = 5;
    Engine engine(Quality::High, pixels.width() * pixels.height() <= mostPixelsWithSamples ? samplesOnGpu : 1, true);
    std::optional<Picture> picture;
    // Qt3D takes a few frames to load everything, and those can be small.
    for (int frame = 0; frame < framesToSettle; ++frame) {
        engine.render({&scene, 1}, {16, 16});
    }
    // The first at a new size is blank, and each comes back a frame late.
    for (int frame = 0; frame < 3; ++frame) {
        picture = engine.render({&scene, 1}, pixels);
    }
    return picture && picture->image.size() == pixels ? picture->image.convertToFormat(QImage::Format_RGB32) : QImage();
}

SceneRenderer::SceneRenderer(bool isSoftware, std::optional<Quality> quality) : m_isSoftware(isSoftware) {
    setQuality(quality);
}

Quality SceneRenderer::quality() const {
    return m_engine->quality();
}

void SceneRenderer::setQuality(std::optional<Quality> quality) {
    const Quality wanted = quality.value_or(m_isSoftware ? Quality::Medium : Quality::High);
    if (!m_engine || m_engine->quality() != wanted) {
        const bool isHigh = wanted == Quality::High;
        m_engine.reset();
        m_engine = std::make_unique<Engine>(wanted, isHigh ? samplesOnGpu : 1,
                                            !isHigh || QOpenGLContext::globalShareContext() == nullptr);
    }
}

SceneRenderer::~SceneRenderer() = default;

std::optional<SceneRenderer::Picture> SceneRenderer::render(std::span<const Scene> scenes, const QSize& devicePixels) {
    return m_engine->render(scenes, devicePixels);
}

} // namespace chicane
