#include "core/baking/terrain/ground_bake.h"

#include "core/baking/terrain/earthworks.h"
#include "core/baking/terrain/lakes.h"
#include "core/baking/terrain/tile_works.h"

namespace chicane {
namespace {

/// A route of placed waypoints may leave the road, and scenery keeps off it too.
std::vector<Slab> clearingsOf(const Track& track) {
    std::vector<Slab> slabs;
    for (const Waypoint& from : track.waypoints) {
        for (const std::string& id : from.next) {
            if (const Waypoint* to = track.waypoints.find(id)) {
                const Vec3 span = flat(to->position - from.position);
                const double half = std::max(from.width, to->width) / 2;
                slabs.push_back({{from.position + span / 2.0, unitOr(span, {0, 0, 1})},
                                 {half, glm::length(span) / 2 + half / 2},
                                 Vec2{0},
                                 Earthwork::Auto});
            }
        }
    }
    return slabs;
}

std::set<const BakedPiece*> roadPiecesOf(const Baked& baked) {
    std::set<const BakedPiece*> pieces;
    for (const auto& arc : baked.arcs) {
        for (const auto& piece : arc->pieces) {
            if (!piece->slabs.empty()) {
                pieces.insert(piece.get());
            }
        }
    }
    return pieces;
}

class GroundBaker {
public:
    explicit GroundBaker(Baked& baked)
        : m_baked(baked),
          m_terrain(*baked.track.terrain),
          m_ground(baked.level.ground),
          m_view(baked.track.tiles, *baked.assets),
          m_tiles(baked.track, m_view),
          m_clearings(clearingsOf(baked.track)) {}

    std::set<int> run(const Baked* previous) {
        const Terrain* old = previous == nullptr ? nullptr : &*previous->track.terrain;
        const auto settingsOf = [](const Terrain& terrain) {
            return std::tie(terrain.seaLevel, terrain.bridgeDepth, terrain.tunnelDepth);
        };
        m_ground.isTerrain = true;
        m_ground.size = m_baked.track.size();
        m_ground.seaLevel = m_terrain.seaLevel;
        m_ground.seed = m_terrain.seed;
        if (old == nullptr || settingsOf(*old) != settingsOf(m_terrain)) {
            m_baked.lakes.clear();
            spoil(m_ground.size.bounds());
        } else {
            findChanges(*previous);
        }
        floodLakes();
        gatherSlabs();

        std::set<int> chunks;
        for (auto& [key, job] : m_jobs) {
            const GridPoint place{key.second, key.first};
            if (const GroundPatch patch = bakePatch(place, job); patch != m_ground.patchAt(place)) {
                m_ground.patches.set(place, patch == GroundPatch{} ? nullptr : std::make_shared<GroundPatch>(patch));
                // What stands on a neighbour may have a foot on it.
                m_ground.size.forEachChunkUnder(boundsOfPatch(place).grown(cellSize),
                                                [&](int chunk) { chunks.insert(chunk); });
            }
        }
        measure();
        return chunks;
    }

private:
    /// What one patch is baked from, besides the terrain and the tiles.
    struct Job {
        std::vector<const Slab*> slabs;
        std::vector<Pool> pools;
    };

    void forEachPatchUnder(const Box& box, const auto& visit) const {
        forEachBetween(patchOf(m_ground.quadAt(box.min)), patchOf(m_ground.quadAt(box.max)), visit);
    }

    void spoil(const Box& box) {
        if (!box.empty()) {
            forEachPatchUnder(box, [&](const GridPoint& place) { m_jobs.try_emplace({place.y, place.x}); });
            m_spoilt.include(Box{flat(box.min), flat(box.max)}.grown(patchSize));
        }
    }

    Job* jobAt(const GridPoint& place) {
        const auto found = m_jobs.find({place.y, place.x});
        return found == m_jobs.end() ? nullptr : &found->second;
    }

    void findChanges(const Baked& previous) {
        const Track& track = m_baked.track;
        // A tile's earthworks follow from the ground under it, and a patch shares its neighbours' samples.
        const double reach = track.tiles.count() > 0 ? earthworkReach + cellSize : 1;
        m_terrain.patches.forEachDifference(previous.track.terrain->patches, [&](const GridPoint& place) {
            m_sculpted.include(boundsOfPatch(place));
            spoil(boundsOfPatch(place).grown(reach));
        });
        for (const int chunk : track.tiles.chunksChangedFrom(previous.track.tiles)) {
            const Vec3 first = track.size().cellOf(chunk, 0).centre();
            spoil(Box{first, first + (chunkCells - 1) * cellSize}.grown(earthworkReach + cellSize));
        }
        std::vector<const BakedPiece*> unshared;
        std::ranges::set_symmetric_difference(roadPiecesOf(m_baked), roadPiecesOf(previous),
                                              std::back_inserter(unshared));
        for (const BakedPiece* piece : unshared) {
            std::ranges::for_each(piece->slabs, [&](const Slab& slab) { spoil(slab.bounds().grown(earthworkReach)); });
        }
        if (track.waypoints != previous.track.waypoints) {
            const std::vector<Slab> before = clearingsOf(previous.track);
            for (std::size_t index = 0; index < std::max(before.size(), m_clearings.size()); ++index) {
                const bool isSame =
                    index < std::min(before.size(), m_clearings.size()) && before[index] == m_clearings[index];
                for (const std::vector<Slab>* list : {&before, &std::as_const(m_clearings)}) {
                    spoil(index < list->size() && !isSame ? (*list)[index].bounds().grown(quadSize) : Box{});
                }
            }
        }
    }

    void floodLakes() {
        auto earlier = std::exchange(m_baked.lakes, {});
        const auto spoilLake = [&](const FloodedLake& lake) { spoil(lake.explored.grown(quadSize)); };
        for (const Vec3& source : m_terrain.lakes) {
            const auto same = std::ranges::find_if(earlier, [&](const auto& lake) {
                return lake->source == source && !lake->explored.overlaps(m_sculpted);
            });
            if (same != earlier.end()) {
                m_baked.lakes.push_back(*same);
                earlier.erase(same);
            } else {
                m_baked.lakes.push_back(std::make_shared<FloodedLake>(floodFrom(m_terrain, m_ground.size, source)));
                spoilLake(*m_baked.lakes.back());
            }
        }
        std::ranges::for_each(earlier, [&](const auto& lake) { spoilLake(*lake); });
        for (const auto& lake : m_baked.lakes) {
            for (const GridPoint& sample :
                 lake->explored.overlaps(m_spoilt) ? lake->samples : std::span<const GridPoint>{}) {
                forEachBetween(sample - 1, sample, [&](const GridPoint& quad) {
                    if (Job* job = jobAt(patchOf(quad))) {
                        const auto own = std::ranges::find(job->pools, lake->level, &Pool::level);
                        (own == job->pools.end() ? job->pools.emplace_back(Pool{lake->level}) : *own)
                            .quads[slotInPatch(quad)] = true;
                    }
                });
            }
        }
        for (auto& [key, job] : m_jobs) {
            std::ranges::sort(job.pools, {}, &Pool::level);
        }
    }

    void gatherSlabs() {
        const auto add = [&](const Slab& slab) {
            forEachPatchUnder(slab.bounds().grown(earthworkReach), [&](const GridPoint& place) {
                if (Job* job = jobAt(place)) {
                    job->slabs.push_back(&slab);
                }
            });
        };
        for (const auto& arc : m_baked.arcs) {
            for (const auto& piece : arc->pieces) {
                if (Box{flat(piece->bounds.min), flat(piece->bounds.max)}
                        .grown(earthworkReach + cellSize)
                        .overlaps(m_spoilt)) {
                    std::ranges::for_each(piece->slabs, add);
                }
            }
        }
        std::ranges::for_each(m_clearings, add);
    }

    GroundPatch bakePatch(const GridPoint& place, Job& job) const {
        GroundPatch patch{.pools = std::move(job.pools)};
        auto height = patch.heights.begin();
        forEachBetween(place * patchQuads, (place + 1) * patchQuads, [&](const GridPoint& sample) {
            *height++ = static_cast<float>(m_terrain.heightOfSample(glm::min(sample, lastSampleOf(m_ground.size))));
        });
        if (const TerrainPatch* painted = m_terrain.patches.at(place)) {
            patch.quads = painted->quads;
        }
        std::vector<Slab> ofTiles;
        const TileMap& tiles = m_baked.track.tiles;
        if (tiles.count() > 0) {
            tiles.size().forEachCellUnder(boundsOfPatch(place).grown(earthworkReach - cellSize / 2), [&](Cell cell) {
                for (const int levels = tiles.levelsIn(tiles.size().chunkOf(cell)); cell.level < levels; ++cell.level) {
                    addTile(patch, place, cell, ofTiles);
                }
            });
        }
        std::ranges::transform(ofTiles, std::back_inserter(job.slabs), [](const Slab& slab) { return &slab; });
        fitToSlabs(patch, place, job.slabs);
        clearBarrenQuads(patch);
        patch.measure();
        return patch;
    }

    void addTile(GroundPatch& patch, const GridPoint& place, const Cell& cell, std::vector<Slab>& slabs) const {
        if (m_view.kindAt(cell) == nullptr) {
            return;
        }
        m_tiles.addSlabs(slabs, cell);
        if (const GridPoint first = GridPoint{cell.x, cell.z} * quadsPerCell;
            patchOf(first) == place && m_tiles.replacesGround(cell)) {
            forEachBetween(first, first + (quadsPerCell - 1),
                           [&](const GridPoint& quad) { patch.holes[slotInPatch(quad)] = true; });
        }
    }

    /// Nothing stands on a cliff, in water or over a hole.
    void clearBarrenQuads(GroundPatch& patch) const {
        constexpr double steepest = 1.1 * quadSize;
        for (int slot = 0; slot < quadsPerPatch; ++slot) {
            if (Cover& cover = patch.quads[slot].cover; cover != Cover::None) {
                const GridPoint own = quadOf({0, 0}, slot);
                const auto [low, high] =
                    std::minmax({patch.heightAt(own), patch.heightAt(own + 1), patch.heightAt({own.x + 1, own.y}),
                                 patch.heightAt({own.x, own.y + 1})});
                const bool isWet = low < m_terrain.seaLevel.value_or(-infinity) ||
                                   std::ranges::any_of(patch.pools, [&](const Pool& pool) { return pool.quads[slot]; });
                cover = isWet || patch.holes[slot] || high - low > steepest ? Cover::None : cover;
            }
        }
    }

    void measure() {
        Range heights{0, m_terrain.seaLevel.value_or(0)};
        m_ground.patches.forEach([&](const GridPoint&, const GroundPatch& patch) {
            heights = {std::min<double>(heights.least, patch.lowest), std::max<double>(heights.most, patch.highest)};
        });
        for (const auto& arc : m_baked.arcs) {
            heights.least = arc->road() != nullptr ? std::min(heights.least, arc->bounds.min.y) : heights.least;
        }
        m_ground.lowest = heights.least;
        m_ground.highest = std::max(0.0, heights.most);
    }

    Baked& m_baked;
    const Terrain& m_terrain;
    Ground& m_ground;
    TileView m_view;
    TileWorks m_tiles;
    std::vector<Slab> m_clearings;
    std::map<std::pair<int, int>, Job> m_jobs; ///< By row and column.
    Box m_spoilt;                              ///< Round all the patches that have one.
    Box m_sculpted;
};

} // namespace

std::set<int> bakeGround(Baked& baked, const Baked* previous) {
    return GroundBaker(baked).run(previous);
}

} // namespace chicane
