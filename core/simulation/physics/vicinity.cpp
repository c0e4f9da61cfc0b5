#include "core/simulation/physics/vicinity.h"

#include "core/geometry/vector_code.h"
#include "core/simulation/physics/wheel_rays.h"

namespace chicane {
namespace {

/// For the chassis's spin, and for what the springs and tyres add to its velocity later in the step.
constexpr float stepSlack = 1;

} // namespace

CHICANE_VECTOR_CODE void Vicinity::findPlanes() {
    const Vec3 middle = m_covered.middle();
    for (std::size_t index = 0; index < m_count; ++index) {
        const auto& [corners, normal] = m_obstacles[index].triangle;
        const auto store = [&](Planes& planes, const Vec3& direction, const Vec3& point) {
            planes.x[index] = static_cast<float>(direction.x);
            planes.y[index] = static_cast<float>(direction.y);
            planes.z[index] = static_cast<float>(direction.z);
            planes.offset[index] = static_cast<float>(glm::dot(middle - point, direction));
        };
        const auto storeEdge = [&](Planes& planes, const Vec3& from, const Vec3& to) {
            const Vec3 inwards = glm::cross(normal, to - from);
            // No longer than 1, so that a margin along it is at least as wide as it says.
            store(planes, inwards * (1 / (std::abs(inwards.x) + std::abs(inwards.y) + std::abs(inwards.z) + 1e-4)),
                  from);
        };
        store(m_faces, normal, corners[0]);
        storeEdge(m_edges[0], corners[0], corners[1]);
        storeEdge(m_edges[1], corners[1], corners[2]);
        storeEdge(m_edges[2], corners[2], corners[0]);
    }
}

CHICANE_VECTOR_CODE void Vicinity::sift(const MovingBox& chassis, WheelRays& rays) const {
    // Far more than floats lose.
    constexpr float doubt = 0.01F;
    const glm::mat3 axes(chassis.axes);
    const glm::vec3 position(chassis.body->position - m_covered.middle());
    const glm::vec3 half(chassis.halfSize + glm::abs(chassis.toLocal(chassis.body->velocity)) * stepSeconds);
    const glm::vec3 mount(wheelMounts[0]);
    const auto halfRay = static_cast<float>(rays.length() / 2);
    // Whole vectors of them, so that no loop is needed for the rest.
    const std::size_t count = (m_count + 7) / 8 * 8;
    std::array<std::uint32_t, capacity> marks;
    for (std::size_t index = 0; index < count; ++index) {
        const auto directionOf = [&](const Planes& planes) {
            return glm::vec3{planes.x[index], planes.y[index], planes.z[index]};
        };
        // For each wheel and for the chassis, how far within all three edges it can come.
        std::array<float, 5> room{1, 1, 1, 1, 1};
        const auto narrow = [&](const Planes& edge) {
            const glm::vec3 inwards = directionOf(edge);
            const glm::vec3 local = inwards * axes;
            const glm::vec3 size = glm::abs(local);
            const float inside = glm::dot(inwards, position) + edge.offset[index];
            const float ray = inside + local.y * (mount.y - halfRay) + size.y * halfRay;
            const float front = ray + local.z * mount.z;
            const float rear = ray - local.z * mount.z;
            const float left = local.x * mount.x;
            room = {glm::min(room[0], front + left), glm::min(room[1], front - left), glm::min(room[2], rear + left),
                    glm::min(room[3], rear - left), glm::min(room[4], inside + glm::dot(size, half))};
        };
        narrow(m_edges[0]);
        narrow(m_edges[1]);
        narrow(m_edges[2]);
        const glm::vec3 normal = directionOf(m_faces);
        const glm::vec3 local = normal * axes;
        const float height = glm::dot(normal, position) + m_faces.offset[index];
        const float gap = height - glm::dot(glm::abs(local), half);
        const auto bit = [](bool holds, std::uint32_t value) { return holds ? value : 0U; };
        const std::uint32_t wheels = bit(room[0] >= -doubt, 1) | bit(room[1] >= -doubt, 2) | bit(room[2] >= -doubt, 4) |
                                     bit(room[3] >= -doubt, 8);
        marks[index] =
            bit(local.y > 0.5F - doubt, wheels) |
            bit(glm::min(room[4] + stepSlack, glm::min(height + doubt, stepSlack - gap)) >= 0, WheelRays::chassisMark);
    }
    // Listed without a branch for each triangle, which would often be mispredicted.
    std::array<std::uint8_t, capacity> marked;
    std::size_t markedCount = 0;
    for (std::size_t index = 0; index < m_count; ++index) {
        marked[markedCount] = static_cast<std::uint8_t>(index);
        markedCount += marks[index] != 0 ? 1 : 0;
    }
    for (const std::uint8_t index : std::span(marked).first(markedCount)) {
        rays.note(m_obstacles[index], marks[index]);
    }
}

TurnedBox Vicinity::wayAhead(const MovingBox& chassis, const Vec3& middle, const Vec3& half) const {
    constexpr Vec3 swayPerTick{0.02, 0.01, 0.04};
    // A car that turns goes on turning.
    const double seconds = (m_ticksAhead + 1) * stepSeconds;
    const Vec3 velocity = chassis.toLocal(chassis.body->velocity);
    const Vec3 turn = chassis.toLocal(chassis.body->angularVelocity) * (m_ticksAhead * stepSeconds);
    const Vec3 travel = (velocity + glm::cross(turn, velocity) / 2.0) * seconds;
    const Vec3 least = glm::min(glm::min(travel, velocity * stepSeconds), 0.0);
    const Vec3 most = glm::max(glm::max(travel, velocity * stepSeconds), 0.0);
    const Vec3 swing = Vec3{std::abs(turn.y), std::abs(turn.x), 0} * chassisHalfSize.z;
    return {middle + chassis.axes * ((least + most) / 2.0), chassis.axes,
            half + (most - least) / 2.0 + swing + swayPerTick * (m_ticksAhead + 1.0)};
}

[[gnu::noinline]] CHICANE_VECTOR_CODE void Vicinity::gather(const Level& level, const MovingBox& chassis,
                                                            WheelRays& rays) {
    constexpr int mostTicksAhead = 24;
    constexpr double deviceReach = 20;
    m_count = 0;
    bool hasOverflowed = false;
    forEachTriangleNear(level, m_covered.bounds(), m_filter, [&](const Triangle& triangle, Surface surface) {
        if (!m_covered.mayMeet(triangle)) {
            return;
        }
        if (m_count == capacity) {
            findPlanes();
            sift(chassis, rays);
            rays.release();
            m_count = 0;
            hasOverflowed = true;
        }
        m_obstacles[m_count++] = {triangle, surface};
    });
    findPlanes();
    sift(chassis, rays);
    // It looks less far ahead where there are many triangles.
    if (hasOverflowed) {
        m_ticksAhead /= 2;
        m_route = nullptr;
        m_hasVolumes = true;
        return;
    }
    m_ticksAhead = std::clamp(m_ticksAhead + (m_count < capacity * 2 / 3 ? 3 : -2), 1, mostTicksAhead);
    m_hasVolumes = false;
    forEachNear(level, &ChunkIndex::volumes, m_covered.bounds().grown(deviceReach),
                [this](const Volume&) { m_hasVolumes = true; });
}

CHICANE_VECTOR_CODE void Vicinity::probe(const Level& level, const CollisionFilter& filter, const MovingBox& chassis,
                                         WheelRays& rays) {
    // The box round the chassis, let down to where the rays end.
    const double drop = std::max(0.0, rays.length() - wheelMounts[0].y - chassisHalfSize.y - stepSlack) + 0.01;
    const Vec3 middle = chassis.body->position - chassis.axes[1] * (drop / 2);
    const Vec3 half = chassisHalfSize + Vec3{stepSlack, stepSlack + drop / 2, stepSlack};
    if (m_route == level.route.get() && m_filter == filter &&
        m_covered.contains(middle, chassis.axes, half, chassis.body->velocity * stepSeconds)) {
        sift(chassis, rays);
        return;
    }
    m_route = level.route.get();
    m_filter = filter;
    m_covered = wayAhead(chassis, middle, half);
    gather(level, chassis, rays);
}

} // namespace chicane
