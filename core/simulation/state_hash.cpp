#include "core/geometry/random.h"
#include "core/simulation/race_state.h"

#include <bit>

namespace chicane {
namespace {

class Hasher {
public:
    void operator()(const auto&... values) { (add(values), ...); }
    std::uint64_t result() const { return m_hash; }

private:
    template <typename Value>
        requires std::is_integral_v<Value> || std::is_enum_v<Value>
    void add(Value value) {
        m_hash = scramble(m_hash + 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(value));
    }

    void add(double value) { add(std::bit_cast<std::uint64_t>(value)); }
    void add(const Vec3& vector) { (*this)(vector.x, vector.y, vector.z); }
    void add(const Quat& rotation) { (*this)(rotation.w, rotation.x, rotation.y, rotation.z); }

    std::uint64_t m_hash = 0;
};

void addSpec(Hasher& hash, const CarSpec& spec) {
    hash(spec.drive, spec.filter.layer, spec.filter.mask);
    for (const CarSetting& setting : carSettings) {
        hash(spec.*setting.value);
    }
}

void addBody(Hasher& hash, const Body& body, const BeamRide& ride) {
    hash(body.position, body.orientation, body.velocity, body.angularVelocity);
    hash(ride.beam, ride.place, ride.weight, ride.midTangent, ride.freeTicks);
}

void addCar(Hasher& hash, const Car& car) {
    addBody(hash, car.body, car.ride);
    hash(car.steering, car.gear, car.rpm);
    if (car.roadUpTicks > 0 || car.isMagnetised) {
        hash(car.roadUp, car.roadUpTicks, car.isMagnetised);
    }
    for (const Wheel& wheel : car.wheels) {
        hash(wheel.reach, wheel.spinRadians, wheel.grounded, wheel.sliding);
    }
}

void addDriver(Hasher& hash, const DriverMemory& driver) {
    hash(driver.skill, driver.seed, driver.lastPoint, driver.nextPoint, driver.laneOffset);
    hash(driver.stalledTicks, driver.reversingTicks, driver.fruitlessTicks, driver.furthest);
    hash(driver.input.throttle, driver.input.steer, driver.input.handbrake, driver.input.respawn);
}

void addStanding(Hasher& hash, const Racer& racer) {
    hash(racer.progress.cursorCount, racer.progress.along);
    for (std::int32_t index = 0; index < racer.progress.cursorCount; ++index) {
        const RouteCursor& cursor = racer.progress.cursors[index];
        hash(cursor.edge, cursor.lap, cursor.passed);
    }
    hash(racer.place, racer.respawns, racer.score, racer.finished, racer.finishLeadSeconds, racer.splitCount);
    for (std::int32_t split = 0; split < racer.splitCount; ++split) {
        hash(racer.splitTicks[split]);
    }
    hash(racer.isHomeward);
    hash(racer.isComputer, racer.wrongWayTicks, racer.helplessTicks, racer.stuckTicks, racer.ghostTicks);
    if (racer.isBoosted) {
        hash(racer.isBoosted);
    }
}

} // namespace

std::uint64_t stateHash(const RaceState& state) {
    Hasher hash;
    hash(state.tick, state.laps, state.racerCount);
    hash(state.prize.carrier, state.prize.heldTicks, state.prize.steals, state.prize.isDelivered);
    for (const Racer& racer : state.racers()) {
        addSpec(hash, racer.spec);
        addCar(hash, racer.car);
        addDriver(hash, racer.driver);
        addStanding(hash, racer);
    }
    for (const LooseState& loose : std::span(state.loose).first(state.looseCount)) {
        addBody(hash, loose.body, loose.ride);
        hash(loose.resting);
    }
    // A race in which nothing is taken has the hash that it would have with no pickups.
    for (std::size_t word = 0; word < state.pickups.takenBits.size(); ++word) {
        if (state.pickups.takenBits[word] != 0) {
            hash(word, state.pickups.takenBits[word]);
        }
    }
    for (const Pickups::Return& due : std::span(state.pickups.returns).first(state.pickups.returnCount)) {
        hash(due.tick, due.pickup);
    }
    return hash.result();
}

} // namespace chicane
