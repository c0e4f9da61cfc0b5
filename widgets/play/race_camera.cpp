#include "widgets/play/race_camera.h"

#include "core/level/level_queries.h"

namespace chicane {
namespace {

double easing(double ratePerSecond, double seconds) {
    return 1 - std::exp(-ratePerSecond * seconds);
}

} // namespace

void RaceCamera::follow(const Body& car, double seconds) {
    m_car = car;
    const Vec3 heading = unitOr(flat(car.forward()), m_direction);
    m_direction = unitOr(glm::mix(m_direction, heading, easing(6, seconds)), heading);
    m_slowDirection = unitOr(glm::mix(m_slowDirection, heading, easing(2.5, seconds)), heading);
    m_height = glm::mix(m_height, car.position.y, easing(8, seconds));
    m_gradient = glm::mix(m_gradient, std::clamp(car.forward().y, -0.6, 0.25), easing(2.5, seconds));
    m_speed = glm::mix(m_speed, std::min(glm::length(car.velocity), 160.0), easing(2, seconds));
}

Camera RaceCamera::camera(const Level& level, const QSizeF& pixels) const {
    const Vec3 pivot{m_car.position.x, m_height + 3, m_car.position.z};
    Camera camera;
    camera.pixels = pixels;
    camera.farDistance = level.ground.isTerrain ? level.theme->fogDistance : std::min(1100.0, level.theme->fogDistance);
    camera.fieldOfViewDegrees = 56 + m_speed * 0.09;
    // Half of a split screen is so wide that the same angle would be a fish's eye.
    const double narrowing = std::min(1.0, std::sqrt(2 * pixels.height() / pixels.width()));
    camera.fieldOfViewDegrees *= narrowing;
    if (m_mount == Mount::Bonnet) {
        camera.eye = m_car.position + m_car.orientation * Vec3{0, 2.6, 4};
        camera.target = camera.eye + m_car.forward() * 20.0;
    } else if (m_mount == Mount::Overhead) {
        camera.target = pivot + m_slowDirection * (12 + 0.3 * m_speed);
        camera.eye = camera.target - m_slowDirection * 45.0 + up * (135 + 0.6 * m_speed);
        camera.eye.y = std::max(camera.eye.y, level.ground.heightAt(camera.eye) + 20);
        camera.clearance = std::min(level.ground.clearanceOf(camera.eye), camera.eye.y - pivot.y);
    } else {
        // It leans with a hill, so that the slope behind does not push it in, nor the one ahead leave the picture.
        const Vec3 ahead = m_direction + up * m_gradient;
        const Vec3 back = ahead * -33.0 + up * 8.5;
        // A wall behind the car pushes the camera in.
        const RayHit wall = castRay(level, pivot, glm::normalize(back), glm::length(back));
        camera.eye = pivot + glm::normalize(back) * std::clamp(wall.distance - 2, 8.0, glm::length(back));
        camera.target = pivot + ahead * 22.0 + up * glm::mix(-14.0, 1.5, narrowing);
    }
    return camera;
}

} // namespace chicane
