#include "core/baking/route/least_curvature.h"
#include <deque>

namespace chicane {
namespace {

/// Symmetric and positive definite. Each row is stored from its first entry to the diagonal, which is three entries
/// except in the last two rows of a loop.
class Skyline {
public:
    Skyline(std::size_t size, bool isLoop) {
        for (std::size_t row = 0; row < size; ++row) {
            m_firsts.push_back(row < 2 || (isLoop && row + 2 >= size) ? 0 : row - 2);
            m_starts.push_back(m_values.size());
            m_values.resize(m_values.size() + row - m_firsts.back() + 1);
        }
    }

    void clear() { std::ranges::fill(m_values, 0); }
    /// The column must not be past the row.
    double& at(std::size_t row, std::size_t column) { return m_values[m_starts[row] + column - m_firsts[row]]; }

    /// By Cholesky's factors, which take its place.
    void solve(std::vector<double>& vector) {
        for (std::size_t row = 0; row < vector.size(); ++row) {
            for (std::size_t column = m_firsts[row]; column <= row; ++column) {
                double sum = at(row, column);
                for (std::size_t inner = std::max(m_firsts[row], m_firsts[column]); inner < column; ++inner) {
                    sum -= at(row, inner) * at(column, inner);
                }
                // Far along a dense row, what is left is too small to matter and slow to work with.
                sum = std::abs(sum) < 1e-100 ? 0 : sum;
                at(row, column) = column == row ? std::sqrt(std::max(sum, 1e-30)) : sum / at(column, column);
                vector[row] =
                    column == row ? vector[row] / at(row, row) : vector[row] - at(row, column) * vector[column];
            }
        }
        for (std::size_t row = vector.size(); row-- > 0;) {
            vector[row] /= at(row, row);
            for (std::size_t column = m_firsts[row]; column < row; ++column) {
                vector[column] -= at(row, column) * vector[row];
            }
        }
    }

private:
    std::vector<std::size_t> m_firsts;
    std::vector<std::size_t> m_starts;
    std::vector<double> m_values;
};

/// Its square is the squared curvature, summed over the middle point's share of the line.
double bendAt(const std::array<Vec3, 3>& points) {
    const auto& [a, b, c] = points;
    return flatCurvature(a, b, c) * std::sqrt((flatDistance(a, b) + flatDistance(b, c)) / 2);
}

/// Gauss-Newton steps, kept inside the corridors by a primal-dual interior-point method.
class LineSolver {
public:
    /// The stations are in order. The first and last `fixed` of them do not move.
    LineSolver(std::vector<Station*> run, std::array<std::size_t, 2> fixed, bool isLoop, double lengthWeight)
        : m_run(std::move(run)),
          m_isLoop(isLoop),
          m_lengthWeight(lengthWeight),
          m_matrix(m_run.size(), isLoop),
          m_step(m_run.size()) {
        constexpr double leastRoom = 1e-2;
        for (std::size_t index = 0; index < m_run.size(); ++index) {
            Station& station = *m_run[index];
            const auto [left, right] = std::pair(station.corridor.left, station.corridor.right);
            m_isFree.push_back(index >= fixed[0] && index + fixed[1] < m_run.size() && right - left > leastRoom);
            if (m_isFree.back()) {
                station.offset = std::clamp(station.offset, glm::mix(left, right, 0.2), glm::mix(left, right, 0.8));
            }
            m_pushes.push_back(
                {m_barrier / std::max(roomAt(index, 0), leastRoom), m_barrier / std::max(roomAt(index, 1), leastRoom)});
        }
    }

    void solve() {
        constexpr int mostSteps = 40;
        constexpr double settledBarrier = 1e-10;
        for (int count = 0; count < mostSteps && m_barrier > settledBarrier; ++count) {
            assemble();
            m_matrix.solve(m_step);
            advance();
        }
    }

private:
    double roomAt(std::size_t index, int side) const {
        const Station& station = *m_run[index];
        return side == 0 ? station.offset - station.corridor.left : station.corridor.right - station.offset;
    }

    void addLength(std::size_t from, std::size_t to) {
        const Vec3 span = flat(m_run[to]->position() - m_run[from]->position());
        const double length = glm::length(span) + 1e-3;
        const std::array indexes{from, to};
        std::array<double, 2> sideways{};
        for (const std::size_t end : {0, 1}) {
            const Vec3 way = m_isFree[indexes[end]] ? m_run[indexes[end]]->right * (end == 0 ? -1.0 : 1.0) : Vec3{0};
            sideways[end] = glm::dot(way, rightOf(span));
            m_step[indexes[end]] -= m_lengthWeight / 2 * glm::dot(way, span) / length;
            m_matrix.at(indexes[end], indexes[end]) += m_lengthWeight / 2 * squared(sideways[end]) / length;
        }
        m_matrix.at(std::max(from, to), std::min(from, to)) += m_lengthWeight / 2 * sideways[0] * sideways[1] / length;
    }

    void assemble() {
        constexpr double nudge = 1e-4;
        constexpr double damping = 1e-11;
        const std::size_t count = m_run.size();
        m_matrix.clear();
        std::ranges::fill(m_step, 0);
        for (std::size_t first = 0; first + (m_isLoop ? 0 : 1) < count; ++first) {
            addLength(first, (first + 1) % count);
        }
        for (std::size_t first = 0; first + (m_isLoop ? 0 : 2) < count; ++first) {
            const std::array indexes{first, (first + 1) % count, (first + 2) % count};
            const std::array points{m_run[indexes[0]]->position(), m_run[indexes[1]]->position(),
                                    m_run[indexes[2]]->position()};
            const double bend = bendAt(points);
            std::array<double, 3> slopes{};
            for (std::size_t own = 0; own < 3; ++own) {
                std::array moved = points;
                moved[own] += m_run[indexes[own]]->right * nudge;
                slopes[own] = m_isFree[indexes[own]] ? (bendAt(moved) - bend) / nudge : 0;
                m_step[indexes[own]] -= slopes[own] * bend;
                for (std::size_t other = 0; other <= own; ++other) {
                    m_matrix.at(std::max(indexes[own], indexes[other]), std::min(indexes[own], indexes[other])) +=
                        slopes[own] * slopes[other];
                }
            }
        }
        for (std::size_t index = 0; index < count; ++index) {
            m_matrix.at(index, index) += m_isFree[index] ? damping + m_pushes[index][0] / roomAt(index, 0) +
                                                               m_pushes[index][1] / roomAt(index, 1)
                                                         : 1;
            m_step[index] += m_isFree[index] ? m_barrier / roomAt(index, 0) - m_barrier / roomAt(index, 1) : 0;
        }
    }

    void advance() {
        constexpr double safeShare = 0.95;
        constexpr double barrierShare = 0.25;
        double share = 1;
        for (std::size_t index = 0; index < m_run.size(); ++index) {
            if (m_isFree[index] && m_step[index] != 0) {
                share = std::min(share, safeShare * roomAt(index, m_step[index] < 0 ? 0 : 1) / std::abs(m_step[index]));
            }
        }
        double gaps = 0;
        double count = 0;
        for (std::size_t index = 0; index < m_run.size(); ++index) {
            for (int side = 0; side < 2 && m_isFree[index]; ++side) {
                double& push = m_pushes[index][side];
                const double growth = side == 0 ? m_step[index] : -m_step[index];
                push = std::max((1 - safeShare) * push,
                                push + share * ((m_barrier - push * growth) / roomAt(index, side) - push));
                gaps += push * (roomAt(index, side) + share * growth);
                count += 1;
            }
            m_run[index]->offset += m_isFree[index] ? share * m_step[index] : 0;
        }
        m_barrier = barrierShare * gaps / std::max(count, 1.0);
    }

    std::vector<Station*> m_run;
    bool m_isLoop;
    double m_lengthWeight; ///< A unit of length costs as much as this squared curvature along it.
    Skyline m_matrix;
    std::vector<double> m_step;
    std::vector<bool> m_isFree;
    std::vector<std::array<double, 2>> m_pushes; ///< Of the corridor's left and right sides: the dual variables.
    double m_barrier = 1e-5;
};

} // namespace

void minimiseCurvature(std::vector<Station>& stations, const CarSpec& car) {
    const double flatOutCurvature = car.grip * gravity / squared(car.topSpeed);
    std::vector<bool> isTaken(stations.size());
    const auto isOpen = [&](std::int32_t index) {
        return index != noIndex && stations[index].isOnCurve() && !stations[index].stunt && !isTaken[index];
    };
    for (std::int32_t seed = 0; seed < std::ssize(stations); ++seed) {
        std::deque<Station*> run;
        std::int32_t after = seed;
        for (; isOpen(after); after = stations[after].next) {
            isTaken[after] = true;
            run.push_back(&stations[after]);
        }
        std::int32_t before = stations[seed].previous;
        for (; !run.empty() && isOpen(before); before = stations[before].previous) {
            isTaken[before] = true;
            run.push_front(&stations[before]);
        }
        constexpr std::size_t fewest = 5;
        if (run.size() < fewest) {
            continue;
        }
        // Two stations that stay at each end make it meet the rest of the line smoothly.
        const bool isLoop = after == seed;
        std::array<std::size_t, 2> fixed{};
        for (; !isLoop && fixed[0] < 2 && before != noIndex; before = stations[before].previous, ++fixed[0]) {
            run.push_front(&stations[before]);
        }
        for (; !isLoop && fixed[1] < 2 && after != noIndex; after = stations[after].next, ++fixed[1]) {
            run.push_back(&stations[after]);
        }
        // It begins and ends in the middle of the road, where the grid and the finish are.
        fixed = {isLoop ? 0 : std::max<std::size_t>(fixed[0], 1), isLoop ? 0 : std::max<std::size_t>(fixed[1], 1)};
        LineSolver({run.begin(), run.end()}, fixed, isLoop, squared(flatOutCurvature)).solve();
    }
}

} // namespace chicane
