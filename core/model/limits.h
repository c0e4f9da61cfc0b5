#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

/// What a track may hold. The reader and the edits both ask here, so an edit cannot make a file that will not open.
namespace chicane {

/// A chain's points count as objects too.
inline constexpr std::size_t maxObjects = 100'000;

/// From point to point of a wall or an arc road, and of them all together. They are baked in short lengths.
inline constexpr double longestArcPiece = 4000;
inline constexpr double mostArcLength = 200'000;

/// Of what a tile carries, from its middle.
inline constexpr Range carriedRange{-4 * cellSize, 4 * cellSize};
inline constexpr Range lightRange{0, 1000};
inline constexpr Range roadHeightRange{0, 1024};
inline constexpr Range tileRoadWidthRange{12, cellSize};
inline constexpr Range modelScaleRange{0.0001, 10'000};
inline constexpr Range brushWeightRange{0, 1000};
inline constexpr Range pieceCellsRange{1, maxPieceCells};

Result<> validate(const TileSpec& tile);
Result<> validate(const PropSpec& prop);
Result<> validate(const CarBodySpec& car);
Result<> validatePosition(const Vec3& position, std::string_view name = "position");
Result<> validate(const Properties& properties);
Result<> validate(const RaceRules& race);
Result<> validate(const CarSpec& car);
Result<> validate(const MapSize& size);
Result<> validateObjectCount(std::size_t count);
/// The number of objects, and the length of walls and arc roads.
Result<> validateTotals(const Track& track);
Result<> validateKindCount(const TileMap& tiles);
std::size_t objectCount(const Track& track);

Result<> validateVector(const Key& key, const Vec3& vector);

/// Of an object, or of a chain's point.
Result<> validateKeys(const auto& owner) {
    Result<> valid;
    const auto validateValue = [&]<typename Value>([[maybe_unused]] const Key& key,
                                                   [[maybe_unused]] const Value& value) {
        if constexpr (std::is_same_v<Value, double>) {
            valid = valid ? requireAll({{key.name, value, key.range}}) : valid;
        } else if constexpr (std::is_same_v<Value, Vec3>) {
            valid = valid ? validateVector(key, value) : valid;
        }
    };
    forEachKey(validateValue, owner);
    return valid;
}

template <typename Object>
    requires requires { Object::about; }
Result<> validate(const Object& object) {
    if constexpr (Chain<Object>) {
        for (std::size_t index = 0; index < object.points.size(); ++index) {
            Result<> valid = validateKeys(object.points[index]);
            if (valid && !Object::Point::hasSpeed) {
                valid = requireAll({{"the distance to the next", chordAfter(object, index), {0, longestArcPiece}}});
            }
            if (!valid) {
                return within(fmt::format("point {}", index + 1), valid);
            }
        }
    }
    return validateKeys(object).and_then([&] { return validate(object.tags.properties); });
}

} // namespace chicane
