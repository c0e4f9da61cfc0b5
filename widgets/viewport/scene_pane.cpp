#include "widgets/viewport/scene_pane.h"

#include <QOpenGLTextureBlitter>
#include <QOpenGLWidget>
#include <QPainter>

namespace chicane {

class ScenePane::Direct final : public QOpenGLWidget {
public:
    explicit Direct(ScenePane& pane) : QOpenGLWidget(&pane.m_host), m_pane(pane) {
        setObjectName("direct");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        // QPainter smooths its lines with the samples, and fills shapes with the stencil.
        QSurfaceFormat smooth = QSurfaceFormat::defaultFormat();
        smooth.setSamples(4);
        smooth.setStencilBufferSize(8);
        setFormat(smooth);
    }

    ~Direct() override { makeCurrent(); }
    Direct(const Direct&) = delete;
    Direct& operator=(const Direct&) = delete;

protected:
    void initializeGL() override {
        m_blitter.destroy();
        m_blitter.create();
    }

    void paintGL() override {
        if (!m_pane.m_picture) {
            return;
        }
        QPainter painter(this);
        painter.beginNativePainting();
        m_blitter.bind();
        m_blitter.blit(m_pane.m_picture->texture, {}, QOpenGLTextureBlitter::OriginBottomLeft);
        m_blitter.release();
        painter.endNativePainting();
        m_pane.m_paintOver(painter);
    }

private:
    ScenePane& m_pane;
    QOpenGLTextureBlitter m_blitter;
};

ScenePane::ScenePane(QWidget& host, Painting paintOver) : m_host(host), m_paintOver(std::move(paintOver)) {}

ScenePane::~ScenePane() = default;

QWidget& ScenePane::show(SceneRenderer::Picture picture) {
    if (picture.texture == 0) {
        m_direct.reset();
        m_picture = std::move(picture);
        return m_host;
    }
    // The first such child makes Qt show the window anew, which may clear this pane.
    if (!m_direct) {
        m_direct = std::make_unique<Direct>(*this);
    }
    m_picture = std::move(picture);
    m_direct->setGeometry(m_host.rect());
    m_direct->show();
    return *m_direct;
}

void ScenePane::clear() {
    m_picture.reset();
    if (m_direct) {
        m_direct->hide();
    }
    m_host.update();
}

void ScenePane::update() {
    if (m_direct) {
        m_direct->update();
    }
}

void ScenePane::paint(QPainter& painter) const {
    if (!m_picture || m_picture->image.isNull()) {
        painter.fillRect(m_host.rect(), m_host.palette().base());
        return;
    }
    // Copying, not blending: the picture is opaque whatever its alpha says.
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.drawImage(m_host.rect(), m_picture->image);
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    m_paintOver(painter);
}

} // namespace chicane
