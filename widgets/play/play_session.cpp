#include "widgets/play/play_session.h"

#include "core/level/level_queries.h"

namespace chicane {
namespace {

Mesh shadowMesh() {
    Mesh mesh{.indices = {0, 1, 2, 0, 2, 3}, .texture = Texture::filled(1, 1, {})};
    for (const glm::vec2& corner : {glm::vec2{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
        const Vec3 position = Vec3{corner.x, 0, corner.y} * (chassisHalfSize + 1.6);
        mesh.vertices.push_back({position, up, corner});
    }
    return mesh;
}

/// Whether a car has respawned or been teleported in one step.
bool leapsBetween(const Body& before, const Body& after) {
    return glm::distance(before.position, after.position) > 2 * chassisHalfSize.z;
}

double easing(double ratePerSecond, double seconds) {
    return 1 - std::exp(-ratePerSecond * seconds);
}

} // namespace

PlaySession::PlaySession(Level level, const RaceSetup& setup)
    : m_level(std::move(level)), m_recording{setup}, m_shadow(std::make_shared<Mesh>(shadowMesh())) {
    m_recording.setup.entrants.front().isComputer = false;
    restart();
}

void PlaySession::restart() {
    m_state = startRace(m_level, m_recording.setup);
    for (int racer = 0; racer < m_state.racerCount; ++racer) {
        m_bodiesBefore[racer] = m_state.slots[racer].car.body;
    }
    m_started = false;
    m_clock = {};
    followPlayer(infinity);
}

void PlaySession::pressKey(int key) {
    if (key == Qt::Key_Backspace || (key == Qt::Key_Return && player().finished)) {
        restart();
        return;
    }
    m_heldKeys.insert(key);
    m_tappedKeys.insert(key);
}

Input PlaySession::playerInput() const {
    const auto held = [&](int key, int other) {
        const auto isDown = [&](int one) { return m_heldKeys.contains(one) || m_tappedKeys.contains(one); };
        return isDown(key) || isDown(other) ? 1.0 : 0.0;
    };
    return {held(Qt::Key_Up, Qt::Key_W) - held(Qt::Key_Down, Qt::Key_S),
            held(Qt::Key_Right, Qt::Key_D) - held(Qt::Key_Left, Qt::Key_A), m_heldKeys.contains(Qt::Key_Space),
            m_tappedKeys.contains(Qt::Key_R)};
}

void PlaySession::advance(double seconds) {

    m_started = m_started || playerInput().throttle != 0;
    if (!m_started) {
        m_tappedKeys.clear();
        return;
    }
    bool hasLeapt = false;
    for (int due = m_clock.stepsDue(seconds); due > 0; --due) {
        for (int racer = 0; racer < m_state.racerCount; ++racer) {
            m_bodiesBefore[racer] = m_state.slots[racer].car.body;
        }
        m_recording.stepAndRecord(m_level, {playerInput()}, m_state);
        m_tappedKeys.clear();
        hasLeapt = hasLeapt || leapsBetween(m_bodiesBefore[0], player().car.body);
    }
    followPlayer(hasLeapt ? infinity : seconds);
}

Body PlaySession::shownBody(int racer) const {
    const Body& before = m_bodiesBefore[racer];
    Body body = m_state.slots[racer].car.body;
    if (!leapsBetween(before, body)) {
        const double share = m_clock.shareOfStep();
        body.position = glm::mix(before.position, body.position, share);
        body.orientation = glm::slerp(before.orientation, body.orientation, share);
    }
    return body;
}

void PlaySession::followPlayer(double seconds) {
    const Body body = shownBody(0);
    const Vec3 heading = unitOr(flat(body.forward()), m_viewDirection);
    m_viewDirection = unitOr(glm::mix(m_viewDirection, heading, easing(6, seconds)), heading);
    m_viewHeight = glm::mix(m_viewHeight, body.position.y, easing(8, seconds));
    m_viewSpeed = glm::mix(m_viewSpeed, glm::length(body.velocity), easing(2, seconds));
}

Camera PlaySession::camera(const QSizeF& pixels) const {
    const Vec3 position = shownBody(0).position;
    const Vec3 pivot{position.x, m_viewHeight + 3, position.z};
    const Vec3 back = m_viewDirection * -33.0 + up * 8.5;
    // A wall behind the car pushes the camera in.
    const RayHit wall = castRay(m_level, pivot, glm::normalize(back), glm::length(back));
    Camera camera;
    camera.eye = pivot + glm::normalize(back) * std::clamp(wall.distance - 2, 8.0, glm::length(back));
    camera.target = pivot + m_viewDirection * 22.0 + up * 1.5;
    camera.fieldOfViewDegrees = 56 + std::min(m_viewSpeed, 160.0) * 0.09;
    camera.farDistance = 1100;
    camera.pixels = pixels;
    return camera;
}

void PlaySession::addLooseBodies(Scene& scene) const {
    for (std::int32_t index = 0; index < m_state.looseCount; ++index) {
        const LooseBody& loose = m_level.loose[index];
        const Body& body = m_state.loose[index].body;
        // As far behind the last step as the cars are shown.
        const Vec3 middle = body.position - body.velocity * ((1 - m_clock.shareOfStep()) * stepSeconds);
        scene.drawings.push_back({loose.mesh, middle - body.upward() * loose.radius, body.orientation});
    }
}

void PlaySession::addCars(Scene& scene) const {
    constexpr Vec3 axle{1, 0, 0};
    scene.seconds = (m_state.tick + m_clock.shareOfStep()) * stepSeconds;
    for (int index = 0; index < m_state.racerCount; ++index) {
        const Racer& racer = m_state.slots[index];
        const Body body = shownBody(index);
        scene.drawings.push_back({m_level.carArt.bodies[index], body.position, body.orientation});
        const double steerRadians =
            -racer.car.steering * std::max(0.25, steeringLockRadians(racer.spec, racer.car.forwardSpeed()));
        for (std::size_t corner = 0; corner < wheelMounts.size(); ++corner) {
            const Wheel& wheel = racer.car.wheels[corner];
            const Vec3 hub = wheelMounts[corner] * Vec3{1.22, 1, 1} + up * (wheelRadius - wheel.reach);
            const Quat turn =
                glm::angleAxis(corner < 2 ? steerRadians : 0, up) * glm::angleAxis(wheel.spinRadians, axle);
            scene.drawings.push_back(
                {m_level.carArt.wheel, body.position + body.orientation * hub, body.orientation * turn});
        }
        if (const RayHit ground = castRay(m_level, body.position, -up, 100); ground.found()) {
            const Placement under{body.position - up * (ground.distance - 0.15),
                                  unitOr(flat(body.forward()), {0, 0, 1})};
            scene.drawings.push_back(
                {m_shadow, under.position, Quat(up, ground.normal) * under.rotation(), Finish::Shadow});
        }
    }
}

} // namespace chicane
