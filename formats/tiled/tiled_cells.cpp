#include "formats/tiled/tiled_cells.h"

#include <QByteArray>
#include <QtEndian>
#include <zlib.h>
#include <zstd.h>

namespace chicane::tiled {
namespace {

/// Takes zlib and gzip. Unlike qUncompress, it stops at the size that is expected. Empty if that is not the size.
QByteArray inflated(QByteArray packed, qsizetype size) {
    constexpr int eitherHeader = MAX_WBITS + 32;
    QByteArray bytes(size, 0);
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = packed.size();
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = size;
    const bool isWhole = inflateInit2(&stream, eitherHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return isWhole && stream.avail_out == 0 ? bytes : QByteArray{};
}

} // namespace

void addCells(Json& layer, const std::vector<std::uint32_t>& cells) {
    constexpr std::size_t mostListed = 1 << 16;
    if (cells.size() <= mostListed) {
        layer["data"] = cells;
        return;
    }
    QByteArray bytes(4 * std::ssize(cells), 0);
    qToLittleEndian<quint32>(cells.data(), std::ssize(cells), bytes.data());
    // Qt puts the length in front of zlib's stream.
    const QByteArray packed = qCompress(bytes).mid(4);
    layer.update({{"encoding", "base64"}, {"compression", "zlib"}, {"data", packed.toBase64().toStdString()}});
}

std::vector<std::uint32_t> cellsOf(const JsonNode& layer, const JsonNode& chunk, std::size_t count) {
    std::string encoding;
    std::string compression;
    layer.read("encoding", encoding);
    layer.read("compression", compression);
    const JsonNode data = chunk["data"];
    std::vector<std::uint32_t> cells(count);
    if (encoding != "base64") {
        std::ranges::transform(data.items(count), cells.begin(), &JsonNode::bits);
        return cells;
    }

    QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(data.text()));
    if (compression == "zlib" || compression == "gzip") {
        bytes = inflated(bytes, 4 * std::ssize(cells));
    } else if (compression == "zstd") {
        const QByteArray packed = std::exchange(bytes, QByteArray(4 * std::ssize(cells), 0));
        const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.constData(), packed.size());
        bytes.truncate(ZSTD_isError(size) != 0 ? 0 : static_cast<qsizetype>(size));
    } else if (!compression.empty()) {
        layer.refuse(fmt::format(R"("{}" is not one of Tiled's compressions: zlib, gzip or zstd)", compression));
    }
    if (bytes.size() != 4 * std::ssize(cells)) {
        data.refuse(fmt::format("it is damaged, or does not hold {} cells", count));
    }
    qFromLittleEndian<quint32>(bytes.constData(), std::ssize(cells), cells.data());
    return cells;
}

} // namespace chicane::tiled
