#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"

namespace chicane::rules {

namespace {

/// Follows a car up the ramp and through the air, at a speed so modest that any faster one meets the same wall.
std::optional<Vec3> wallAhead(const Level& level, const Ramp& ramp, double offset) {
    constexpr double speed = 50; ///< u/s

    constexpr double sliceSeconds = 0.2;
    const Placement frame = ramp.placement();
    Vec3 at{offset, ramp.height + bonnetHeight, ramp.length};
    std::optional<Vec3> wall = firstWall(level, frame.toWorld({offset, bonnetHeight, 0}), frame.toWorld(at));
    Vec3 velocity = glm::normalize(Vec3{0, ramp.height, ramp.length}) * speed;
    while (!wall && at.y > bonnetHeight) {
        Vec3 next = at + velocity * sliceSeconds - up * (gravity * squared(sliceSeconds) / 2);
        next.y = std::max(next.y, bonnetHeight);
        wall = firstWall(level, frame.toWorld(at), frame.toWorld(next));
        velocity.y -= gravity * sliceSeconds;
        at = next;
    }
    return wall;
}

} // namespace

void rampsIntoBuildings(const Baked& baked, Problems& problems) {
    for (const Ramp& ramp : baked.track.ramps) {
        const std::optional<Vec3> wall = wallAhead(baked.level, ramp, 0);
        // A lamp post stops only the middle one.
        const double offset = std::max(ramp.width / 4, chassisHalfSize.x);
        if (wall && (wallAhead(baked.level, ramp, offset) || wallAhead(baked.level, ramp, -offset))) {
            problems.push_back({"ramp-into-building", Severity::Warning,
                                fmt::format("{} throws cars into a building or wall", titleOf(ramp)), *wall,
                                refOf(ramp)});
        }
    }
}

} // namespace chicane::rules
