#include "core/simulation/devices.h"

#include "core/level/level_queries.h"

namespace chicane {
namespace {

/// What leaves a field's face faster than this, in u/s, is not touching it.
constexpr double partingSpeed = 2;
/// How far past its edges a field still catches the middle of a body.
constexpr double edgeMargin = 3;
/// Long enough to cross the rim of a usual beam.
constexpr int ticksFreeOfBeams = ticksPerSecond / 2;

bool isOverSheet(const Volume& sheet, const Vec3& local, double margin) {
    return sheet.localBox.grown(margin).contains({local.x, local.y, 0});
}

/// The turn about y that takes one placement's heading to another's.
Quat turnBetween(const Placement& from, const Placement& to) {
    return to.rotation() * glm::conjugate(from.rotation());
}

void bounce(const Volume& field, const Vec3& movedFrom, const Vec3& halfSize, double radius, Body& body,
            BeamRide& ride) {
    const Vec3 facing = field.placement.forward;
    const double partingAt = glm::dot(body.velocity, facing);
    const Vec3 local = field.placement.toLocal(body.position);
    const double reach = glm::dot(glm::abs(facing * body.orientation), halfSize) + radius;
    if (field.placement.toLocal(movedFrom).z < 0 || local.z > reach || partingAt > partingSpeed ||
        !isOverSheet(field, local, edgeMargin)) {
        return;
    }
    body.position -= facing * std::min(local.z, 0.0);
    const Vec3 courseBefore = unitOr(flat(body.velocity), Vec3{0});
    body.velocity += facing * (field.strength - partingAt);
    // After a glancing blow a car points along its new course, and so drives on instead of skidding.
    const Vec3 course = unitOr(flat(body.velocity), Vec3{0});
    const bool wasTravelling = lengthSquared(flat(body.position - movedFrom)) > squared(10 * stepSeconds);
    if (wasTravelling && glm::dot(course, courseBefore) > 0) {
        body.orientation = turnBetween({Vec3{0}, courseBefore}, {Vec3{0}, course}) * body.orientation;
    }
    if (ride.held()) {
        ride = {.freeTicks = ticksFreeOfBeams};
    }
}

bool passesThrough(const Volume& gate, const Vec3& from, const Vec3& to) {
    const Vec3 before = gate.placement.toLocal(from);
    const Vec3 after = gate.placement.toLocal(to);
    return before.z < 0 && after.z >= 0 &&
           isOverSheet(gate, glm::mix(before, after, before.z / (before.z - after.z)), 0);
}

void teleport(const Level& level, const Volume& gate, Body& body) {
    constexpr double lookFrom = 10;
    const auto heightAboveGround = [&] {
        return castRay(level, body.position + up * lookFrom, -up, lookFrom + rideHeight + 1).distance - lookFrom;
    };
    const double heightBefore = heightAboveGround();
    const Placement exit = gate.placement.toWorld(gate.exit);
    body.position = exit.toWorld(gate.placement.toLocal(body.position));
    body.velocity = exit.turn(gate.placement.turnBack(body.velocity));
    body.angularVelocity = exit.turn(gate.placement.turnBack(body.angularVelocity));
    body.orientation = turnBetween(gate.placement, exit) * body.orientation;
    // The road may be banked at one end and not at the other.
    if (const double height = heightAboveGround(); height < std::min(heightBefore, rideHeight)) {
        body.position.y += std::min(heightBefore, rideHeight) - height;
    }
}

} // namespace

std::optional<Vec3> meetDevices(const Level& level, const Vec3& movedFrom, const Vec3& halfSize, double radius,
                                Body& body, BeamRide& ride) {
    Box region{movedFrom, movedFrom};
    region.include(body.position);
    const double largestReach = halfSize.x + halfSize.z + radius + edgeMargin;
    const Volume* gate = nullptr;
    forEachNear(level, &ChunkIndex::volumes, region.grown(largestReach), [&](const Volume& volume) {
        if (volume.effect == Effect::Bounce) {
            bounce(volume, movedFrom, halfSize, radius, body, ride);
        } else if (volume.effect == Effect::Teleport && gate == nullptr &&
                   passesThrough(volume, movedFrom, body.position)) {
            gate = &volume;
        }
    });
    if (gate == nullptr) {
        return std::nullopt;
    }
    const Vec3 takenFrom = body.position;
    teleport(level, *gate, body);
    ride = {};
    return takenFrom;
}

} // namespace chicane
