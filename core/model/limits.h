#pragma once

#include "core/model/result.h"
#include "core/model/track.h"

/// What a track may hold. The reader and the edits both ask here, so an edit cannot make a file that will not open.
namespace chicane {

struct Range {
    double least;
    double most;

    /// False for NaN.
    bool holds(double value) const { return value >= least && value <= most; }
};

struct Quantity {
    std::string_view name;
    double value;
    Range range;
};

/// The error names the first that is out of its range.
Result<> requireAll(std::initializer_list<Quantity> quantities);

/// A chain's points count as objects too.
inline constexpr std::size_t maxObjects = 100'000;

inline constexpr Range coordinateRange{-100'000, 100'000};
inline constexpr Range heightRange{-1000, 1000};
inline constexpr Range headingRange{-3600, 3600};
inline constexpr Range gateWidthRange{1, 5000};
/// Half a chunk, so that a ramp reaches no further than the chunks beside its own.
inline constexpr Range rampSizeRange{0.1, chunkCells* cellSize / 2};
inline constexpr Range beamRadiusRange{0.1, 500};
inline constexpr Range beamGripRange{0, 100};
inline constexpr Range beamSpeedRange{0, 600};

inline constexpr Range wallSizeRange{0.5, 200};
inline constexpr Range arcRoadWidthRange{12, 300};
inline constexpr Range bankRange{-45, 45};
/// Of force fields and teleporters.
inline constexpr Range sheetSizeRange{2, 500};
inline constexpr Range leanRange{0, 90};
inline constexpr Range strengthRange{5, 600};
inline constexpr Range propScaleRange{0.25, 8};
/// From point to point of a wall or an arc road, and of them all together. They are baked in short lengths.
inline constexpr double longestArcPiece = 4000;
inline constexpr double mostArcLength = 200'000;

/// Of what a tile carries, from its middle.
inline constexpr Range carriedRange{-4 * cellSize, 4 * cellSize};
inline constexpr Range lightRange{0, 1000};
inline constexpr Range roadHeightRange{0, 1024};
inline constexpr Range tileRoadWidthRange{12, cellSize};
inline constexpr Range modelScaleRange{0.0001, 10'000};

Result<> validate(const TileSpec& tile);
Result<> validate(const PropSpec& prop);
Result<> validate(const CarBodySpec& car);
Result<> validatePosition(const Vec3& position, std::string_view name = "position");
Result<> validatePoints(const Beam& beam);
Result<> validatePoints(const Wall& wall);
Result<> validatePoints(const ArcRoad& road);
Result<> validate(const Properties& properties);
Result<> validate(const RaceRules& race);
Result<> validate(const CarSpec& car);
Result<> validate(const MapSize& size);
Result<> validateObjectCount(std::size_t count);
/// The number of objects, and the length of walls and arc roads.
Result<> validateTotals(const Track& track);
Result<> validateKindCount(const TileMap& tiles);
std::size_t objectCount(const Track& track);

} // namespace chicane
