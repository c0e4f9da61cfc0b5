#pragma once

#include "core/level/ground.h"
#include "drawing/overlay.h"

#include <QSizeF>

namespace chicane {

class Camera final : public Projection {
public:
    Vec3 eye{0, 100, 100};
    Vec3 target{0};
    Vec3 upward = up;               ///< What is upright in the picture.
    double fieldOfViewDegrees = 45; ///< From top to bottom.
    double farDistance = 1000;      ///< Where the haze hides everything.
    QSizeF pixels{1, 1};
    double clearance = 0; ///< Of the eye. The further that it is from everything, the finer depths can be told apart.

    /// Its right, its up and the way that it looks, in columns.
    Mat3 axes() const;
    /// Half the width and height of the view, one unit in front of the eye.
    Vec2 halfExtent() const;
    double nearDistance() const { return std::max(1.5, clearance / 20); }
    /// Not of unit length.
    Vec3 rayThrough(const QPointF& pixel) const;

    std::optional<QPointF> toPixels(const Vec3& point) const override;
    double pixelsPerUnit(const Vec3& point) const override;
};

/// The editing camera, which circles a point on the ground.
struct Orbit {
    Vec3 target{0};
    double distance = 600;
    double headingDegrees = 196; ///< Nearly north, like the plan.
    double pitchDegrees = 27;    ///< Low enough to show the horizon.

    Vec3 forward() const;
    Vec3 eye() const { return target - forward() * distance; }
    /// Puts the eye here, still looking the same way, and the target where that meets the ground.
    void lookFrom(const Vec3& place, const Ground& ground, double mostDistance);
    /// Its eye is kept out of the ground.
    Camera camera(const QSizeF& pixels, const Ground& ground) const;
};

} // namespace chicane
