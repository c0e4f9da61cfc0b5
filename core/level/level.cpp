#include "core/level/level.h"

#include <set>

namespace chicane {
namespace {

std::vector<int> chunkAndNeighbours(const MapSize& size, int chunk) {
    const Cell origin = size.cellOf(chunk, 0);
    std::vector<int> result;
    for (int z = origin.z - chunkCells; z <= origin.z + chunkCells; z += chunkCells) {
        for (int x = origin.x - chunkCells; x <= origin.x + chunkCells; x += chunkCells) {
            if (size.contains({x, z})) {
                result.push_back(size.chunkOf({x, z}));
            }
        }
    }
    return result;
}

template <typename Primitive>
CellLists<Primitive> listByCell(const std::vector<std::shared_ptr<const Chunk>>& owners, const Cell& origin,
                                std::vector<Primitive> Contents::* kind) {
    using Entry = typename CellLists<Primitive>::Entry;
    std::vector<std::pair<int, Entry>> found;
    for (const auto& owner : owners) {
        for (const Primitive& primitive : owner->contents.*kind) {
            const Box bounds = primitive.bounds();
            // A tile ends exactly where the next cell begins, and is not in it.
            const Box inner = bounds.grown(-1e-6);
            const Cell first = Cell::under(inner.min);
            const Cell last = Cell::under(glm::max(inner.min, inner.max));
            for (int z = std::max(first.z, origin.z); z <= std::min(last.z, origin.z + chunkCells - 1); ++z) {
                for (int x = std::max(first.x, origin.x); x <= std::min(last.x, origin.x + chunkCells - 1); ++x) {
                    found.emplace_back(Cell{x, z}.slotInChunk(), Entry{bounds, first, &primitive});
                }
            }
        }
    }
    std::ranges::stable_sort(found, {}, [](const auto& item) { return item.first; });

    CellLists<Primitive> lists;
    lists.entries.reserve(found.size());
    for (const auto& [slot, entry] : found) {
        lists.entries.push_back(entry);
        ++lists.starts[slot + 1];
    }
    for (int slot = 0; slot < cellsPerChunk; ++slot) {
        lists.starts[slot + 1] += lists.starts[slot];
    }
    return lists;
}

std::shared_ptr<const ChunkIndex> indexOf(const Level& level, int chunk) {
    ChunkIndex index;
    for (const int neighbour : chunkAndNeighbours(level.size, chunk)) {
        if (level.chunks[neighbour]) {
            index.owners.push_back(level.chunks[neighbour]);
        }
    }
    if (index.owners.empty()) {
        return nullptr;
    }
    const Cell origin = level.size.cellOf(chunk, 0);
    index.solids = listByCell(index.owners, origin, &Contents::solids);
    index.volumes = listByCell(index.owners, origin, &Contents::volumes);
    index.ramps = listByCell(index.owners, origin, &Contents::ramps);
    return std::make_shared<ChunkIndex>(std::move(index));
}

} // namespace

Box Level::builtBounds() const {
    Box bounds;
    for (const auto& chunk : chunks) {
        if (chunk) {
            bounds.include(chunk->meshBounds);
        }
    }
    for (const auto& beam : beams) {
        bounds.include(beam->bounds());
    }
    for (const LevelObject& object : *objects) {
        if (object.mesh) {
            bounds.include(object.placement.toWorld(object.mesh->bounds));
        }
    }
    for (const RouteWaypoint& waypoint : route->waypoints) {
        bounds.include(Box{waypoint.position, waypoint.position}.grown(waypoint.width / 2));
    }
    return bounds.empty() ? size.bounds() : bounds;
}

int levelOf(const MeshInstance& instance, const Ground& ground) {
    const double foot = instance.source == Category::ArcRoad ? instance.mesh->bounds.min.y + deckThickness : 0;
    const Vec3& position = instance.placement.position;
    return cellOfRoadAt(position + up * (foot - (instance.source == Category::Tile ? 0 : ground.heightAt(position))))
        .level;
}

Box meshBoundsOf(const Contents& contents) {
    Box bounds;
    contents.forEachMeshAtRest([&](const MeshInstance& instance) {
        if (!instance.mesh->bounds.empty()) {
            bounds.include(instance.placement.toWorld(instance.mesh->bounds));
        }
    });
    return bounds;
}

void gatherLooseBodies(Level& level) {
    level.loose = level.all(&Contents::loose);
    level.loose.resize(std::min(level.loose.size(), maxLooseBodies));
}

void indexBeams(Level& level) {
    std::vector<std::vector<std::int32_t>> byChunk(level.size.chunkCount());
    for (std::int32_t beam = 0; beam < std::ssize(level.beams); ++beam) {
        const Box& bounds = level.beams[beam]->bounds();
        level.size.forEachChunkUnder(bounds, [&](int chunk) { byChunk[chunk].push_back(beam); });
    }
    level.beamsByChunk = std::make_shared<decltype(byChunk)>(std::move(byChunk));
}

std::vector<int> withNeighbours(const MapSize& size, const std::set<int>& chunks) {
    std::set<int> all;
    for (const int chunk : chunks) {
        const std::vector<int> near = chunkAndNeighbours(size, chunk);
        all.insert(near.begin(), near.end());
    }
    return {all.begin(), all.end()};
}

void indexChunk(Level& level, int chunk) {
    level.indexes[chunk] = indexOf(level, chunk);
}

} // namespace chicane
