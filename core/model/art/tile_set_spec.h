#pragma once

#include "core/level/contents.h"
#include "core/model/art/openings.h"

#include "core/model/art/road_style.h"
#include "core/model/art/theme_spec.h"
#include "core/model/art/type_spec.h"
#include "core/model/basics/comments.h"
#include "core/model/basics/unknown_keys.h"

#include "core/model/art/footprint.h"
#include <map>
#include <optional>
#include <string>

/// What a .tileset file says. Positions are in a tile's own frame, from the middle of its cell on the road surface.
namespace chicane {

/// The road brush chooses among Road tiles. A Feature is a road that is placed on purpose, such as a start or a jump.
enum class TileRole : std::uint8_t { Road, Feature, Park, Building, Water };

/// A slope climbs one level over two cells, both of the lower level. Each half rises along its own +z.
enum class Slope : std::uint8_t { None, Foot, Crest };

/// How a model that is not 68 wide becomes a tile.
enum class Fit : std::uint8_t { None, Scale, Centre };

/// How a piece of a kit lies on the grid, in the model's own units and before its turn. What lies outside overhangs.
struct GridFit {
    double scale = 1; ///< Units to one of the model's.
    Footprint cells;
    Vec2 middle{0}; ///< The x and z of the middle of those cells.
    UnknownKeys unknown;

    bool operator==(const GridFit&) const = default;
};

/// The lists of a set.
enum class ArtKind : std::uint8_t { Tile, Prop, Car };

/// One entry of a set.
struct ArtKey {
    ArtKind kind = ArtKind::Tile;
    std::string name;

    auto operator<=>(const ArtKey&) const = default;
};

struct CarriedRamp {
    Vec3 position{0};
    double headingDegrees = 0;
    double length = 24;
    double width = roadWidth;
    double height = 5;
    UnknownKeys unknown;

    bool operator==(const CarriedRamp&) const = default;
};

struct CarriedLight {
    Vec3 position{0, 18, 0};
    Colour colour = Colour::fromHex(0xFFE296, true);
    double range = 45;
    UnknownKeys unknown;

    bool operator==(const CarriedLight&) const = default;
};

struct CarriedMarker {
    Vec3 position{0};
    double headingDegrees = 0;
    MarkerKind kind = MarkerKind::Grid;
    UnknownKeys unknown;

    bool operator==(const CarriedMarker&) const = default;
};

/// The box between two opposite corners.
struct CarriedWater {
    Vec3 min{-cellSize / 2, -8, -cellSize / 2};
    Vec3 max{cellSize / 2, -1, cellSize / 2};
    UnknownKeys unknown;

    bool operator==(const CarriedWater&) const = default;
};

/// An object of a designer's type, which every copy of the tile brings with it.
struct CarriedObject {
    std::string type;
    Vec3 position{0};
    double headingDegrees = 0;
    Properties properties;
    UnknownKeys unknown;

    bool operator==(const CarriedObject&) const = default;
};

/// What every entry has.
struct ArtSpec {
    std::string name; ///< Tracks refer to it by this, so the editor never changes it.
    std::string label;
    std::string model;    ///< A path, relative to the set's file.
    std::string palette;  ///< The same, for a .grd; empty for the one that lies nearest.
    int quarterTurns = 0; ///< Of the model, before anything else.
    UnknownKeys unknown;

    bool operator==(const ArtSpec&) const = default;
};

struct TileSpec : ArtSpec {
    static constexpr ArtKind kind = ArtKind::Tile;

    Fit fit = Fit::None;

    // Each of these overrules what is found from the tile's shape.
    std::optional<TileRole> role;
    std::optional<Openings> openings;
    std::optional<double> roadHeight; ///< Above the bottom of the fitted model.
    std::optional<double> roadWidth;
    std::optional<std::vector<Vec3>> centreLine; ///< Empty for a plain straight or quarter circle.

    Slope slope = Slope::None;
    Surface surface = Surface::Road;
    CollisionFilter filter;
    std::vector<CarriedRamp> ramps;
    std::vector<CarriedLight> lights;
    std::vector<CarriedMarker> markers;
    std::vector<CarriedWater> water;
    std::vector<CarriedObject> objects;
    Properties properties;       ///< For the game. Each placed tile that has any is listed among the objects of a pack.
    std::optional<GridFit> grid; ///< It overrules `fit`.
    std::optional<Vec2> roadAt;  ///< The x and z of a point on the road, which is then only what has that colour.
    std::optional<double> brushWeight;

    bool operator==(const TileSpec&) const = default;
};

struct PropSpec : ArtSpec {
    static constexpr ArtKind kind = ArtKind::Prop;

    double scale = 1; ///< Units to a voxel, or to a unit of a mesh.
    bool rolls = false;

    bool operator==(const PropSpec&) const = default;
};

struct CarBodySpec : ArtSpec {
    static constexpr ArtKind kind = ArtKind::Car;

    bool operator==(const CarBodySpec&) const = default;
};

struct TileSetSpec {
    std::string label;
    std::vector<TileSpec> tiles;
    std::vector<PropSpec> props;
    std::vector<CarBodySpec> cars;
    UnknownKeys unknown;
    Comments comments;
    TypeSpecs objectTypes;
    RoadStyles roadStyles;
    ThemeSpecs themes;

    bool operator==(const TileSetSpec&) const = default;
};

/// Calls `visit` with each of a set's lists.
template <typename Set, typename Visit>
void forEachArtList(Set& set, Visit&& visit) {
    visit(set.tiles);
    visit(set.props);
    visit(set.cars);
}

/// Calls `visit` with the entry, if the set has it.
template <typename Set, typename Visit>
void visitArt(Set& set, const ArtKey& key, Visit&& visit) {
    forEachArtList(set, [&](auto& list) {
        for (auto& entry : list) {
            if (entry.kind == key.kind && entry.name == key.name) {
                visit(entry);
            }
        }
    });
}

} // namespace chicane
