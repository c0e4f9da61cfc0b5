#include "widgets/play/particles.h"

#include "core/level/level_queries.h"

namespace chicane {

Vec3 Particles::scatter() {
    return {m_random.between(-1, 1), m_random.between(-1, 1), m_random.between(-1, 1)};
}

void Particles::raiseDust(const Level& level, const Car& car, std::size_t corner) {
    constexpr double leastSpeed = 14; ///< u/s
    const Wheel& wheel = car.wheels[corner];
    if (!wheel.grounded || (!wheel.sliding && glm::length(car.body.velocity) < leastSpeed)) {
        return;
    }
    const Vec3 mount = car.body.position + car.body.orientation * wheelMounts[corner];
    const RayHit ground = castRay(level, mount, -car.body.upward(), wheel.reach + 1);
    const bool isLoose = ground.surface == Surface::Dirt || ground.surface == Surface::Sand ||
                         ground.surface == Surface::Snow || ground.surface == Surface::Grass;
    if (!ground.found() || (!isLoose && !wheel.sliding)) {
        return;
    }
    // On a hard surface it is smoke from the tyre.
    const Colour colour = isLoose ? level.theme->colourOf(ground.surface).scaled(1.25) : Colour::fromHex(0xE4E6EA);
    m_particles.push_back({Kind::Dust, mount - car.body.upward() * (wheel.reach - 0.6),
                           car.body.velocity * 0.72 + car.body.upward() * 4.0 + scatter() * 3.5, colour,
                           ground.surface == Surface::Grass ? 0.35 : 0.7});
}

void Particles::strikeSparks(const Body& car, const Vec3& blow) {
    const Vec3 away = unitOr(blow, up);
    const Vec3 place =
        car.position + car.orientation * glm::clamp(-away * car.orientation * 8.0, -chassisHalfSize, chassisHalfSize);
    for (int count = std::clamp(static_cast<int>(glm::length(blow)), 10, 30); count > 0; --count) {
        m_particles.push_back({Kind::Spark, place, car.velocity * 0.7 + away * 8.0 + up * 13.0 + scatter() * 20.0,
                               Colour::fromHex(0xFFC860), 0.5 + 0.2 * scatter().x});
    }
}

void Particles::step(const Level& level, const RaceState& state, std::span<const Body> before) {
    constexpr double flameSeconds = 1.2;
    constexpr std::uint32_t ticksPerPuff = ticksPerSecond / 20;
    for (Particle& particle : m_particles) {
        particle.ageSeconds += stepSeconds;
        particle.position += particle.velocity * stepSeconds;
        particle.velocity = particle.kind == Kind::Spark ? particle.velocity - up * (2 * gravity * stepSeconds)
                                                         : particle.velocity * (1 - 1.2 * stepSeconds);
    }
    std::erase_if(m_particles, [](const Particle& particle) { return particle.ageSeconds >= particle.lifeSeconds; });
    for (const Event& event : state.events.all()) {
        const Body& car = state.slots[event.racer].car.body;
        if (event.kind == EventKind::Crash) {
            strikeSparks(car, car.velocity - before[event.racer].velocity);
        } else if (event.kind == EventKind::Enter &&
                   (*level.objects)[event.object].action.effect == ObjectEffect::Boost) {
            m_boostSeconds[event.racer] = flameSeconds;
        }
    }
    for (int racer = 0; racer < state.racerCount; ++racer) {
        const Car& car = state.slots[racer].car;
        m_boostSeconds[racer] -= stepSeconds;
        for (const std::size_t corner : {2U, 3U}) {
            if ((state.tick + corner) % ticksPerPuff == 0) {
                raiseDust(level, car, corner);
            }
            if (isBoosting(racer)) {
                const Vec3 exhaust{wheelMounts[corner].x / 2, -0.6, -chassisHalfSize.z};
                m_particles.push_back({Kind::Flame, car.body.position + car.body.orientation * exhaust,
                                       car.body.velocity - car.body.forward() * 26.0 + scatter() * 2.5,
                                       Colour::fromHex(0xFF7A20), 0.08 + 0.1 * m_boostSeconds[racer]});
            }
        }
    }
}

} // namespace chicane
