#pragma once

#include "core/geometry/grid.h"
#include "core/level/beam_path.h"
#include "core/level/car_spec.h"
#include "core/level/contents.h"
#include "core/level/ground.h"
#include "core/level/object_index.h"
#include "core/level/route.h"
#include "core/level/theme.h"

#include <bitset>
#include <optional>
#include <set>
#include <string>

namespace chicane {

inline constexpr int maxRacers = 4;
inline constexpr int maxLaps = 99;
inline constexpr int maxRounds = 9;
inline constexpr std::size_t maxLooseBodies = 32;

enum class RaceMode : std::uint8_t { Circuit, Sprint, Fetch, Count };

/// A blackout begins at dusk, and its lamps and windows go out at the start.
enum class Lighting : std::uint8_t { Day, Dusk, Blackout, Count };

/// The time of day that a lighting is a preset for, in hours since midnight.
constexpr double hourOf(Lighting lighting) {
    return lighting == Lighting::Day ? 14 : 17.75;
}

/// For games that know only the presets.
constexpr Lighting lightingNearest(double hour) {
    return hour >= 7 && hour <= 17 ? Lighting::Day : Lighting::Dusk;
}

/// What stands on one chunk of the map. A primitive may reach into the neighbouring chunks, but no further.
struct Chunk {
    Contents contents;
    std::bitset<cellsPerChunk> tiled; ///< Where level 0 has a tile, in place of the ground.
    Box meshBounds;
};

/// For each cell of a chunk, the primitives of one kind that reach over it.
template <typename Primitive>
struct CellLists {
    struct Entry {
        Box bounds;
        Cell firstCell; ///< Of those that it reaches over, so that a query meets it once.
        const Primitive* primitive;
    };

    std::array<std::uint32_t, cellsPerChunk + 1> starts{};
    std::vector<Entry> entries;

    std::span<const Entry> at(int slot) const {
        return {entries.data() + starts[slot], entries.data() + starts[slot + 1]};
    }
};

/// Makes a query cost the same on any size of map.
struct ChunkIndex {
    CellLists<Solid> solids;
    CellLists<Volume> volumes;
    CellLists<RampOutline> ramps;
    std::vector<std::shared_ptr<const Chunk>> owners; ///< Keeps the primitives alive.
};

struct CarArt {
    std::array<std::shared_ptr<const Mesh>, maxRacers> bodies;
    std::shared_ptr<const Mesh> wheel;
};

/// What the designer placed, for reports.
struct AuthoredCounts {
    std::int32_t tiles = 0;
    std::int32_t waypoints = 0;
    std::int32_t ramps = 0;
    std::int32_t objects = 0;
};

/// For reports too. The road itself is among the meshes and solids.
struct ArcRoadFacts {
    std::string id;
    double length = 0;
    std::int32_t points = 0;
    double greatestCurvature = 0; ///< 1 / its least radius.
};

/// All that a game needs to play a track. It is read-only once baked or loaded, and cheap to copy.
struct Level {
    std::string name;
    MapSize size;
    Ground ground;
    std::shared_ptr<const Theme> theme = std::make_shared<Theme>();
    RaceMode mode = RaceMode::Circuit;
    std::int32_t laps = 3;
    std::int32_t rounds = 3; ///< Of a fetch match.
    Lighting lighting = Lighting::Day;
    std::optional<double> timeOfDay; ///< Hours since midnight, if not the lighting's own.
    CarSpec car;
    CarArt carArt;
    AuthoredCounts counts;
    std::vector<ArcRoadFacts> arcRoads; ///< By id.
    std::optional<Placement> grid;
    Properties properties;
    /// Those that its objects have, by name.
    std::shared_ptr<const std::vector<ObjectType>> objectTypes = std::make_shared<std::vector<ObjectType>>();
    /// Those that have a type come first.
    std::shared_ptr<const LevelObjects> objects = std::make_shared<LevelObjects>();
    std::shared_ptr<const ObjectIndex> objectIndex = std::make_shared<ObjectIndex>(); ///< Derived from `objects`.

    std::vector<std::shared_ptr<const Chunk>> chunks;       ///< Row by row; null where there is only the ground.
    std::vector<std::shared_ptr<const ChunkIndex>> indexes; ///< Beside `chunks`; derived by indexChunk.
    std::vector<std::shared_ptr<const BeamPath>> beams;
    /// Beside `chunks`: the beams that reach over each. Derived by indexBeams.
    std::shared_ptr<const std::vector<std::vector<std::int32_t>>> beamsByChunk;
    /// Those of the chunks that move, in the order of RaceState's. Derived by gatherLooseBodies.
    std::vector<LooseBody> loose;
    std::shared_ptr<const Route> route = std::make_shared<Route>();
    /// In fetch, the same edges in the same order, each run the other way. Otherwise it is empty.
    std::shared_ptr<const Route> routeHome = std::make_shared<Route>();
    Vec3 prize{0}; ///< In fetch, the ground under the prize where it waits.

    double hour() const { return timeOfDay.value_or(hourOf(lighting)); }
    bool playsFetch() const { return !routeHome->empty(); }

    /// Every primitive of one kind, in a fixed order: `level.all(&Contents::ramps)`.
    template <typename Primitive>
    std::vector<Primitive> all(std::vector<Primitive> Contents::* kind) const {
        std::vector<Primitive> result;
        for (const auto& chunk : chunks) {
            if (chunk) {
                result.insert(result.end(), (chunk->contents.*kind).begin(), (chunk->contents.*kind).end());
            }
        }
        return result;
    }

    /// The indexes of the beams that may hold the point.
    std::span<const std::int32_t> beamsNear(const Vec3& point) const {
        return (*beamsByChunk)[size.chunkOf(size.nearest(Cell::under(point)))];
    }

    /// Round everything that was built; the whole map if nothing was.
    Box builtBounds() const;
};

/// The level that a mesh stands on. A banked road counts as on that of its lower edge. For all but tiles, levels count
/// from the ground.
int levelOf(const MeshInstance& instance, const Ground& ground);

Box meshBoundsOf(const Contents& contents);

/// The chunks whose indexes go stale when these are replaced.
std::vector<int> withNeighbours(const MapSize& size, const std::set<int>& chunks);
void indexChunk(Level& level, int chunk);
void indexBeams(Level& level);
void gatherLooseBodies(Level& level);

} // namespace chicane
