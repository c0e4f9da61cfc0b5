#include "core/level/level_queries.h"
#include "core/simulation/driver.h"
#include "core/simulation/standings.h"
#include "formats/track/track_file.h"
#include "tests/bench/bench.h"

#include <btBulletDynamicsCommon.h>

namespace chicane::bench {
namespace {

constexpr int ticks = 30 * ticksPerSecond;

btVector3 toBullet(const Vec3& vector) {
    return {static_cast<btScalar>(vector.x), static_cast<btScalar>(vector.y), static_cast<btScalar>(vector.z)};
}

btTransform toBullet(const Vec3& position, const Quat& rotation) {
    return btTransform(btQuaternion(rotation.x, rotation.y, rotation.z, rotation.w), toBullet(position));
}

Vec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// The level's own triangles, as one static mesh.
class BulletRace {
public:
    explicit BulletRace(const Level& level) : m_level(level), m_state(startRace(level, {.laps = maxLaps})) {
        Box everything = level.builtBounds();
        everything.min.y = level.ground.lowest - 100;
        everything.max.y = std::max(everything.max.y, level.ground.highest);
        forEachTriangleNear(level, everything, level.car.filter, [&](const Triangle& triangle, Surface) {
            m_triangles.addTriangle(toBullet(triangle.corners[0]), toBullet(triangle.corners[1]),
                                    toBullet(triangle.corners[2]));
        });
        m_groundShape = std::make_unique<btBvhTriangleMeshShape>(&m_triangles, true);
        m_ground.setCollisionShape(m_groundShape.get());
        m_ground.setFriction(0.15F);
        m_world.setGravity(toBullet(up * -gravity));
        m_world.setForceUpdateAllAabbs(false);
        m_world.addCollisionObject(&m_ground, btBroadphaseProxy::StaticFilter, ~btBroadphaseProxy::StaticFilter);
        for (const Racer& racer : m_state.racers()) {
            addCar(racer);
        }
    }

    /// Only Bullet's own step is timed. The drivers, which are ours, cost it nothing.
    double run() {
        double seconds = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            for (int racer = 0; racer < maxRacers; ++racer) {
                control(racer);
            }
            seconds += secondsTakenBy([&] { m_world.stepSimulation(stepSeconds, 0); });
            ++m_state.tick;
        }
        return ticks / seconds;
    }

    const RaceState& state() const { return m_state; }

private:
    void addCar(const Racer& racer) {
        const CarSpec& spec = racer.spec;
        btVector3 inertia;
        m_chassisShape.calculateLocalInertia(spec.mass, inertia);
        auto& body = m_bodies.emplace_back(std::make_unique<btRigidBody>(spec.mass, nullptr, &m_chassisShape, inertia));
        body->setCenterOfMassTransform(toBullet(racer.car.body.position, racer.car.body.orientation));
        body->setActivationState(DISABLE_DEACTIVATION);
        body->setDamping(0, 0.9F);
        m_world.addRigidBody(body.get());

        // Bullet's springs and dampers are for each unit of the chassis's mass.
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = gravity / 4 / spec.suspensionSag;
        tuning.m_suspensionCompression = tuning.m_suspensionDamping =
            spec.suspensionDamping * std::sqrt(tuning.m_suspensionStiffness);
        tuning.m_frictionSlip = spec.grip;
        tuning.m_maxSuspensionForce = 1e6;
        auto& vehicle = m_vehicles.emplace_back(std::make_unique<btRaycastVehicle>(tuning, body.get(), &m_raycaster));
        vehicle->setCoordinateSystem(0, 1, 2);
        for (const Vec3& mount : wheelMounts) {
            const double restLength = rideHeight + mount.y + spec.suspensionSag - wheelRadius;
            vehicle->addWheel(toBullet(mount), {0, -1, 0}, {-1, 0, 0}, restLength, wheelRadius, tuning, mount.z > 0);
        }
        m_world.addVehicle(vehicle.get());
    }

    void control(int index) {
        Racer& racer = m_state.slots[index];
        const btRigidBody& body = *m_bodies[index];
        const btQuaternion rotation = body.getOrientation();
        const Vec3 before = racer.car.body.position;
        racer.car.body = {fromBullet(body.getCenterOfMassPosition()),
                          {rotation.w(), rotation.x(), rotation.y(), rotation.z()},
                          fromBullet(body.getLinearVelocity()),
                          fromBullet(body.getAngularVelocity())};
        recordTravel(*m_level.route, before, racer);
        recordSplits(*m_level.route, m_state.tick, m_state.laps, racer);

        const Input input = driveByComputer(m_level, m_state, index);
        const CarSpec& spec = racer.spec;
        const double speed = racer.car.forwardSpeed();
        const double push =
            input.throttle < 0 ? spec.braking : spec.acceleration * (speed < 0.9 * spec.topSpeed ? 0.8 : 0);
        for (int wheel = 0; wheel < 4; ++wheel) {
            m_vehicles[index]->applyEngineForce(input.throttle * push * spec.mass / 4, wheel);
            m_vehicles[index]->setSteeringValue(wheel < 2 ? -input.steer * steeringLockRadians(spec, speed) : 0, wheel);
        }
    }

    const Level& m_level;
    RaceState m_state;
    // The world is declared after all that it refers to, so that it goes first.
    btTriangleMesh m_triangles;
    std::unique_ptr<btBvhTriangleMeshShape> m_groundShape;
    btRigidBody m_ground{0, nullptr, nullptr};
    btBoxShape m_chassisShape{toBullet(chassisHalfSize)};
    std::vector<std::unique_ptr<btRigidBody>> m_bodies;
    std::vector<std::unique_ptr<btRaycastVehicle>> m_vehicles;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btSequentialImpulseConstraintSolver m_solver;
    btDiscreteDynamicsWorld m_world{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
    btDefaultVehicleRaycaster m_raycaster{&m_world};
};

double meanGatesPassed(const RaceState& state) {
    double sum = 0;
    for (const Racer& racer : state.racers()) {
        sum += racer.progress.current().passed;
    }
    return sum / maxRacers;
}

void compareOn(const Level& level) {
    double bulletGates = 0;
    const Contender bullet = [&] {
        BulletRace race(level);
        const double rate = race.run();
        bulletGates = meanGatesPassed(race.state());
        return rate;
    };
    compare(level.name, "Chicane", ownRace(level, ticks), "Bullet", bullet);
    RaceState own = startRace(level, {.laps = maxLaps});
    while (own.tick < ticks) {
        step(level, {}, own);
    }
    fmt::print("  gates passed by the average car: Chicane {:.1f}, Bullet {:.1f}\n", meanGatesPassed(own), bulletGates);
}

} // namespace

void againstBullet(const AssetsPointer& assets) {
    compareOn(bake(generateTrack(*assets, {.length = 66}).value(), assets).level);
    compareOn(bake(generateTrack(*assets, {.seed = 2, .length = 100, .curviness = 1}).value(), assets).level);
    for (const QString name : {"kestrel-park", "fellside", "high-pass"}) {
        Track track = loadTrack(":/samples/" + name + ".track").value();
        // Bullet's cars crash at the speeds of Kestrel Park's own.
        track.car = {};
        compareOn(bake(track, assets).level);
    }
}

} // namespace chicane::bench
