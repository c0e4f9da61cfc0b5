#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"
#include "core/level/level_queries.h"

namespace chicane::rules {

namespace {

std::optional<Vec3> firstBuried(const Level& level, const BeamPath& path) {
    constexpr double spacing = 12;
    // A centre line that lies on the road is not in it.
    constexpr Vec3 skin{0, 0.05, 0};
    Vec3 last = path.frameAt(0).position;
    if (isBuried(level, last)) {
        return last;
    }
    for (const double place : path.places(spacing, 4)) {
        const Vec3 next = path.frameAt(place).position;
        const Vec3 direction = unitOr(next - last, up);
        if (const RayHit hit = castRay(level, last + skin, direction, glm::distance(last, next)); hit.found()) {
            return last + direction * hit.distance;
        }
        last = next;
    }
    return std::nullopt;
}

} // namespace

void beamsInSolids(const Baked& baked, Problems& problems) {
    for (const auto& path : baked.level.beams) {
        if (const std::optional<Vec3> place = firstBuried(baked.level, *path)) {
            const Beam& beam = *baked.track.beams.find(path->spec().id);
            problems.push_back(
                {"beam-in-solid", Severity::Warning,
                 fmt::format("{} has its centre line in a solid here: raise it, or lead it round", titleOf(beam)),
                 *place, refOf(beam)});
        }
    }
}

} // namespace chicane::rules
