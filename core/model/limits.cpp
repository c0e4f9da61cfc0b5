#include "core/model/limits.h"
#include "core/model/typed_values.h"

namespace chicane {
namespace {

Result<> requireNearTile(const Vec3& position) {
    return requireAll(
        {{"x", position.x, carriedRange}, {"y", position.y, carriedRange}, {"z", position.z, carriedRange}});
}

Result<> requireCarried(const Vec3& point) {
    return requireNearTile(point);
}

Result<> requireCarried(const CarriedRamp& ramp) {
    return requireNearTile(ramp.position).and_then([&] {
        return validate(Ramp{
            .headingDegrees = ramp.headingDegrees, .length = ramp.length, .width = ramp.width, .height = ramp.height});
    });
}

Result<> requireCarried(const CarriedLight& light) {
    return requireNearTile(light.position).and_then([&] { return requireAll({{"range", light.range, lightRange}}); });
}

Result<> requireCarried(const CarriedMarker& marker) {
    return requireNearTile(marker.position).and_then([&] {
        return requireAll({{"heading", marker.headingDegrees, headingRange}});
    });
}

Result<> requireCarried(const CarriedObject& object) {
    return requireNearTile(object.position).and_then([&] {
        return requireAll({{"heading", object.headingDegrees, headingRange}});
    });
}

Result<> requireCarried(const CarriedWater& water) {
    return requireNearTile(water.min).and_then([&] { return requireNearTile(water.max); });
}

template <typename Carried>
Result<> requireEach(std::string_view noun, const std::vector<Carried>& list) {
    constexpr std::size_t most = 256;
    if (list.size() > most) {
        return fail("a tile has at most {} of each thing, not {} {}s", most, list.size(), noun);
    }
    for (std::size_t index = 0; index < list.size(); ++index) {
        if (const Result<> valid = requireCarried(list[index]); !valid) {
            return within(fmt::format("{} {}", noun, index + 1), valid);
        }
    }
    return {};
}

} // namespace

Result<> validate(const TileSpec& tile) {
    constexpr Range anywhere{-1e9, 1e9};
    const GridFit grid = tile.grid.value_or(GridFit{});
    return requireAll({{"roadHeight", tile.roadHeight.value_or(0), roadHeightRange},
                       {"brushWeight", tile.brushWeight.value_or(0), brushWeightRange},
                       {"roadAt x", tile.roadAt.value_or(Vec2{0}).x, carriedRange},
                       {"roadAt z", tile.roadAt.value_or(Vec2{0}).y, carriedRange},
                       {"the grid's scale", grid.scale, modelScaleRange},
                       {"the grid's columns", static_cast<double>(grid.cells.columns), pieceCellsRange},
                       {"the grid's rows", static_cast<double>(grid.cells.rows), pieceCellsRange},
                       {"the x of the grid's middle", grid.middle.x, anywhere},
                       {"the z of the grid's middle", grid.middle.y, anywhere},
                       {"roadWidth", tile.roadWidth.value_or(roadWidth), tileRoadWidthRange}})
        .and_then([&] { return requireEach("centre line point", tile.centreLine.value_or(std::vector<Vec3>{})); })
        .and_then([&] { return requireEach("ramp", tile.ramps); })
        .and_then([&] { return requireEach("light", tile.lights); })
        .and_then([&] { return requireEach("marker", tile.markers); })
        .and_then([&] { return requireEach("volume", tile.water); })
        .and_then([&] { return requireEach("object", tile.objects); })
        .and_then([&] { return validate(tile.properties); });
}

Result<> validate(const PropSpec& prop) {
    return requireAll({{"scale", prop.scale, modelScaleRange}});
}

Result<> validate(const CarBodySpec& /*car*/) {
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

Result<> validatePosition(const Vec3& position, std::string_view name) {
    const Result<> valid = requireAll(
        {{"x", position.x, coordinateRange}, {"y", position.y, heightRange}, {"z", position.z, coordinateRange}});
    return valid ? valid : fail("{} {}", name, valid.error().message);
}

Result<> validateVector(const Key& key, const Vec3& vector) {
    if (key.role == Role::Position) {
        return validatePosition(vector, key.name);
    }
    // Turning a velocity at the limit may round its length up.
    constexpr double rounding = 1e-9;
    const double length = glm::length(vector);
    return length < key.range.most + rounding
               ? Result<>{}
               : requireAll(
                     {{key.role == Role::Velocity ? "speed" : "the length of its direction", length, key.range}});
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
    return requireAll({{"laps", static_cast<double>(race.laps), {1, maxLaps}},
                       {"rounds", static_cast<double>(race.rounds), {1, maxRounds}}});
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
        return fail("a track holds at most {} objects (each point of a beam, wall or arc road is one), not {}",
                    maxObjects, count);
    }
    return {};
}

Result<> validateTotals(const Track& track) {
    double length = 0;
    const auto addLengths = [&](const auto& table) {
        for (const auto& chain : table) {
            for (std::size_t point = 0; point < chain.points.size(); ++point) {
                length += chordAfter(chain, point);
            }
        }
    };
    addLengths(track.walls);
    addLengths(track.arcRoads);
    addLengths(track.paths);
    if (length > mostArcLength) {
        return fail("a track holds at most {} u of walls, arc roads and paths, not {:.0f} u", mostArcLength, length);
    }
    if (track.objectTypes.size() > maxTypes) {
        return fail("a track holds at most {} object types, not {}", maxTypes, track.objectTypes.size());
    }
    if (track.roadStyles.size() > maxRoadStyles) {
        return fail("a track holds at most {} road styles, not {}", maxRoadStyles, track.roadStyles.size());
    }
    if (const std::optional<ReferencePicture>& picture = track.reference) {
        const Result<> valid = requireAll({{"unitsPerPixel", picture->unitsPerPixel, pictureScaleRange},
                                           {"opacity", picture->opacity, {0, 1}}})
                                   .and_then([&] { return validatePosition(picture->corner, "corner"); });
        if (!valid) {
            return within("the reference picture", valid);
        }
    }
    if (const Result<> valid = requireAll({{"timeOfDay", track.timeOfDay.value_or(0), {0, 24}}}); !valid) {
        return valid;
    }
    if (const std::optional<Viewpoint>& view = track.thumbnail) {
        constexpr double furthest = 1e6;
        if (glm::length(view->eye) > furthest || glm::length(view->target) > furthest ||
            glm::distance(view->eye, view->target) < 0.1) {
            return fail("the thumbnail's eye and target must be apart, and within {:.0f} u of the origin", furthest);
        }
    }
    if (const Result<> valid = track.terrain ? validate(*track.terrain) : Result<>{}; !valid) {
        return within("terrain", valid);
    }
    constexpr std::size_t mostCuts = 10'000;
    if (track.dismissed.size() > maxDismissals) {
        return fail("a track holds at most {} dismissed warnings, not {}", maxDismissals, track.dismissed.size());
    }
    if (track.cuts.size() > mostCuts) {
        return fail("a track holds at most {} cuts, not {}", mostCuts, track.cuts.size());
    }
    for (const Vec3& cut : track.cuts) {
        if (const Result<> valid = validatePosition(cut); !valid) {
            return within(fmt::format("cut {}", &cut - track.cuts.data() + 1), valid);
        }
    }
    return validateObjectCount(objectCount(track));
}

Result<> validateKindCount(const TileMap& tiles) {
    if (tiles.kinds().size() > TileMap::maxKinds) {
        return fail("a track holds at most {} kinds of tile", TileMap::maxKinds);
    }
    return {};
}

std::size_t objectCount(const Track& track) {
    std::size_t count = 0;
    forEachTable([&](auto table) { count += (track.*table).size(); });
    forEachChain(track, [&](const auto& chain) { count += std::max<std::size_t>(1, chain.points.size()) - 1; });
    return count;
}

} // namespace chicane
