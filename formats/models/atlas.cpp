#include "formats/models/atlas.h"

#include <bit>

namespace chicane {

std::uint32_t Atlas::add(const glm::ivec2& size, Source source) {
    m_texelCount += static_cast<std::size_t>(size.x) * size.y;
    m_charts.push_back({size, std::move(source)});
    return m_charts.size() - 1;
}

std::uint32_t Atlas::add(const Paint& plain) {
    const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(plain.colour)} << 8 | plain.opacity;
    const auto [entry, isNew] = m_plainCharts.try_emplace(key);
    if (isNew) {
        entry->second = add({1, 1}, [plain](const glm::ivec2&) { return plain; });
    }
    return entry->second;
}

/// In shelves, tallest first.
void Atlas::pack() {
    std::vector<Chart*> order;
    m_size = {std::max(1.0, std::ceil(std::sqrt(m_texelCount))), 1};
    for (Chart& chart : m_charts) {
        order.push_back(&chart);
        m_size.x = std::max(m_size.x, chart.size.x);
    }
    std::ranges::stable_sort(order, std::greater{}, [](const Chart* chart) { return chart->size.y; });
    glm::ivec2 next{0};
    for (Chart* chart : order) {
        if (next.x + chart->size.x > m_size.x) {
            next = {0, m_size.y};
        }
        chart->corner = next;
        next.x += chart->size.x;
        m_size.y = std::max(m_size.y, next.y + chart->size.y);
    }
}

void Atlas::finish(Mesh& mesh) {
    /// Nearer than this to clear or opaque, a texel looks the same when it is cut out.
    constexpr int unseen = 8;
    pack();
    mesh.texture = Texture::filled(m_size.x, m_size.y, {});
    mesh.opacity.assign(mesh.texture.texels.size(), 255);
    for (Chart& chart : m_charts) {
        for (glm::ivec2 at{0}; at.y < chart.size.y; ++at.y) {
            for (at.x = 0; at.x < chart.size.x; ++at.x) {
                const Paint paint = chart.source(at);
                const std::size_t index =
                    static_cast<std::size_t>(chart.corner.y + at.y) * m_size.x + chart.corner.x + at.x;
                mesh.texture.texels[index] = paint.colour;
                mesh.opacity[index] = paint.opacity;
                chart.needsBlending |= paint.opacity > unseen && paint.opacity < 255 - unseen;
            }
        }
    }
    if (std::ranges::count(mesh.opacity, 255) == std::ssize(mesh.opacity)) {
        mesh.opacity = {};
    }
}

glm::vec2 Atlas::uvOf(std::uint32_t chart, const glm::vec2& texels) const {
    return (glm::vec2(m_charts[chart].corner) + texels) / glm::vec2(m_size);
}

} // namespace chicane
