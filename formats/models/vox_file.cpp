#include "formats/models/vox_file.h"

#include <QtEndian>

#include <map>

namespace chicane {
namespace {

constexpr int maxSide = 256;
constexpr int chunkHeaderBytes = 12;

/// Past the end it reads zeros and notes that it ran out.
class Cursor {
public:
    explicit Cursor(QByteArrayView bytes) : m_rest(bytes) {}

    bool ranOut() const { return m_ranOut; }
    bool atEnd() const { return m_rest.isEmpty(); }

    QByteArrayView take(qint64 size) {
        m_ranOut = m_ranOut || size < 0 || size > m_rest.size();
        const QByteArrayView taken = m_rest.first(m_ranOut ? 0 : size);
        m_rest = m_ranOut ? QByteArrayView{} : m_rest.sliced(size);
        return taken;
    }

    qint32 integer() {
        const QByteArrayView bytes = take(4);
        return m_ranOut ? 0 : qFromLittleEndian<qint32>(bytes.data());
    }

    std::map<QByteArray, QByteArray> dictionary() {
        std::map<QByteArray, QByteArray> entries;
        for (qint32 left = integer(); left > 0 && !m_ranOut; --left) {
            const QByteArray key = take(integer()).toByteArray();
            entries[key] = take(integer()).toByteArray();
        }
        return entries;
    }

private:
    QByteArrayView m_rest;
    bool m_ranOut = false;
};

struct Parts {
    int modelCount = 0;
    Voxel size{0}; ///< In the file's axes.
    QByteArrayView voxels;
    QByteArrayView colours;
    std::array<bool, 256> glows{};
};

void readChunk(const QByteArray& id, Cursor& content, Parts& parts) {
    if (id == "SIZE") {
        ++parts.modelCount;
        for (int axis = 0; axis < 3; ++axis) {
            parts.size[axis] = content.integer();
        }
    } else if (id == "XYZI") {
        parts.voxels = content.take(qint64{4} * content.integer());
    } else if (id == "RGBA") {
        parts.colours = content.take(qint64{4} * 256);
    } else if (id == "MATL") {
        const qint32 colour = content.integer();
        parts.glows[colour & 255] = content.dictionary()["_type"] == "_emit";
    }
}

Result<VoxelModel> modelOf(const Parts& parts) {
    if (parts.modelCount != 1 || parts.colours.isEmpty()) {
        return fail("only a .vox file with one model and a palette can be read; this has {} models and {} palette",
                    parts.modelCount, parts.colours.isEmpty() ? "no" : "a");
    }
    const Voxel& size = parts.size;
    if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > maxSide) {
        return fail("the model is {} x {} x {}, but each side must be from 1 to {}", size.x, size.y, size.z, maxSide);
    }
    VoxelModel model({size.x, size.z, size.y});
    const auto* colours = reinterpret_cast<const std::uint8_t*>(parts.colours.data());
    for (int index = 1; index < 256; ++index, colours += 4) {
        model.palette[index] = {colours[0], colours[1], colours[2],
                                static_cast<std::uint8_t>(parts.glows[index] ? 255 : 0)};
    }
    const auto* record = reinterpret_cast<const std::uint8_t*>(parts.voxels.data());
    for (qsizetype left = parts.voxels.size() / 4; left > 0; --left, record += 4) {
        const Voxel voxel{record[0], record[2], size.y - 1 - record[1]};
        if (!model.contains(voxel)) {
            return fail("the voxel at {}, {}, {} is outside the model", record[0], record[1], record[2]);
        }
        model.set(voxel, record[3]);
    }
    return model;
}

QByteArray integers(std::initializer_list<qsizetype> values) {
    QByteArray bytes;
    for (const qsizetype value : values) {
        const qint32_le stored(static_cast<qint32>(value));
        bytes.append(reinterpret_cast<const char*>(&stored), sizeof stored);
    }
    return bytes;
}

QByteArray chunk(const char* id, const QByteArray& content, const QByteArray& children = {}) {
    return id + integers({content.size(), children.size()}) + content + children;
}

QByteArray sized(const QByteArray& text) {
    return integers({text.size()}) + text;
}

} // namespace

Result<VoxelModel> readVox(const QByteArray& bytes) {
    if (!bytes.startsWith("VOX ")) {
        return fail("this is not a MagicaVoxel file");
    }
    Cursor file(bytes);
    // The magic, the version and the header of MAIN, whose children are all the other chunks.
    file.take(8 + chunkHeaderBytes);
    Parts parts;
    while (!file.atEnd()) {
        const QByteArray id = file.take(4).toByteArray();
        const qint32 contentBytes = file.integer();
        const qint32 childBytes = file.integer();
        Cursor content(file.take(contentBytes));
        file.take(childBytes);
        readChunk(id, content, parts);
        if (file.ranOut() || content.ranOut()) {
            return fail("the file is cut short");
        }
    }
    return modelOf(parts);
}

QByteArray writeVox(const VoxelModel& model) {
    const Voxel& size = model.size();
    QByteArray voxels;
    for (Voxel at{0}; at.y < size.y; ++at.y) {
        for (at.z = 0; at.z < size.z; ++at.z) {
            for (at.x = 0; at.x < size.x; ++at.x) {
                if (model.filled(at)) {
                    voxels += integers({at.x | (size.z - 1 - at.z) << 8 | at.y << 16 | qsizetype{model.at(at)} << 24});
                }
            }
        }
    }
    QByteArray colours;
    QByteArray materials;
    for (int index = 1; index <= 256; ++index) {
        const Colour& colour = model.palette[index % 256];
        colours += integers({colour.red | colour.green << 8 | colour.blue << 16 | qsizetype{255} << 24});
        if (colour.glow > 0) {
            materials +=
                chunk("MATL", integers({index, 2}) + sized("_type") + sized("_emit") + sized("_emit") + sized("1"));
        }
    }
    const QByteArray children = chunk("SIZE", integers({size.x, size.z, size.y})) +
                                chunk("XYZI", integers({voxels.size() / 4}) + voxels) + chunk("RGBA", colours) +
                                materials;
    return "VOX " + integers({150}) + chunk("MAIN", {}, children);
}

} // namespace chicane
