#include "widgets/sound/synth.h"

#include "core/simulation/vehicle/drivetrain.h"

#include <cmath>

namespace chicane {
namespace {

constexpr double frameSeconds = 1.0 / soundRate;
constexpr double longestShotSeconds = 2.5;

/// Over about a fiftieth of a second, so that a change from one picture to the next does not click.
void glide(double& value, double wanted) {
    value += (wanted - value) * (50 * frameSeconds);
}

void glide(Ears& ears, const Ears& wanted) {
    glide(ears.left, wanted.left);
    glide(ears.right, wanted.right);
}

double sine(double turns) {
    return std::sin(2 * pi * turns);
}

/// A sine with its peaks pressed flat, like a reed.
double reed(double turns) {
    return std::clamp(2.5 * sine(turns), -1.0, 1.0);
}

double fading(double seconds, double halfLife) {
    constexpr double attackSeconds = 0.004;
    return seconds < 0 ? 0 : std::min(1.0, seconds / attackSeconds) * std::exp2(-seconds / halfLife);
}

double chime(std::initializer_list<double> hertz, double spacing, double seconds) {
    double sum = 0;
    for (const double note : hertz) {
        sum += (sine(note * seconds) + 0.3 * sine(2 * note * seconds)) * fading(seconds, 0.11);
        seconds -= spacing;
    }
    return 0.2 * sum;
}

} // namespace

void Synth::hear(const Soundscape& soundscape) {
    for (std::size_t index = 0; index < m_voices.size(); ++index) {
        m_voices[index].wanted = soundscape.cars[index];
    }
    m_wantedBolts = soundscape.bolts;
    for (const auto& [cue, ears] : soundscape.cues) {
        m_shots[m_nextShot++ % m_shots.size()] = {cue, ears};
    }
}

double Synth::sampleOf(Voice& voice, double noise) const {
    CarSound& now = voice.now;
    glide(now.rpm, voice.wanted.rpm);
    glide(now.throttle, voice.wanted.throttle);
    glide(now.sliding, voice.wanted.sliding);
    glide(now.rolling, voice.wanted.rolling);
    glide(now.ears, voice.wanted.ears);
    glide(voice.horn, voice.wanted.honks ? 1 : 0);
    if (now.ears.left + now.ears.right < 1e-4) {
        return 0;
    }

    // Two firings to a turn of the crank, which gives the growl an octave below.
    voice.enginePhase = std::fmod(voice.enginePhase + firingHertz(now.rpm) * frameSeconds, 2);
    const double phase = voice.enginePhase;
    const double rasp = 0.25 + 0.45 * now.throttle;
    const double engine =
        sine(phase) + 0.3 * sine(phase / 2) +
        rasp * (0.8 * sine(2 * phase) + 0.55 * sine(3 * phase) + 0.3 * sine(5 * phase) + 0.2 * noise * sine(phase));
    const double engineGain = (0.07 + 0.06 * now.throttle) * (0.7 + 0.6 * now.rpm / redlineRpm);

    voice.rumble += (noise - voice.rumble) * 0.04;
    voice.squealPhase = std::fmod(voice.squealPhase + (1050 + 1500 * voice.rumble) * frameSeconds, 1);
    const double tyres =
        0.25 * now.rolling * voice.rumble + 0.07 * now.sliding * (sine(voice.squealPhase) + 0.4 * noise);
    const double horn = voice.horn < 1e-3 ? 0 : 0.1 * voice.horn * (reed(392 * m_seconds) + reed(494 * m_seconds));
    return engineGain * engine + tyres + horn;
}

double Synth::sampleOf(Shot& shot, double noise) {
    const double time = shot.seconds += frameSeconds;
    shot.dullNoise += (noise - shot.dullNoise) * 0.08;
    switch (shot.cue) {
    case Cue::Impact:
        return (1.6 * shot.dullNoise + 0.5 * sine(70 * time)) * fading(time, 0.05) + 0.1 * noise * fading(time, 0.02);
    case Cue::Light:
        return 0.16 * reed(440 * time) * fading(time, 0.07);
    case Cue::Go:
        return 0.16 * reed(880 * time) * fading(time, 0.2);
    case Cue::Pickup:
        return chime({659, 831, 988, 1319}, 0.06, time);
    case Cue::Steal:
        return 0.18 * reed((900 - 700 * std::min(time, 0.5)) * time) * fading(time, 0.09) +
               chime({311, 466}, 0.09, time);
    case Cue::PowerCut:
        // Mains hum that winds down, after the clack of the breaker.
        return 0.25 * reed(100 * (1 - std::exp(-1.2 * time))) * fading(time, 0.35) +
               1.5 * shot.dullNoise * fading(time, 0.03);
    case Cue::Firework:
        return 1.8 * shot.dullNoise * fading(time, 0.09) +
               (std::abs(noise) > 0.996 ? 0.5 * noise * fading(time - 0.2, 0.25) : 0);
    case Cue::Coin:
        return chime({1175, 1568}, 0.05, time);
    case Cue::Boost:
        // A rush of air, under a note that rises.
        return 0.9 * shot.dullNoise * fading(time, 0.15) +
               0.1 * reed((200 + 500 * std::min(time, 0.6)) * time) * fading(time, 0.14);
    case Cue::Finish:
        return chime({523, 659, 784, 659, 784, 1047}, 0.11, time);
    }
    return 0;
}

double Synth::boltSample(double noise) const {
    const double warble = 3 * sine(17 * m_seconds);
    return 0.09 * (sine(220 * m_seconds + warble) + 0.5 * sine(663 * m_seconds) + 0.25 * noise);
}

void Synth::render(std::span<float> samples) {
    for (std::size_t index = 0; index + 1 < samples.size(); index += 2, m_seconds += frameSeconds) {
        Ears sum;
        const auto add = [&sum](double sample, const Ears& ears) {
            sum.left += sample * ears.left;
            sum.right += sample * ears.right;
        };
        const double noise = m_noise.between(-1, 1);
        for (Voice& voice : m_voices) {
            const double sample = sampleOf(voice, noise);
            add(sample, voice.now.ears);
        }
        for (std::optional<Shot>& shot : m_shots) {
            if (shot && shot->seconds > longestShotSeconds) {
                shot.reset();
            } else if (shot) {
                add(sampleOf(*shot, noise), shot->ears);
            }
        }
        glide(m_bolts, m_wantedBolts);
        if (m_bolts.left + m_bolts.right > 1e-4) {
            add(boltSample(noise), m_bolts);
        }
        // Four engines and a crash bend softly instead of clipping.
        samples[index] = static_cast<float>(std::tanh(sum.left) * m_volume);
        samples[index + 1] = static_cast<float>(std::tanh(sum.right) * m_volume);
    }
}

} // namespace chicane
