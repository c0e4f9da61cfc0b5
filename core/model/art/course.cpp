#include "core/model/art/tile_set.h"

namespace chicane {

std::vector<Vec3> Course::way(Side from, Side to) const {
    const auto found = ways.find(std::minmax(from, to));
    if (found == ways.end()) {
        const Vec3 middle = (mouth(from) + mouth(to)) / 2.0;
        const bool isDeadEnd = openings.has(from) != openings.has(to);
        return {isDeadEnd && !openings.has(from) ? middle : mouth(from),
                isDeadEnd && !openings.has(to) ? middle : mouth(to)};
    }
    const std::vector<Vec3>& line = found->second;
    return from < to ? line : std::vector(line.rbegin(), line.rend());
}

double Course::heightAt(const Vec3& point) const {
    Vec3 best{infinity, 0, infinity};
    for (const auto& [ends, line] : ways) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Vec3 near = glm::mix(line[index - 1], line[index],
                                       nearestShare(flat(line[index - 1]), flat(line[index]), flat(point)));
            best = flatDistance(near, point) < flatDistance(best, point) ? near : best;
        }
    }
    return best.y;
}

} // namespace chicane
