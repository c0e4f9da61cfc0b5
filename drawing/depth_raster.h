#pragma once

#include "core/level/contents.h"
#include "drawing/camera.h"

namespace chicane {

/// The nearest face at each of a camera's pixels, found without a display.
class DepthRaster {
public:
    /// Back faces make the better shadows, since no face that is lit can then shade itself.
    enum class Faces : std::uint8_t { Front, Back };

    struct Sample {
        float depth = std::numeric_limits<float>::infinity(); ///< Along the way that the camera looks.
        Colour colour;
        glm::vec3 normal{0};
    };

    explicit DepthRaster(const Camera& camera);

    void draw(const MeshInstance& instance, Faces faces);
    const Sample& at(const QPoint& pixel) const { return m_samples[indexOf(pixel.x(), pixel.y())]; }
    /// Through the pixel's middle, to a depth of one.
    Vec3 rayThrough(const QPoint& pixel) const;
    /// Whether anything that was drawn lies between the camera and the point.
    bool hides(const Vec3& point) const;

private:
    std::size_t indexOf(int x, int y) const { return static_cast<std::size_t>(y) * m_size.x + x; }
    /// Its pixel times its depth, and its depth.
    Vec3 project(const Vec3& point) const { return m_toPixels * (point - m_eye); }
    void fill(const Mesh& mesh, const Mat3& corners, const std::array<const Vertex*, 3>& vertices, const Mat3& turn);

    Vec3 m_eye;
    glm::ivec2 m_size;
    Mat3 m_toPixels;
    Mat3 m_fromPixels;
    std::vector<Sample> m_samples;
};

} // namespace chicane
