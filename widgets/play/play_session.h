#pragma once

#include "core/simulation/recording.h"
#include "widgets/sound/synth.h"

#include "widgets/play/particles.h"
#include <deque>
#include <utility>

namespace chicane {

/// Something that has just happened, for the eye and the ear.
struct Happening {
    Cue cue;
    int racer = noIndex; ///< None if it happened to everyone.
    double strength = 1;
};

/// An event, as the race display lists it.
struct LoggedEvent {
    std::uint32_t tick = 0;
    int racer = 0;
    std::string text;
};

struct SkidMark {
    Vec3 position;
    Quat rotation;
};

/// One race in real time. The simulation keeps its fixed step; what is drawn lies between its last two states, so any
/// frame rate is smooth.
class PlaySession {
public:
    static constexpr int startLights = 3;
    static constexpr double skidMarkLength = 3;

    /// The level must have a grid. A lone racer gets no countdown: the clock waits for the throttle instead.
    /// The same goes for a race that is taken over after these inputs.
    PlaySession(Level level, const RaceSetup& setup, std::span<const Inputs> soFar = {});

    const Level& level() const { return m_level; }
    const RaceState& state() const { return m_state; }
    const Racer& player() const { return m_state.slots.front(); }
    const Recording& recording() const { return m_recording; }
    const std::deque<SkidMark>& skidMarks() const { return m_skidMarks; }
    const Particles& particles() const { return m_particles; }
    /// How far behind the last step everything is shown.
    double lagSeconds() const { return (1 - m_clock.shareOfStep()) * stepSeconds; }

    /// The last few, oldest first.
    const std::deque<LoggedEvent>& eventLog() const { return m_eventLog; }
    /// How many pickups a racer has taken, by their type's index. Every type of pickup in the level is there.
    const std::map<std::int32_t, int>& pickupsOf(int racer) const { return m_pickups[racer]; }

    bool hasStarted() const { return m_hasStarted; }
    bool hasCountdown() const { return m_state.racerCount > 1 && !m_isTakenOver; }
    int lightsLit() const;
    /// As it is shown; negative before the start.
    double seconds() const;
    /// Once every person has finished. A race of computer drivers alone runs to its end.
    bool isOver() const;

    /// Returns whether any step was taken, and so used the inputs.
    bool advance(double frameSeconds, const Inputs& inputs);
    std::vector<Happening> takeHappenings() { return std::exchange(m_happenings, {}); }
    /// Whether the car has respawned or been teleported since this was last asked.
    bool takeTeleport(int racer) { return std::exchange(m_hasTeleported[racer], false); }

    Body shownBody(int racer) const;
    Body shownLooseBody(int index) const;
    double throttleOf(int racer) const;

private:
    void countDown(double frameSeconds);
    void stepOnce();
    /// Counts and logs what the last step reports.
    void noteEvents();
    void announce(const Event& event);
    void laySkidMarks(int racer);

    Level m_level;
    Recording m_recording;
    RaceState m_state;
    Inputs m_inputs{};
    std::array<Body, maxRacers> m_bodiesBefore;
    std::array<bool, maxRacers> m_hasTeleported{};
    RaceClock m_clock;
    bool m_isTakenOver;
    bool m_hasStarted = false;
    double m_secondsWaited = 0;
    std::vector<Happening> m_happenings;
    std::deque<SkidMark> m_skidMarks;
    Particles m_particles;
    std::deque<LoggedEvent> m_eventLog;
    std::array<std::map<std::int32_t, int>, maxRacers> m_pickups;
    std::array<std::array<Vec3, 4>, maxRacers> m_lastSkids{};
};

} // namespace chicane
