#include "core/analysis/rules/rules.h"

#include <set>

namespace chicane::rules {

void duplicateIds(const Baked& baked, Problems& problems) {
    std::set<std::string_view> seen;
    const auto note = [&](const std::string& id, const Vec3& position) {
        if (!seen.insert(id).second) {
            problems.push_back(
                {"duplicate-id", Severity::Error, fmt::format("Two objects have the id {}", id), position});
        }
    };
    for (const Waypoint& waypoint : baked.track.waypoints) {
        note(waypoint.id, waypoint.position);
    }
    for (const Ramp& ramp : baked.track.ramps) {
        note(ramp.id, ramp.position);
    }
    for (const Beam& beam : baked.track.beams) {
        note(beam.id, placeOf(beam));
    }
}

} // namespace chicane::rules
