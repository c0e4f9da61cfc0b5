#pragma once

#include "formats/models/material.h"

#include <functional>
#include <unordered_map>

namespace chicane {

/// Packs rectangles of paint, its charts, into the one texture that a Mesh has.
class Atlas {
public:
    using Source = std::function<Paint(const glm::ivec2& texel)>;

    /// Each returns the chart's number. A source is not asked until the atlas is finished.
    std::uint32_t add(const glm::ivec2& size, Source source);
    std::uint32_t add(const Paint& plain);

    std::size_t texelCount() const { return m_texelCount; }

    /// Gives the mesh its texture and opacity.
    void finish(Mesh& mesh);
    /// These two serve once it is finished.
    glm::vec2 uvOf(std::uint32_t chart, const glm::vec2& texels) const;
    bool needsBlending(std::uint32_t chart) const { return m_charts[chart].needsBlending; }

private:
    struct Chart {
        glm::ivec2 size{1};
        Source source;
        glm::ivec2 corner{0};
        bool needsBlending = false;
    };

    void pack();

    std::vector<Chart> m_charts;
    std::unordered_map<std::uint64_t, std::uint32_t> m_plainCharts;
    std::size_t m_texelCount = 0;
    glm::ivec2 m_size{1};
};

} // namespace chicane
