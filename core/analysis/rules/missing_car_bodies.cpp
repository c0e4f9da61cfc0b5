#include "core/analysis/rules/rules.h"

namespace chicane::rules {

void missingCarBodies(const Baked& baked, Problems& problems) {
    for (int racer = 0; racer < maxRacers; ++racer) {
        const std::optional<TileRef>& body = baked.track.car.bodies[racer];
        if (!body || baked.assets->findCar(*body) != nullptr) {
            continue;
        }
        const auto useBuiltIn = [racer](const Baked& now, Random&) -> Result<Track> {
            Track track = now.track;
            track.car.bodies[racer].reset();
            return track;
        };
        problems.push_back({"missing-car-body",
                            Severity::Error,
                            fmt::format(R"(The body "{}" of car {} is missing: {})", body->name, racer + 1,
                                        whyMissing(*baked.assets, *body, ArtKind::Car)),
                            baked.level.grid.value_or(Placement{}).position,
                            {},
                            {"Use the Built-in Body", useBuiltIn}});
    }
}

} // namespace chicane::rules
