#include "core/analysis/rules/rules.h"
#include "core/edits/objects/chain_edits.h"

namespace chicane::rules {

void backwardBeams(const Baked& baked, Problems& problems) {
    const Level& level = baked.level;
    const Route& route = *level.route;
    std::set<std::int32_t> reported;
    for (const RouteEdge& edge : level.beams.empty() ? std::span<const RouteEdge>{} : route.edges) {
        const Vec3 car =
            (route.waypoints[edge.from].position + route.waypoints[edge.to].position) / 2.0 + up * rideHeight;
        for (const std::int32_t index : level.beamsNear(car)) {
            const BeamPath& path = *level.beams[index];
            const double guess =
                edge.kind != EdgeKind::Teleport && path.bounds().contains(car) ? path.roughPlace(car) : -1;
            if (guess < 0) {
                continue;
            }
            const CurveFrame frame = path.frameAt(path.refinePlace(guess, car));
            const bool isMet = glm::distance(frame.position, car) < path.spec().radius + chassisHalfSize.x;
            if (isMet && glm::dot(frame.tangent, edge.direction) < -0.7 && reported.insert(index).second) {
                const Beam& beam = *baked.track.beams.find(path.spec().id);
                problems.push_back({"backward-beam", Severity::Warning,
                                    fmt::format("{} runs against the route, so it carries cars back", titleOf(beam)),
                                    frame.position, refOf(beam), fixBy("Reverse the Beam", reversed(beam))});
            }
        }
    }
}

} // namespace chicane::rules
