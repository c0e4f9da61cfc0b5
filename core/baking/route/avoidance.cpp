#include "core/baking/route/avoidance.h"

#include "core/baking/route/free_space.h"
#include <ranges>

namespace chicane {

namespace {

/// Before and after an obstacle, for a car to move across in.
constexpr std::size_t legsOfApproach = 6;
/// With less from its middle, a car does not fit.
constexpr double tightestClearance = chassisHalfSize.x + 0.4;
/// The costs are in units of a car's straying 1 u from the road at one station.
constexpr double crashCost = 2000;

/// Finds the cheapest way through a run of legs, lane by lane, by dynamic programming. Every cost is finite, so where
/// there is no way it still gives the least bad.
class Detour {
public:
    Detour(const Level& level, std::span<const Leg> legs) : m_level(level), m_legs(legs), m_space(level, legs) {
        constexpr double widestSwerve = 24; ///< In one leg.
        m_mostShift = std::max(1, static_cast<int>(widestSwerve / m_space.laneWidth()));
        chooseLanes();
    }

    void reportTo(std::vector<Blockage>& blockages) const {
        // With only a wheel on the kerb, a car is still on the road.
        constexpr double offRoad = passingClearance + 1;
        bool wasBlocked = false;
        bool hasLeftRoad = false;
        for (std::size_t leg = 0; leg < m_legs.size(); ++leg) {
            const bool isBlocked = !m_legs[leg].isAirborne() &&
                                   m_space.clearance(leg, m_lanes[leg], m_lanes[leg + 1]) < tightestClearance - 1;
            if (isBlocked && !wasBlocked) {
                blockages.push_back(m_space.nearest(leg, m_lanes[leg], m_lanes[leg + 1]));
            }
            wasBlocked = wasBlocked || isBlocked;
            hasLeftRoad =
                hasLeftRoad ||
                std::abs(m_space.offsetOf(m_lanes[leg])) - (stationAt(leg).width / 2 - passingClearance) > offRoad;
        }
        const int middle = m_space.laneCount() / 2;
        for (std::size_t leg = 0; leg < m_legs.size() && hasLeftRoad && !wasBlocked; ++leg) {
            if (m_space.clearance(leg, middle, middle) < tightestClearance) {
                blockages.push_back(m_space.nearest(leg, middle, middle));
                blockages.back().hasWayRound = true;
                return;
            }
        }
    }

    /// Each corridor becomes as wide round the way as is safe, and no wider than it was.
    void narrowCorridors() const {
        const std::vector<int> left = widened(-1);
        const std::vector<int> right = widened(1);
        for (std::size_t index = 0; index < m_lanes.size(); ++index) {
            Station& station = stationAt(index);
            Corridor& corridor = station.corridor;
            const double offset = m_space.offsetOf(m_lanes[index]);
            const bool wasInside = strayOf(station, offset) < m_space.laneWidth() / 2;
            station.offset = wasInside ? std::clamp(offset, corridor.left, corridor.right) : offset;
            corridor.left =
                std::min(station.offset, std::max(m_space.offsetOf(left[index]), std::min(corridor.left, offset)));
            corridor.right =
                std::max(station.offset, std::min(m_space.offsetOf(right[index]), std::max(corridor.right, offset)));
        }
    }

private:
    Station& stationAt(std::size_t index) const { return index == 0 ? *m_legs.front().from : *m_legs[index - 1].to; }

    static double strayOf(const Station& station, double offset) {
        return std::max({0.0, station.corridor.left - offset, offset - station.corridor.right});
    }

    std::vector<double> costsOfStanding(std::size_t index) const {
        constexpr double bindingWeight = 60;
        constexpr double gateMargin = 10; ///< Beyond the road's edge, and within what a gate counts.
        constexpr double centringWeight = 1e-3;
        const Station& station = stationAt(index);
        const bool isBound =
            station.corridor.isBinding || station.corridor.overGap || index == 0 || index == m_legs.size();
        const bool isGate = index > 0 && m_legs[index - 1].endsAtGate;
        std::vector<double> costs;
        for (int lane = 0; lane < m_space.laneCount(); ++lane) {
            const double offset = m_space.offsetOf(lane);
            const double stray = strayOf(station, offset);
            const Vec3 outerWheel = station.at(offset + std::copysign(chassisHalfSize.x, offset));
            const bool isLost = (isGate && std::abs(offset) > station.width / 2 + gateMargin) ||
                                (stray > chassisHalfSize.x && !floorUnder(m_level, outerWheel).found());
            costs.push_back(stray * (isBound ? bindingWeight : 1) + (isLost ? 2 * crashCost : 0) +
                            centringWeight * std::abs(offset));
        }
        return costs;
    }

    double costOfCrossing(std::size_t leg, int fromLane, int toLane) const {
        constexpr double tightnessWeight = 6;
        // It may well fly over the thing, and must not miss its ramp for fear of it.
        constexpr double airborneShare = 0.05;
        const double clearance = m_space.clearance(leg, fromLane, toLane);
        const double cost =
            tightnessWeight * squared(passingClearance - clearance) + (clearance < tightestClearance ? crashCost : 0);
        return m_legs[leg].isAirborne() ? cost * airborneShare : cost;
    }

    /// To the right of the leg's own direction, for each shift of lanes.
    std::vector<double> anglesOf(const Leg& leg) const {
        std::vector<double> radians;
        for (int shift = -m_mostShift; shift <= m_mostShift; ++shift) {
            radians.push_back(
                portable::atan2(shift * m_space.laneWidth(), flatDistance(leg.from->centre, leg.to->centre) + 1e-6));
        }
        return radians;
    }

    /// A state is a lane and the shift by which it was reached, since the cost of a bend depends on both.
    void chooseLanes() {
        constexpr double bendWeight = 120; ///< For a radian, squared.
        constexpr double airborneBendWeight = 10 * bendWeight;
        const int lanes = m_space.laneCount();
        const int shifts = 2 * m_mostShift + 1;
        std::vector<double> angles = anglesOf(m_legs.front());
        std::vector<double> costs(static_cast<std::size_t>(lanes) * shifts, infinity);
        const std::vector<double> first = costsOfStanding(0);
        for (int lane = 0; lane < lanes; ++lane) {
            costs[lane * shifts + m_mostShift] = first[lane];
        }
        std::vector<std::vector<std::uint8_t>> earlierShifts;
        for (std::size_t leg = 0; leg < m_legs.size(); ++leg) {
            const std::vector<double> before = std::exchange(costs, std::vector(costs.size(), infinity));
            const std::vector<double> anglesBefore = std::exchange(angles, anglesOf(m_legs[leg]));
            const std::vector<double> standing = costsOfStanding(leg + 1);
            const Station& station = stationAt(leg);
            const Vec3 in = leg == 0 ? Vec3{0} : flat(station.centre - stationAt(leg - 1).centre);
            const Vec3 out = flat(stationAt(leg + 1).centre - station.centre);
            const double turn = leg == 0 ? 0 : portable::atan2(-glm::cross(in, out).y, glm::dot(in, out) + 1e-9);
            const double weight = station.corridor.airborne ? airborneBendWeight : bendWeight;
            std::vector<std::uint8_t>& earlier = earlierShifts.emplace_back(costs.size());
            for (int state = 0; state < lanes * shifts; ++state) {
                const int lane = state / shifts;
                const int fromLane = lane - (state % shifts - m_mostShift);
                if (fromLane < 0 || fromLane >= lanes) {
                    continue;
                }
                const double heading = turn + angles[state % shifts];
                for (int shift = 0; shift < shifts; ++shift) {
                    const double cost =
                        before[fromLane * shifts + shift] + weight * squared(heading - anglesBefore[shift]);
                    if (cost < costs[state]) {
                        costs[state] = cost;
                        earlier[state] = static_cast<std::uint8_t>(shift);
                    }
                }
                costs[state] += standing[lane] + costOfCrossing(leg, fromLane, lane);
            }
        }
        auto state = static_cast<int>(std::ranges::min_element(costs) - costs.begin());
        m_lanes.assign(m_legs.size() + 1, state / shifts);
        for (std::size_t leg = m_legs.size(); leg-- > 0;) {
            m_lanes[leg] = state / shifts - (state % shifts - m_mostShift);
            state = m_lanes[leg] * shifts + earlierShifts[leg][state];
        }
    }

    /// The way, moved to one side a lane at a time for as long as it comes no nearer to anything.
    std::vector<int> widened(int side) const {
        std::vector<int> lanes = m_lanes;
        const auto isAsClear = [&](std::size_t leg, int fromShift, int toShift) {
            const int from = lanes[leg] + fromShift;
            const int to = lanes[leg + 1] + toShift;
            return std::abs(to - from) <= m_mostShift &&
                   m_space.clearance(leg, from, to) >= m_space.clearance(leg, lanes[leg], lanes[leg + 1]) - 1e-6;
        };
        for (bool hasMoved = true; std::exchange(hasMoved, false);) {
            for (std::size_t index = 0; index < lanes.size(); ++index) {
                const Corridor& corridor = stationAt(index).corridor;
                const int lane = lanes[index] + side;
                const double room = side > 0 ? corridor.right - m_space.offsetOf(lanes[index])
                                             : m_space.offsetOf(lanes[index]) - corridor.left;
                if (room > 0 && lane >= 0 && lane < m_space.laneCount() &&
                    (index == 0 || isAsClear(index - 1, 0, side)) &&
                    (index == m_legs.size() || isAsClear(index, side, 0))) {
                    lanes[index] = lane;
                    hasMoved = true;
                }
            }
        }
        return lanes;
    }

    const Level& m_level;
    std::span<const Leg> m_legs;
    FreeSpace m_space;
    int m_mostShift;
    std::vector<int> m_lanes; ///< At each station.
};

/// Each arm's legs in order, parted at its teleporters and stunts.
std::vector<std::vector<Leg>> strandsOf(const Route& route, std::vector<Station>& stations) {
    std::vector<std::vector<Leg>> strands;
    for (const std::vector<std::int32_t>& arm : route.arms()) {
        strands.emplace_back();
        for (const std::int32_t index : arm) {
            const RouteEdge& edge = route.edges[index];
            if (edge.kind == EdgeKind::Teleport) {
                strands.emplace_back();
                continue;
            }
            for (std::int32_t from = edge.from, to = edge.firstLinePoint;;
                 from = std::exchange(to, stations[to].next)) {
                if (!stations[from].stunt && !stations[to].stunt) {
                    strands.back().push_back({&stations[from], &stations[to], index, to == edge.to});
                } else if (!strands.back().empty()) {
                    strands.emplace_back();
                }
                if (to == edge.to) {
                    break;
                }
            }
        }
    }
    return strands;
}

/// The middle of the longest run of clear legs.
std::ptrdiff_t clearestOf(const std::vector<bool>& isObstructed) {
    std::ptrdiff_t best = 0;
    for (std::ptrdiff_t index = 0, run = 0, longest = 0; index < std::ssize(isObstructed); ++index) {
        run = isObstructed[index] ? 0 : run + 1;
        best = run > longest ? index - run / 2 : best;
        longest = std::max(longest, run);
    }
    return best;
}

/// Adds each run of legs that has obstacles in it, with room to approach and to leave them.
void findObstructed(const Level& level, std::vector<Leg>& legs, std::vector<std::span<const Leg>>& runs) {
    std::vector<bool> isObstructed(legs.size());
    std::transform(legs.begin(), legs.end(), isObstructed.begin(),
                   [&](const Leg& leg) { return leg.isObstructed(level); });
    if (!legs.empty() && legs.front().from == legs.back().to) {
        // A ring is opened where no detour runs across the join.
        const std::ptrdiff_t join = clearestOf(isObstructed);
        std::ranges::rotate(legs, legs.begin() + join);
        std::rotate(isObstructed.begin(), isObstructed.begin() + join, isObstructed.end());
    }
    for (std::size_t first = 0; first < legs.size(); ++first) {
        if (!isObstructed[first]) {
            continue;
        }
        std::size_t last = first;
        for (std::size_t next = first; next < std::min(legs.size(), last + 2 * legsOfApproach + 2); ++next) {
            last = isObstructed[next] ? next : last;
        }
        const std::size_t begin = first - std::min(first, legsOfApproach);
        runs.push_back(std::span(legs).subspan(begin, std::min(legs.size(), last + legsOfApproach + 1) - begin));
        first = last;
    }
}

} // namespace

std::optional<std::vector<Blockage>> avoidObstacles(const Level& level, const Route& route,
                                                    std::vector<Station>& stations, double longestDetours) {
    std::vector<std::vector<Leg>> strands = strandsOf(route, stations);
    std::vector<std::span<const Leg>> runs;
    for (std::vector<Leg>& legs : strands) {
        findObstructed(level, legs, runs);
    }
    double length = 0;
    for (const Leg& leg : std::views::join(runs)) {
        length += glm::distance(leg.from->centre, leg.to->centre);
    }
    if (length > longestDetours) {
        return std::nullopt;
    }
    std::vector<Blockage> blockages;
    for (const std::span<const Leg> legs : runs) {
        const Detour detour(level, legs);
        detour.reportTo(blockages);
        detour.narrowCorridors();
    }
    return blockages;
}

} // namespace chicane
