#include "formats/models/obj_file.h"

#include "formats/models/face_mesh.h"
#include "formats/models/obj_geometry.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <glm/gtc/type_ptr.hpp>
#include <set>
#include <sstream>
#include <tiny_obj_loader.h>

namespace chicane {
namespace {

/// Linear, which is 180 in a picture.
constexpr float plainGrey = 0.4564F;

/// As UTF-8 with plain line ends, whichever mark it begins with.
std::string plainTextOf(const QByteArray& bytes) {
    QString text = QStringDecoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8)).decode(bytes);
    return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

/// Exporters write paths of the machine that they ran on, so the bare name is tried too.
QString locate(const std::string& name, const QDir& folder, FileLog& files) {
    const QString path = folder.filePath(QString::fromStdString(name).replace('\\', '/').remove('"').trimmed());
    return files.exists(path) ? path : folder.filePath(QFileInfo(path).fileName());
}

struct Libraries {
    std::vector<tinyobj::material_t> materials;
    std::map<std::string, int> indexes; ///< By name.
    QDir folder;                        ///< That their textures are named from.
    bool areWhole = true;
};

Libraries readLibraries(const ObjGeometry& geometry, const QDir& folder, FileLog& files,
                        std::vector<std::string>& warnings) {
    Libraries libraries{.folder = folder};
    for (const std::string& line : geometry.libraries) {
        // A line may name several, and a name may hold spaces.
        for (const QString& name :
             QString::fromStdString(line).replace(QRegularExpression(R"((?i)(\.mtl)\s+)"), "\\1\n").split('\n')) {
            const QString path = locate(name.toStdString(), folder, files);
            if (const Result<QByteArray> bytes = files.read(path)) {
                // A colour that is not given must not darken the picture, as the library's stand-in for it would.
                std::istringstream text(QString::fromStdString(plainTextOf(*bytes))
                                            .replace(QRegularExpression(R"((?m)^([ \t]*newmtl\s.*)$)"), "\\1\nKd 1 1 1")
                                            .toStdString());
                tinyobj::LoadMtl(&libraries.indexes, &libraries.materials, &text, nullptr, nullptr);
                libraries.folder = QFileInfo(path).dir();
                if (QString::fromUtf8(*bytes).contains(QRegularExpression(R"((?m)^\s*Kd\s[^#\r\n]*\d,\d)"))) {
                    warnings.push_back(path.toStdString() +
                                       ": its colours have decimal commas, so they are wrong; write 0.5");
                }
            } else {
                libraries.areWhole = false;
                warnings.push_back(bytes.error().message + "; its materials are grey");
            }
        }
    }
    return libraries;
}

/// Turns what the libraries say into materials, reading each picture once.
class MaterialReader {
public:
    MaterialReader(const QDir& folder, FileLog& files, std::vector<std::string>& warnings)
        : m_folder(folder), m_files(files), m_warnings(warnings) {}

    /// As in Blender, every face is seen from both sides.
    Material materialOf(const tinyobj::material_t* given, bool hasUvs, bool hasVertexColours) {
        Material material{.colour = {glm::vec3{hasVertexColours ? 1 : plainGrey}, 1}, .isTwoSided = true};
        if (given == nullptr) {
            return material;
        }
        if (hasUvs) {
            material.picture = pictureOf(given->diffuse_texname);
            material.opacityPicture = pictureOf(given->alpha_texname);
            material.emissionPicture = pictureOf(given->emissive_texname);
        }
        const glm::vec3 colour = glm::make_vec3(std::data(given->diffuse));
        // Some exporters write black for the colour that a picture takes the place of.
        const bool isReplaced = material.picture.isNull() ? hasVertexColours : colour == glm::vec3{0};
        material.colour = {isReplaced ? glm::vec3{1} : colour, given->dissolve};
        material.emission = glm::make_vec3(std::data(given->emission));
        if (!material.emissionPicture.isNull() && material.emission == glm::vec3{0}) {
            material.emission = glm::vec3{1};
        }
        material.wrap.fill(given->diffuse_texopt.clamp ? Wrap::Clamp : Wrap::Repeat);
        material.alpha = AlphaMode::Blend;
        return material;
    }

private:
    QImage pictureOf(const std::string& name) {
        const auto [entry, isNew] = m_pictures.try_emplace(name);
        if (isNew && !name.empty()) {
            const QString path = locate(name, m_folder, m_files);
            const Result<QByteArray> bytes = m_files.read(path);
            entry->second = QImage::fromData(bytes.value_or(QByteArray{}));
            if (entry->second.isNull()) {
                const std::string cause =
                    bytes ? path.toStdString() + ": it is not a PNG or JPEG" : bytes.error().message;
                m_warnings.push_back(cause + "; the material's own colour stands in");
            }
        }
        return entry->second;
    }

    QDir m_folder;
    FileLog& m_files;
    std::vector<std::string>& m_warnings;
    std::map<std::string, QImage> m_pictures;
};

/// With the picture's scale and offset, and with v down.
glm::vec2 uvOf(const glm::vec3& given, const tinyobj::material_t& material) {
    const tinyobj::texture_option_t& options =
        material.diffuse_texname.empty() ? material.alpha_texopt : material.diffuse_texopt;
    const glm::vec2 uv =
        glm::vec2(given) * glm::make_vec2(std::data(options.scale)) + glm::make_vec2(std::data(options.origin_offset));
    return std::isfinite(uv.x + uv.y) ? glm::vec2{uv.x, 1 - uv.y} : glm::vec2{0};
}

Mesh meshOf(const ObjGeometry& geometry, const Libraries& libraries, MaterialReader reader) {
    const bool hasColours = geometry.colours.size() == geometry.positions.size();
    const bool areInBytes = std::ranges::any_of(
        geometry.colours, [](const glm::vec3& colour) { return std::max({colour.x, colour.y, colour.z}) > 1.5F; });
    std::vector<Material> materials;
    std::map<std::pair<const tinyobj::material_t*, bool>, std::uint32_t> indexes;
    std::vector<Face> faces;
    for (const auto& [corners, used] : geometry.triangles) {
        const auto found = used < 0 ? libraries.indexes.end() : libraries.indexes.find(geometry.materials[used]);
        const tinyobj::material_t* given =
            found == libraries.indexes.end() ? nullptr : &libraries.materials[found->second];
        const bool hasUvs = given != nullptr && std::ranges::count(corners, -1, &ObjCorner::uv) == 0;
        const auto [entry, isNew] = indexes.try_emplace({given, hasUvs}, materials.size());
        if (isNew) {
            materials.push_back(reader.materialOf(given, hasUvs, hasColours));
        }
        Face& face = faces.emplace_back(Face{.material = entry->second});
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const ObjCorner& corner = corners[index];
            face.corners[index].vertex = {geometry.positions[corner.position],
                                          corner.normal < 0 ? glm::vec3{0} : geometry.normals[corner.normal],
                                          hasUvs ? uvOf(geometry.uvs[corner.uv], *given) : glm::vec2{0}};
            if (hasColours && materials[face.material].picture.isNull()) {
                const glm::vec3 srgb =
                    glm::clamp(geometry.colours[corner.position] / (areInBytes ? 255.0F : 1), 0.0F, 1.0F);
                face.corners[index].colour = {linearOf(srgb.x), linearOf(srgb.y), linearOf(srgb.z), 1};
            }
        }
    }
    return meshOfFaces(materials, faces);
}

} // namespace

Result<MeshFile> readObj(const QByteArray& bytes, const QDir& folder, FileLog& files) {
    const Result<ObjGeometry> geometry = readObjGeometry(plainTextOf(bytes));
    if (!geometry) {
        return failure(geometry);
    }
    MeshFile model{.triangleCount = geometry->triangles.size(), .vertexCount = geometry->positions.size()};
    const Libraries libraries = readLibraries(*geometry, folder, files, model.warnings);
    for (const std::string& name : std::set(geometry->materials.begin(), geometry->materials.end())) {
        if (libraries.areWhole && !libraries.indexes.contains(name)) {
            model.warnings.push_back(fmt::format(R"(the material "{}" is not defined, so it is grey)", name));
        }
    }
    for (const glm::vec3& position : geometry->positions) {
        model.vertexBounds.include(Vec3(position));
    }
    model.mesh = meshOf(*geometry, libraries, {libraries.folder, files, model.warnings});
    return model;
}

} // namespace chicane
