#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/body.h"
#include "drawing/camera.h"

namespace chicane {

/// The light of all lamps, headlights and bolts round a camera, as seen from above. A pixel looks it up once, so a
/// software renderer draws any number of lights at the cost of one.
class LightMap {
public:
    static constexpr int texelsPerSide = 192;
    static constexpr double texelSize = 2.5;

    LightMap() = default;
    explicit LightMap(const Camera& camera);

    /// On the ground.
    Box bounds() const { return {m_corner, m_corner + Vec3{1, 0, 1} * (texelsPerSide * texelSize)}; }
    /// It tells heights apart from here to 510 u above.
    double floor() const { return m_floor; }
    bool empty() const { return m_sums.empty(); }
    /// Whether any light may fall on the box.
    bool reaches(const Box& box) const;

    void addLamp(const Vec3& position, Colour colour, double range, double strength);
    void addHeadlights(const Body& car, double strength);

    /// Red, green and blue are half the light. The fourth channel is half the mean height that it comes from, over the
    /// floor.
    Texture texture() const;

private:
    /// `strengthAt` takes the offset from the source, on the ground.
    void spread(const Vec3& source, const Box& reach, Colour colour, auto&& strengthAt);

    Vec3 m_corner{0};
    double m_floor = 0;
    std::vector<glm::vec4> m_sums;
    std::vector<Box> m_reaches;
};

} // namespace chicane
