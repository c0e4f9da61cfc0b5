#include "formats/packs/desktop/glb_file.h"

#include "drawing/plan_painter.h"

#include <QCryptographicHash>
#include <QtEndian>
#include <sstream>

namespace chicane {

namespace {

QImage glowOf(Texture texture) {
    for (Colour& texel : texture.texels) {
        texel = texel.scaled(texel.glow / 255.0);
    }
    return imageOf(texture);
}

template <typename... Item>
QByteArray digestOf(const std::vector<Item>&... lists) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    (hash.addData(QByteArrayView{reinterpret_cast<const char*>(lists.data()),
                                 static_cast<qsizetype>(std::span(lists).size_bytes())}),
     ...);
    return hash.result();
}

int lastOf(const auto& list) {
    return static_cast<int>(list.size()) - 1;
}

/// Puts the list of nodes into a file that has none.
QByteArray withNodes(QByteArrayView file, QByteArrayView nodes) {
    constexpr qsizetype fileSizeAt = 8;
    constexpr qsizetype jsonSizeAt = 12;
    constexpr qsizetype jsonAt = 20;
    constexpr qsizetype spare = 16;
    const qsizetype jsonEnd = jsonAt + qFromLittleEndian<quint32>(file.data() + jsonSizeAt);
    QByteArray result;
    result.reserve(file.size() + nodes.size() + spare);
    result.append(file.first(jsonAt)).append(R"({"nodes":[)").append(nodes).append("],");
    result.append(file.first(jsonEnd).sliced(jsonAt + 1));
    result.append(-result.size() & 3, ' ');
    qToLittleEndian<quint32>(result.size() - jsonAt, result.data() + jsonSizeAt);
    result.append(file.sliced(jsonEnd));
    qToLittleEndian<quint32>(result.size(), result.data() + fileSizeAt);
    return result;
}

} // namespace

int GlbFile::addView(QByteArrayView bytes, int target) {
    m_model.buffers.resize(1);
    std::vector<unsigned char>& buffer = m_model.buffers[0].data;
    tinygltf::BufferView& view = m_model.bufferViews.emplace_back();
    std::tie(view.buffer, view.byteOffset, view.byteLength, view.target) =
        std::tuple(0, buffer.size(), bytes.size(), target);
    buffer.insert(buffer.end(), bytes.begin(), bytes.end());
    buffer.resize(buffer.size() + (-buffer.size() & 3));
    return lastOf(m_model.bufferViews);
}

template <typename Item>
int GlbFile::addAccessor(const std::vector<Item>& items) {
    constexpr bool areIndices = std::is_integral_v<Item>;
    tinygltf::Accessor& accessor = m_model.accessors.emplace_back();
    accessor.bufferView =
        addView({reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(std::span(items).size_bytes())},
                areIndices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType = areIndices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.count = items.size();
    accessor.type =
        areIndices ? TINYGLTF_TYPE_SCALAR : (std::is_same_v<Item, glm::vec2> ? TINYGLTF_TYPE_VEC2 : TINYGLTF_TYPE_VEC3);
    return lastOf(m_model.accessors);
}

int GlbFile::addPositions(const std::vector<glm::vec3>& positions) {
    Box bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(Vec3(position));
    }
    const int accessor = addAccessor(positions);
    m_model.accessors.back().minValues = {bounds.min.x, bounds.min.y, bounds.min.z};
    m_model.accessors.back().maxValues = {bounds.max.x, bounds.max.y, bounds.max.z};
    return accessor;
}

int GlbFile::addTexture(const QImage& image) {
    m_model.samplers.resize(1);
    tinygltf::Sampler& sampler = m_model.samplers[0];
    sampler.magFilter = sampler.minFilter = TINYGLTF_TEXTURE_FILTER_NEAREST;
    sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    m_model.images.emplace_back().bufferView = addView(pngBytes(image));
    m_model.images.back().mimeType = "image/png";
    m_model.textures.emplace_back().source = lastOf(m_model.images);
    m_model.textures.back().sampler = 0;
    return lastOf(m_model.textures);
}

tinygltf::Material GlbFile::materialOf(const std::string& name, const Mesh& mesh) {
    tinygltf::Material material;
    material.name = name;
    material.pbrMetallicRoughness.baseColorTexture.index = addTexture(textureImageOf(mesh));
    material.pbrMetallicRoughness.metallicFactor = 0;

    const bool glows = std::ranges::any_of(mesh.texture.texels, &Colour::glow);
    material.emissiveTexture.index = glows ? addTexture(glowOf(mesh.texture)) : -1;
    material.emissiveFactor.assign(3, glows ? 1 : 0);
    return material;
}

int GlbFile::addPrimitives(const std::string& name, std::vector<tinygltf::Primitive> primitives) {
    for (tinygltf::Primitive& primitive : primitives) {
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
    }
    m_model.meshes.emplace_back().name = name;
    m_model.meshes.back().primitives = std::move(primitives);
    return lastOf(m_model.meshes);
}

std::optional<int> GlbFile::earlierMesh(const QByteArray& digest) {
    const auto [entry, isNew] = m_meshByDigest.try_emplace(digest, static_cast<int>(m_model.meshes.size()));
    return isNew ? std::nullopt : std::optional(entry->second);
}

int GlbFile::addMesh(const std::string& name, const Mesh& mesh) {
    std::vector<std::size_t> sizes{mesh.vertices.size(), mesh.indices.size(),
                                   static_cast<std::size_t>(mesh.texture.width), mesh.translucent ? 1U : 0U};
    for (const MeshPart& part : mesh.parts) {
        sizes.insert(sizes.end(), {part.triangles, part.isTwoSided ? 1U : 0U, part.isBlended ? 1U : 0U});
    }
    if (const std::optional<int> same =
            earlierMesh(digestOf(sizes, mesh.vertices, mesh.indices, mesh.texture.texels, mesh.opacity))) {
        return *same;
    }
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    for (const Vertex& vertex : mesh.vertices) {
        positions.emplace_back(Vec3(vertex.position) / unitsPerMetre);
        normals.emplace_back(unitOr(vertex.normal, up));
        uvs.push_back(vertex.uv);
    }
    tinygltf::Primitive primitive;
    primitive.attributes = {
        {"POSITION", addPositions(positions)}, {"NORMAL", addAccessor(normals)}, {"TEXCOORD_0", addAccessor(uvs)}};
    std::vector<tinygltf::Primitive> primitives;
    tinygltf::Material material = materialOf(name, mesh);
    mesh.forEachPart([&](const MeshPart& part, std::span<const std::uint32_t> indices) {
        const char* unblended = mesh.opacity.empty() ? "OPAQUE" : "MASK";
        material.alphaMode = mesh.translucent || part.isBlended ? "BLEND" : unblended;
        material.doubleSided = mesh.translucent || part.isTwoSided;
        m_model.materials.push_back(material);
        primitive.indices = addAccessor(std::vector(indices.begin(), indices.end()));
        primitive.material = lastOf(m_model.materials);
        primitives.push_back(primitive);
    });
    return addPrimitives(name, std::move(primitives));
}

int GlbFile::addShape(const std::string& name, const Shape& shape) {
    if (const std::optional<int> same = earlierMesh(digestOf(shape.triangles()))) {
        return *same;
    }
    std::vector<glm::vec3> positions;
    for (const Triangle& triangle : shape.triangles()) {
        for (const Vec3& corner : triangle.corners) {
            positions.emplace_back(corner / unitsPerMetre);
        }
    }
    tinygltf::Primitive primitive;
    primitive.attributes = {{"POSITION", addPositions(positions)}};
    if (m_clearMaterial < 0) {
        tinygltf::Material& clear = m_model.materials.emplace_back();
        clear.name = "collider";
        clear.pbrMetallicRoughness.baseColorFactor = {0, 0, 0, 0};
        clear.alphaMode = "MASK";
        m_clearMaterial = lastOf(m_model.materials);
    }
    primitive.material = m_clearMaterial;
    return addPrimitives(name, {primitive});
}

int GlbFile::addLight(const Light& light) {
    // Some importers take it for their own scale, on which a few is already bright.
    constexpr double candelas = 3;
    tinygltf::Light own;
    own.type = "point";
    own.intensity = candelas;
    own.range = light.range / unitsPerMetre;
    for (const int channel : {light.colour.red, light.colour.green, light.colour.blue}) {
        // Its colours are linear, which this is near enough to.
        own.color.push_back(squared(channel / 255.0));
    }
    const auto index = static_cast<int>(std::ranges::find(m_model.lights, own) - m_model.lights.begin());
    if (index == std::ssize(m_model.lights)) {
        m_model.lights.push_back(own);
    }
    return index;
}

int GlbFile::addNode(const Node& node) {
    JsonText::Members members{{"name", node.name}};
    if (const Vec3 metres = node.placement.position / unitsPerMetre; metres != Vec3{0}) {
        members.emplace_back("translation", metres);
    }
    if (const Quat turn = glm::normalize(node.placement.rotation()); turn != Placement{}.rotation()) {
        members.emplace_back("rotation", JsonText::list({turn.x, turn.y, turn.z, turn.w}));
    }
    if (node.mesh >= 0) {
        members.emplace_back("mesh", node.mesh);
    }
    if (node.light >= 0) {
        members.emplace_back("extensions",
                             JsonText::object({{"KHR_lights_punctual", JsonText::object({{"light", node.light}})}}));
    }
    if (!node.children.empty()) {
        members.emplace_back("children", JsonText::verbatim(fmt::format("[{}]", fmt::join(node.children, ","))));
    }
    if (node.extras) {
        members.emplace_back("extras", *node.extras);
    }
    m_nodes.append(m_nodeCount == 0 ? "" : ",").append(JsonText::object(members).text());
    return m_nodeCount++;
}

QByteArray GlbFile::finish(int rootNode) {
    m_model.asset.generator = "Chicane";
    m_model.scenes.emplace_back().nodes = {rootNode};
    m_model.defaultScene = 0;
    std::ostringstream file;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&m_model, file, false, true);
    return withNodes(file.view(), m_nodes);
}

} // namespace chicane
