#include "drawing/covered_marks.h"

#include "core/level/level_queries.h"
#include "drawing/track_marks.h"

namespace chicane {
namespace {

/// Rays are dear, so a slanting one is cast only near a place that has something straight above it.
class Covering {
public:
    Covering(const Level& level, const std::optional<Vec3>& eye) : m_level(level), m_eye(eye) {}

    void survey(const Vec3& point) {
        if (m_eye && isRoofed(point) && !isNearRoof(point, cellSize / 2)) {
            m_roofed.push_back(point);
        }
    }

    bool covers(const Vec3& point) const {
        if (!m_eye) {
            return isRoofed(point);
        }
        const Vec3 start = point + up * lift;
        const Vec3 way = unitOr(*m_eye - start, up);
        const double limit = isNearRoof(point, reach) ? std::min(reach, glm::distance(*m_eye, start)) : 0;
        // In short stretches, since a ray is tested against all that is in its box.
        for (int stretch = 0; stretch * stride < limit; ++stretch) {
            if (castRay(m_level, start + way * (stretch * stride), way, stride).found()) {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr double lift = 5;
    static constexpr double reach = 120;
    static constexpr double stride = 20;

    bool isRoofed(const Vec3& point) const {
        constexpr double highest = 400;
        return castRay(m_level, point + up * highest, -up, highest - lift).found();
    }

    bool isNearRoof(const Vec3& point, double distance) const {
        return std::ranges::any_of(
            m_roofed, [&](const Vec3& roofed) { return lengthSquared(roofed - point) < squared(distance); });
    }

    const Level& m_level;
    std::optional<Vec3> m_eye;
    std::vector<Vec3> m_roofed;
};

void forEachStep(const Overlay::Line& line, double spacing, auto&& visit) {
    for (std::size_t index = 1; index < line.points.size(); ++index) {
        const Vec3& from = line.points[index - 1];
        const Vec3& to = line.points[index];
        const int steps = 1 + static_cast<int>(glm::distance(from, to) / spacing);
        for (int step = 0; step < steps; ++step) {
            visit(glm::mix(from, to, 1.0 * step / steps), glm::mix(from, to, (step + 1.0) / steps));
        }
    }
}

} // namespace

void fadeCoveredMarks(Overlay& overlay, const Level& level, const std::optional<Vec3>& eye) {
    // With more in view, a deck is only a few pixels wide.
    constexpr std::size_t mostSteps = 2500;
    constexpr double spacing = 14;
    std::vector<Vec3> middles;
    for (const Overlay::Line& line : overlay.lines) {
        if (line.isOnRoad && middles.size() <= mostSteps) {
            forEachStep(line, spacing, [&](const Vec3& from, const Vec3& to) { middles.push_back((from + to) / 2.0); });
        }
    }
    if (middles.size() > mostSteps) {
        return;
    }
    Covering covering(level, eye);
    std::ranges::for_each(middles, [&](const Vec3& middle) { covering.survey(middle); });
    std::vector<Overlay::Line> lines;
    for (Overlay::Line& line : overlay.lines) {
        if (!line.isOnRoad) {
            lines.push_back(std::move(line));
            continue;
        }
        QColor faint = line.colour;
        faint.setAlpha(45);
        std::optional<bool> wasCovered;
        forEachStep(line, spacing, [&](const Vec3& from, const Vec3& to) {
            const bool isCovered = covering.covers((from + to) / 2.0);
            if (std::exchange(wasCovered, isCovered) != isCovered) {
                lines.push_back(
                    {{from}, isCovered ? faint : line.colour, isCovered ? 1 : line.pixels, line.dashed || isCovered});
            }
            lines.back().points.push_back(to);
        });
    }
    overlay.lines = std::move(lines);
    std::erase_if(overlay.arrowheads, [&](const Overlay::Arrowhead& arrow) {
        return arrow.colour == routeColour && covering.covers(arrow.position);
    });
}

} // namespace chicane
