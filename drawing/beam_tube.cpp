#include "drawing/beam_tube.h"

#include "drawing/track_marks.h"

#include <utility>

namespace chicane {

Mesh tubeOf(const BeamPath& beam) {
    constexpr std::uint32_t sides = 12;
    constexpr int colourCount = 64;
    constexpr double fastestColour = 200;
    Mesh mesh{.texture = Texture::filled(1, colourCount, {}), .bounds = beam.bounds()};
    for (int row = 0; row < colourCount; ++row) {
        mesh.texture.at(0, row) = Colour::fromHex(speedColour((row + 0.5) * fastestColour / colourCount).rgb());
    }
    double seconds = 0;
    Vec3 last = beam.frameAt(0).position;
    Vec3 side = rightOf(beam.frameAt(0).tangent);
    for (const double place : beam.places(8, 6)) {
        const CurveFrame frame = beam.frameAt(place);
        seconds += glm::distance(last, frame.position) / beam.speedAt(place);
        last = frame.position;
        // Carried along from ring to ring, so that the tube does not twist where it climbs.
        side = unitOr(side - frame.tangent * glm::dot(side, frame.tangent), rightOf(frame.tangent));
        const auto ring = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t corner = 0; corner < sides; ++corner) {
            const double degrees = 360.0 * corner / sides;
            const Vec3 normal =
                side * portable::cosDegrees(degrees) + glm::cross(frame.tangent, side) * portable::sinDegrees(degrees);
            mesh.vertices.push_back(
                {frame.position + normal * beam.spec().radius, normal, {seconds, beam.speedAt(place) / fastestColour}});
            if (ring > 0) {
                const std::uint32_t own = ring + corner;
                const std::uint32_t next = ring + (corner + 1) % sides;
                mesh.indices.insert(mesh.indices.end(), {own - sides, next - sides, next, own - sides, next, own});
            }
        }
    }
    return mesh;
}

Mesh pulsedTubeOf(const BeamPath& beam) {
    constexpr int columns = 64;
    constexpr double pulsesPerSecond = 2;
    Mesh mesh = tubeOf(beam);
    const Texture tints = std::exchange(mesh.texture, Texture::filled(columns, mesh.texture.height, {}));
    for (int row = 0; row < tints.height; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double pulse = std::pow(glm::fract(pulsesPerSecond * (column + 0.5) / columns), 6);
            mesh.texture.at(column, row) = tints.at(0, row);
            mesh.texture.at(column, row).glow = static_cast<std::uint8_t>(36 + 120 * pulse);
        }
    }
    mesh.translucent = true;
    return mesh;
}

} // namespace chicane
