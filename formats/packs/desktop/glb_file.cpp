#include "formats/packs/desktop/glb_file.h"

#include "formats/pictures/plan_painter.h"

#include <QtEndian>

namespace chicane {
namespace {

// OpenGL's numbers, which glTF uses.
constexpr int unsignedInt = 5125;
constexpr int singleFloat = 5126;
constexpr int nearest = 9728;
constexpr int clampToEdge = 33071;
constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

QByteArray word(qsizetype value) {
    const auto little = qToLittleEndian(static_cast<quint32>(value));
    return {reinterpret_cast<const char*>(&little), sizeof little};
}

QByteArray chunkOf(const char* tag, const QByteArray& bytes, char padding) {
    const QByteArray padded = bytes + QByteArray(-bytes.size() & 3, padding);
    return word(padded.size()) + QByteArray(tag, 4) + padded;
}

/// A texel's glow is its alpha.
QImage withAlpha(const Texture& texture) {
    const auto* texels = reinterpret_cast<const uchar*>(texture.texels.data());
    return QImage(texels, texture.width, texture.height, QImage::Format_RGBA8888).copy();
}

QImage glowOf(Texture texture) {
    for (Colour& texel : texture.texels) {
        texel = texel.scaled(texel.glow / 255.0);
    }
    return imageOf(texture);
}

} // namespace

int GlbFile::add(const std::string& list, const JsonText::Members& item) {
    m_lists[list].push_back(JsonText::object(item));
    return static_cast<int>(m_lists[list].size()) - 1;
}

int GlbFile::addView(const QByteArray& bytes, int target) {
    JsonText::Members view{{"buffer", 0}, {"byteOffset", m_buffer.size()}, {"byteLength", bytes.size()}};
    if (target != 0) {
        view.emplace_back("target", target);
    }
    m_buffer.append(bytes).append(-bytes.size() & 3, '\0');
    return add("bufferViews", view);
}

template <typename Item>
int GlbFile::addAccessor(const std::vector<Item>& items, JsonText::Members more) {
    constexpr qsizetype itemBytes = sizeof(Item);
    constexpr qsizetype partBytes = sizeof(quint32);
    constexpr qsizetype parts = itemBytes / partBytes;
    constexpr bool areIndices = std::is_integral_v<Item>;
    QByteArray bytes(std::ssize(items) * itemBytes, '\0');
    qToLittleEndian<quint32>(items.data(), std::ssize(items) * parts, bytes.data());
    more.insert(more.end(), {{"bufferView", addView(bytes, areIndices ? indexBuffer : vertexBuffer)},
                             {"componentType", areIndices ? unsignedInt : singleFloat},
                             {"count", items.size()},
                             {"type", areIndices ? "SCALAR" : fmt::format("VEC{}", parts)}});
    return add("accessors", more);
}

int GlbFile::addPositions(const std::vector<glm::vec3>& positions) {
    Box bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(Vec3(position));
    }
    return addAccessor(positions, {{"min", bounds.min}, {"max", bounds.max}});
}

JsonText GlbFile::addTexture(const QImage& image) {
    if (!m_lists.contains("samplers")) {
        add("samplers",
            {{"magFilter", nearest}, {"minFilter", nearest}, {"wrapS", clampToEdge}, {"wrapT", clampToEdge}});
    }
    const int source = add("images", {{"bufferView", addView(pngBytes(image))}, {"mimeType", "image/png"}});
    return JsonText::object({{"index", add("textures", {{"sampler", 0}, {"source", source}})}});
}

int GlbFile::addMaterial(const std::string& name, const Mesh& mesh) {
    const JsonText colour = addTexture(mesh.translucent ? withAlpha(mesh.texture) : imageOf(mesh.texture));
    JsonText::Members material{
        {"name", name},
        {"pbrMetallicRoughness", JsonText::object({{"baseColorTexture", colour}, {"metallicFactor", 0}})}};
    if (std::ranges::any_of(mesh.texture.texels, &Colour::glow)) {
        material.insert(material.end(),
                        {{"emissiveTexture", addTexture(glowOf(mesh.texture))}, {"emissiveFactor", Vec3{1}}});
    }
    if (mesh.translucent) {
        material.insert(material.end(), {{"alphaMode", "BLEND"}, {"doubleSided", true}});
    }
    return add("materials", material);
}

int GlbFile::addMesh(const std::string& name, const Mesh& mesh) {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    for (const Vertex& vertex : mesh.vertices) {
        positions.emplace_back(Vec3(vertex.position) / unitsPerMetre);
        normals.emplace_back(unitOr(vertex.normal, up));
        uvs.push_back(vertex.uv);
    }
    const JsonText::Members attributes{
        {"POSITION", addPositions(positions)}, {"NORMAL", addAccessor(normals)}, {"TEXCOORD_0", addAccessor(uvs)}};
    const JsonText::Members primitive{{"attributes", JsonText::object(attributes)},
                                      {"indices", addAccessor(mesh.indices)},
                                      {"material", addMaterial(name, mesh)}};
    return add("meshes", {{"name", name}, {"primitives", JsonText::list({JsonText::object(primitive)})}});
}

int GlbFile::addShape(const std::string& name, const Shape& shape) {
    std::vector<glm::vec3> positions;
    for (const Triangle& triangle : shape.triangles()) {
        for (const Vec3& corner : triangle.corners) {
            positions.emplace_back(corner / unitsPerMetre);
        }
    }
    const JsonText primitive =
        JsonText::object({{"attributes", JsonText::object({{"POSITION", addPositions(positions)}})}});
    return add("meshes", {{"name", name}, {"primitives", JsonText::list({primitive})}});
}

int GlbFile::addNode(const std::string& name, const Placement& placement, JsonText::Members more) {
    more.emplace(more.begin(), "name", name);
    if (placement.position != Vec3{0}) {
        more.emplace_back("translation", placement.position / unitsPerMetre);
    }
    if (placement.forward != Placement{}.forward) {
        const Quat turn = glm::normalize(placement.rotation());
        more.emplace_back("rotation", JsonText::list({0, turn.y, 0, turn.w}));
    }
    return add("nodes", more);
}

QByteArray GlbFile::finish(int rootNode) const {
    constexpr qsizetype headerBytes = 12;
    JsonText::Members document{{"asset", JsonText::object({{"version", "2.0"}, {"generator", "Chicane"}})},
                               {"scene", 0},
                               {"scenes", JsonText::list({JsonText::object({{"nodes", JsonText::list({rootNode})}})})},
                               {"buffers", JsonText::list({JsonText::object({{"byteLength", m_buffer.size()}})})}};
    for (const auto& [key, items] : m_lists) {
        document.emplace_back(key, JsonText::list(items));
    }
    const QByteArray chunks = chunkOf("JSON", QByteArray::fromStdString(JsonText::object(document).text()), ' ') +
                              chunkOf("BIN", m_buffer, '\0');
    return "glTF" + word(2) + word(headerBytes + chunks.size()) + chunks;
}

} // namespace chicane
