#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"

namespace chicane::rules {

void teleporterExits(const Baked& baked, Problems& problems) {
    constexpr double clearLength = 2 * chassisHalfSize.z;
    for (const Teleporter& teleporter : baked.track.teleporters) {
        for (std::size_t gate = 0; gate < (teleporter.twoWay ? 2 : 1); ++gate) {
            const Placement exit = teleporter.teleportFrom(gate).second;
            if (firstWall(baked.level, exit.toWorld({0, bonnetHeight, 0}),
                          exit.toWorld({0, bonnetHeight, clearLength}))) {
                problems.push_back(
                    {"blocked-teleporter", Severity::Warning,
                     fmt::format("{} sends cars into something solid: move its exit with the Select tool",
                                 titleOf(teleporter)),
                     exit.position, refOf(teleporter)});
            }
        }
    }
}

} // namespace chicane::rules
