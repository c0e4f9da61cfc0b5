#pragma once

#include "core/baking/route/barriers.h"
#include "core/baking/route/station.h"
#include "core/model/baked.h"

namespace chicane {

/// The part of the route from one station to the next.
struct Leg {
    Station* from;
    Station* to;
    std::int32_t edge;
    bool endsAtGate;

    bool isAirborne() const { return from->corridor.airborne && to->corridor.airborne; }
    /// What a car would meet between these offsets to the right, or within a car's clearance of there.
    std::vector<Barrier> barriers(const Level& level, double left, double right) const;
    /// Whether anything stands in the corridor or nearly touches it.
    bool isObstructed(const Level& level) const;
};

/// How much room there is along a run of legs, in lanes side by side that cover the road and its verges.
class FreeSpace {
public:
    FreeSpace(const Level& level, std::span<const Leg> legs);

    int laneCount() const { return 2 * m_middleLane + 1; }
    double laneWidth() const { return m_laneWidth; }
    double offsetOf(int lane) const { return (lane - m_middleLane) * m_laneWidth; }

    /// From a car's middle to the nearest barrier as it crosses a leg from one lane to another, up to
    /// `passingClearance`.
    double clearance(std::size_t leg, int fromLane, int toLane) const;
    /// The barrier that it comes nearest to there, if it has less than that.
    Blockage nearest(std::size_t leg, int fromLane, int toLane) const;

private:
    /// Close enough that no barrier fits between two of them, even for a car that crosses at an angle.
    static constexpr int rowsPerLeg = 7;

    Vec3 placeOf(std::size_t leg, int row, double offset) const;

    std::span<const Leg> m_legs;
    double m_laneWidth = 1.5;
    int m_middleLane = 0;
    std::vector<std::vector<Barrier>> m_barriers;
    std::vector<double> m_clearances; ///< By leg, row and lane.
};

} // namespace chicane
