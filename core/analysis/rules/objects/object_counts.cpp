#include "core/analysis/rules/rules.h"
#include "core/model/limits.h"

namespace chicane::rules {

void objectCounts(const Baked& baked, Problems& problems) {
    std::int32_t pickups = 0;
    for (const LevelObject& object : *baked.typedObjects) {
        if (object.action.effect == ObjectEffect::Pickup && ++pickups == maxPickups + 1) {
            problems.push_back({"too-many-pickups", Severity::Error,
                                fmt::format("A track can have at most {} pickups", maxPickups),
                                object.placement.position, findObject(baked.track, object.id)});
        }
    }
    std::size_t carried = 0;
    for (const auto& [chunk, objects] : baked.carriedObjects) {
        if (carried += objects->size(); carried > maxObjects) {
            problems.push_back(
                {"too-many-carried-objects", Severity::Error,
                 fmt::format(
                     "The tiles can carry at most {} objects in all, and a tile that has properties counts as one",
                     maxObjects),
                 objects->back().position});
            return;
        }
    }
}

} // namespace chicane::rules
