#include "core/edits/objects/motion.h"

namespace chicane {
namespace {

Vec3 turnedBy(const Motion& motion, const Vec3& vector) {
    return Placement::facing(Vec3{0}, motion.turnDegrees)
        .turn({motion.mirrors ? -vector.x : vector.x, vector.y, vector.z});
}

} // namespace

Vec3 tidied(const Vec3& vector) {
    constexpr double stepsPerUnit = 1e9;
    // Adding zero turns a negative zero into a plain one.
    return glm::round(vector * stepsPerUnit) / stepsPerUnit + 0.0;
}

Vec3 Motion::ofPoint(const Vec3& point) const {
    return changesNothing() ? point : tidied(to + turnedBy(*this, point - from));
}

Vec3 Motion::ofVector(const Vec3& vector) const {
    return turnDegrees == 0 && !mirrors ? vector : turnedBy(*this, vector) + 0.0;
}

double Motion::ofHeading(double degrees) const {
    const double heading = wrapDegrees((mirrors ? -degrees : degrees) + turnDegrees);
    return turnDegrees == 0 && !mirrors ? degrees : tidied(Vec3{heading}).x;
}

Cell Motion::ofCell(const Cell& cell) const {
    const Vec3 centre = to + turnedBy(*this, cell.centre() - from);
    return {cellIndex(centre.x), cellIndex(centre.z), static_cast<int>(std::lround(centre.y / levelHeight))};
}

Tile Motion::ofTile(Tile tile) const {
    const auto turns = static_cast<int>(std::lround(ofHeading(tile.quarterTurns * 90) / 90));
    return {tile.kind, static_cast<std::uint8_t>(turns & 3), tile.mirrored != mirrors};
}

Motion motionOf(Reorientation reorientation, double turnDegrees) {
    switch (reorientation) {
    case Reorientation::TurnRight:
        return {.turnDegrees = -turnDegrees};
    case Reorientation::TurnLeft:
        return {.turnDegrees = turnDegrees};
    case Reorientation::FlipAcross:
        return {.mirrors = true};
    case Reorientation::FlipUpDown:
        break;
    }
    return {.turnDegrees = 180, .mirrors = true};
}

} // namespace chicane
