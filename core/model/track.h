#pragma once

#include "core/geometry/random.h"
#include "core/level/car_presets.h"
#include "core/model/object_table.h"
#include "core/model/tile_map.h"

#include <map>
#include <string>

namespace chicane {

/// Keys of the file that this version does not know, each with its value as JSON text, to be written back.
using UnknownKeys = std::map<std::string, std::string>;

struct Waypoint {
    std::string id;
    Vec3 position{0};
    double width = roadWidth;
    std::vector<std::string> next; ///< The first is the main way.
    UnknownKeys unknown;

    bool operator==(const Waypoint&) const = default;
};

struct Ramp {
    std::string id;
    Vec3 position{0}; ///< The middle of the low edge.
    double headingDegrees = 0;
    double length = 24;
    double width = 17;
    double height = 5;
    UnknownKeys unknown;

    RampOutline outline() const { return {Placement::facing(position, headingDegrees), length, width, height}; }
    bool operator==(const Ramp&) const = default;
};

struct BeamPoint : ChainPoint {
    UnknownKeys unknown;

    bool operator==(const BeamPoint&) const = default;
};

struct Beam {
    std::string id;
    double radius = 12;
    double grip = 2; ///< 1/s
    bool closed = false;
    std::vector<BeamPoint> points;
    UnknownKeys unknown;

    BeamSpec spec() const { return {id, radius, grip, closed, {points.begin(), points.end()}}; }
    bool operator==(const Beam&) const = default;
};

struct RaceRules {
    RaceMode mode = RaceMode::Circuit;
    int laps = 3;
    std::string start; ///< A waypoint's id; empty for the one nearest the grid.
    UnknownKeys unknown;

    bool operator==(const RaceRules&) const = default;
};

/// The car that a track is raced with: a preset, which may have been tuned.
struct CarChoice {
    CarPreset preset = CarPreset::Rally;
    CarSpec spec;
    UnknownKeys unknown;

    bool operator==(const CarChoice&) const = default;
};

inline constexpr std::string_view builtInSetName = "city";
inline constexpr std::string_view builtInPrefix = "builtin:";

/// What the designer authored. It is a cheap value: an edit makes a new one, and undo keeps the old.
struct Track {
    std::string name = "Untitled";
    RaceRules race;
    CarChoice car;
    /// Where each set comes from: "builtin:city", or a file's path.
    std::map<std::string, std::string> tileSets{{std::string(builtInSetName), "builtin:city"}};
    TileMap tiles;
    ObjectTable<Waypoint> waypoints;
    ObjectTable<Ramp> ramps;
    ObjectTable<Beam> beams;
    UnknownKeys unknown;

    const MapSize& size() const { return tiles.size(); }
    bool operator==(const Track&) const = default;
};

/// An id that the track does not use yet. It is random, so that two branches of a track do not pick the same one.
std::string freshId(const Track& track, Random& random);

} // namespace chicane
