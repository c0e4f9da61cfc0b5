#include "core/baking/route/stunt_spot.h"

namespace chicane {

std::optional<StuntSpot> stuntAt(const BakedArcs& arcs, const Vec3& point, double reach) {
    std::optional<StuntSpot> best;
    double least = infinity;
    for (const auto& arc : arcs) {
        for (const Stunt& stunt : arc->stunts) {
            const std::span<const ArcStation> stations = arc->stationsOf(stunt);
            for (std::size_t index = stunt.bounds.grown(reach).contains(point) ? 1 : stations.size();
                 index < stations.size(); ++index) {
                const ArcStation& from = stations[index - 1];
                const ArcStation& to = stations[index];
                const double before = glm::dot(point - from.position, from.tangent);
                const double after = glm::dot(point - to.position, to.tangent);
                if (before < 0 || after > 0) {
                    continue;
                }
                const ArcStation station = from.mixedWith(to, before / (before - after + 1e-12));
                const Vec3 local = glm::abs(station.placement().toLocal(point));
                if (local.x <= station.width / 2 && local.y <= reach && glm::length(local) < least) {
                    least = glm::length(local);
                    best = {arc.get(), &stunt, station};
                }
            }
        }
    }
    return best;
}

} // namespace chicane
