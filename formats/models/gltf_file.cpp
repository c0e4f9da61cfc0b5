#include "formats/models/gltf_file.h"

#include "core/model/art/model.h"
#include "formats/io/stored_paths.h"
#include "formats/json/json_reader.h"
#include "formats/models/face_mesh.h"
#include "formats/models/gltf_parts.h"

#include <QtEndian>
#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace chicane {
namespace {

constexpr std::array<std::string_view, 4> honouredExtensions{"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                                             "KHR_mesh_quantization", "KHR_texture_transform"};

Result<QByteArray> jsonOfGlb(const QByteArray& bytes) {
    constexpr qsizetype jsonAt = 20;
    const auto wordAt = [&](qsizetype at) { return qsizetype{qFromLittleEndian<quint32>(bytes.constData() + at)}; };
    if (bytes.size() >= jsonAt && wordAt(4) != 2) {
        return fail("it is glTF {}, but only glTF 2 can be read", wordAt(4));
    }
    if (bytes.size() < jsonAt || wordAt(8) > bytes.size() || wordAt(12) > bytes.size() - jsonAt) {
        return fail("the file is cut short");
    }
    return bytes.mid(jsonAt, wordAt(12));
}

/// Our own reader goes first, since it names the place of a fault and refuses nesting that would overflow tinygltf.
Result<> checkOutline(const QByteArray& json, std::vector<std::string>& warnings) {
    return readJson(textOf(json), [&](const JsonNode& root) {
        if (const JsonNode asset = root["asset"]; !asset["version"].text().starts_with('2')) {
            asset.refuse(fmt::format("it is glTF {}, but only glTF 2 can be read", asset["version"].text()));
        }
        const auto isHonoured = [](const JsonNode& name) {
            return std::ranges::count(honouredExtensions, name.text()) > 0;
        };
        root.forEach("extensionsRequired", [&](const JsonNode& name) {
            if (!isHonoured(name)) {
                name.refuse(
                    fmt::format("it needs the extension {}, which Chicane lacks: export it without", name.text()));
            }
        });
        root.forEach("extensionsUsed", [&](const JsonNode& name) {
            if (!isHonoured(name)) {
                warnings.push_back(fmt::format("the extension {} is ignored", name.text()));
            }
        });
    });
}

/// What tinygltf's callbacks work with.
struct Loading {
    QDir folder;
    FileLog& files;
    std::vector<QImage> pictures;
    QString lastMissing;

    static Loading& of(void* data) { return *static_cast<Loading*>(data); }
    QString pathOf(const std::string& name) const { return pathFrom(folder, QString::fromStdString(name)); }
};

Result<tinygltf::Model> parse(const QByteArray& bytes, bool isBinary, Loading& loading) {
    const auto exists = [](const std::string& name, void* data) {
        Loading& own = Loading::of(data);
        const bool found = own.files.exists(own.pathOf(name));
        own.lastMissing = found ? QString() : own.pathOf(name);
        return found;
    };
    const auto read = [](std::vector<unsigned char>* into, std::string* error, const std::string& name, void* data) {
        const Result<QByteArray> file = Loading::of(data).files.read(Loading::of(data).pathOf(name));
        file ? into->assign(file->begin(), file->end()) : void(*error += file.error().message);
        return file.has_value();
    };
    // An embedded picture's bytes are taken later, since tinygltf does not check that they lie in their buffer.
    const auto decode = [](tinygltf::Image* image, int index, std::string*, std::string*, int, int,
                           const unsigned char* data, int size, void* user) {
        std::vector<QImage>& pictures = Loading::of(user).pictures;
        pictures.resize(std::max<std::size_t>(pictures.size(), index + 1));
        pictures[index] = image->bufferView < 0 ? QImage::fromData(data, size) : QImage();
        return true;
    };
    tinygltf::TinyGLTF library;
    library.SetFsCallbacks({exists, [](const std::string& name, void*) { return name; }, read, nullptr, &loading});
    library.SetImageLoader(decode, &loading);
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const bool isRead =
        isBinary ? library.LoadBinaryFromMemory(&model, &error, &warning, spanOf(bytes).data(), bytes.size())
                 : library.LoadASCIIFromString(&model, &error, &warning, bytes.constData(), bytes.size(), {});
    if (!isRead && error.starts_with("File not found")) {
        return fail("it needs {}, which is missing", loading.lastMissing.toStdString());
    }
    if (!isRead) {
        return fail("{}", QString::fromStdString(error).simplified().toStdString());
    }
    return model;
}

std::vector<QImage> picturesOf(const tinygltf::Model& model, std::vector<QImage> pictures,
                               std::vector<std::string>& warnings) {
    pictures.resize(model.images.size());
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const tinygltf::Image& image = model.images[index];
        if (const auto view = gltf::itemOf(model.bufferViews, image.bufferView, "buffer view")) {
            const auto buffer = gltf::itemOf(model.buffers, (*view)->buffer, "buffer");
            const std::span<const unsigned char> bytes =
                buffer ? std::span((*buffer)->data) : std::span<const unsigned char>{};
            if ((*view)->byteOffset <= bytes.size() && (*view)->byteLength <= bytes.size() - (*view)->byteOffset) {
                pictures[index] = QImage::fromData(bytesOf(bytes.subspan((*view)->byteOffset, (*view)->byteLength)));
            }
        }
        if (pictures[index].isNull()) {
            warnings.push_back(
                fmt::format("the picture {} is missing, or is not a PNG or JPEG; the material's own colour stands in",
                            image.uri.empty() ? std::to_string(index) : image.uri));
        }
    }
    return pictures;
}

glm::dmat4 transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }
    const auto vectorOr = [](const std::vector<double>& given, double usual) {
        return given.size() == 3 ? glm::make_vec3(given.data()) : Vec3{usual};
    };
    const std::vector<double>& turn = node.rotation;
    const Quat rotation =
        turn.size() == 4 ? glm::normalize(Quat{turn[3], turn[0], turn[1], turn[2]}) : Quat{1, 0, 0, 0};
    return glm::scale(glm::translate(glm::dmat4{1}, vectorOr(node.translation, 0)) * glm::mat4_cast(rotation),
                      vectorOr(node.scale, 1));
}

class SceneReader {
public:
    SceneReader(const tinygltf::Model& model, std::span<const QImage> pictures, MeshFile& file)
        : m_model(model), m_file(file) {
        for (const tinygltf::Material& material : model.materials) {
            m_looks.push_back(gltf::lookOf(model, material, pictures, file.warnings));
        }
        m_looks.emplace_back();
    }

    Result<Mesh> read() {
        std::vector<std::pair<int, glm::dmat4>> pending;
        for (const int root : rootNodes()) {
            pending.emplace_back(root, glm::dmat4{1});
        }
        std::set<int> seen;
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const auto [index, parent] = pending[next];
            const Result<const tinygltf::Node*> node = gltf::itemOf(m_model.nodes, index, "node");
            if (!node || !seen.insert(index).second) {
                return node ? fail("node {} is in the scene twice", index) : failure(node);
            }
            const glm::dmat4 transform = parent * transformOf(**node);
            if (const Result<> added = addNode(**node, transform); !added) {
                return fail("node {}: {}", index, added.error().message);
            }
            for (const int child : (*node)->children) {
                pending.emplace_back(child, transform);
            }
        }
        if (m_faces.empty()) {
            return fail("its scene has no triangles");
        }
        m_file.triangleCount = m_faces.size();
        std::vector<Material> materials(m_looks.size());
        std::ranges::transform(m_looks, materials.begin(), &gltf::Look::material);
        return meshOfFaces(materials, m_faces);
    }

private:
    /// A file that has no scene shows all its nodes.
    std::vector<int> rootNodes() const {
        if (const auto scene = gltf::itemOf(m_model.scenes, std::max(0, m_model.defaultScene), "scene")) {
            return (*scene)->nodes;
        }
        std::set<int> roots;
        std::generate_n(std::inserter(roots, roots.end()), m_model.nodes.size(),
                        [index = 0]() mutable { return index++; });
        for (const tinygltf::Node& node : m_model.nodes) {
            std::ranges::for_each(node.children, [&](int child) { roots.erase(child); });
        }
        return {roots.begin(), roots.end()};
    }

    void warn(const std::string& warning) {
        if (std::ranges::count(m_file.warnings, warning) == 0) {
            m_file.warnings.push_back(warning);
        }
    }

    Result<> addNode(const tinygltf::Node& node, const glm::dmat4& transform) {
        if (node.mesh < 0) {
            return {};
        }
        if (node.skin >= 0) {
            warn("its skeleton is ignored");
        }
        return gltf::itemOf(m_model.meshes, node.mesh, "mesh").and_then([&](const tinygltf::Mesh* mesh) {
            Result<> added;
            for (const tinygltf::Primitive& primitive : mesh->primitives) {
                if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
                    warn("its points and lines are left out");
                } else if (primitive.attributes.contains("POSITION")) {
                    added = added.and_then([&] { return addPrimitive(primitive, transform); });
                }
            }
            return added;
        });
    }

    Result<std::vector<FaceCorner>> cornersOf(const tinygltf::Primitive& primitive, const gltf::Look& look,
                                              const glm::dmat4& transform) {
        constexpr double largest = 1e9;
        const std::array<std::string, 4> names{"POSITION", "NORMAL", fmt::format("TEXCOORD_{}", look.uvSet), "COLOR_0"};
        std::array<std::vector<glm::dvec4>, 4> lists;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const auto attribute = primitive.attributes.find(names[index]);
            Result<std::vector<glm::dvec4>> values =
                attribute == primitive.attributes.end()
                    ? std::vector(lists[0].size(), glm::dvec4{index == 3 ? 1.0 : 0.0})
                    : gltf::valuesOf(m_model, attribute->second);
            if (!values || (index > 0 && values->size() < lists[0].size())) {
                return values ? fail("it has fewer values of {} than positions", names[index]) : failure(values);
            }
            lists[index] = std::move(*values);
        }
        const Mat3 turn = glm::transpose(glm::inverse(Mat3(transform)));
        const auto isInRange = [](const auto& value) { return glm::length(value) <= largest; };
        std::vector<FaceCorner> corners;
        for (std::size_t index = 0; index < lists[0].size(); ++index) {
            const Vec3 position = transform * glm::dvec4{Vec3(lists[0][index]), 1};
            const Vec3 normal = turn * Vec3(lists[1][index]);
            const Vec2 uv = look.uvTransform * Vec3{Vec2(lists[2][index]), 1};
            if (!isInRange(position)) {
                return fail("vertex {} is not within {:g} of the origin", index, largest);
            }
            // Exporters write "not a number" for the normal and the mapping of a face with no area.
            corners.push_back({{position, isInRange(normal) ? normal : Vec3{0}, isInRange(uv) ? uv : Vec2{0}},
                               isInRange(lists[3][index]) ? glm::clamp(lists[3][index], 0.0, 1.0) : glm::dvec4{1}});
            m_file.vertexBounds.include(position);
        }
        m_file.vertexCount += corners.size();
        if (m_file.vertexCount > 3 * maxModelTriangles) {
            return fail("the model has more than the limit of 6 million vertices");
        }
        return corners;
    }

    Result<> addPrimitive(const tinygltf::Primitive& primitive, const glm::dmat4& transform) {
        const auto material = static_cast<std::uint32_t>(gltf::itemOf(m_model.materials, primitive.material, "material")
                                                             ? primitive.material
                                                             : m_model.materials.size());
        const Result<std::vector<FaceCorner>> corners = cornersOf(primitive, m_looks[material], transform);
        const Result<std::vector<glm::dvec4>> listed =
            primitive.indices < 0 ? std::vector<glm::dvec4>{} : gltf::valuesOf(m_model, primitive.indices);
        if (!corners || !listed) {
            return corners ? failure(listed) : failure(corners);
        }
        const std::size_t count = primitive.indices < 0 ? corners->size() : listed->size();
        const bool isList = primitive.mode == TINYGLTF_MODE_TRIANGLES;
        const bool isFan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
        if (m_faces.size() + count / (isList ? 3 : 1) > maxModelTriangles) {
            return fail("the model has more than the limit of 2 million triangles");
        }
        const bool isMirrored = glm::determinant(transform) < 0;
        for (std::size_t last = 2; last < count; last += isList ? 3 : 1) {
            std::array places{isFan ? 0 : last - 2, last - 1, last};
            if (isMirrored != (!isList && !isFan && last % 2 == 1)) {
                std::swap(places[0], places[1]);
            }
            Face& face = m_faces.emplace_back(Face{.material = material});
            for (std::size_t corner = 0; corner < places.size(); ++corner) {
                const double index =
                    primitive.indices < 0 ? static_cast<double>(places[corner]) : (*listed)[places[corner]].x;
                if (!(index >= 0 && index < static_cast<double>(corners->size()))) {
                    return fail("a triangle names vertex {}, but there are {}", index, corners->size());
                }
                face.corners[corner] = (*corners)[static_cast<std::size_t>(index)];
            }
        }
        return {};
    }

    const tinygltf::Model& m_model;
    MeshFile& m_file;
    std::vector<gltf::Look> m_looks; ///< The last is for primitives that name no material.
    std::vector<Face> m_faces;
};

} // namespace

Result<MeshFile> readGltf(const QByteArray& bytes, const QDir& folder, FileLog& files) {
    const bool isBinary = bytes.startsWith("glTF");
    MeshFile file;
    Loading loading{folder, files};
    return (isBinary ? jsonOfGlb(bytes) : bytes)
        .and_then([&](const QByteArray& json) { return checkOutline(json, file.warnings); })
        .and_then([&] { return parse(bytes, isBinary, loading); })
        .and_then([&](const tinygltf::Model& model) {
            return SceneReader(model, picturesOf(model, loading.pictures, file.warnings), file).read();
        })
        .map([&](Mesh mesh) {
            file.mesh = std::move(mesh);
            return std::move(file);
        });
}

} // namespace chicane
