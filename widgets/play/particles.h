#pragma once

#include "core/geometry/random.h"
#include "core/simulation/race_state.h"

namespace chicane {

/// Dust, smoke, sparks and flame. They follow the race, and have no bearing on it.
class Particles {
public:
    enum class Kind : std::uint8_t { Dust, Spark, Flame };

    struct Particle {
        Kind kind = Kind::Dust;
        Vec3 position{0};
        Vec3 velocity{0};
        Colour colour;
        double lifeSeconds = 1;
        double ageSeconds = 0;
    };

    const std::vector<Particle>& all() const { return m_particles; }
    bool isBoosting(int racer) const { return m_boostSeconds[racer] > 0; }
    /// After each step, with the cars as they were before it.
    void step(const Level& level, const RaceState& state, std::span<const Body> before);

private:
    void raiseDust(const Level& level, const Car& car, std::size_t corner);
    void strikeSparks(const Body& car, const Vec3& blow);
    Vec3 scatter();

    std::vector<Particle> m_particles;
    std::array<double, maxRacers> m_boostSeconds{};
    Random m_random{1};
};

} // namespace chicane
