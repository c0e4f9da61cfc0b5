#include "widgets/play/race_camera.h"

#include "core/level/level_queries.h"

namespace chicane {
namespace {

double easing(double ratePerSecond, double seconds) {
    return 1 - std::exp(-ratePerSecond * seconds);
}

} // namespace

void RaceCamera::follow(const Body& car, bool isOnRoad, double seconds) {
    m_car = car;
    const double steepness = isOnRoad ? std::clamp((0.9 - car.upward().y) / 0.35, 0.0, 1.0) : 0;
    const Vec3 wantedUp = unitOr(glm::mix(up, car.upward(), steepness), up);
    // The nudge takes it round one side, if it is quite upside down.
    const Vec3 nudge = glm::cross(m_up, m_direction) * (glm::dot(m_up, wantedUp) < -0.9 && seconds < 1 ? 0.3 : 0);
    m_up = unitOr(glm::mix(m_up, wantedUp + nudge, easing(isOnRoad ? 9 : 4, seconds)), up);
    const Vec3 heading = unitOr(flatIn(car.forward(), m_up), m_direction);
    m_direction = unitOr(flatIn(glm::mix(m_direction, heading, easing(6, seconds)), m_up), heading);
    m_slowDirection = unitOr(glm::mix(m_slowDirection, flat(heading), easing(2.5, seconds)), m_slowDirection);
    // It lags over a bump, but not so far that a climb leaves it behind.
    m_height = std::clamp(glm::mix(m_height, car.position.y, easing(8, seconds)),
                          car.position.y - 2.5 * (1 - steepness), car.position.y + 6 * (1 - steepness));
    m_gradient = glm::mix(m_gradient, std::clamp(glm::dot(car.forward(), m_up), -0.6, 0.25), easing(2.5, seconds));
    m_speed = glm::mix(m_speed, std::min(glm::length(car.velocity), 160.0), easing(2, seconds));
}

Vec3 RaceCamera::pivot() const {
    return Vec3{m_car.position.x, m_height, m_car.position.z} + m_up * 3.0;
}

Vec3 RaceCamera::boom(double lift) const {
    // It leans with a hill, so that the slope behind does not push it in, nor the one ahead leave the picture.
    return pivot() + (m_direction + m_up * m_gradient) * (0.8 * lift - 33) + m_up * (8.5 + lift) - m_car.position;
}

void RaceCamera::seeOverBarriers(const Level& level, double seconds) {
    constexpr int steps = 13;
    constexpr double step = 3;
    const auto isClear = [&](double lift) {
        return std::ranges::none_of(std::array{0.0, -0.8 * chassisHalfSize.z}, [&](double along) {
            const Vec3 part = m_car.forward() * along;
            const Vec3 sight = boom(lift) - part;
            return castRay(level, m_car.position + part, glm::normalize(sight), glm::length(sight) + 2).found();
        });
    };
    int needed = 0;
    while (m_mount == Mount::Chase && needed < steps && !isClear(needed * step)) {
        ++needed;
    }
    // Under a roof or beside a house no height helps, and it is pushed in instead.
    const double wanted = needed < steps ? needed * step : 0;
    m_lift = std::max(wanted, glm::mix(m_lift, wanted, easing(2.5, seconds)));
}

Camera RaceCamera::camera(const Level& level, const QSizeF& pixels) const {
    const Vec3 pivot = this->pivot();
    Camera camera;
    camera.pixels = pixels;
    camera.farDistance = level.ground.isTerrain ? level.theme->fogDistance : std::min(1300.0, level.theme->fogDistance);
    camera.fieldOfViewDegrees = 56 + m_speed * 0.09;
    // Half of a split screen is so wide that the same angle would be a fish's eye.
    const double narrowing = std::min(1.0, std::sqrt(2 * pixels.height() / pixels.width()));
    camera.fieldOfViewDegrees *= narrowing;
    if (isOnBoard()) {
        camera.eye = m_car.position + m_car.orientation * (m_mount == Mount::Bonnet ? Vec3{0, 2.6, 4} : Vec3{0, 2, 0});
        camera.target = camera.eye + m_car.forward() * 20.0;
        camera.upward = m_mount == Mount::Bonnet ? m_up : m_car.upward();
    } else if (m_mount == Mount::Overhead) {
        camera.target = pivot + m_slowDirection * (12 + 0.3 * m_speed);
        camera.eye = camera.target - m_slowDirection * 45.0 + up * (135 + 0.6 * m_speed);
        camera.eye.y = std::max(camera.eye.y, level.ground.heightAt(camera.eye) + 20);
        camera.clearance = std::min(level.ground.clearanceOf(camera.eye), camera.eye.y - pivot.y);
    } else {
        const Vec3 ahead = m_direction + m_up * m_gradient;
        const Vec3 back = boom(m_lift);
        // Whatever is between it and the car pushes it in.
        const RayHit wall = castRay(level, m_car.position, glm::normalize(back), glm::length(back) + 2);
        camera.eye = m_car.position +
                     glm::normalize(back) * std::min(std::max(wall.distance - 2, wall.distance / 2), glm::length(back));
        camera.target = pivot + (ahead * 22.0 + m_up * glm::mix(-14.0, 1.5, narrowing)) * (1 - m_lift / 48);
        camera.upward = m_up;
    }
    return camera;
}

} // namespace chicane
