#include "core/model/limits.h"

namespace chicane {
namespace {

Result<> requirePosition(const Vec3& position) {
    return requireAll({{"position x", position.x, coordinateRange},
                       {"position y", position.y, heightRange},
                       {"position z", position.z, coordinateRange}});
}

template <typename Object>
Result<> requirePlaceAndTags(const Object& object) {
    return requirePosition(object.position).and_then([&] { return validate(object.tags.properties); });
}

} // namespace

Result<> requireAll(std::initializer_list<Quantity> quantities) {
    for (const auto& [name, value, range] : quantities) {
        if (!range.holds(value)) {
            return fail("{} is {}, but must be from {} to {}", name, value, range.least, range.most);
        }
    }
    return {};
}

Result<> validate(const CarSpec& car) {
    for (const CarSetting& setting : carSettings) {
        const double value = car.*setting.value;
        if (Result<> valid = requireAll({{setting.key, value, {setting.least, setting.most}}}); !valid) {
            return valid;
        }
        if (setting.value == &CarSpec::gears && value != std::floor(value)) {
            return fail("{} is {}, but must be a whole number", setting.key, value);
        }
    }
    return {};
}

Result<> validate(const Waypoint& waypoint) {
    return requirePlaceAndTags(waypoint).and_then(
        [&] { return requireAll({{"width", waypoint.width, gateWidthRange}}); });
}

Result<> validate(const Ramp& ramp) {
    return requirePlaceAndTags(ramp).and_then([&] {
        return requireAll({{"heading", ramp.headingDegrees, headingRange},
                           {"length", ramp.length, rampSizeRange},
                           {"width", ramp.width, rampSizeRange},
                           {"height", ramp.height, rampSizeRange}});
    });
}

Result<> validate(const Beam& beam) {
    // Turning a velocity at the limit may round its length up.
    constexpr double rounding = 1e-9;
    for (std::size_t index = 0; index < beam.points.size(); ++index) {
        const BeamPoint& point = beam.points[index];
        const double speed = glm::length(point.velocity);
        const Result<> valid = requirePosition(point.position).and_then([&] {
            return speed < beamSpeedRange.most + rounding ? Result<>{} : requireAll({{"speed", speed, beamSpeedRange}});
        });
        if (!valid) {
            return within(fmt::format("point {}", index + 1), valid);
        }
    }
    return requireAll({{"radius", beam.radius, beamRadiusRange}, {"grip", beam.grip, beamGripRange}}).and_then([&] {
        return validate(beam.tags.properties);
    });
}

Result<> validate(const PlacedMarker& marker) {
    return requirePlaceAndTags(marker).and_then(
        [&] { return requireAll({{"heading", marker.headingDegrees, headingRange}}); });
}

Result<> validate(const Properties& properties) {
    for (const auto& [name, value] : properties) {
        if (name.empty()) {
            return fail("a property needs a name");
        }
        if (const double* number = std::get_if<double>(&value); number != nullptr && !std::isfinite(*number)) {
            return fail("the property \"{}\" must be a finite number", name);
        }
    }
    return {};
}

Result<> validate(const RaceRules& race) {
    return requireAll({{"laps", static_cast<double>(race.laps), {1, maxLaps}}});
}

Result<> validate(const MapSize& size) {
    if (!size.valid()) {
        return fail("the map is {} x {} cells, but must be from 1 x 1 to {} x {}", size.columns, size.rows, maxMapCells,
                    maxMapCells);
    }
    return {};
}

Result<> validateObjectCount(std::size_t count) {
    if (count > maxObjects) {
        return fail("a track holds at most {} objects (waypoints, ramps, markers and beam points), not {}", maxObjects,
                    count);
    }
    return {};
}

Result<> validateKindCount(const TileMap& tiles) {
    if (tiles.kinds().size() > TileMap::maxKinds) {
        return fail("a track holds at most {} kinds of tile", TileMap::maxKinds);
    }
    return {};
}

std::size_t objectCount(const Track& track) {
    std::size_t count = track.waypoints.size() + track.ramps.size() + track.markers.size();
    for (const Beam& beam : track.beams) {
        count += std::max<std::size_t>(1, beam.points.size());
    }
    return count;
}

} // namespace chicane
