#include "formats/models/obj_file.h"

#include "formats/models/atlas.h"
#include "formats/models/obj_survey.h"

#include "formats/models/triangulation.h"
#include <QRegularExpression>
#include <QStringDecoder>
#include <tiny_obj_loader.h>

namespace chicane {
namespace {

constexpr QRgb plainColour = 0xB4B4B4;

/// As UTF-8 with plain line ends, whichever mark it begins with.
std::string plainTextOf(const QByteArray& bytes) {
    QString text = QStringDecoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8)).decode(bytes);
    return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

/// tinyobjloader ends a material's name at a space where it is used, but not where it is defined.
std::string withNamesJoined(std::string text, std::string_view keyword) {
    for (std::size_t at = text.find(keyword); at != std::string::npos; at = text.find(keyword, at + 1)) {
        const std::size_t lineEnd = std::min(text.find('\n', at), text.size());
        const std::size_t first = text.find_first_not_of(" \t", at + keyword.size());
        const std::size_t last = text.find_last_not_of(" \t", lineEnd - 1);
        if (first < last) {
            std::replace(text.begin() + first, text.begin() + last, ' ', '_');
        }
        at = lineEnd;
    }
    return text;
}

/// tinyobjloader knows neither a comment after a face's corners, nor a backslash that carries a line on.
std::string withPlainGeometry(std::string text) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const std::size_t first = std::min(text.find_first_not_of(" \t", start), end);
        if (first == end || (text[first] != 'f' && text[first] != 'v')) {
            continue;
        }
        const auto lineEnd = [&] { return text.begin() + end; };
        std::fill(std::find(text.begin() + first, lineEnd(), '#'), lineEnd(), ' ');
        while (end < text.size() && text[end - 1] == '\\') {
            text[end - 1] = text[end] = ' ';
            const std::size_t next = end;
            end = std::min(text.find('\n', next), text.size());
            std::fill(std::find(text.begin() + next, lineEnd(), '#'), lineEnd(), ' ');
        }
    }
    return text;
}

/// Exporters write paths of the machine that they ran on, so the bare name is tried too.
QString locate(const std::string& name, const QDir& folder, FileLog& files) {
    const QString path = folder.filePath(QString::fromStdString(name).replace('\\', '/').remove('"').trimmed());
    return files.exists(path) ? path : folder.filePath(QFileInfo(path).fileName());
}

struct Libraries {
    std::string text;
    QDir folder; ///< That their textures are named from.
    bool areWhole = true;
};

Libraries readLibraries(const ObjSurvey& survey, const QDir& folder, FileLog& files,
                        std::vector<std::string>& warnings) {
    Libraries libraries{.folder = folder};
    for (const std::string& line : survey.libraries) {
        // A line may name several, and a name may hold spaces.
        for (const QString& name :
             QString::fromStdString(line).replace(QRegularExpression(R"((?i)(\.mtl)\s+)"), "\\1\n").split('\n')) {
            const QString path = locate(name.toStdString(), folder, files);
            if (const Result<QByteArray> bytes = files.read(path)) {
                libraries.text += withNamesJoined(plainTextOf(*bytes), "newmtl ") + '\n';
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

glm::vec3 tripleAt(const std::vector<tinyobj::real_t>& list, std::size_t index) {
    return {list[3 * index], list[3 * index + 1], list[3 * index + 2]};
}

class MeshMaker {
public:
    MeshMaker(const tinyobj::ObjReader& reader, std::span<const std::uint16_t> cornerCounts, ObjModel& model)
        : m_lists(reader.GetAttrib()), m_materials(reader.GetMaterials()), m_model(model) {
        auto count = cornerCounts.begin();
        for (const tinyobj::shape_t& shape : reader.GetShapes()) {
            std::span<const tinyobj::index_t> rest = shape.mesh.indices;
            for (const int material : shape.mesh.material_ids) {
                const std::size_t taken =
                    count == cornerCounts.end() ? 0 : std::min<std::size_t>(*count++, rest.size());
                addTriangles(rest.first(taken), material);
                rest = rest.subspan(taken);
            }
        }
    }

    void readPictures(const QDir& folder, FileLog& files) {
        for (Face& face : m_faces) {
            if (face.material < 0 || m_materials[face.material].diffuse_texname.empty() ||
                std::ranges::count(face.corners, -1, &tinyobj::index_t::texcoord_index) > 0) {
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
        std::array<tinyobj::index_t, 3> corners{};
        int material = -1;
        Picture* picture = nullptr;
    };

    void addTriangles(std::span<const tinyobj::index_t> corners, int material) {
        std::vector<Vec3> positions(corners.size());
        std::ranges::transform(corners, positions.begin(), [&](const tinyobj::index_t& corner) {
            return Vec3(tripleAt(m_lists.vertices, corner.vertex_index));
        });
        for (const auto& [first, second, third] : triangulate(positions)) {
            m_faces.push_back({{corners[first], corners[second], corners[third]}, material});
        }
    }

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
            const std::size_t index = face.corners[corner].texcoord_index;
            uvs[corner] = {m_lists.texcoords[2 * index], 1 - m_lists.texcoords[2 * index + 1]};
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
        if (m_lists.colors.size() == m_lists.vertices.size()) {
            glm::vec3 mean{0};
            for (const tinyobj::index_t& corner : face.corners) {
                mean += tripleAt(m_lists.colors, corner.vertex_index) / 3.0F;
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
            return Vec3(tripleAt(m_lists.vertices, face.corners[corner].vertex_index));
        };
        const Vec3 area = glm::cross(positionOf(1) - positionOf(0), positionOf(2) - positionOf(0));
        const Vec3 flatNormal = area == Vec3{0} ? up : glm::normalize(area);
        const std::array<glm::vec2, 3> places = placesOf(face, atlas);
        for (std::size_t corner = 0; corner < places.size(); ++corner) {
            const int normal = face.corners[corner].normal_index;
            const Vec3 given = normal < 0 ? Vec3{0} : Vec3(tripleAt(m_lists.normals, normal));
            mesh.indices.push_back(mesh.vertices.size());
            mesh.vertices.push_back({positionOf(corner),
                                     std::isfinite(lengthSquared(given)) ? unitOr(given, flatNormal) : flatNormal,
                                     places[corner]});
            mesh.bounds.include(positionOf(corner));
        }
    }

    const tinyobj::attrib_t& m_lists;
    const std::vector<tinyobj::material_t>& m_materials;
    ObjModel& m_model;
    std::vector<Face> m_faces;
    std::map<std::string, Picture> m_pictures;
    bool m_repeats = false;
};

} // namespace

Result<ObjModel> readObj(const QByteArray& bytes, const QDir& folder, FileLog& files) {
    const std::string text = withNamesJoined(withPlainGeometry(plainTextOf(bytes)), "usemtl ");
    const Result<ObjSurvey> survey = surveyObj(text);
    if (!survey) {
        return failure(survey);
    }
    ObjModel model;
    const Libraries libraries = readLibraries(*survey, folder, files, model.warnings);

    tinyobj::ObjReaderConfig config;
    // Otherwise a model without vertex colours comes with white ones.
    config.vertex_color = false;
    // Its own way cuts across the notches of concave faces.
    config.triangulate = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(text, libraries.text, config)) {
        return fail("{}", QString::fromStdString(reader.Error()).simplified().toStdString());
    }
    for (const std::string& name : survey->materials) {
        if (libraries.areWhole && std::ranges::count(reader.GetMaterials(), name, &tinyobj::material_t::name) == 0) {
            model.warnings.push_back(fmt::format(R"(the material "{}" is not defined, so it is grey)", name));
        }
    }

    model.vertexCount = reader.GetAttrib().vertices.size() / 3;
    for (std::size_t index = 0; index < model.vertexCount; ++index) {
        model.vertexBounds.include(Vec3(tripleAt(reader.GetAttrib().vertices, index)));
    }
    MeshMaker maker(reader, survey->corners, model);
    maker.readPictures(libraries.folder, files);
    maker.build();
    if (model.mesh.indices.empty()) {
        return fail("none of the model's faces has any area");
    }
    return model;
}

} // namespace chicane
