#include "core/baking/tiles/centre_line.h"

#include <queue>

namespace chicane {
namespace {

constexpr std::array<Square, 8> neighbourSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

} // namespace

CentreLines::CentreLines(const SquareGrid& squares, const std::vector<bool>& drivable)
    : m_squares(squares), m_drivable(drivable), m_room(drivable.size(), squared(cellSize)) {
    // First along z alone, and then the least of those along x.
    for (const Square& step : {Square{0, 1}, Square{1, 0}}) {
        const std::vector<double> earlier = m_room;
        for (int slot = 0; slot < squares.count(); ++slot) {
            for (int away = 0; squared(away) < m_room[slot]; ++away) {
                for (const Square& other : {squares.at(slot) + step * away, squares.at(slot) - step * away}) {
                    if (squares.contains(other)) {
                        const double across = isDrivable(other) ? earlier[squares.slotOf(other)] : 0;
                        m_room[slot] = std::min(m_room[slot], squared(away) + across);
                    }
                }
            }
        }
    }
}

/// A step costs so much more near a kerb that cutting a corner never pays.
std::vector<Vec3> CentreLines::roomiestPath(int first, int last) const {
    std::vector<double> costs(m_room.size(), infinity);
    std::vector<int> towardsLast(m_room.size(), last);
    using Reached = std::pair<double, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
    costs[last] = 0;
    for (frontier.emplace(0, last); !frontier.empty();) {
        const auto [cost, slot] = frontier.top();
        frontier.pop();
        for (const Square& step : neighbourSteps) {
            const Square next = m_squares.at(slot) + step;
            if (cost > costs[slot] || !isDrivable(next)) {
                continue;
            }
            const double total = cost + glm::length(Vec2(step)) / squared(m_room[m_squares.slotOf(next)]);
            if (total < costs[m_squares.slotOf(next)]) {
                costs[m_squares.slotOf(next)] = total;
                towardsLast[m_squares.slotOf(next)] = slot;
                frontier.emplace(total, m_squares.slotOf(next));
            }
        }
    }
    std::vector<Vec3> path;
    for (int slot = towardsLast[first]; slot != last; slot = towardsLast[slot]) {
        path.push_back(m_squares.middleOf(m_squares.at(slot)));
    }
    return path;
}

/// Half way between the kerbs on either hand. The point itself where the road runs off the tile on one of them.
Vec3 CentreLines::betweenKerbs(const Vec3& point, const Vec3& direction) const {
    const Vec3 half = m_squares.footprint.size() / 2.0;
    constexpr double stride = 0.125;
    const auto reach = [&](const Vec3& way) -> std::optional<Vec3> {
        for (Vec3 at = point; std::abs(at.x) < half.x && std::abs(at.z) < half.z; at += way * stride) {
            if (!isDrivable(m_squares.under(at))) {
                return at - way * (stride / 2);
            }
        }
        return std::nullopt;
    };
    const std::optional<Vec3> left = reach(-rightOf(direction));
    const std::optional<Vec3> right = reach(rightOf(direction));
    const Vec3 middle = left && right ? (*left + *right) / 2.0 : point;
    // The path is already within a square or so. Anything more is a bay or a side street.
    return glm::distance(middle, point) < 2 ? middle : point;
}

std::vector<Vec3> CentreLines::between(const Vec3& from, const Vec3& to) const {
    constexpr int spacing = 4;
    const std::vector<Vec3> path =
        roomiestPath(m_squares.slotOf(m_squares.under(from)), m_squares.slotOf(m_squares.under(to)));
    const auto count = static_cast<int>(path.size());
    std::vector<Vec3> line{from};
    for (int index = spacing - 1; index + spacing / 2 < count; index += spacing) {
        const int reach = std::min({2 * spacing, index, count - 1 - index});
        line.push_back(betweenKerbs(path[index], path[index + reach] - path[index - reach]));
    }
    line.push_back(to);
    return line;
}

double fittedRadius(std::span<const Vec3> line) {
    Vec2 mean{0};
    for (const Vec3& point : line) {
        mean += Vec2{point.x, point.z} / static_cast<double>(line.size());
    }
    // Least squares on the circle's equation, which is linear in its centre.
    glm::dmat2 spread{0};
    Vec2 moments{0};
    for (const Vec3& point : line) {
        const Vec2 offset = Vec2{point.x, point.z} - mean;
        spread += glm::outerProduct(offset, offset);
        moments += offset * glm::dot(offset, offset) / 2.0;
    }
    const double total = spread[0][0] + spread[1][1];
    constexpr double thinness = 1e-3;
    if (glm::determinant(spread) <= thinness * squared(total)) {
        return infinity;
    }
    const Vec2 centre = glm::inverse(spread) * moments;
    return std::sqrt(glm::dot(centre, centre) + total / static_cast<double>(line.size()));
}

bool straysFromPlain(std::span<const Vec3> line, Openings openings) {
    constexpr double slack = 3;
    const std::vector<Side> sides = openings.sides();
    if (sides.size() != 2) {
        return false;
    }
    const Vec3 corner = (sideVector(sides[0]) + sideVector(sides[1])) * (cellSize / 2);
    return std::ranges::any_of(line, [&](const Vec3& point) {
        const double miss = sides[0] == opposite(sides[1]) ? glm::dot(point, rightOf(sideVector(sides[0])))
                                                           : flatDistance(point, corner) - cellSize / 2;
        return std::abs(miss) > slack;
    });
}

} // namespace chicane
