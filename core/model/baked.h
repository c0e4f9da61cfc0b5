#pragma once

#include "core/level/level.h"
#include "core/model/arc_path.h"
#include "core/model/road_styles.h"
#include "core/model/slab.h"
#include "core/model/stunt.h"

#include <variant>

namespace chicane {

/// A length of a wall or an arc road that is short enough to belong to one chunk.
struct ArcSection {
    Vec3 middle;
    Box bounds;
    Contents contents;
};

struct PieceSetting;

/// What is baked again as one: a wall, or an arc road from one point to the next.
struct BakedPiece {
    std::shared_ptr<const PieceSetting> setting; ///< All that a road's piece was baked from.
    std::vector<ArcStation> stations;            ///< With distances from its own start.
    std::vector<ArcSection> sections;
    std::vector<Vec3> columnTops; ///< Where it wants support. What stands below decides whether it gets it.
    Box bounds;
    bool meetsTiles = false; ///< It joins or crosses their road, so their kerbs give way to it.
    std::vector<Slab> slabs; ///< On terrain.
    std::vector<RoadsideSpot> roadside;
};

/// A wall or an arc road.
struct BakedArc {
    std::variant<ArcRoad, Wall> source;
    std::vector<std::shared_ptr<const BakedPiece>> pieces;
    std::vector<ArcStation> stations;
    /// The stations at which a road has waypoints, both ends included. A stretch lies between two of them.
    std::vector<std::size_t> gates;
    Box bounds;
    double runOff = 0; ///< How much further from its lanes than usual a road's barriers may stand.

    std::vector<Stunt> stunts;

    std::span<const ArcStation> stationsOf(const Stunt& stunt) const {
        return std::span(stations).subspan(stunt.firstStation, stunt.lastStation - stunt.firstStation + 1);
    }

    /// The one that goes on from a station, or null.
    const Stunt* stuntAfter(std::size_t station) const {
        const auto found = std::ranges::upper_bound(stunts, station, {}, &Stunt::lastStation);
        return found != stunts.end() && found->firstStation <= station ? &*found : nullptr;
    }

    const ArcRoad* road() const { return std::get_if<ArcRoad>(&source); }
};

/// A tile that arc roads cut into. It is kept, since it takes much longer to bake than a chunk does.
struct CutTile {
    Cell cell;
    TileForm form;
    std::vector<std::shared_ptr<const BakedPiece>> cutters;
    Contents contents;
};

using BakedArcs = std::vector<std::shared_ptr<const BakedArc>>;

/// Two tiles of one cell that get in each other's way.
struct LevelClash {
    Cell lower;
    Cell upper;
    std::optional<double> headroom; ///< Over the lower one's road; nothing if they overlap.
};

/// Something that leaves no room for a car on the road that a link of the route takes.
struct Blockage {
    std::int32_t edge = 0;
    Vec3 position{0};
    Category source = Category::Tile;
    Vec3 origin{0};           ///< Of the solid.
    bool hasWayRound = false; ///< Off the road.
};

/// Where a racing line lies across the road. It is kept, since most edits leave the road round the line as it was.
struct SolvedLine {
    std::vector<std::uint64_t> given; ///< The bits of all that it follows from.
    std::vector<double> offsets;
};

/// A Level, with what it was made from.
struct Baked {
    Track track;
    std::shared_ptr<const Assets> assets;
    Level level;
    std::vector<Marker> markers;          ///< All of the level's, gathered once.
    std::vector<std::string> waypointIds; ///< Beside the route's waypoints; each is empty if the road gave them.
    std::vector<Blockage> blockages;      ///< Found with the racing line.
    std::shared_ptr<const SolvedLine> lineOut;
    std::shared_ptr<const SolvedLine> lineHome; ///< In fetch.
    /// For each chunk that has any, so that the checks need not search the whole map after each edit.
    /// An open end is a side of a cell where road meets something that is not road.
    std::map<int, std::shared_ptr<const std::vector<TileEdge>>> openEnds;
    std::map<int, std::shared_ptr<const std::vector<LevelClash>>> clashes;
    BakedArcs arcs;
    std::shared_ptr<const KnownStyles> styles = std::make_shared<KnownStyles>();
    std::map<int, std::shared_ptr<const std::vector<CutTile>>> cutTiles; ///< For each chunk that has any.

    std::shared_ptr<const KnownTypes> types = std::make_shared<KnownTypes>();
    std::vector<std::shared_ptr<const FloodedLake>> lakes;
    std::shared_ptr<const Mesh> lawn; ///< A cell of the theme's grass, for what a tile leaves bare.
    /// By row, the theme's models in each of their sizes.
    std::array<std::vector<std::shared_ptr<const Mesh>>, static_cast<std::size_t>(Roadside::Count)> roadsideMeshes;

    /// The objects that tiles carry, and the tiles that have properties, for each chunk that has any.
    std::map<int, std::shared_ptr<const std::vector<PlacedObject>>> carriedObjects;
    /// The level's, before those that have no type are added.
    std::shared_ptr<const LevelObjects> typedObjects = std::make_shared<LevelObjects>();
    /// By type and size, so that objects share them from one bake to the next.
    std::map<std::pair<std::string, std::array<double, 3>>, std::shared_ptr<const Mesh>> objectMeshes;

    /// Tells one bake from another. Doing what was put off leaves it the same.
    std::shared_ptr<const void> identity;

    // What bakeQuickly has put off.
    std::set<int> staleChunks;
    bool lacksRacingLine = false;

    bool isWhole() const { return staleChunks.empty() && !lacksRacingLine; }

    std::vector<Placement> markersOf(MarkerKind kind) const {
        std::vector<Placement> placements;
        for (const Marker& marker : markers) {
            if (marker.kind == kind) {
                placements.push_back(marker.placement);
            }
        }
        return placements;
    }
};

} // namespace chicane
