#pragma once

#include "core/model/objects/chain.h"

namespace chicane {

inline constexpr Range beamRadiusRange{0.1, 500};

struct BeamPoint : ChainPoint {
    static constexpr bool hasSpeed = true;
    static constexpr double usualSpeed = 60; ///< u/s

    UnknownKeys unknown;
    PointId id;

    static void forEachKey(auto&& visit, auto&... point) {
        visit(positionKey, point.position...);
        visit(Key{"velocity", "Speed", "u/s", beamSpeedRange, Role::Velocity, Need::Required}, point.velocity...);
    }

    bool operator==(const BeamPoint&) const = default;
};

/// A conveyor beam: a tube that carries cars along its line.
struct Beam {
    static constexpr ObjectKind about{Category::Beam, "beam", "beams", Form::Chain, 2, 0x30D0FF, 'C'};
    static constexpr Category category = about.category;
    using Point = BeamPoint;

    std::string id;
    double radius = 12;
    double grip = 2; ///< 1/s
    bool closed = false;
    std::vector<BeamPoint> points;
    UnknownKeys unknown;
    Tags tags;

    static void forEachKey(auto&& visit, auto&... beam) {
        visit(Key{"radius", "Radius", "u", beamRadiusRange}, beam.radius...);
        visit(Key{"grip", "Grip", "/s", {0, 100}}, beam.grip...);
        visit(closedKey, beam.closed...);
    }

    Placement placement() const { return placementOfFirst(points); }
    BeamSpec spec() const { return {id, radius, grip, closed, {points.begin(), points.end()}}; }
    bool operator==(const Beam&) const = default;
};

} // namespace chicane
