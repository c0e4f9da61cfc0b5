#pragma once

#include "tests/support/fixtures.h"

namespace chicane::test {

/// A track as a person might leave it, mistakes and all: a road of brush strokes or arcs, then side roads, gaps,
/// ramps, walls, props and moved waypoints. The same seed gives the same track.
Track handBuiltTrack(std::uint64_t seed);

/// A straight wall between two points.
Wall wallBetween(const std::string& id, const Vec3& from, const Vec3& to);

} // namespace chicane::test
