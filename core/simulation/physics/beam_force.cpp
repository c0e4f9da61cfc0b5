#include "core/simulation/physics/beam_force.h"

#include "core/geometry/portable_math.h"

namespace chicane {
namespace {

constexpr double rimShare = 0.25;
constexpr double bobDamping = 6; ///< 1/s

struct Hold {
    std::int32_t beam = -1;
    double place = 0;
    double weight = 0;
    CurveFrame frame{};
};

Hold holdOf(const Level& level, std::int32_t index, double guess, const Vec3& position) {
    const BeamPath& beam = *level.beams[index];
    const double place = beam.refinePlace(guess, position);
    const CurveFrame frame = beam.frameAt(place);
    const double radius = beam.spec().radius;
    const double depth = std::clamp((radius - glm::distance(position, frame.position)) / (rimShare * radius), 0.0, 1.0);
    return {index, place, depth * depth * (3 - 2 * depth), frame};
}

Hold strongestHold(const Level& level, const BeamRide& ride, const Vec3& position) {
    Hold best = ride.held() ? holdOf(level, ride.beam, ride.place, position) : Hold{};
    for (const std::int32_t index : level.beamsNear(position)) {
        const BeamPath& beam = *level.beams[index];
        const double guess = best.weight < 1 && beam.bounds().contains(position) ? beam.roughPlace(position) : -1;
        if (guess >= 0) {
            const Hold hold = holdOf(level, index, guess, position);
            best = hold.weight > best.weight ? hold : best;
        }
    }
    return best;
}

/// Turns the body and its velocity by a share of the angle between two tangents.
void turnBetween(const Vec3& from, const Vec3& to, double share, Body& body) {
    const Vec3 axis = glm::cross(from, to);
    const double sine = glm::length(axis);
    if (sine < 1e-12) {
        return;
    }
    const double radians = share * portable::atan2(sine, glm::dot(from, to));
    const Quat rotation{portable::cos(radians / 2), axis * (portable::sin(radians / 2) / sine)};
    body.velocity = rotation * body.velocity;
    body.orientation = rotation * body.orientation;
}

} // namespace

void pushAlongBeam(const Level& level, BeamRide& ride, Body& body, double seconds) {
    if (ride.freeTicks > 0) {
        --ride.freeTicks;
        return;
    }
    const Hold hold = strongestHold(level, ride, body.position);
    if (hold.weight <= 0) {
        ride = {};
        return;
    }
    const BeamPath& beam = *level.beams[hold.beam];
    const CurveFrame& frame = hold.frame;
    const double shortfall = std::max(0.0, beam.speedAt(hold.place) - glm::dot(body.velocity, frame.tangent));
    body.velocity += frame.tangent * (shortfall * (1 - portable::exp(-beam.spec().grip * hold.weight * seconds)));

    // Off centre the nearest place moves faster or slower than the body, so it follows a parallel curve.
    const double stretch = offsetStretch(frame, body.position - frame.position);
    const double halfAdvance = glm::dot(body.velocity, frame.tangent) * seconds / (2 * stretch * frame.pace);
    const Vec3 midTangent = beam.frameAt(beam.confine(hold.place + halfAdvance)).tangent;
    turnBetween(frame.tangent, midTangent, hold.weight, body);
    ride = {hold.beam, beam.confine(hold.place + 2 * halfAdvance), hold.weight, midTangent};
}

void bearWeight(const BeamRide& ride, Body& body, double share, double seconds) {
    if (!ride.held()) {
        return;
    }
    const double bearing = ride.weight * share;
    body.velocity.y += gravity * bearing * seconds;
    const Vec3 upAcross = up - ride.midTangent * ride.midTangent.y;
    body.velocity -= upAcross * (glm::dot(body.velocity, upAcross) * bobDamping * bearing * seconds);
}

void finishBeamTurn(const Level& level, BeamRide& ride, Body& body) {
    if (ride.held()) {
        const BeamPath& beam = *level.beams[ride.beam];
        ride.place = beam.refinePlace(ride.place, body.position);
        turnBetween(ride.midTangent, beam.frameAt(ride.place).tangent, ride.weight, body);
    }
}

void stepFreeBody(const Level& level, BeamRide& ride, Body& body, bool falls, double seconds) {
    pushAlongBeam(level, ride, body, seconds);
    if (falls) {
        body.velocity.y -= gravity * seconds;
        bearWeight(ride, body, 1, seconds);
    }
    moveBody(body, seconds);
    finishBeamTurn(level, ride, body);
}

} // namespace chicane
