#include "widgets/play/race_art.h"

#include "core/baking/parts/voxel_mesh.h"
#include "core/level/level_queries.h"
#include "core/simulation/fetch.h"

namespace chicane {
namespace {

/// Its uv runs from -1 to 1 across what is to have soft edges.
Mesh patchOf(const Vec3& halfSize, const glm::vec2& uvReach) {
    Mesh mesh{.indices = {0, 1, 2, 0, 2, 3}, .texture = Texture::filled(1, 1, {})};
    for (const glm::vec2& corner : {glm::vec2{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
        mesh.vertices.push_back({Vec3{corner.x, 0, corner.y} * halfSize, up, corner * uvReach});
    }
    return mesh;
}

/// It glows, so that it can be found in a blackout.
Mesh paperRoll() {
    constexpr int side = 14;
    VoxelModel model({side, side, side});
    model.palette[1] = Colour::fromHex(0xF4F2EA, true);
    model.palette[2] = Colour::fromHex(0xD4D6DA, true);
    model.palette[3] = Colour::fromHex(0xA9804F);
    for (Voxel at{0}; at.y < side; ++at.y) {
        for (at.z = 0; at.z < side; ++at.z) {
            for (at.x = 0; at.x < side; ++at.x) {
                const double radius = flatDistance(Vec3(at) + 0.5, Vec3{side / 2.0});
                const bool isEnd = at.y == 0 || at.y == side - 1;
                const int paper = isEnd || (at.x + at.y + at.z) % 7 == 0 ? 2 : 1;
                model.set(at, radius < 1.8 || radius > side / 2.0 ? 0 : (radius < 3 ? 3 : paper));
            }
        }
    }
    return meshVoxels(model, {Vec3{side / 2.0}, 2 * prizeRadius / side});
}

} // namespace

RaceArt::RaceArt()
    : m_shadow(std::make_shared<Mesh>(patchOf(chassisHalfSize + 1.6, {1, 1}))),
      m_skidMark(std::make_shared<Mesh>(patchOf({0.6, 0, PlaySession::skidMarkLength / 2}, {1, 0}))),
      m_roll(std::make_shared<Mesh>(paperRoll())) {}

void RaceArt::addTo(Scene& scene, const PlaySession& session, int hidden) const {
    const Level& level = session.level();
    const std::size_t first = scene.drawings.size();
    for (int racer = 0; racer < session.state().racerCount; ++racer) {
        if (racer != hidden) {
            addCar(scene, session, racer);
        }
        scene.lights.addHeadlights(session.shownBody(racer), scene.sky.headlights);
    }
    for (std::int32_t index = 0; index < session.state().looseCount; ++index) {
        const Body body = session.shownLooseBody(index);
        scene.drawings.push_back(
            {level.loose[index].mesh, body.position - body.upward() * level.loose[index].radius, body.orientation});
    }
    constexpr double skidRange = 300;
    for (const SkidMark& mark : session.skidMarks()) {
        if (const double range = glm::distance(mark.position, scene.camera.eye); range < skidRange) {
            scene.drawings.push_back(
                {m_skidMark, mark.position, mark.rotation, Finish::Shadow, 1, 0.8 * (1 - range / skidRange)});
        }
    }
    if (level.playsFetch() && (hidden == noIndex || session.state().prize.carrier != hidden)) {
        addPrize(scene, session);
    }
    addParticles(scene, session);
    for (Drawing& drawing : std::span(scene.drawings).subspan(first)) {
        drawing.isMoving = true;
    }
}

void RaceArt::addParticles(Scene& scene, const PlaySession& session) const {
    for (const Particles::Particle& particle : session.particles().all()) {
        const Vec3 place = particle.position - particle.velocity * session.lagSeconds();
        const double age = particle.ageSeconds / particle.lifeSeconds;
        if (particle.kind == Particles::Kind::Dust) {
            scene.drawings.push_back(m_sprites.puff(place, 0.9 + 2.2 * age, particle.colour, 0.55 * (1 - age)));
        } else {
            const bool isSpark = particle.kind == Particles::Kind::Spark;
            scene.drawings.push_back(m_sprites.glow(place, isSpark ? 0.6 : 2.1 - 1.3 * age, particle.colour,
                                                    (isSpark ? 2.5 : 1) * (1 - age)));
        }
    }
}

void RaceArt::addGhost(Scene& scene, const PlaySession& session, const lab::Replay& ghost) {
    if (!m_ghost) {
        Mesh pale = *session.level().carArt.bodies.front();
        pale.texture = Texture::filled(1, 1, {200, 230, 255, 60});
        pale.opacity.clear();
        m_ghost = std::make_shared<Mesh>(std::move(pale));
    }
    const lab::Replay::Pose pose = ghost.poseAt(0, session.seconds() * ticksPerSecond);
    // Not while it would only blur the player's own car.
    if (glm::distance(pose.position, session.shownBody(0).position) > chassisHalfSize.x) {
        scene.drawings.push_back({m_ghost, pose.position, pose.orientation, Finish::Sheet});
    }
}

void RaceArt::addCar(Scene& scene, const PlaySession& session, int racer) const {
    constexpr Vec3 axle{1, 0, 0};
    const Level& level = session.level();
    const Racer& who = session.state().slots[racer];
    const Body body = session.shownBody(racer);
    scene.drawings.push_back({level.carArt.bodies[racer], body.position, body.orientation});

    const double steerRadians =
        -who.car.steering * std::max(0.25, steeringLockRadians(who.spec, who.car.forwardSpeed()));
    for (std::size_t corner = 0; corner < wheelMounts.size(); ++corner) {
        const Wheel& wheel = who.car.wheels[corner];
        const Vec3 hub = wheelMounts[corner] * Vec3{1.22, 1, 1} + up * (wheelRadius - wheel.reach);
        const Quat turn = glm::angleAxis(corner < 2 ? steerRadians : 0, up) * glm::angleAxis(wheel.spinRadians, axle);
        scene.drawings.push_back({level.carArt.wheel, body.position + body.orientation * hub, body.orientation * turn});
    }
    const Vec3& upward = session.state().slots[racer].car.roadUp;
    if (const RayHit ground = castRay(level, body.position, -upward, 100); ground.found()) {
        const Placement under{body.position - upward * (ground.distance - 0.15),
                              unitOr(flatIn(body.forward(), ground.normal), body.upward()), ground.normal};
        // Where cars cast no true shadow, this one leans away from the sun.
        const Vec3 lean = flatIn(-scene.sky.towardsSun, ground.normal) * (scene.castsMovingShadows ? 0 : 1.4);
        scene.drawings.push_back({m_shadow, under.position + lean, under.rotation(), Finish::Shadow, 1,
                                  scene.castsMovingShadows ? 0.45 : 1});
    }
    for (const double side : {-0.7, 0.7}) {
        const auto addLamp = [&](double end, Colour colour, double strength) {
            const Vec3 place = body.position + body.orientation * (Vec3{side, 0.1, 1.15 * end} * chassisHalfSize);
            if (strength > 0 && glm::dot(scene.camera.eye - place, body.forward()) * end > 0) {
                scene.drawings.push_back(m_sprites.glow(place, 1.9, colour, strength));
            }
        };
        const bool brakes = session.throttleOf(racer) < 0 && who.car.forwardSpeed() > 1;
        addLamp(1, Colour::fromHex(0xFFF4D6), scene.sky.headlights);
        addLamp(-1, Colour::fromHex(0xFF2A1A), brakes ? 1 : 0.35 * scene.sky.headlights);
    }
}

void RaceArt::addPrize(Scene& scene, const PlaySession& session) const {
    const std::int32_t carrier = session.state().prize.carrier;
    const Vec3 base = carrier == noIndex ? session.level().prize : session.shownBody(carrier).position + up * 2.0;
    const Vec3 position = base + up * (prizeHeight + 0.4 * std::sin(3 * scene.seconds));
    scene.drawings.push_back(
        {m_roll, position, glm::angleAxis(2 * scene.seconds, up) * glm::angleAxis(0.5, Vec3{1, 0, 0})});
    scene.lights.addLamp(position, Colour::fromHex(0xFFFFFF), 20, 0.5 * scene.sky.headlights);
}

} // namespace chicane
