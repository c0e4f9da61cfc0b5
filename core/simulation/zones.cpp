#include "core/simulation/zones.h"

namespace chicane {
namespace {

constexpr double boostThrust = 400;  ///< u/s²
constexpr double slowingForce = 300; ///< u/s²
constexpr double boostFading = 12;   ///< u/s², down to the car's top speed.

/// A car touches things with its chassis and its wheels, which reach a little into the road on a bump.
constexpr Vec3 touchHalfSize{chassisHalfSize.x, (chassisHalfSize.y + rideHeight + 0.5) / 2, chassisHalfSize.z};

Placement touchBoxOf(const Placement& chassis) {
    return {chassis.position + chassis.upward * (chassisHalfSize.y - touchHalfSize.y), chassis.forward, chassis.upward};
}

void take(std::int32_t pickup, double returnSeconds, RaceState& state) {
    Pickups& pickups = state.pickups;
    pickups.toggle(pickup);
    if (returnSeconds <= 0) {
        return;
    }
    if (pickups.returnCount == std::ssize(pickups.returns)) {
        pickups.toggle(pickups.returns[--pickups.returnCount].pickup);
    }
    constexpr double longestTicks = 1e9;
    const std::uint32_t due =
        state.tick +
        static_cast<std::uint32_t>(std::clamp(std::round(returnSeconds * ticksPerSecond), 1.0, longestTicks));
    std::int32_t place = pickups.returnCount++;
    for (; place > 0 && pickups.returns[place - 1].tick <= due; --place) {
        pickups.returns[place] = pickups.returns[place - 1];
    }
    pickups.returns[place] = {due, pickup};
}

/// A boost pushes the way that the car points, so that it throws nobody off the road.
void changeSpeed(double boostSpeed, double slowSpeed, const Input& input, Racer& racer) {
    Body& body = racer.car.body;
    const double speed = racer.car.forwardSpeed();
    if (boostSpeed > 0 && input.throttle >= 0) {
        body.velocity += body.forward() * std::clamp(boostSpeed - speed, 0.0, boostThrust * stepSeconds);
        racer.isBoosted = true;
    } else if (racer.isBoosted) {
        racer.isBoosted = speed > racer.spec.topSpeed;
        // A flight stays ballistic.
        const bool fades = racer.isBoosted && racer.car.grounded() && !racer.car.ride.held();
        body.velocity -= body.forward() * (fades ? boostFading * stepSeconds : 0);
    }
    if (const double pace = glm::length(flat(body.velocity)); pace > slowSpeed) {
        body.velocity -= flat(body.velocity) * (std::min(pace - slowSpeed, slowingForce * stepSeconds) / pace);
    }
}

void noteZones(std::span<const std::int32_t> touched, int racer, RaceState& state) {
    EventMemory& memory = state.slots[racer].noticed;
    const auto before = std::span(memory.zones).first(memory.zoneCount);
    for (const std::int32_t zone : before) {
        if (std::ranges::count(touched, zone) == 0) {
            state.events.add({EventKind::Leave, racer, zone});
        }
    }
    for (const std::int32_t zone : touched) {
        if (std::ranges::count(before, zone) == 0) {
            state.events.add({EventKind::Enter, racer, zone});
        }
    }
    std::ranges::copy(touched, memory.zones.begin());
    memory.zoneCount = static_cast<std::int32_t>(touched.size());
}

} // namespace

std::int32_t meetZones(const Level& level, const Input& input, int racer, RaceState& state) {
    Racer& who = state.slots[racer];
    const Body& body = who.car.body;
    std::array<std::int32_t, EventMemory::mostZones> touched;
    std::size_t count = 0;
    double boostSpeed = 0;
    double slowSpeed = infinity;
    std::int32_t respawnZone = noIndex;
    level.objectIndex->forEachAt(body.position, [&](const ObjectIndex::Entry& entry) {
        const LevelObject& object = (*level.objects)[entry.object];
        const ObjectAction& action = object.action;
        if (who.finished || action.effect == ObjectEffect::Solid ||
            (entry.pickup != noIndex && state.pickups.isTaken(entry.pickup)) ||
            !object.touches(object.placement, touchBoxOf({body.position, body.forward(), body.upward()}),
                            touchHalfSize)) {
            return;
        }
        if (entry.pickup != noIndex) {
            take(entry.pickup, action.returnSeconds, state);
            state.events.add({EventKind::Enter, racer, entry.object});
            return;
        }
        if (count < touched.size()) {
            touched[count++] = entry.object;
        }
        boostSpeed = std::max(boostSpeed, action.effect == ObjectEffect::Boost ? action.speed : 0);
        slowSpeed = action.effect == ObjectEffect::Slow ? std::min(slowSpeed, std::max(action.speed, 0.0)) : slowSpeed;
        respawnZone = action.effect == ObjectEffect::Respawn ? entry.object : respawnZone;
    });
    if (count > 0 || who.noticed.zoneCount > 0) {
        noteZones(std::span(touched).first(count), racer, state);
    }
    if (boostSpeed > 0 || slowSpeed < infinity || who.isBoosted) {
        changeSpeed(boostSpeed, slowSpeed, input, who);
    }
    return respawnZone;
}

void returnPickups(RaceState& state) {
    Pickups& pickups = state.pickups;
    while (pickups.returnCount > 0 && pickups.returns[pickups.returnCount - 1].tick <= state.tick) {
        pickups.toggle(pickups.returns[--pickups.returnCount].pickup);
    }
}

bool isInRespawnZone(const Level& level, const Placement& ground) {
    const Placement chassis{ground.toWorld(up * rideHeight), ground.forward, ground.upward};
    bool isIn = false;
    level.objectIndex->forEachAt(chassis.position, [&](const ObjectIndex::Entry& entry) {
        const LevelObject& object = (*level.objects)[entry.object];
        isIn = isIn || (object.action.effect == ObjectEffect::Respawn &&
                        object.touches(object.placement, touchBoxOf(chassis), touchHalfSize + 1.0));
    });
    return isIn;
}

} // namespace chicane
