#include "widgets/viewport/qt3d_parts.h"

#include <QFile>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QAbstractTextureImage>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QMultiSampleAntiAliasing>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QTextureImageDataGenerator>

namespace chicane {

using namespace Qt3DRender;
using Qt3DCore::QAttribute;

namespace {

constexpr int floatsPerCopy = 13;

QByteArray rawBytes(const auto& items) {
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(std::span(items).size_bytes())};
}

class TexelSource final : public QTextureImageDataGenerator {
public:
    explicit TexelSource(const Texture& texture) : m_data(QTextureImageDataPtr::create()) {
        const auto* texels = reinterpret_cast<const uchar*>(texture.texels.data());
        m_data->setImage(QImage(texels, texture.width, texture.height, QImage::Format_RGBA8888));
    }

    QTextureImageDataPtr operator()() override { return m_data; }
    bool operator==(const QTextureImageDataGenerator& other) const override { return &other == this; }
    qintptr id() const override { return Qt3DCore::functorTypeId<TexelSource>(); }

private:
    QTextureImageDataPtr m_data;
};

class TexelImage final : public QAbstractTextureImage {
public:
    explicit TexelImage(const Texture& texture) : m_source(QSharedPointer<TexelSource>::create(texture)) {}

private:
    QTextureImageDataGeneratorPtr dataGenerator() const override { return m_source; }

    QTextureImageDataGeneratorPtr m_source;
};

QByteArray shaderSource(const QString& name, const QByteArrayList& variant) {
    const auto read = [](const QString& file) { return QShaderProgram::loadSource(QUrl("qrc:/shaders/" + file)); };
    QByteArray source = "#version 330 core\n";
    for (const QByteArray& defined : variant) {
        source += "#define " + defined + "\n";
    }
    return source + read("common.glsl") + read(name);
}

QAttribute* floats(Qt3DCore::QBuffer* buffer, const QString& name, uint size, uint count, uint offset, uint stride) {
    return new QAttribute(buffer, name, QAttribute::Float, size, count, offset, stride);
}

} // namespace

QFilterKey* filterKeyOf(Pass pass) {
    auto* key = new QFilterKey;
    key->setName("pass");
    key->setValue(static_cast<int>(pass));
    return key;
}

QEffect* makeEffect(const QString& vertexShader, const QString& fragmentShader, Pass pass, Qt3DCore::QNode* parent,
                    const QByteArrayList& variant, bool isTwoSided) {
    auto* program = new QShaderProgram;
    program->setVertexShaderCode(shaderSource(vertexShader, variant));
    program->setFragmentShaderCode(shaderSource(fragmentShader, variant));

    auto* renderPass = new QRenderPass;
    renderPass->setShaderProgram(program);
    renderPass->addFilterKey(filterKeyOf(pass));
    auto* depth = new QDepthTest;
    depth->setDepthFunction(QDepthTest::LessOrEqual);
    renderPass->addRenderState(depth);
    renderPass->addRenderState(new QMultiSampleAntiAliasing);
    // Each shadow map chooses the faces that it draws.
    if (pass != Pass::Shadow || isTwoSided) {
        auto* culling = new QCullFace;
        culling->setMode(isTwoSided ? QCullFace::NoCulling : QCullFace::Back);
        renderPass->addRenderState(culling);
    }
    if (pass >= Pass::Blended) {
        auto* blending = new QBlendEquationArguments;
        blending->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blending->setDestinationRgb(pass == Pass::Glowing ? QBlendEquationArguments::One
                                                          : QBlendEquationArguments::OneMinusSourceAlpha);
        blending->setSourceAlpha(QBlendEquationArguments::Zero);
        blending->setDestinationAlpha(QBlendEquationArguments::One);
        renderPass->addRenderState(blending);
        // Without this state, Qt3D leaves blending on for the passes that follow.
        renderPass->addRenderState(new QBlendEquation);
        renderPass->addRenderState(new QNoDepthMask);
    }

    auto* technique = new QTechnique;
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    technique->addRenderPass(renderPass);
    auto* effect = new QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

void setTexels(QTexture2D& target, const Texture& texture) {
    for (QAbstractTextureImage* old : target.textureImages()) {
        target.removeTextureImage(old);
        delete old;
    }
    target.setFormat(QAbstractTexture::RGBA8_UNorm);
    target.setSize(texture.width, texture.height);
    target.addTextureImage(new TexelImage(texture));
}

void uploadTexels(QTexture2D& target, const Texture& texture) {
    QTextureDataUpdate update;
    update.setData(TexelSource(texture)());
    target.updateData(update);
}

MeshBatch::MeshBatch(const Mesh& mesh, std::span<const std::uint32_t> part, QEffect* effect, Qt3DCore::QEntity* root)
    : m_entity(new Qt3DCore::QEntity),
      m_renderer(new QGeometryRenderer),
      m_material(new QMaterial),
      m_texture(new QTexture2D),
      m_copyBuffer(new Qt3DCore::QBuffer) {
    auto* geometry = new Qt3DCore::QGeometry;
    auto* vertices = new Qt3DCore::QBuffer(geometry);
    vertices->setData(rawBytes(mesh.vertices));
    const auto count = static_cast<uint>(mesh.vertices.size());
    geometry->addAttribute(floats(vertices, "vertexPosition", 3, count, offsetof(Vertex, position), sizeof(Vertex)));
    geometry->addAttribute(floats(vertices, "vertexNormal", 3, count, offsetof(Vertex, normal), sizeof(Vertex)));
    geometry->addAttribute(floats(vertices, "vertexUv", 2, count, offsetof(Vertex, uv), sizeof(Vertex)));

    auto* indices = new Qt3DCore::QBuffer(geometry);
    indices->setData(rawBytes(part));
    auto* indexAttribute = new QAttribute(indices, QAttribute::UnsignedInt, 1, part.size());
    indexAttribute->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indexAttribute);

    m_copyBuffer->setParent(geometry);
    m_copyBuffer->setUsage(Qt3DCore::QBuffer::StreamDraw);
    constexpr uint stride = floatsPerCopy * sizeof(float);
    for (QAttribute* attribute : {floats(m_copyBuffer, "copyPosition", 3, 1, 0, stride),
                                  floats(m_copyBuffer, "copyRotation", 4, 1, 3 * sizeof(float), stride),
                                  floats(m_copyBuffer, "copyLight", 2, 1, 7 * sizeof(float), stride),
                                  floats(m_copyBuffer, "copyLook", 4, 1, 9 * sizeof(float), stride)}) {
        attribute->setDivisor(1);
        geometry->addAttribute(attribute);
    }
    m_renderer->setGeometry(geometry);

    m_texture->setMagnificationFilter(QAbstractTexture::Nearest);
    setTexture(mesh.texture);
    setEffect(effect);
    m_material->addParameter(new QParameter("picture", m_texture));
    if (!mesh.opacity.empty()) {
        Texture reds = mesh.texture;
        std::ranges::transform(mesh.opacity, reds.texels.begin(), [](std::uint8_t opacity) { return Colour{opacity}; });
        auto* opacity = new QTexture2D;
        setTexels(*opacity, reds);
        m_material->addParameter(new QParameter("opacityPicture", opacity));
    }
    m_entity->addComponent(m_renderer);
    m_entity->addComponent(m_material);
    m_entity->setParent(root);
}

MeshBatch::~MeshBatch() {
    delete m_entity;
}

void MeshBatch::setTexture(const Texture& texture) {
    setTexels(*m_texture, texture);
}

void MeshBatch::setEffect(QEffect* effect) {
    m_material->setEffect(effect);
}

void MeshBatch::addCopy(const Drawing& drawing, const Vec3& origin) {
    const Vec3 position = drawing.position - origin;
    const Quat& rotation = drawing.rotation;
    const Vec3 tint = sharesOf(drawing.tint);
    for (const double value : {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w,
                               drawing.brightness, drawing.glow, tint.x, tint.y, tint.z, drawing.radius}) {
        m_copies.push_back(static_cast<float>(value));
    }
}

void MeshBatch::flush(bool blendsTexels) {
    m_texture->setMinificationFilter(blendsTexels ? QAbstractTexture::Linear : QAbstractTexture::Nearest);
    m_entity->setEnabled(!m_copies.empty());
    if (!m_copies.empty()) {
        m_copyBuffer->setData(rawBytes(m_copies));
        m_renderer->setInstanceCount(static_cast<int>(m_copies.size() / floatsPerCopy));
        m_copies.clear();
    }
}

} // namespace chicane
