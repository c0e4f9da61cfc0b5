#include "core/simulation/physics/vicinity.h"

#include "core/geometry/vector_code.h"
#include "core/simulation/physics/wheel_rays.h"

namespace chicane {
namespace {

/// For the chassis's spin, and for what the springs and tyres add to its velocity later in the step.
constexpr float stepSlack = 1;

} // namespace

CHICANE_VECTOR_CODE void Vicinity::findPlanes() {
    const Vec3 middle = m_covered.centre();
    for (std::size_t index = 0; index < m_count; ++index) {
        const auto& [corners, normal] = m_triangles[index];
        const auto store = [&](Planes& planes, const Vec3& direction, const Vec3& point) {
            planes.x[index] = static_cast<float>(direction.x);
            planes.y[index] = static_cast<float>(direction.y);
            planes.z[index] = static_cast<float>(direction.z);
            planes.offset[index] = static_cast<float>(glm::dot(middle - point, direction));
        };
        store(m_faces, normal, corners[0]);
        store(m_edges[0], glm::cross(normal, corners[1] - corners[0]), corners[0]);
        store(m_edges[1], glm::cross(normal, corners[2] - corners[1]), corners[1]);
        store(m_edges[2], glm::cross(normal, corners[0] - corners[2]), corners[2]);
    }
}

CHICANE_VECTOR_CODE void Vicinity::sift(const MovingBox& chassis, WheelRays& rays) const {
    constexpr std::uint32_t anyWheel = 0b1111;
    constexpr std::uint32_t nearChassis = 1U << 4;
    // Far more than floats lose.
    constexpr float doubt = 0.01F;
    const glm::mat3 axes(chassis.axes);
    const glm::vec3 position(chassis.body->position - m_covered.centre());
    const glm::vec3 travel(chassis.body->velocity * stepSeconds);
    const glm::vec3 half(chassis.halfSize);
    const glm::vec3 mount(wheelMounts[0]);
    const auto halfRay = static_cast<float>(rays.length() / 2);
    // Whole vectors of them, so that no loop is needed for the rest.
    const std::size_t count = (m_count + 7) / 8 * 8;
    // A bit for each wheel that may meet a triangle, and one for the chassis.
    std::array<std::uint32_t, capacity> marks;
    for (std::size_t index = 0; index < count; ++index) {
        const auto directionOf = [&](const Planes& planes) {
            return glm::vec3{planes.x[index], planes.y[index], planes.z[index]};
        };
        // For each wheel and for the chassis, how far it is from being ruled out.
        std::array<float, 5> room{1, 1, 1, 1, 1};
        const auto narrow = [&](const Planes& edge) {
            const glm::vec3 inwards = directionOf(edge);
            const glm::vec3 local = inwards * axes;
            const glm::vec3 size = glm::abs(local);
            const float inside = glm::dot(inwards, position) + edge.offset[index];
            const float length = size.x + size.y + size.z;
            const float ray = inside + local.y * (mount.y - halfRay) + size.y * halfRay + doubt * length;
            const float front = ray + local.z * mount.z;
            const float rear = ray - local.z * mount.z;
            const float left = local.x * mount.x;
            room = {glm::min(room[0], front + left), glm::min(room[1], front - left), glm::min(room[2], rear + left),
                    glm::min(room[3], rear - left),
                    glm::min(room[4],
                             inside + glm::dot(size, half) + std::abs(glm::dot(inwards, travel)) + stepSlack * length)};
        };
        narrow(m_edges[0]);
        narrow(m_edges[1]);
        narrow(m_edges[2]);
        const glm::vec3 normal = directionOf(m_faces);
        const glm::vec3 local = normal * axes;
        const float height = glm::dot(normal, position) + m_faces.offset[index];
        const float gap = height - glm::dot(glm::abs(local), half) - std::abs(glm::dot(normal, travel));
        const auto bit = [](bool holds, std::uint32_t value) { return holds ? value : 0U; };
        const std::uint32_t wheels =
            bit(room[0] >= 0, 1) | bit(room[1] >= 0, 2) | bit(room[2] >= 0, 4) | bit(room[3] >= 0, 8);
        marks[index] = bit(local.y > 0.5F - doubt, wheels) |
                       bit(glm::min(room[4], glm::min(height + doubt, stepSlack - gap)) >= 0, nearChassis);
    }
    // Listed first, since a branch for each triangle would often be mispredicted.
    std::array<std::uint8_t, capacity> marked;
    std::size_t markedCount = 0;
    for (std::size_t index = 0; index < m_count; ++index) {
        marked[markedCount] = static_cast<std::uint8_t>(index);
        markedCount += marks[index] != 0 ? 1 : 0;
    }
    for (const std::uint8_t index : std::span(marked).first(markedCount)) {
        if ((marks[index] & anyWheel) != 0) {
            rays.castAt(m_triangles[index], m_surfaces[index], marks[index] & anyWheel);
        }
        if ((marks[index] & nearChassis) != 0) {
            rays.noteClose(m_triangles[index]);
        }
    }
}

[[gnu::noinline]] void Vicinity::gather(const Level& level, const Box& region, const MovingBox& chassis,
                                        WheelRays& rays) {
    constexpr int mostTicksAhead = 24;
    constexpr Vec3 swayPerTick{0.04, 0.02, 0.04};
    constexpr double deviceReach = 20;
    const Vec3 travel = chassis.body->velocity * (m_ticksAhead * stepSeconds);
    const Vec3 sway = swayPerTick * static_cast<double>(m_ticksAhead);
    m_covered = {region.min + glm::min(travel, 0.0) - sway, region.max + glm::max(travel, 0.0) + sway};
    m_count = 0;
    bool hasOverflowed = false;
    forEachTriangleNear(level, m_covered, m_filter, [&](const Triangle& triangle, Surface surface) {
        if (m_count == capacity) {
            findPlanes();
            sift(chassis, rays);
            m_count = 0;
            hasOverflowed = true;
        }
        m_triangles[m_count] = triangle;
        m_surfaces[m_count++] = surface;
    });
    findPlanes();
    sift(chassis, rays);
    // It looks less far ahead where there are many triangles.
    if (hasOverflowed) {
        m_ticksAhead /= 2;
        m_covered = {};
        return;
    }
    m_ticksAhead = std::min(m_ticksAhead + (m_count < capacity * 3 / 4 ? 3 : -1), mostTicksAhead);
    m_ticksAhead = std::max(m_ticksAhead, 1);
    m_hasVolumes = false;
    forEachNear(level, &ChunkIndex::volumes, m_covered.grown(deviceReach),
                [this](const Volume&) { m_hasVolumes = true; });
}

void Vicinity::probe(const Level& level, const CollisionFilter& filter, const MovingBox& chassis, WheelRays& rays) {
    // The rays end within the chassis, were it lowered by this much.
    const Vec3 drop = chassis.axes[1] * (chassisHalfSize.y + wheelMounts[0].y - rays.length());
    const Vec3 travel = chassis.body->velocity * stepSeconds;
    const Box bounds = chassis.bounds().grown(stepSlack);
    const Box region{bounds.min + glm::min(glm::min(drop, travel), 0.0),
                     bounds.max + glm::max(glm::max(drop, travel), 0.0)};
    if (m_route == level.route.get() && m_filter == filter && m_covered.contains(region.min) &&
        m_covered.contains(region.max)) {
        sift(chassis, rays);
        return;
    }
    m_route = level.route.get();
    m_filter = filter;
    gather(level, region, chassis, rays);
}

} // namespace chicane
