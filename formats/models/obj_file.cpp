#include "formats/models/obj_file.h"

#include "formats/models/atlas.h"
#include "formats/models/obj_geometry.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <set>
#include <sstream>
#include <tiny_obj_loader.h>

namespace chicane {
namespace {

constexpr QRgb plainColour = 0xB4B4B4;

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
                std::istringstream text(plainTextOf(*bytes));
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

QRgb rgbOf(const glm::vec3& shares) {
    const glm::ivec3 channels = glm::clamp(shares, 0.0F, 1.0F) * 255.0F + 0.5F;
    return qRgb(channels.x, channels.y, channels.z);
}

class MeshMaker {
public:
    MeshMaker(const ObjGeometry& geometry, const Libraries& libraries, ObjModel& model)
        : m_lists(geometry), m_materials(libraries.materials), m_model(model) {
        for (const auto& [corners, material] : geometry.triangles) {
            const auto found =
                material < 0 ? libraries.indexes.end() : libraries.indexes.find(geometry.materials[material]);
            m_faces.push_back({corners, found == libraries.indexes.end() ? -1 : found->second});
        }
    }

    void readPictures(const QDir& folder, FileLog& files) {
        for (Face& face : m_faces) {
            if (face.material < 0 || m_materials[face.material].diffuse_texname.empty() ||
                std::ranges::count(face.corners, -1, &ObjCorner::uv) > 0) {
                continue;
            }
            const auto [entry, isNew] = m_pictures.try_emplace(m_materials[face.material].diffuse_texname);
            if (isNew) {
                entry->second.image = readPicture(locate(entry->first, folder, files), files);
            }
            face.picture = entry->second.image.isNull() ? nullptr : &entry->second;
        }
    }

    void build() {
        std::vector<QImage> spread;
        for (const Face& face : m_faces) {
            if (isSpread(face) && !face.picture->inAtlas) {
                face.picture->inAtlas = spread.size();
                spread.push_back(face.picture->image);
            }
        }
        Atlas atlas(spread);
        for (const Face& face : m_faces) {
            addFace(face, atlas);
        }
        atlas.finish(m_model.mesh);
        if (m_repeats) {
            m_model.warnings.emplace_back("a texture repeats across a face; it is stretched over it instead");
        }
    }

private:
    struct Picture {
        QImage image;
        std::optional<std::size_t> inAtlas;
    };
    struct Face {
        std::array<ObjCorner, 3> corners{};
        int material = -1;
        Picture* picture = nullptr;
    };

    QImage readPicture(const QString& path, FileLog& files) {
        const Result<QByteArray> bytes = files.read(path);
        QImage image = QImage::fromData(bytes.value_or(QByteArray{}));
        if (image.isNull()) {
            const std::string cause = bytes ? path.toStdString() + ": it is not a PNG or JPEG" : bytes.error().message;
            m_model.warnings.push_back(cause + "; the material's own colour stands in");
        }
        return image;
    }

    /// With v down.
    std::array<glm::vec2, 3> uvsOf(const Face& face) const {
        std::array<glm::vec2, 3> uvs{};
        for (std::size_t corner = 0; corner < uvs.size(); ++corner) {
            const glm::vec3& given = m_lists.uvs[face.corners[corner].uv];
            uvs[corner] = {given.x, 1 - given.y};
        }
        return uvs;
    }

    /// Whether it shows more than one point of a picture. MagicaVoxel's faces each show one texel of a palette.
    bool isSpread(const Face& face) const {
        if (face.picture == nullptr) {
            return false;
        }
        const std::array<glm::vec2, 3> uvs = uvsOf(face);
        return uvs[0] != uvs[1] || uvs[0] != uvs[2];
    }

    QRgb colourOf(const Face& face) const {
        if (face.picture != nullptr) {
            const QImage& image = face.picture->image;
            const glm::ivec2 size{image.width(), image.height()};
            const glm::ivec2 texel = glm::min(glm::ivec2(glm::fract(uvsOf(face)[0]) * glm::vec2(size)), size - 1);
            return image.pixel(texel.x, texel.y);
        }
        if (m_lists.colours.size() == m_lists.positions.size()) {
            glm::vec3 mean{0};
            for (const ObjCorner& corner : face.corners) {
                mean += m_lists.colours[corner.position] / 3.0F;
            }
            const bool isInBytes = std::max({mean.x, mean.y, mean.z}) > 1.5F;
            return rgbOf(isInBytes ? mean / 255.0F : mean);
        }
        if (face.material < 0) {
            return plainColour;
        }
        const auto& [red, green, blue] = m_materials[face.material].diffuse;
        return rgbOf({red, green, blue});
    }

    std::array<glm::vec2, 3> placesOf(const Face& face, Atlas& atlas) {
        if (!isSpread(face)) {
            const glm::vec2 place = atlas.placeOf(colourOf(face));
            return {place, place, place};
        }
        constexpr float overhang = 0.02F;
        std::array<glm::vec2, 3> uvs = uvsOf(face);
        const glm::vec2 low = glm::floor(glm::min(uvs[0], glm::min(uvs[1], uvs[2])) + overhang);
        const glm::vec2 high = glm::ceil(glm::max(uvs[0], glm::max(uvs[1], uvs[2])) - overhang);
        const glm::vec2 repeats = glm::max(high - low, 1.0F);
        m_repeats = m_repeats || repeats != glm::vec2{1};
        for (glm::vec2& uv : uvs) {
            uv = atlas.placeIn(face.picture->inAtlas.value_or(0), (uv - low) / repeats);
        }
        return uvs;
    }

    void addFace(const Face& face, Atlas& atlas) {
        Mesh& mesh = m_model.mesh;
        const auto positionOf = [&](std::size_t corner) {
            return Vec3(m_lists.positions[face.corners[corner].position]);
        };
        const Vec3 area = glm::cross(positionOf(1) - positionOf(0), positionOf(2) - positionOf(0));
        const Vec3 flatNormal = area == Vec3{0} ? up : glm::normalize(area);
        const std::array<glm::vec2, 3> places = placesOf(face, atlas);
        for (std::size_t corner = 0; corner < places.size(); ++corner) {
            const int normal = face.corners[corner].normal;
            const Vec3 given = normal < 0 ? Vec3{0} : Vec3(m_lists.normals[normal]);
            mesh.indices.push_back(mesh.vertices.size());
            mesh.vertices.push_back({positionOf(corner), unitOr(given, flatNormal), places[corner]});
            mesh.bounds.include(positionOf(corner));
        }
    }

    const ObjGeometry& m_lists;
    const std::vector<tinyobj::material_t>& m_materials;
    ObjModel& m_model;
    std::vector<Face> m_faces;
    std::map<std::string, Picture> m_pictures;
    bool m_repeats = false;
};

} // namespace

Result<ObjModel> readObj(const QByteArray& bytes, const QDir& folder, FileLog& files) {
    const Result<ObjGeometry> geometry = readObjGeometry(plainTextOf(bytes));
    if (!geometry) {
        return failure(geometry);
    }
    ObjModel model{.vertexCount = geometry->positions.size()};
    const Libraries libraries = readLibraries(*geometry, folder, files, model.warnings);
    for (const std::string& name : std::set(geometry->materials.begin(), geometry->materials.end())) {
        if (libraries.areWhole && !libraries.indexes.contains(name)) {
            model.warnings.push_back(fmt::format(R"(the material "{}" is not defined, so it is grey)", name));
        }
    }
    for (const glm::vec3& position : geometry->positions) {
        model.vertexBounds.include(Vec3(position));
    }
    MeshMaker maker(*geometry, libraries, model);
    maker.readPictures(libraries.folder, files);
    maker.build();

    return model;
}

} // namespace chicane
