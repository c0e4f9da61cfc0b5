#pragma once

#include "core/geometry/grid.h"
#include "core/level/level.h"
#include "core/model/art/tile_set_spec.h"
#include "core/model/art/voxel_model.h"

#include <functional>
#include <initializer_list>
#include <map>
#include <set>
#include <string>

namespace chicane {

/// The height of a tile's road at this z of its own. The halves are parabolas, which bend as gently as can be.
inline double heightOnSlope(Slope slope, double z) {
    const double share = std::clamp(z / cellSize + 0.5, 0.0, 1.0);
    if (slope == Slope::Foot) {
        return levelHeight / 2 * squared(share);
    }
    return slope == Slope::Crest ? levelHeight - levelHeight / 2 * squared(1 - share) : 0;
}

/// How a tile is built where it stands.
struct TileForm {
    bool raised = false;  ///< A thin deck, with barriers if it is road.
    bool covered = false; ///< Under a deck, which plain road's lamps and trees must stop short of.

    bool operator==(const TileForm&) const = default;
};

/// How far a point of a tile's own frame lies outside the lanes of an arc road, as seen from above.
using Cutaway = std::function<double(const Vec3&)>;

/// An entry of one of a track's sets.
struct ArtRef {
    std::string set;
    ArtKey key;

    auto operator<=>(const ArtRef&) const = default;
};

/// The road of a piece that is larger than a cell or that climbs, in the frame of the whole piece.
struct Course {
    Openings openings;
    std::array<Vec3, 4> mouths{}; ///< By side: the middle of the road where it leaves, a whole number of levels up.
    /// The centre line from each opening to each later one.
    std::map<std::pair<Side, Side>, std::vector<Vec3>> ways;

    const Vec3& mouth(Side side) const { return mouths[static_cast<std::size_t>(side)]; }
    int levelsAt(Side side) const { return static_cast<int>(std::lround(mouth(side).y / levelHeight)); }
    int climb() const {
        return std::max({levelsAt(Side::South), levelsAt(Side::East), levelsAt(Side::North), levelsAt(Side::West)});
    }
    /// Straight between the sides if there is no such way. It stops half way at a side that is closed.
    std::vector<Vec3> way(Side from, Side to) const;
    double heightAt(const Vec3& point) const;
};

/// What a tile's collision shape says of its road, in the tile's own frame.
struct FoundRoad {
    /// The ends of a stretch of the centre line that has no road.
    struct Gap {
        Vec3 from;
        Vec3 to;
    };

    TileRole role = TileRole::Park;
    Openings openings;
    double height = 0; ///< Of the road surface, above the bottom of the model.
    double width = roadWidth;
    std::vector<bool> drivable;   ///< Each square unit, row by row.
    std::vector<Vec3> centreLine; ///< From opening to opening, if there are two.
    double radius = infinity;     ///< Of the circle that fits that line best.
    std::optional<Gap> gap;
    std::optional<Placement> gantry;
    std::vector<bool> isBare; ///< For each cell, whether the model leaves some of it uncovered.
    Course course;            ///< It has ways only if the piece needs them.
    std::string remark;       ///< Why there is no road, or what is odd about it.
};

/// One kind of tile, ready to be placed. Its own frame has its origin in the middle of its cells, on the road surface.
/// A piece that is larger than a cell is cut into parts, which are tiles too, and a map holds those.
struct TileKind {
    TileRef ref;
    std::string label;
    TileRole role = TileRole::Road;
    Openings openings;
    Slope slope = Slope::None;
    double width = roadWidth;
    std::vector<Vec3> bends; ///< Its centre line, if that strays from the plain straight or quarter circle.
    double roadHeight = 0;
    std::shared_ptr<const FoundRoad> found;   ///< Before any overruling.
    std::shared_ptr<const VoxelModel> voxels; ///< Turned and fitted, or made from its mesh.
    /// Its markers, ramps, lights and water, which can be had without baking its body.
    Contents carried;
    /// Each form is baked when it is first asked for, from any thread.
    std::function<const Contents&(TileForm)> contentsAs;
    /// The same, less what stands in the way of an arc road that joins or crosses it.
    std::function<Contents(TileForm, const Cutaway&)> contentsCutBy;
    Texture plan;                           ///< Seen from above, a texel to a voxel.
    std::shared_ptr<const TileKind> mirror; ///< The same with its x reversed. Null in that one itself.

    std::vector<CarriedObject> objects;
    Properties properties;

    Footprint footprint;
    std::vector<TileKind> parts;          ///< Row by row, if it is large.
    std::shared_ptr<const Course> course; ///< Null for scenery, and for level road in one cell.
    Vec3 offset{0};                       ///< Of a part, from the middle of its piece.
    Openings inner;                       ///< The sides that a part shares with others.
    std::optional<double> lawnDepth; ///< If it leaves some of its cell bare: how far the grass there is below its road.
    bool isMesh = false;
    bool isFromKit = false;
    /// How often the road brush lays it, beside others of its shape. Scenery with none is placed only by hand.
    double brushWeight = 1;

    /// On the ground, under the sky.
    const Contents& contents() const { return contentsAs({}); }
    bool hasRoad() const { return openings.count() > 0 || course != nullptr; }
    bool climbs() const { return course != nullptr && course->climb() > 0; }

    /// Whether this is a road with that scenery's water across it.
    bool jumps(const TileKind& river) const {
        return role == TileRole::Feature && river.role == TileRole::Water && !carried.volumes.empty() &&
               std::ranges::equal(carried.volumes, river.carried.volumes, {}, &Volume::localBox, &Volume::localBox);
    }

    const Marker* marker(MarkerKind kind) const {
        const auto match = std::ranges::find(carried.markers, kind, &Marker::kind);
        return match == carried.markers.end() ? nullptr : &*match;
    }
};

/// A model that is placed freely. Its origin is the middle of its base.
struct PropKind {
    TileRef ref;
    std::string label;
    bool rolls = false; ///< When it is loose.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Shape> shape;
};

struct CarBodyKind {
    TileRef ref;
    std::string label;
    std::shared_ptr<const Mesh> mesh;
};

struct TileSet {
    TileSetSpec spec;
    std::vector<TileKind> tiles;
    std::vector<PropKind> props;
    std::vector<CarBodyKind> cars;
    std::map<ArtKey, std::string> faults; ///< Why each entry that those lists lack could not be baked.
    std::map<ArtKey, std::vector<std::string>> warnings;
};

inline constexpr std::string_view builtInSetName = "city";
inline constexpr std::string_view builtInPrefix = "builtin:";

/// The art that a track is baked with: a read-only snapshot.
struct Assets {
    std::map<std::string, std::shared_ptr<const TileSet>> tileSets; ///< By the name that the track gives each.
    std::map<std::string, std::string> unreadSets;                  ///< Why each of the others could not be read.
    std::string mainSet{builtInSetName};
    std::set<std::string> files; ///< All that it was read from, and those that were looked for in vain.
    CarArt carArt;
    TypeSpecs builtInTypes;
    RoadStyles builtInStyles;
    ThemeSpecs builtInThemes;
    std::shared_ptr<const TileSet> builtInSet; ///< For the props of themes, even if the track does not name it.

    /// Null if it could not be read.
    const TileSet* findSet(const std::string& name) const {
        const auto set = tileSets.find(name);
        return set == tileSets.end() ? nullptr : set->second.get();
    }

    /// The whole piece. Null if there is no such tile.
    const TileKind* find(const TileRef& ref) const { return findAmong(&TileSet::tiles, ref); }
    /// What a cell of that name holds. Null too if the piece now has another size.
    const TileKind* findPart(const TileRef& ref) const {
        const TileKind* whole = find(ref);
        if (whole == nullptr || whole->footprint != ref.part.footprint) {
            return nullptr;
        }
        return whole->parts.empty() ? whole : &whole->parts[ref.part.index()];
    }
    const PropKind* findProp(const TileRef& ref) const { return findAmong(&TileSet::props, ref); }

    const CarBodyKind* findCar(const TileRef& ref) const { return findAmong(&TileSet::cars, ref); }

    /// The main set's come first and the built-in set's next, so whatever takes the first that fits prefers them.
    std::vector<const TileKind*> allTiles() const { return allOf(&TileSet::tiles); }
    std::vector<const PropKind*> allProps() const { return allOf(&TileSet::props); }
    std::vector<const CarBodyKind*> allCars() const { return allOf(&TileSet::cars); }

    /// Those of one cell that may be chosen at random, from the first set that has any in this role.
    std::vector<const TileKind*> preferredTiles(TileRole role) const {
        std::vector<const TileKind*> kinds;
        for (const TileKind* kind : allTiles()) {
            if (kind->role == role && kind->brushWeight > 0 && !kind->footprint.isLarge() &&
                (kinds.empty() || kinds.front()->ref.set == kind->ref.set)) {
                kinds.push_back(kind);
            }
        }
        return kinds;
    }

private:
    template <typename Kind>
    const Kind* findAmong(std::vector<Kind> TileSet::* list, const TileRef& ref) const {
        const TileSet* set = findSet(ref.set);
        if (set == nullptr) {
            return nullptr;
        }
        const std::vector<Kind>& kinds = set->*list;
        const auto found = std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.ref.name == ref.name; });
        return found == kinds.end() ? nullptr : &*found;
    }

    template <typename Kind>
    std::vector<const Kind*> allOf(std::vector<Kind> TileSet::* list) const {
        std::vector<const Kind*> all;
        const auto rankOf = [&](const std::string& name) {
            return name == mainSet ? 0 : name == builtInSetName ? 1 : 2;
        };
        for (const int rank : {0, 1, 2}) {
            for (const auto& [name, set] : tileSets) {
                if (rankOf(name) == rank) {
                    std::ranges::for_each(*set.*list, [&](const Kind& kind) { all.push_back(&kind); });
                }
            }
        }
        return all;
    }
};

} // namespace chicane
