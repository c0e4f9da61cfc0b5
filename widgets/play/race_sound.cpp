#include "widgets/play/race_sound.h"

#include "core/simulation/vehicle/drivetrain.h"

namespace chicane {
namespace {

/// `nearness` is the distance at which it is half as loud.
Ears earsFor(const Vec3& source, double nearness, std::span<const Scene> scenes) {
    Ears loudest;
    for (const Scene& scene : scenes) {
        // From the point that is looked at, which is by the car whichever camera is in use.
        const Vec3 offset = source - glm::mix(scene.camera.eye, scene.camera.target, 0.7);
        const double gain = 1 / (1 + lengthSquared(offset) / squared(nearness));
        const double toRight = glm::dot(offset, scene.camera.axes()[0]) / (glm::length(offset) + 8);
        const Ears ears{gain * std::sqrt(1 - toRight), gain * std::sqrt(1 + toRight)};
        loudest = ears.left + ears.right > loudest.left + loudest.right ? ears : loudest;
    }
    return loudest;
}

} // namespace

Soundscape soundscapeOf(const Game& game, std::span<const Scene> scenes, std::span<const Happening> happenings) {
    const PlaySession& session = game.session();
    Soundscape soundscape;
    for (const Happening& happening : happenings) {
        const bool isAtCar = happening.cue == Cue::Impact || happening.cue == Cue::Coin || happening.cue == Cue::Boost;
        Ears ears = isAtCar ? earsFor(session.shownBody(happening.racer).position, 50, scenes) : Ears{1, 1};
        ears = {ears.left * happening.strength, ears.right * happening.strength};
        soundscape.cues.emplace_back(happening.cue, ears);
    }
    if (game.phase() == Game::Phase::Lobby || game.phase() == Game::Phase::Paused) {
        return soundscape;
    }

    for (int racer = 0; racer < session.state().racerCount; ++racer) {
        const Racer& who = session.state().slots[racer];
        const Car& car = who.car;
        const double throttle = std::max(0.0, session.throttleOf(racer) * (car.gear < 0 ? -1 : 1));
        const auto sliding =
            std::ranges::count_if(car.wheels, [](const Wheel& wheel) { return wheel.grounded && wheel.sliding; });
        // On the grid the clutch is out, so the engine answers the throttle.
        soundscape.cars[racer] = {session.hasStarted() ? car.rpm : glm::mix(idleRpm, 0.8 * redlineRpm, throttle),
                                  throttle,
                                  static_cast<double>(sliding) / 4,
                                  car.grounded() ? std::min(1.0, glm::length(car.body.velocity) / who.spec.topSpeed)
                                                 : 0,
                                  game.honks(racer),
                                  racer < game.viewCount() ? Ears{0.9, 0.9} : earsFor(car.body.position, 35, scenes)};
    }
    for (const Scene& scene : scenes) {
        for (const Bolt& bolt : scene.bolts) {
            const Ears ears = earsFor(bolt.position, 16, scenes);
            soundscape.bolts = {std::max(soundscape.bolts.left, ears.left),
                                std::max(soundscape.bolts.right, ears.right)};
        }
    }
    return soundscape;
}

} // namespace chicane
