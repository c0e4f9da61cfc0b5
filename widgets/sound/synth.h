#pragma once

#include "core/geometry/random.h"
#include "core/simulation/race_state.h"

#include <vector>

namespace chicane {

inline constexpr int soundRate = 44'100; ///< Frames a second.

/// How loud a source is in each ear.
struct Ears {
    double left = 0;
    double right = 0;
};

struct CarSound {
    double rpm = 0;
    double throttle = 0; ///< From 0 to 1.
    double sliding = 0;  ///< The share of its wheels.
    double rolling = 0;  ///< Its speed on the ground, as a share of its top speed.
    bool honks = false;
    Ears ears;
};

enum class Cue : std::uint8_t { Impact, Light, Go, Pickup, Steal, PowerCut, Firework, Finish, Coin, Boost };

/// What is sounding now, and what has just begun to.
struct Soundscape {
    std::array<CarSound, maxRacers> cars{};
    Ears bolts;
    std::vector<std::pair<Cue, Ears>> cues;
};

/// Makes every sound of the game from oscillators and noise. It knows nothing of any device.
class Synth {
public:
    void hear(const Soundscape& soundscape);
    void setVolume(double share) { m_volume = share; }

    /// Left and right in turn, each from -1 to 1.
    void render(std::span<float> samples);

    /// The rate at which a four-cylinder, four-stroke engine fires.
    static double firingHertz(double rpm) { return rpm / 30; }

private:
    struct Voice {
        CarSound wanted;
        CarSound now;
        double horn = 0;
        double enginePhase = 0;
        double squealPhase = 0;
        double rumble = 0;
    };
    struct Shot {
        Cue cue;
        Ears ears;
        double seconds = 0;
        double dullNoise = 0;
    };

    double sampleOf(Voice& voice, double noise) const;
    static double sampleOf(Shot& shot, double noise);
    double boltSample(double noise) const;

    std::array<Voice, maxRacers> m_voices{};
    std::array<std::optional<Shot>, 12> m_shots{};
    std::size_t m_nextShot = 0;
    Ears m_wantedBolts;
    Ears m_bolts;
    double m_volume = 1;
    double m_seconds = 0;
    Random m_noise{68};
};

} // namespace chicane
