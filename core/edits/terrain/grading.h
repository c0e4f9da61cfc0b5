#pragma once

#include "core/model/baked.h"

namespace chicane {

/// Of a road that is laid on the ground.
inline constexpr double steepestGradient = 0.12;

/// Lays arc roads over the designer's terrain, and over its water.
class Grader {
public:
    /// The ground tells it of lakes. With no terrain, it lays roads level on the lawn.
    explicit Grader(const Track& track, Ground ground = {})
        : m_terrain(track.terrain.value_or(Terrain{})), m_ground(std::move(ground)) {}

    double heightAt(const Vec3& point) const;

    /// The same road as seen from above, as near to the ground as the gradient allows, with the points that this needs.
    /// A stunt, or an end that is held, stays as it is, even if the road must then be steeper.
    ArcRoad laid(ArcRoad road, bool holdsFirst = false, bool holdsLast = false) const;

    /// The same for one piece. The points that it adds follow that piece's first.
    ArcRoad withPieceLaid(ArcRoad road, std::size_t piece, bool holdsFirst, bool holdsLast) const;

private:
    ArcRoad laidWhole(ArcRoad road, bool holdsFirst, bool holdsLast) const;

    Terrain m_terrain;
    Ground m_ground;
};

/// Those of these ids, or all if there are none. Their ends stay on the roads and tiles that they join.
Result<Track> layRoadsOnGround(Track track, const Ground& ground, const std::set<std::string>& ids = {});

} // namespace chicane
