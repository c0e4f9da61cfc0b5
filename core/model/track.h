#pragma once

#include "core/geometry/random.h"
#include "core/level/car_presets.h"
#include "core/model/objects/arc_road.h"
#include "core/model/objects/beam.h"
#include "core/model/objects/force_field.h"
#include "core/model/objects/marker.h"
#include "core/model/objects/object_table.h"
#include "core/model/objects/placed_object.h"
#include "core/model/objects/prop.h"
#include "core/model/objects/ramp.h"
#include "core/model/objects/teleporter.h"
#include "core/model/objects/waypoint.h"
#include "core/model/terrain.h"
#include "core/model/tile_map.h"

#include <map>
#include <string>
#include <vector>

namespace chicane {

struct RaceRules {
    RaceMode mode = RaceMode::Circuit;
    int laps = 3;
    std::string start; ///< A waypoint's id; empty for the one nearest the grid.
    UnknownKeys unknown;
    int rounds = 3; ///< Of a fetch match.
    Lighting lighting = Lighting::Day;

    bool operator==(const RaceRules&) const = default;
};

/// The car that a track is raced with: a preset, which may have been tuned.
struct CarChoice {
    CarPreset preset = CarPreset::Rally;
    CarSpec spec;
    std::array<std::optional<TileRef>, maxRacers> bodies; ///< For each racer; nothing for the built-in one.
    UnknownKeys unknown;

    bool operator==(const CarChoice&) const = default;
};

/// What resizing has done to a map, so that a merge can line up two versions of it.
struct Resizing {
    MapSize from; ///< Before the first of the resizes.
    MapSize to;   ///< If the map has another size, something that keeps no record has resized it since.
    Cell shift;   ///< How far the cells have moved in all.

    bool operator==(const Resizing&) const = default;
};

/// Something that two versions of a track changed in different ways.
struct MergeConflict {
    std::string subject; ///< The setting, cell or object, or `wholeTrack`.
    std::string message;
    std::optional<Vec3> position;
    std::string merge; ///< Tells one run of a merge from any other.

    static constexpr const char* wholeTrack = "track";

    bool operator==(const MergeConflict&) const = default;
};

/// A warning of something that the designer means to be as it is.
struct Dismissal {
    std::string rule;
    std::string message; ///< As it was then, for people to know it by.
    Vec3 position{0};
    std::string object; ///< The id of the one that it follows about. If empty, it holds for its place.

    bool operator==(const Dismissal&) const = default;
};

/// Where a picture of the track is taken from.
struct Viewpoint {
    Vec3 eye{0};
    Vec3 target{0};

    bool operator==(const Viewpoint&) const = default;
};

inline constexpr const char* untitled = "Untitled";

/// A picture that lies under the plan, to trace from.
struct ReferencePicture {
    std::string path;
    Vec3 corner{0}; ///< Its north-west one.
    double unitsPerPixel = 1;
    double opacity = 0.8;

    bool operator==(const ReferencePicture&) const = default;
};

inline constexpr Range pictureScaleRange{0.001, 1000};

/// Lengths in other programs' files, and those shown to people, are in metres.
inline constexpr double unitsPerMetre = 3;

inline constexpr std::size_t maxDismissals = 1000;
inline constexpr std::size_t maxListedConflicts = 1000;

/// These properties say how far a track has moved since it was a Neko scene, so they follow a resize.
inline constexpr const char* sceneOffsetX = "aerscene.offsetX";
inline constexpr const char* sceneOffsetZ = "aerscene.offsetZ";
/// And these, where the origin of a circuit's survey lies on the map.
inline constexpr const char* surveyOffsetX = "survey.offsetX";
inline constexpr const char* surveyOffsetZ = "survey.offsetZ";

/// What the designer authored. It is a cheap value: an edit makes a new one, and undo keeps the old.
struct Track {
    std::string name = untitled;
    RaceRules race;
    CarChoice car;
    /// Where each set comes from: "builtin:city", or a file's path.
    std::map<std::string, std::string> tileSets{{std::string(builtInSetName), "builtin:city"}};
    std::string mainTileSet{builtInSetName}; ///< The one that the road brush and Decorate prefer.
    TileMap tiles;
    ObjectTable<Waypoint> waypoints;
    ObjectTable<Ramp> ramps;
    ObjectTable<Beam> beams;
    ObjectTable<PlacedMarker> markers;
    ObjectTable<ArcRoad> arcRoads;
    ObjectTable<Wall> walls;
    ObjectTable<ForceField> forceFields;
    ObjectTable<Teleporter> teleporters;
    ObjectTable<Prop> props;
    ObjectTable<PlacedObject> objects;
    ObjectTable<PlacedPath> paths;
    TypeSpecs objectTypes;          ///< Its own. Its tile sets may have more.
    RoadStyles roadStyles;          ///< The same.
    std::optional<Terrain> terrain; ///< With none, the ground is level and is not fitted to the roads.
    std::string theme = defaultThemeName;
    std::optional<ReferencePicture> reference;
    std::optional<double> timeOfDay;    ///< Hours since midnight. With none, the lighting's own.
    std::optional<Viewpoint> thumbnail; ///< With none, the packs show the start.
    /// Places by the route where the designer wants one streamed segment to end and the next to begin.
    std::vector<Vec3> cuts;
    Properties properties;
    UnknownKeys unknown;
    Comments comments;
    std::optional<Resizing> resized;
    std::vector<MergeConflict> mergeConflicts; ///< Those that the designer has yet to settle.
    std::vector<Dismissal> dismissed;

    const MapSize& size() const { return tiles.size(); }
    bool operator==(const Track&) const = default;
};

inline constexpr std::tuple objectTables{&Track::waypoints, &Track::ramps,   &Track::beams,       &Track::markers,
                                         &Track::arcRoads,  &Track::walls,   &Track::forceFields, &Track::teleporters,
                                         &Track::props,     &Track::objects, &Track::paths};

/// In the order of their categories.
inline constexpr auto objectKinds = std::apply(
    []<typename... Object>(ObjectTable<Object> Track::*...) { return std::array{Object::about...}; }, objectTables);
static_assert(std::ranges::equal(objectKinds, std::span(allCategories).subspan(1), {}, &ObjectKind::category));

/// Calls `visit` with a pointer to each of Track's tables of objects: `track.*table`.
template <typename Visit>
void forEachTable(Visit&& visit) {
    std::apply([&](auto... table) { (visit(table), ...); }, objectTables);
}

template <typename Visit>
void forEachChain(const Track& track, Visit&& visit) {
    forEachTable([&]<typename Object>([[maybe_unused]] ObjectTable<Object> Track::* table) {
        if constexpr (Chain<Object>) {
            for (const Object& chain : track.*table) {
                visit(chain);
            }
        }
    });
}

template <typename Visit>
void forEachObject(const Track& track, Visit&& visit) {
    forEachTable([&](auto table) {
        for (const auto& object : track.*table) {
            visit(object);
        }
    });
}

template <typename Visit>
void forEachTyped(const Track& track, Visit&& visit) {
    std::ranges::for_each(track.objects, visit);
    std::ranges::for_each(track.paths, visit);
}

template <typename Object, typename SomeTrack>
auto& tableOf(SomeTrack& track) {
    return track.*std::get<ObjectTable<Object> Track::*>(objectTables);
}

/// Calls `visit` with the object, and returns whether the track has it.
template <typename Visit>
bool visitObject(const Track& track, const ObjectRef& ref, Visit&& visit) {
    bool found = false;
    forEachTable([&](auto table) {
        const auto* object = (track.*table).category == ref.category ? (track.*table).find(ref.id) : nullptr;
        if (object != nullptr) {
            found = true;
            visit(*object);
        }
    });
    return found;
}

/// The same, if the object is a chain.
template <typename Visit>
void visitChain(const Track& track, const ObjectRef& ref, Visit&& visit) {
    visitObject(track, ref, [&]<typename Object>([[maybe_unused]] const Object& object) {
        if constexpr (Chain<Object>) {
            visit(object);
        }
    });
}

/// The object that a link leads to, of whichever kind.
std::optional<ObjectRef> findObject(const Track& track, const std::string& id);

/// Whether the two differ in anything of this category.
bool differIn(Category category, const Track& first, const Track& second);

/// An id that the track does not use yet. It is random, so that two branches of a track do not pick the same one.
std::string freshId(const Track& track, Random& random);

} // namespace chicane
