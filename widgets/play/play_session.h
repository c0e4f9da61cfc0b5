#pragma once

#include "core/simulation/recording.h"
#include "widgets/viewport/scene.h"

#include <set>

namespace chicane {

/// A race in real time with a person at the keyboard in the first car. The simulation keeps its fixed step; what is
/// drawn lies between its last two states, so any frame rate is smooth.
class PlaySession {
public:
    /// The level must have a grid.
    PlaySession(Level level, const RaceSetup& setup);

    const Level& level() const { return m_level; }
    const RaceState& state() const { return m_state; }
    const Racer& player() const { return m_state.slots.front(); }
    const Recording& recording() const { return m_recording; }
    /// The clock waits for the first touch of the controls.
    bool hasStarted() const { return m_started; }

    void pressKey(int key);
    void releaseKey(int key) { m_heldKeys.erase(key); }
    void releaseAllKeys() { m_heldKeys.clear(); }
    void advance(double seconds);

    Camera camera(const QSizeF& pixels) const;
    void addCars(Scene& scene) const;
    void addLooseBodies(Scene& scene) const;

private:
    void restart();
    Input playerInput() const;
    Body shownBody(int racer) const;
    void followPlayer(double seconds);

    Level m_level;
    Recording m_recording;
    RaceState m_state;
    std::array<Body, maxRacers> m_bodiesBefore;
    RaceClock m_clock;
    bool m_started = false;
    std::set<int> m_heldKeys;
    std::set<int> m_tappedKeys; ///< Pressed since the last step, even if already let go.

    Vec3 m_viewDirection{0, 0, 1};
    double m_viewHeight = 0;
    double m_viewSpeed = 0;
    std::shared_ptr<const Mesh> m_shadow;
};

} // namespace chicane
