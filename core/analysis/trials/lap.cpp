#include "core/analysis/trials/lap.h"

namespace chicane::lab {

Lap driveLap(const Level& level, const CarSpec& spec, const Task& task, ArmChoices arms) {
    /// Less is only a lift to hold a speed.
    constexpr double leastSpeedShed = 8;
    RaceState state = loneCar(level, spec);
    const Body& body = state.slots[0].car.body;
    Lap lap;
    double distance = 0;
    std::optional<Body> brakedFrom;
    bool isNoted = false;
    const auto watch = [&](const Racer& before, const Input& input) {
        const double speed = glm::length(body.velocity);
        distance += speed * stepSeconds;
        if (state.tick % Lap::ticksPerSample == 0) {
            lap.samples.push_back({body.position, body.velocity, distance});
        }
        if (input.throttle > 0) {
            brakedFrom.reset();
            isNoted = false;
        } else if (!brakedFrom) {
            brakedFrom = before.car.body;
        } else if (!isNoted && glm::length(brakedFrom->velocity) - speed > leastSpeedShed) {
            lap.brakingPoints.push_back(brakedFrom->position);
            isNoted = true;
        }
    };
    driveAlone(level, state, task, watch, {.arms = arms});
    if (state.finished()) {
        lap.seconds = state.tick * stepSeconds;
    }
    return lap;
}

} // namespace chicane::lab
