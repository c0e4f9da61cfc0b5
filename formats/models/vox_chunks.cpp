#include "formats/models/vox_chunks.h"

#include "formats/io/files.h"

#include <QList>
#include <QtEndian>

#include <bitset>

namespace chicane::vox {
namespace {

constexpr int maxStoredSide = 256;

using Dictionary = std::map<QByteArray, QByteArray>;

/// Past the end it reads zeros and notes that it ran out.
class Cursor {
public:
    explicit Cursor(std::span<const std::uint8_t> bytes) : m_rest(bytes) {}

    bool ranOut() const { return m_ranOut; }
    bool atEnd() const { return m_rest.empty(); }

    std::span<const std::uint8_t> take(qint64 size) {
        m_ranOut = m_ranOut || size < 0 || size > std::ssize(m_rest);
        const std::span<const std::uint8_t> taken = m_rest.first(m_ranOut ? 0 : size);
        m_rest = m_rest.subspan(m_ranOut ? m_rest.size() : size);
        return taken;
    }

    qint32 integer() {
        const std::span<const std::uint8_t> bytes = take(4);
        return m_ranOut ? 0 : qFromLittleEndian<qint32>(bytes.data());
    }

    Dictionary dictionary() {
        Dictionary entries;
        for (qint32 left = integer(); left > 0 && !m_ranOut; --left) {
            const QByteArray key = bytesOf(take(integer()));
            entries[key] = bytesOf(take(integer()));
        }
        return entries;
    }

private:
    std::span<const std::uint8_t> m_rest;
    bool m_ranOut = false;
};

/// A cube of six levels without its black, then ten steps each of red, green, blue and grey.
std::array<Colour, 256> defaultPalette() {
    constexpr int cubeColours = 215;
    constexpr std::array rampLevels{238, 221, 187, 170, 136, 119, 85, 68, 34, 17};
    std::array<Colour, 256> palette{};
    for (int step = 0; step < cubeColours; ++step) {
        palette[step + 1] = Colour::fromHex(0xFFFFFF - 51 * (step / 36 << 16 | step / 6 % 6 << 8 | step % 6));
    }
    int index = cubeColours;
    for (const int channels : {0x010000, 0x000100, 0x000001, 0x010101}) {
        for (const int level : rampLevels) {
            palette[++index] = Colour::fromHex(channels * level);
        }
    }
    return palette;
}

Result<Mat3> rotationOf(const QByteArray& text) {
    const int bits = text.toInt();
    const std::array columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (columns[0] == columns[1] || columns[0] == 3 || columns[1] == 3) {
        return fail("a node's rotation is none that MagicaVoxel has");
    }
    Mat3 rotation{0};
    for (int row = 0; row < 3; ++row) {
        rotation[columns[row]][row] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    }
    return rotation;
}

Result<Vec3> translationOf(const QByteArray& text) {
    const QList<QByteArray> words = text.simplified().split(' ');
    Vec3 translation{0};
    for (int axis = 0; axis < 3; ++axis) {
        bool isNumber = false;
        translation[axis] = words.value(axis).toInt(&isNumber);
        if (!isNumber) {
            return fail("a node's position is not three whole numbers");
        }
    }
    return translation;
}

class ChunkReader {
public:
    Result<> read(const QByteArray& id, Cursor& content) {
        if (id == "SIZE") {
            return readSize(content);
        }
        if (id == "XYZI") {
            return readVoxels(content);
        }
        if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
            return readNode(id, content);
        }
        if (id == "RGBA") {
            readPalette(content);
        } else if (id == "LAYR") {
            const qint32 layer = content.integer();
            if (content.dictionary()["_hidden"] == "1") {
                m_chunks.hiddenLayers.insert(layer);
            }
        } else if (id == "MATL") {
            const qint32 colour = content.integer();
            m_glows[colour & 255] = content.dictionary()["_type"] == "_emit";
        }
        return {};
    }

    Result<Chunks> finish(int version) {
        if (m_chunks.models.empty()) {
            return fail("the file holds no model");
        }
        m_chunks.version = version;
        for (std::size_t index = 1; index < m_glows.size(); ++index) {
            m_chunks.palette[index].glow = m_glows[index] ? 255 : 0;
        }
        return std::move(m_chunks);
    }

private:
    Result<> readSize(Cursor& content) {
        Voxel size{0};
        for (int axis = 0; axis < 3; ++axis) {
            size[axis] = content.integer();
        }
        if (std::min({size.x, size.y, size.z}) < 1 || std::max({size.x, size.y, size.z}) > maxStoredSide) {
            return fail("the model is {} x {} x {}, but each side must be from 1 to {}", size.x, size.y, size.z,
                        maxStoredSide);
        }
        m_nextSize = size;
        return {};
    }

    Result<> readVoxels(Cursor& content) {
        if (!m_nextSize) {
            return fail("no SIZE comes before these voxels");
        }
        const StoredModel model{*m_nextSize, content.take(qint64{4} * content.integer())};
        m_nextSize.reset();
        for (std::size_t offset = 0; offset < model.records.size(); offset += 4) {
            const Voxel at{model.records[offset], model.records[offset + 1], model.records[offset + 2]};
            if (glm::any(glm::greaterThanEqual(at, model.size))) {
                return fail("the voxel at {}, {}, {} is outside the model", at.x, at.y, at.z);
            }
        }
        m_chunks.models.push_back(model);
        return {};
    }

    void readPalette(Cursor& content) {
        const std::span<const std::uint8_t> bytes = content.take(qint64{4} * 256);
        for (std::size_t entry = 0; entry < 255 && !content.ranOut(); ++entry) {
            m_chunks.palette[entry + 1] = {bytes[4 * entry], bytes[4 * entry + 1], bytes[4 * entry + 2]};
        }
    }

    Result<> readNode(const QByteArray& id, Cursor& content) {
        Node& node = m_chunks.nodes[content.integer()] = {};
        node.hidden = content.dictionary()["_hidden"] == "1";
        if (id == "nTRN") {
            return readTransform(content, node);
        }
        const qint32 count = content.integer();
        if (id == "nSHP" && count > 0) {
            node.model = content.integer();
        }
        for (qint32 left = count; id == "nGRP" && left > 0 && !content.ranOut(); --left) {
            node.children.push_back(content.integer());
        }
        return {};
    }

    static Result<> readTransform(Cursor& content, Node& node) {
        node.children = {content.integer()};
        content.integer(); // Reserved.
        node.layer = content.integer();
        Dictionary frame = content.integer() > 0 ? content.dictionary() : Dictionary{};
        frame.insert({{"_r", "4"}, {"_t", "0 0 0"}});
        return rotationOf(frame["_r"]).and_then([&](const Mat3& rotation) {
            node.rotation = rotation;
            return translationOf(frame["_t"]).map([&](const Vec3& translation) { node.translation = translation; });
        });
    }

    Chunks m_chunks{.palette = defaultPalette()};
    std::optional<Voxel> m_nextSize;
    std::bitset<256> m_glows;
};

struct Chunk {
    QByteArray id;
    std::span<const std::uint8_t> content;
    std::span<const std::uint8_t> children;
};

Chunk takeChunk(Cursor& cursor) {
    const QByteArray id = bytesOf(cursor.take(4));
    const qint32 contentBytes = cursor.integer();
    const qint32 childBytes = cursor.integer();
    return {id, cursor.take(contentBytes), cursor.take(childBytes)};
}

} // namespace

Result<Chunks> readChunks(const QByteArray& bytes) {
    if (!bytes.startsWith("VOX ")) {
        return fail(R"(this is not a MagicaVoxel file: it does not begin with "VOX ")");
    }
    Cursor file(spanOf(bytes));
    file.take(4);
    const qint32 version = file.integer();
    const Chunk main = takeChunk(file);
    if (file.ranOut()) {
        return fail("the file is cut short");
    }
    if (version < 150 || version > 200) {
        return fail("the file is of MagicaVoxel's version {}, but only 150 and 200 can be read", version);
    }
    if (main.id != "MAIN") {
        return fail("byte 8: the MAIN chunk is missing");
    }

    ChunkReader reader;
    for (Cursor chunks(main.children); !chunks.atEnd();) {
        const auto offset = chunks.take(0).data() - spanOf(bytes).data();
        const Chunk chunk = takeChunk(chunks);
        Cursor content(chunk.content);
        const Result<> read = reader.read(chunk.id, content);
        if (chunks.ranOut() || content.ranOut()) {
            return fail("byte {}: a chunk is cut short", offset);
        }
        if (!read) {
            return fail("byte {}: {}", offset, read.error().message);
        }
    }
    return reader.finish(version);
}

} // namespace chicane::vox
