#include "drawing/camera.h"

#include "core/geometry/placement.h"

namespace chicane {

Mat3 Camera::axes() const {
    const Vec3 forward = unitOr(target - eye, {0, 0, 1});
    const Vec3 right = rightIn(forward, upward);
    return {right, glm::cross(right, forward), forward};
}

Vec2 Camera::halfExtent() const {
    const double height = std::tan(fieldOfViewDegrees * pi / 360);
    return {height * pixels.width() / pixels.height(), height};
}

Vec3 Camera::rayThrough(const QPointF& pixel) const {
    const Vec2 share{2 * pixel.x() / pixels.width() - 1, 1 - 2 * pixel.y() / pixels.height()};
    return axes() * Vec3{share * halfExtent(), 1};
}

std::optional<QPointF> Camera::toPixels(const Vec3& point) const {
    const Vec3 seen = (point - eye) * axes();
    if (seen.z < nearDistance()) {
        return std::nullopt;
    }
    const Vec2 share = Vec2{seen.x, seen.y} / (halfExtent() * seen.z);
    return QPointF{(1 + share.x) * pixels.width() / 2, (1 - share.y) * pixels.height() / 2};
}

double Camera::pixelsPerUnit(const Vec3& point) const {
    return pixels.height() / (2 * halfExtent().y * std::max(glm::dot(point - eye, axes()[2]), nearDistance()));
}

Vec3 Orbit::forward() const {
    return headingVector(headingDegrees) * portable::cosDegrees(pitchDegrees) - up * portable::sinDegrees(pitchDegrees);
}

void Orbit::lookFrom(const Vec3& place, const Ground& ground, double mostDistance) {
    const std::optional<Vec3> seen = ground.firstHit(place, forward(), mostDistance);
    distance = seen ? std::max(1.0, glm::distance(place, *seen)) : mostDistance;
    target = place + forward() * distance;
}

Camera Orbit::camera(const QSizeF& pixels, const Ground& ground) const {
    Camera result;
    result.eye = eye();
    result.eye.y = std::max(result.eye.y, ground.isTerrain ? ground.heightAt(result.eye) + 4 : -infinity);
    result.clearance = std::min(distance, ground.clearanceOf(result.eye));
    result.target = target;
    result.farDistance = 3000 + 6 * distance;
    result.fieldOfViewDegrees = 60;
    result.pixels = pixels;
    return result;
}

} // namespace chicane
