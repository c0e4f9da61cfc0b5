#pragma once

#include "core/simulation/race.h"

#include <vector>

namespace chicane {

/// Turns frames of any length into whole steps, so that the frame rate never changes a race.
class RaceClock {
public:
    /// How many steps are due after this much more time. After a stall the race slows down instead of teleporting
    /// ahead.
    int stepsDue(double seconds) {
        constexpr double longestFrameSeconds = 0.25;
        m_owedSteps += std::min(seconds, longestFrameSeconds) * ticksPerSecond;
        const auto due = static_cast<int>(m_owedSteps);
        m_owedSteps -= due;
        return due;
    }

    /// How far the present is between the last step and the next, from 0 to 1.
    double shareOfStep() const { return m_owedSteps; }

private:
    double m_owedSteps = 0;
};

/// The inputs of a race from its start, with the state's hash after each.
struct Recording {
    struct Tick {
        Inputs inputs;
        std::uint64_t hash;
    };

    RaceSetup setup;
    std::vector<Tick> ticks;

    /// Steps the race and notes the tick. From an earlier snapshot, it replaces what came after that.
    void stepAndRecord(const Level& level, const Inputs& inputs, RaceState& state) {
        ticks.resize(state.tick);
        step(level, inputs, state);
        ticks.push_back({inputs, stateHash(state)});
    }

    /// Plays on from the start or from any snapshot, for up to this many ticks. Returns false at the first tick that
    /// does not come out as it was recorded, and leaves the state there.
    bool replay(const Level& level, RaceState& state, std::size_t tickCount) const {
        for (; tickCount > 0 && state.tick < ticks.size(); --tickCount) {
            const Tick& tick = ticks[state.tick];
            step(level, tick.inputs, state);
            if (stateHash(state) != tick.hash) {
                return false;
            }
        }
        return true;
    }
};

} // namespace chicane
