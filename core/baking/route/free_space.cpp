#include "core/baking/route/free_space.h"

namespace chicane {

std::vector<Barrier> Leg::barriers(const Level& level, double left, double right) const {
    const RayHit near = floorUnder(level, from->centre);
    const RayHit far = floorUnder(level, to->centre);
    if (!near.found() || !far.found() ||
        (from->corridor.inBeam && to->corridor.inBeam && std::min(near.distance, far.distance) > 1)) {
        return {};
    }
    const Vec3 start = from->centre - up * near.distance;
    const Vec3 span = to->centre - up * far.distance - start;
    const Placement road = Placement::lyingOn(start, glm::normalize(near.normal + far.normal), span);
    Box space;
    for (const Station* station : {from, to}) {
        for (const double offset : {left, right}) {
            space.include(road.toLocal(Vec3{station->at(offset).x, start.y, station->at(offset).z}));
        }
    }
    space = space.grown(passingClearance);
    // A ramp carries a car over what lies under its lip.
    const double lift = from->corridor.airborne ? std::min(from->corridor.flightHeight, to->corridor.flightHeight)
                                                : to->corridor.flightHeight;
    space.min.y = carBox.min.y + lift;
    space.max.y = carBox.max.y + lift;
    return barriersIn(level, road, space, from->corridor.airborne || to->corridor.airborne);
}

bool Leg::isObstructed(const Level& level) const {
    // Less than the clearance that a corridor keeps from a wall beside it.
    constexpr double leastClearance = passingClearance - 2;
    const Corridor& near = from->corridor;
    const Corridor& far = to->corridor;
    const std::array corners{flat(from->at(near.left)), flat(to->at(far.left)), flat(to->at(far.right)),
                             flat(from->at(near.right))};
    const auto isInWay = [&](const Barrier& barrier) {
        const auto sideOf = [](const Vec3& a, const Vec3& b, const Vec3& point) {
            return glm::cross(b - a, point - a).y > 0;
        };
        bool isInside = true;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Barrier side{corners[index], corners[(index + 1) % corners.size()]};
            const bool crosses =
                sideOf(side.from, side.to, barrier.from) != sideOf(side.from, side.to, barrier.to) &&
                sideOf(barrier.from, barrier.to, side.from) != sideOf(barrier.from, barrier.to, side.to);
            if (crosses || std::min({barrier.distanceTo(side.from), side.distanceTo(barrier.from),
                                     side.distanceTo(barrier.to)}) < leastClearance) {
                return true;
            }
            isInside = isInside && !sideOf(side.from, side.to, barrier.from) && side.from != side.to;
        }
        return isInside;
    };
    return std::ranges::any_of(barriers(level, std::min(near.left, far.left), std::max(near.right, far.right)),
                               isInWay);
}

FreeSpace::FreeSpace(const Level& level, std::span<const Leg> legs) : m_legs(legs) {
    constexpr double vergeReach = 20;
    constexpr double furthestReach = 120;
    constexpr int mostLanesAside = 32;
    double reach = 0;
    for (const Leg& leg : legs) {
        reach = std::max(reach, std::min(leg.to->width / 2 + vergeReach, furthestReach));
    }
    m_laneWidth = std::max(m_laneWidth, reach / mostLanesAside);
    m_middleLane = static_cast<int>(reach / m_laneWidth);
    m_clearances.assign(legs.size() * rowsPerLeg * laneCount(), passingClearance);
    auto clearances = m_clearances.begin();
    for (std::size_t leg = 0; leg < legs.size(); ++leg) {
        m_barriers.push_back(legs[leg].barriers(level, -reach, reach));
        for (int row = 0; row < rowsPerLeg; ++row, clearances += laneCount()) {
            const Vec3 middle = placeOf(leg, row, 0);
            const Vec3 across = placeOf(leg, row, 1) - middle;
            for (const Barrier& barrier : m_barriers.back()) {
                // Only the lanes that it lies across can be near it.
                const auto [least, most] =
                    std::minmax({glm::dot(barrier.from - middle, across), glm::dot(barrier.to - middle, across)});
                const auto laneAt = [&](double offset) {
                    return std::clamp(static_cast<int>(offset / m_laneWidth) + m_middleLane, 0, laneCount() - 1);
                };
                for (int lane = laneAt(least - passingClearance); lane <= laneAt(most + passingClearance); ++lane) {
                    clearances[lane] = std::min(clearances[lane], barrier.distanceTo(middle + across * offsetOf(lane)));
                }
            }
        }
    }
}

Vec3 FreeSpace::placeOf(std::size_t leg, int row, double offset) const {
    return glm::mix(m_legs[leg].from->at(offset), m_legs[leg].to->at(offset), row / (rowsPerLeg - 1.0));
}

double FreeSpace::clearance(std::size_t leg, int fromLane, int toLane) const {
    constexpr int parts = rowsPerLeg - 1;
    double least = passingClearance;
    for (int row = 0; row < rowsPerLeg; ++row) {
        const int scaled = fromLane * (parts - row) + toLane * row;
        const std::size_t index = (leg * rowsPerLeg + row) * laneCount() + scaled / parts;
        const double share = static_cast<double>(scaled % parts) / parts;
        least = std::min(least, glm::mix(m_clearances[index], m_clearances[index + (share > 0 ? 1 : 0)], share));
    }
    return least;
}

Blockage FreeSpace::nearest(std::size_t leg, int fromLane, int toLane) const {
    Blockage blockage{m_legs[leg].edge, m_legs[leg].from->centre};
    double least = infinity;
    for (int row = 0; row < rowsPerLeg; ++row) {
        const Vec3 place = placeOf(leg, row, glm::mix(offsetOf(fromLane), offsetOf(toLane), row / (rowsPerLeg - 1.0)));
        for (const Barrier& barrier : m_barriers[leg]) {
            // Of two faces that it goes through, the first.
            if (barrier.distanceTo(place) < least - 1e-3 && least > 1.5) {
                least = barrier.distanceTo(place);
                blockage.position = nearestOnSegment(barrier.from, barrier.to, flat(place)) + up * place.y;
                blockage.source = barrier.source;
                blockage.origin = barrier.origin;
            }
        }
    }
    return blockage;
}

} // namespace chicane
