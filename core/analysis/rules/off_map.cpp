#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void offMap(const Baked& baked, Problems& problems) {
    const Box map = baked.track.size().bounds();
    const auto note = [&](std::string_view kind, const std::string& id, const Vec3& position, Severity severity) {
        const bool outside = !map.contains(flat(position));
        if (outside) {
            problems.push_back(
                {"off-map", severity, fmt::format("{} {} is off the map, where cars respawn", kind, id), position});
        }
        return outside;
    };
    for (const Waypoint& waypoint : baked.track.waypoints) {
        note("Waypoint", waypoint.id, waypoint.position, Severity::Error);
    }
    for (const Ramp& ramp : baked.track.ramps) {
        note("Ramp", ramp.id, ramp.position, Severity::Warning);
    }
    for (const Beam& beam : baked.track.beams) {
        for (const BeamPoint& point : beam.points) {
            if (note("Beam", beam.id, point.position, Severity::Warning)) {
                break;
            }
        }
    }
}

} // namespace chicane::rules
