#include "core/simulation/loose_bodies.h"

#include "core/simulation/devices.h"
#include "core/simulation/respawn.h"

#include "core/level/level_queries.h"
#include "core/simulation/physics/tumbling.h"

namespace chicane {
namespace {

constexpr double bounciness = 0.5;
constexpr double leastBounceSpeed = 4;  ///< u/s
constexpr double rollingResistance = 3; ///< u/s²
constexpr double restingSpeed = 0.05;   ///< u/s
/// A hull that lies on the ground loses this share of its spin each second, so that a barrel stops rolling.
constexpr double spinLoss = 1.5;
constexpr int maxStrides = 16;

/// How fast two things part after closing at this speed.
double reboundOf(double closingSpeed) {
    return closingSpeed > leastBounceSpeed ? closingSpeed * bounciness : 0;
}

/// Pushes the ball out of the world, the deepest overlap first: once it is on a floor, the joints in that floor no
/// longer touch it. Returns the normal of the most level thing that it met, or nothing.
Vec3 resolveOverlaps(const Level& level, double radius, Body& body) {
    Vec3 footing{0};
    for (int round = 0; round < 3; ++round) {
        double depth = 1e-9;
        Vec3 normal{0};
        const Box region = Box{body.position, body.position}.grown(radius);
        forEachTriangleNear(level, region, level.car.filter, [&](const Triangle& triangle, Surface) {
            const Vec3 away = body.position - triangle.nearestPoint(body.position);
            if (glm::dot(away, triangle.normal) > 0 && radius - glm::length(away) > depth) {
                depth = radius - glm::length(away);
                normal = unitOr(away, triangle.normal);
            }
        });
        if (normal == Vec3{0}) {
            break;
        }
        body.position += normal * depth;
        const double closingSpeed = std::max(0.0, -glm::dot(body.velocity, normal));
        body.velocity += normal * (closingSpeed + reboundOf(closingSpeed));
        footing = normal.y > footing.y ? normal : footing;
    }
    return footing;
}

void roll(const LooseBody& loose, const Vec3& footing, Body& body) {
    const Vec3 along = body.velocity - footing * glm::dot(body.velocity, footing);
    body.velocity -= unitOr(along, Vec3{0}) * std::min(glm::length(along), rollingResistance * stepSeconds);
    body.angularVelocity = glm::cross(footing, body.velocity) / loose.radius;
}

void move(const Level& level, const LooseBody& loose, LooseState& state) {
    Body& body = state.body;
    const Vec3 before = body.position;
    pushAlongBeam(level, state.ride, body, stepSeconds);
    body.velocity.y -= gravity * stepSeconds;
    bearWeight(state.ride, body, 1, stepSeconds);
    Tumbler tumbler(loose, body);
    const double core = loose.rolls ? loose.radius : tumbler.innerRadius();
    // No stride takes its middle through a wall.
    const double wantedStrides = glm::length(body.velocity) * stepSeconds / (0.8 * core);
    const int strides = 1 + static_cast<int>(std::min(wantedStrides, maxStrides - 1.0));
    Vec3 footing{0};
    for (int stride = 0; stride < strides; ++stride) {
        double seconds = stepSeconds / strides;
        if (const double speed = glm::length(body.velocity); speed * seconds > 0.8 * core) {
            const RayHit wall = castRay(level, body.position, body.velocity / speed, speed * seconds + core);
            seconds = std::min(seconds, 0.75 * wall.distance / speed);
        }
        moveBody(body, seconds);
        Vec3 met = resolveOverlaps(level, core, body);
        if (const Vec3 onCorners = loose.rolls ? Vec3{0} : tumbler.meetWorld(level); onCorners.y > met.y) {
            met = onCorners;
        }
        footing = met.y > footing.y ? met : footing;
    }
    finishBeamTurn(level, state.ride, body);
    if (footing.y > 0 && loose.rolls) {
        roll(loose, footing, body);
    } else if (footing.y > 0) {
        body.angularVelocity *= 1 - spinLoss * stepSeconds;
    }
    meetDevices(level, before, Vec3{0}, loose.radius + 0.5, body, state.ride);
    state.resting = (loose.rolls ? footing.y > 0.99 : tumbler.isSupported()) && !state.ride.held() &&
                    lengthSquared(body.velocity) < squared(restingSpeed) &&
                    lengthSquared(body.angularVelocity) < squared(restingSpeed);
    if (isInWaterOrLost(level, body.position - up * (0.5 * loose.radius))) {
        state = startingState(loose);
    }
}

/// The push on the first of two things that meet, along the normal that points at it.
Vec3 impulseBetween(const Vec3& relativeVelocity, const Vec3& normal, double firstMass, double secondMass) {
    const double closingSpeed = std::max(0.0, -glm::dot(relativeVelocity, normal));
    return normal * ((closingSpeed + reboundOf(closingSpeed)) / (1 / firstMass + 1 / secondMass));
}

void knock(Racer& racer, const LooseBody& loose, LooseState& state) {
    Body& ball = state.body;
    Body& car = racer.car.body;
    if (racer.isGhost() ||
        lengthSquared(ball.position - car.position) > squared(2 * chassisHalfSize.z + loose.radius)) {
        return;
    }
    // Down to the road, so that small things do not slip under the car.
    const Vec3 local = (ball.position - car.position) * car.orientation;
    const Vec3 nearest = glm::clamp(local, {-chassisHalfSize.x, -rideHeight, -chassisHalfSize.z}, chassisHalfSize);
    if (glm::distance(local, nearest) >= loose.radius) {
        return;
    }
    // A little upwards, as a bumper scoops it; it also keeps the ball from being pressed into the road.
    const Vec3 outwards = car.orientation * unitOr(local - nearest, unitOr(flat(local), up));
    const Vec3 normal = unitOr(outwards + up * 0.15, up);
    const Vec3 impulse = impulseBetween(ball.velocity - car.velocity, normal, loose.mass, racer.spec.mass);
    ball.velocity += impulse / loose.mass;
    ball.angularVelocity += glm::cross(up, impulse) / (2 * loose.mass * loose.radius);
    car.velocity -= flat(impulse) / racer.spec.mass;
    // Parted by speed and not by moving it, so that the walls have the last word.
    const double pushSpeed = 10 * (loose.radius - glm::distance(local, nearest));
    ball.velocity += normal * std::max(0.0, pushSpeed - glm::dot(ball.velocity - car.velocity, normal));
    state.resting = false;
}

void collide(const LooseBody& first, LooseState& firstState, const LooseBody& second, LooseState& secondState) {
    const Vec3 apart = firstState.body.position - secondState.body.position;
    if ((firstState.resting && secondState.resting) || lengthSquared(apart) >= squared(first.radius + second.radius)) {
        return;
    }
    const Vec3 normal = unitOr(apart, {1, 0, 0});
    const double overlap = first.radius + second.radius - glm::length(apart);
    const Vec3 relativeVelocity = firstState.body.velocity - secondState.body.velocity - normal * overlap;
    const Vec3 impulse = impulseBetween(relativeVelocity, normal, first.mass, second.mass);
    firstState.body.velocity += impulse / first.mass;
    secondState.body.velocity -= impulse / second.mass;
    firstState.resting = secondState.resting = false;
}

} // namespace

LooseState startingState(const LooseBody& loose) {
    return {{loose.placement.toWorld(up * loose.radius), loose.placement.rotation()}};
}

void stepLooseBodies(const Level& level, RaceState& state) {
    for (std::int32_t index = 0; index < state.looseCount; ++index) {
        for (Racer& racer : state.racers()) {
            knock(racer, level.loose[index], state.loose[index]);
        }
        for (std::int32_t other = index + 1; other < state.looseCount; ++other) {
            collide(level.loose[index], state.loose[index], level.loose[other], state.loose[other]);
        }
        if (!state.loose[index].resting) {
            move(level, level.loose[index], state.loose[index]);
        }
    }
}

} // namespace chicane
