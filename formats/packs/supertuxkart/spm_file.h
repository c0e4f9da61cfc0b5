#pragma once

#include "core/level/contents.h"

#include <QByteArray>

#include <map>
#include <string>

namespace chicane::stk {

/// Builds one of the game's .spm models. It is given units, and writes the game's metres.
class SpmFile {
public:
    /// The material is the name of its texture's file.
    void addTriangle(const std::string& material, const std::array<Vertex, 3>& corners);
    /// For what is never seen.
    void addTriangle(const std::string& material, const std::array<Vec3, 3>& corners);

    bool empty() const { return m_buffers.empty(); }
    QByteArray bytes() const;

private:
    /// Position, normal and uv, as they are stored.
    using Packed = std::array<std::uint32_t, 5>;

    struct Buffer {
        std::vector<Packed> vertices;
        std::map<Packed, std::uint16_t> numbers;
        std::vector<std::uint16_t> indices;
    };

    std::map<std::string, std::vector<Buffer>> m_buffers;
    Box m_bounds; ///< In the game's metres.
};

} // namespace chicane::stk
