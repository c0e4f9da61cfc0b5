#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/body.h"
#include "drawing/camera.h"

namespace chicane {

/// Follows one car.
class RaceCamera {
public:
    enum class Mount : std::uint8_t { Chase, Bonnet, Overhead, Cockpit, Count };

    Mount mount() const { return m_mount; }
    /// Then the car itself is not drawn.
    bool isOnBoard() const { return m_mount == Mount::Bonnet || m_mount == Mount::Cockpit; }

    void takeNextMount() {
        m_mount = static_cast<Mount>((static_cast<int>(m_mount) + 1) % static_cast<int>(Mount::Count));
    }

    /// It eases after the car at the same rate whatever the length of a frame. Infinite seconds put it there at once.
    void follow(const Body& car, bool isOnRoad, double seconds);
    /// Raises the chase camera at once until no barrier hides the car, and lets it down again gently.
    void seeOverBarriers(const Level& level, double seconds);
    Camera camera(const Level& level, const QSizeF& pixels) const;

private:
    Vec3 pivot() const;
    /// From the car to where the chase camera would be, if raised by this much.
    Vec3 boom(double lift) const;

    Mount m_mount = Mount::Chase;
    Body m_car;
    Vec3 m_up = up; ///< It rolls with a road that is steeper than any hill or plain bank.
    Vec3 m_direction{0, 0, 1};
    Vec3 m_slowDirection{0, 0, 1};
    double m_height = 0;
    double m_gradient = 0;
    double m_speed = 0;
    double m_lift = 0;
};

} // namespace chicane
