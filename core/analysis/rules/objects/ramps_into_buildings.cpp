#include "core/analysis/rules/rules.h"

#include "core/analysis/trials/flight.h"
#include "core/baking/route/route_queries.h"
#include "core/level/level_queries.h"

namespace chicane::rules {

namespace {

constexpr double modestSpeed = 50; ///< u/s

/// A quick guess, by a point that goes up the ramp and through the air.
std::optional<Vec3> wallAhead(const Level& level, const Ramp& ramp, double offset) {

    constexpr double sliceSeconds = 0.2;
    const Placement frame = ramp.placement();
    Vec3 at{offset, ramp.height + bonnetHeight, ramp.length};
    std::optional<Vec3> wall = firstWall(level, frame.toWorld({offset, bonnetHeight, 0}), frame.toWorld(at));
    Vec3 velocity = glm::normalize(Vec3{0, ramp.height, ramp.length}) * modestSpeed;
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
    const std::size_t most = problems.size() + mostOfOneRule;
    for (const Ramp& ramp : baked.track.ramps) {
        const std::optional<Vec3> wall = wallAhead(baked.level, ramp, 0);
        // A lamp post stops only the middle one.
        const double offset = std::max(ramp.width / 4, chassisHalfSize.x);
        const bool isWalledIn = isBuried(baked.level, ramp.middle() + up * (ramp.height + bonnetHeight));
        // The lab's own trial has the last word, so that the two never disagree.
        const auto fails = [&](double speed) {
            const lab::Flight::Ending ending = lab::flyOff(baked.level, baked.level.car, ramp.outline(), speed).ending;
            return ending == lab::Flight::Ending::Crash || ending == lab::Flight::Ending::Lost;
        };
        if (wall && (wallAhead(baked.level, ramp, offset) || wallAhead(baked.level, ramp, -offset)) &&
            problems.size() < most && (isWalledIn || (fails(modestSpeed) && fails(baked.level.car.topSpeed)))) {
            problems.push_back(
                {"ramp-into-building", Severity::Warning,
                 fmt::format("{} throws cars into a building or wall: move or turn it with the Select tool",
                             titleOf(ramp)),
                 *wall, refOf(ramp)});
        }
    }
}

} // namespace chicane::rules
