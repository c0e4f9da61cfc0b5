#pragma once

#include "core/simulation/race.h"
#include "tests/support/fixtures.h"

#include <functional>

namespace chicane::test {

/// The middle of a large map, far from its edges.
inline constexpr Vec3 pad{8000, 0, 8000};

/// Cars placed by hand on a level, and driven by the test.
class ProvingGround {
public:
    explicit ProvingGround(Level ground, const CarSpec& spec = {}, int cars = 1);

    Level level;
    RaceState state;

    Car& car(int index = 0) { return state.slots[index].car; }
    Body& body(int index = 0) { return car(index).body; }
    double speed() { return glm::length(body().velocity); }
    int respawns() const { return state.slots[0].respawns; }

    void place(const Vec3& ground, double headingDegrees, double speed = 0, int index = 0);
    /// The input is the first car's. `watch` is called after every step.
    void drive(const Input& input, double seconds, const std::function<void()>& watch = {});
};

/// A level with no tiles but these solids, over an endless floor of one surface.
Level floorOf(Surface surface, const std::vector<Solid>& solids = {}, const std::vector<BeamSpec>& beams = {});
Solid blockSolid(const Placement& placement, const Box& localBox);

/// Four computer drivers, to the end.
RaceState raceOn(const Level& level, const RaceSetup& setup = {});
int totalRespawns(const RaceState& state);

} // namespace chicane::test
