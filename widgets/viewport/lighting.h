#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/body.h"
#include "widgets/viewport/camera.h"

namespace chicane {

/// Colours are shares of white.
struct Sky {
    Vec3 ambient{0.62, 0.66, 0.76};
    Vec3 sun{0.54, 0.47, 0.33};
    Vec3 towardsSun{-0.45, 0.72, 0.53};
    Vec3 zenith{0.33, 0.60, 0.93};
    Vec3 haze{0.80, 0.89, 0.96};
    double windows = 1; ///< How much what glows on a tile does so.
    double lamps = 0;   ///< How much the tiles' lights show.
    double headlights = 0;

    /// The seconds count from the start of the race, and are negative before it.
    static Sky of(Lighting lighting, double seconds);
};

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
    bool empty() const { return m_sums.empty(); }
    /// Whether any light may fall on the box.
    bool reaches(const Box& box) const;

    void addLamp(const Vec3& position, Colour colour, double range, double strength);
    void addHeadlights(const Body& car, double strength);

    /// Red, green and blue are half the light. The fourth channel is half the mean height that it comes from.
    Texture texture() const;

private:
    /// `strengthAt` takes the offset from the source, on the ground.
    void spread(const Vec3& source, const Box& reach, Colour colour, auto&& strengthAt);

    Vec3 m_corner{0};
    std::vector<glm::vec4> m_sums;
    std::vector<Box> m_reaches;
};

} // namespace chicane
