#include "formats/packs/supertuxkart/spm_file.h"

#include "formats/packs/supertuxkart/kart_space.h"

#include <QDataStream>
#include <QIODevice>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include <bit>

namespace chicane::stk {

void SpmFile::addTriangle(const std::string& material, const std::array<Vertex, 3>& corners) {
    constexpr std::size_t mostVertices = 65535;
    std::vector<Buffer>& buffers = m_buffers[material];
    if (buffers.empty() || buffers.back().vertices.size() + corners.size() > mostVertices) {
        buffers.emplace_back();
    }
    Buffer& buffer = buffers.back();
    // Its front faces run clockwise.
    for (const Vertex& corner : {corners[0], corners[2], corners[1]}) {
        const glm::vec3 position = metresOf(corner.position);
        const Packed packed{std::bit_cast<std::uint32_t>(position.x), std::bit_cast<std::uint32_t>(position.y),
                            std::bit_cast<std::uint32_t>(position.z),
                            glm::packSnorm3x10_1x2({mirrored(unitOr(corner.normal, up)), 0}),
                            glm::packHalf2x16(corner.uv)};
        const auto [entry, isNew] = buffer.numbers.try_emplace(packed, buffer.vertices.size());
        if (isNew) {
            buffer.vertices.push_back(packed);
            m_bounds.include(Vec3(position));
        }
        buffer.indices.push_back(entry->second);
    }
}

void SpmFile::addTriangle(const std::string& material, const std::array<Vec3, 3>& corners) {
    addTriangle(material, std::array{Vertex{corners[0]}, Vertex{corners[1]}, Vertex{corners[2]}});
}

QByteArray SpmFile::bytes() const {
    constexpr quint8 firstVersionUnskinned = 1 << 3 | 2;
    constexpr quint8 withNormals = 1;
    constexpr std::size_t mostForByteIndices = 255;
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.setFloatingPointPrecision(QDataStream::SinglePrecision);
    out << quint8{'S'} << quint8{'P'} << firstVersionUnskinned << withNormals;
    for (const Vec3& corner : {m_bounds.min, m_bounds.max}) {
        out << corner.x << corner.y << corner.z;
    }
    out << static_cast<quint16>(m_buffers.size());
    std::size_t bufferCount = 0;
    for (const auto& [material, buffers] : m_buffers) {
        out << static_cast<quint8>(material.size());
        out.writeRawData(material.data(), static_cast<int>(material.size()));
        out << quint8{0};
        bufferCount += buffers.size();
    }
    out << quint16{1} << static_cast<quint16>(bufferCount);
    quint16 number = 0;
    for (const auto& [material, buffers] : m_buffers) {
        for (const Buffer& buffer : buffers) {
            out << static_cast<quint32>(buffer.vertices.size()) << static_cast<quint32>(buffer.indices.size())
                << number;
            for (const Packed& vertex : buffer.vertices) {
                std::ranges::for_each(vertex, [&](quint32 word) { out << word; });
            }
            for (const quint16 index : buffer.indices) {
                buffer.vertices.size() > mostForByteIndices ? out << index : out << static_cast<quint8>(index);
            }
        }
        ++number;
    }
    return bytes;
}

} // namespace chicane::stk
