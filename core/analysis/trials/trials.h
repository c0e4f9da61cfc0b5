#pragma once

#include "core/model/basics/task.h"
#include "core/simulation/driver.h"
#include "core/simulation/race.h"

#include <functional>

/// What the lab's experiments share. All of them run the real simulation.
namespace chicane::lab {

using Path = std::vector<Vec3>;

/// One car on the grid for one lap. Its inputs are the caller's, so that mistakes can be put into a driver's.
RaceState loneCar(const Level& level, const CarSpec& spec, Skill skill = Skill::Ace);

/// The same, put here and moving ahead.
RaceState loneCarAt(const Level& level, const CarSpec& spec, const Car& car, double speed);

struct Orders {
    ArmChoices arms;
    std::function<void(Input&)> meddle; ///< It may change each input.
    std::function<bool()> isDone;
};

/// Lets a computer driver lap, until it finishes, runs out of Patience, or the task is cancelled. `watch` sees the car
/// before and after each step.
void driveAlone(const Level& level, RaceState& state, const Task& task,
                const std::function<void(const Racer& before, const Input& input)>& watch, const Orders& orders = {});

/// Whether a step changed the car's speed over the ground as only a wall can.
bool isCrash(const Racer& before, const Racer& after);

/// Whether a car here is in water, or is about to be.
bool isByWater(const Level& level, const Vec3& position);

/// Or over any other bare terrain.
bool isOverGrass(const Level& level, const Vec3& position);

/// Whether it has a start, and a route from there to a finish or round to the start again.
bool canBeRaced(const Level& level);

} // namespace chicane::lab
