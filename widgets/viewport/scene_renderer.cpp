#include "widgets/viewport/scene_renderer.h"

#include "widgets/viewport/qt3d_parts.h"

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

namespace {

QVector3D toQt(const Vec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// One triangle that covers the screen, for the sky and the grass.
Mesh backdropMesh() {
    return {{{{-1, -1, 0}}, {{3, -1, 0}}, {{-1, 3, 0}}}, {0, 1, 2}, Texture::filled(1, 1, {})};
}

/// A texel to a cell: red where a tile takes the place of the grass.
Texture tiledCells(const Scene& scene) {
    Texture texture = Texture::filled(scene.map.columns, scene.map.rows, {});
    for (int chunk = 0; chunk < std::ssize(scene.chunks); ++chunk) {
        for (int slot = 0; scene.chunks[chunk] && slot < cellsPerChunk; ++slot) {
            const Cell cell = scene.map.cellOf(chunk, slot);
            if (scene.chunks[chunk]->tiled[slot] && scene.map.contains(cell)) {
                texture.at(cell.x, cell.z).red = 255;
            }
        }
    }
    return texture;
}

} // namespace

class SceneRenderer::Engine {
public:
    Engine() : m_root(new Qt3DCore::QEntity) {
        m_surface.create();
        m_aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        m_aspects.registerAspect(new QRenderAspect(QRenderAspect::Automatic));
        buildFrameGraph();
        m_effects = {makeEffect("mesh.vert", "solid.frag", Pass::Opaque, m_root.data()),
                     makeEffect("mesh.vert", "beam.frag", Pass::Blended, m_root.data()),
                     makeEffect("mesh.vert", "shadow.frag", Pass::Blended, m_root.data()),
                     makeEffect("mesh.vert", "sheet.frag", Pass::Blended, m_root.data())};
        m_backdrop.emplace(backdropMesh(), makeEffect("backdrop.vert", "backdrop.frag", Pass::Opaque, m_root.data()),
                           m_root.data());
        m_backdrop->addCopy({}, {}, 1);
        m_backdrop->flush();
        m_aspects.setRootEntity(m_root);
    }

    ~Engine() {
        m_requests.clear();
        m_batches.clear();
        m_backdrop.reset();
        m_aspects.setRootEntity({});
    }

    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    std::optional<Picture> render(const Scene& scene, const QSize& devicePixels) {
        m_surfaceSelector->setExternalRenderTargetSize(devicePixels);
        for (QTexture2D* attachment : m_attachments) {
            attachment->setSize(devicePixels.width(), devicePixels.height());
        }
        setUniforms(scene);
        setDrawings(scene);
        if (scene.map != m_grassMap || scene.chunks != m_grassChunks) {
            m_grassMap = scene.map;
            m_grassChunks = scene.chunks;
            m_backdrop->setTexture(tiledCells(scene));
        }
        m_requests.push_back({std::unique_ptr<QRenderCaptureReply>(m_capture->requestCapture()), scene.camera});
        m_aspects.processFrame();
        return takeNewestPicture();
    }

private:
    struct Request {
        std::unique_ptr<QRenderCaptureReply> reply;
        Camera camera;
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

        m_uniformHolder = new QTechniqueFilter(new QViewport(targetSelector));
        auto* clear = new QClearBuffers(m_uniformHolder);
        clear->setBuffers(QClearBuffers::ColorDepthBuffer);
        new QNoDraw(clear);
        for (const Pass pass : {Pass::Opaque, Pass::Blended}) {
            (new QRenderPassFilter(m_uniformHolder))->addMatch(filterKeyOf(pass));
        }
        m_capture = new QRenderCapture(m_uniformHolder);
        new QNoDraw(m_capture);

        auto* settings = new QRenderSettings;
        settings->setActiveFrameGraph(m_surfaceSelector);
        settings->setRenderPolicy(QRenderSettings::Always);
        m_root->addComponent(settings);
    }

    void setUniform(const QString& name, const QVariant& value) {
        QParameter*& parameter = m_uniforms[name];
        if (parameter == nullptr) {
            parameter = new QParameter(name, value);
            m_uniformHolder->addParameter(parameter);
        }
        parameter->setValue(value);
    }

    void setUniforms(const Scene& scene) {
        const Camera& camera = scene.camera;
        const Mat3 axes = camera.axes();
        const Vec2 half = camera.halfExtent();
        QMatrix4x4 eyeToClip;
        eyeToClip.perspective(camera.fieldOfViewDegrees, half.x / half.y, camera.nearDistance(),
                              camera.farDistance * 1.1);
        eyeToClip.lookAt({}, toQt(axes[2]), toQt(axes[1]));
        setUniform("eyeToClip", eyeToClip);
        setUniform("eye", toQt(camera.eye));
        setUniform("viewRight", toQt(axes[0] * half.x));
        setUniform("viewUp", toQt(axes[1] * half.y));
        setUniform("viewForward", toQt(axes[2]));
        setUniform("hazeDistance", static_cast<float>(camera.farDistance));
        setUniform("seconds", static_cast<float>(scene.seconds));
        setUniform("grassBrightness", static_cast<float>(scene.grassBrightness));
        setUniform("gridStrength", scene.showsGrid ? 0.12F : 0.0F);
    }

    void setDrawings(const Scene& scene) {
        // A mesh that only this table still holds can never be drawn again.
        std::erase_if(m_batches, [](const auto& entry) { return entry.first.use_count() == 1; });
        for (const Drawing& drawing : scene.drawings) {
            if (drawing.mesh->triangleCount() > 0) {
                QEffect* effect = m_effects[static_cast<std::size_t>(drawing.finish)];
                MeshBatch& batch =
                    m_batches.try_emplace(drawing.mesh, *drawing.mesh, effect, m_root.data()).first->second;
                batch.addCopy(drawing.position - scene.camera.eye, drawing.rotation, drawing.brightness);
            }
        }
        for (auto& [mesh, batch] : m_batches) {
            batch.flush();
        }
    }

    std::optional<Picture> takeNewestPicture() {
        std::optional<Picture> picture;
        while (!m_requests.empty() && m_requests.front().reply->isComplete()) {
            picture = {m_requests.front().reply->image(), m_requests.front().camera};
            m_requests.pop_front();
        }
        return picture;
    }

    // The root must go before the engine, and the engine before the surface that it draws on.
    QOffscreenSurface m_surface;
    Qt3DCore::QAspectEngine m_aspects;
    Qt3DCore::QEntityPtr m_root;

    QRenderSurfaceSelector* m_surfaceSelector = nullptr;
    QTechniqueFilter* m_uniformHolder = nullptr;
    QRenderCapture* m_capture = nullptr;
    std::vector<QTexture2D*> m_attachments;
    std::map<QString, QParameter*> m_uniforms;
    std::array<QEffect*, 4> m_effects{}; ///< By Finish.
    std::map<std::shared_ptr<const Mesh>, MeshBatch> m_batches;
    std::optional<MeshBatch> m_backdrop;
    MapSize m_grassMap{0, 0};
    std::vector<std::shared_ptr<const Chunk>> m_grassChunks;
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

std::optional<SceneRenderer::Picture> SceneRenderer::render(const Scene& scene, const QSize& devicePixels) {
    return m_engine->render(scene, devicePixels);
}

} // namespace chicane
