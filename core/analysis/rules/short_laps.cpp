#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void shortLaps(const Baked& baked, Problems& problems) {
    const Route& route = *baked.level.route;
    // The road's own arms never do this.
    if (baked.track.waypoints.empty() || !route.closed) {
        return;
    }
    const Route::Arms arms = route.arms();
    std::map<std::int32_t, double> distances;
    double distance = 0;
    for (const std::int32_t edge : arms.front()) {
        distances[route.edges[edge].from] = std::exchange(distance, distance + route.edges[edge].length);
    }
    for (const std::vector<std::int32_t>& arm : std::span(arms).subspan(1)) {
        const std::int32_t fork = route.edges[arm.front()].from;
        const std::int32_t merge = route.edges[arm.back()].to;
        if (!distances.contains(fork) || !distances.contains(merge)) {
            continue;
        }
        const double skipped = (merge == 0 ? route.length : distances[merge]) - distances[fork];
        double lap = route.length - skipped;
        for (const std::int32_t edge : arm) {
            lap += route.edges[edge].length;
        }
        if (skipped > route.length / 2 && lap < route.length * 2 / 3) {
            problems.push_back({"short-lap", Severity::Warning,
                                fmt::format("This arm makes a lap of its own, {:.0f}% as long as the main way. If it "
                                            "is a pit lane, link it the other way with the Waypoint tool",
                                            100 * lap / route.length),
                                route.waypoints[route.edges[arm.front()].to].position});
        }
    }
}

} // namespace chicane::rules
