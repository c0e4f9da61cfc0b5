#include "formats/aerscene/scene_models.h"

#include "drawing/plan_painter.h"
#include "formats/json/json_text.h"

#include <QUuid>

#include <map>

namespace chicane {
namespace {

/// The engine takes each row to be whole words, so it has alpha. The engine also smooths every texture, so a small one
/// is enlarged, which keeps one voxel's colour out of most of the next.
QImage uploadable(const Mesh& mesh) {
    const Texture& texture = mesh.texture;
    constexpr int smallSide = 256;
    const QImage image =
        (mesh.translucent ? imageOf(texture) : textureImageOf(mesh)).convertToFormat(QImage::Format_RGBA8888);
    return std::max(texture.width, texture.height) <= smallSide ? image.scaled(image.size() * 2) : image;
}

class ObjWriter {
public:
    ObjWriter(const std::string& folder, const Mesh* textured)
        : m_folder(folder), m_name(folder.substr(folder.rfind('/') + 1)) {
        m_obj = fmt::format("# Chicane\nmtllib {0}.mtl\no {0}\nusemtl {0}\n", m_name);
        m_mtl = fmt::format("newmtl {}\nKd 1 1 1\nNs 1\n", m_name);
        if (textured != nullptr) {
            m_mtl += fmt::format("map_Kd {}.png\n", m_name);
            addWithSidecar(m_name + ".png", pngBytes(uploadable(*textured)));
        }
    }

    /// Each of these returns its index, and writes what is the same only once.
    int position(const Vec3& value) { return indexOf("v {} {} {}\n", value, m_positions); }
    int normal(const Vec3& value) { return indexOf("vn {} {} {}\n", value, m_normals); }
    /// An image's first row is at the top.
    int uv(const glm::vec2& value) { return indexOf("vt {} {}\n", {value.x, 1 - value.y, 0}, m_uvs); }

    void face(const std::array<glm::ivec3, 3>& corners) {
        m_obj += 'f';
        for (const glm::ivec3& corner : corners) {
            fmt::format_to(std::back_inserter(m_obj), " {}/{}/{}", corner.x, corner.y, corner.z);
        }
        m_obj += '\n';
    }

    NamedFiles finish() {
        addWithSidecar(m_name + ".obj", QByteArray::fromStdString(m_obj));
        m_files.push_back({pathOf(m_name + ".mtl"), QByteArray::fromStdString(m_mtl)});
        return std::move(m_files);
    }

private:
    using Known = std::map<std::array<float, 3>, int>;

    int indexOf(std::string_view format, const Vec3& value, Known& known) {
        const glm::vec3 single = glm::round(value * 1e6) / 1e6 + 0.0;
        const auto [entry, isNew] = known.try_emplace({single.x, single.y, single.z}, known.size() + 1);
        if (isNew) {
            fmt::format_to(std::back_inserter(m_obj), fmt::runtime(format), single.x, single.y, single.z);
        }
        return entry->second;
    }

    QString pathOf(const std::string& name) const { return QString::fromStdString(m_folder + "/" + name); }

    void addWithSidecar(const std::string& name, const QByteArray& bytes) {
        // From its path, so that each export gives the same.
        const QString uuid = QUuid::createUuidV5({}, pathOf(name)).toString(QUuid::WithoutBraces);
        m_files.push_back({pathOf(name), bytes});
        m_files.push_back({pathOf(name + ".meta"),
                           QByteArray::fromStdString(JsonText::object({{"uuid", uuid.toStdString()}}).document())});
    }

    std::string m_folder;
    std::string m_name;
    std::string m_obj;
    std::string m_mtl;
    NamedFiles m_files;

    Known m_positions;
    Known m_normals;
    Known m_uvs;
};

} // namespace

NamedFiles visualModel(const std::string& folder, std::span<const MeshInstance> parts) {
    ObjWriter obj(folder, parts.front().mesh.get());
    for (const MeshInstance& part : parts) {
        std::vector<glm::ivec3> corners;
        for (const Vertex& vertex : part.mesh->vertices) {
            const int position = obj.position(part.placement.toWorld(Vec3(vertex.position)));
            const int uv = obj.uv(vertex.uv);
            corners.emplace_back(position, uv, obj.normal(part.placement.turn(vertex.normal)));
        }
        part.mesh->forEachPart([&](const MeshPart& run, std::span<const std::uint32_t> indices) {
            for (std::size_t first = 0; first < indices.size(); first += 3) {
                obj.face({corners[indices[first]], corners[indices[first + 1]], corners[indices[first + 2]]});
                // An OBJ cannot say that a face has two sides.
                if (run.isTwoSided) {
                    obj.face({corners[indices[first + 2]], corners[indices[first + 1]], corners[indices[first]]});
                }
            }
        });
    }
    return obj.finish();
}

NamedFiles colliderModel(const std::string& folder, const SceneGeometry& geometry, const Vec3& shift) {
    constexpr double engineScale = 100;
    ObjWriter obj(folder, nullptr);
    const int uv = obj.uv({0, 0});
    for (const Solid& solid : geometry.solids) {
        for (const Triangle& triangle : solid.shape->triangles()) {
            const Vec3 normal = solid.placement.turn(triangle.normal);
            if (normal.y <= geometry.leastNormalY) {
                continue;
            }
            const int normalIndex = obj.normal(normal);
            const auto cornerAt = [&](int index) {
                const Vec3 corner = solid.placement.toWorld(triangle.corners[index]) + shift;
                return glm::ivec3{obj.position(corner / engineScale), uv, normalIndex};
            };
            obj.face({cornerAt(0), cornerAt(1), cornerAt(2)});
        }
    }
    return obj.finish();
}

} // namespace chicane
