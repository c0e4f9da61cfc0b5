#include "core/edits/tiles/decorate.h"

#include "core/edits/tiles/road_cells.h"
#include "core/model/typed_values.h"

#include <set>

namespace chicane {
namespace {

void addCellsUnder(std::set<Cell>& cells, const MapSize& map, const Box& box) {
    map.forEachCellUnder(box, [&](const Cell& cell) { cells.insert(cell); });
}

/// Where cars are meant to go that is not road.
std::set<Cell> cellsInUse(const Track& track, const Assets& assets) {
    constexpr double stride = cellSize / 4;
    std::set<Cell> cells = cellsUnderArcRoads(track, stylesOf(track, assets));
    const auto addAround = [&](const Vec3& point, double radius) {
        addCellsUnder(cells, track.size(), Box{point, point}.grown(radius));
    };
    for (const Waypoint& from : track.waypoints) {
        for (const std::string& id : from.next) {
            const Waypoint* to = track.waypoints.find(id);
            const double length = to == nullptr ? 0 : glm::distance(from.position, to->position);
            for (int step = 0; step * stride < length; ++step) {
                addAround(glm::mix(from.position, to->position, step * stride / length),
                          std::min(from.width, roadWidth) / 2);
            }
        }
    }
    const KnownTypes types = typesOf(track, assets);
    forEachObject(track, [&]<typename Object>([[maybe_unused]] const Object& object) {
        if constexpr (!Chain<Object>) {
            for (const Hull& hull : hullsOf(object, assets, types)) {
                addCellsUnder(cells, track.size(), hull.placement.toWorld(hull.box));
            }
        }
    });
    for (const Beam& beam : track.beams) {
        if (const BeamSpec spec = beam.spec(); spec.sound()) {
            const BeamPath path(spec);
            for (const double place : path.places(stride, 1)) {
                addAround(path.frameAt(place).position, beam.radius);
            }
        }
    }
    for (const Wall& wall : track.walls) {
        for (const ArcStation& station : wall.spec().sound() ? stationsOf(wall) : std::vector<ArcStation>{}) {
            addAround(station.position, station.halfDeckWidth() - barrierThickness - 1);
        }
    }
    // Scenery would reach through a raised tile.
    track.tiles.forEach([&](const Cell& cell, Tile) {
        if (cell.level > 0) {
            cells.insert({cell.x, cell.z});
        }
    });
    return cells;
}

class Decorator {
public:
    Decorator(Track& track, const Assets& assets, Random& random)
        : m_tiles(track.tiles), m_assets(assets), m_random(random), m_inUse(cellsInUse(track, assets)) {
        const TileView view(m_tiles, assets);
        m_tiles.forEach([&](const Cell& cell, Tile) {
            if (view.hasRoadAt(cell)) {
                m_road.insert({cell.x, cell.z});
            }
        });
        for (const ArcRoad& road : track.arcRoads) {
            for (const ArcStation& station : road.spec().sound() ? stationsOf(road) : std::vector<ArcStation>{}) {
                m_road.insert(track.size().nearest(Cell::under(station.position)));
            }
        }
    }

    bool hasRoad() const { return !m_road.empty(); }

    void run() {
        // The more the road wraps round a cell, the likelier a park, which keeps the inside of bends open to view.
        constexpr std::array parkChanceByRoadSides{0.2, 0.25, 0.75, 1.0, 1.0};
        std::set<Cell> parks;
        for (const Cell& cell : freeCellsAround(m_road)) {
            const auto isRoad = [&](Side side) { return m_road.contains(cell.neighbour(side)); };
            const bool isPark = m_random.chance(parkChanceByRoadSides[std::ranges::count_if(allSides, isRoad)]);
            const auto road = std::ranges::find_if(allSides, isRoad);
            place(cell, isPark ? TileRole::Park : TileRole::Building,
                  isPark || road == allSides.end() ? anySide() : *road);
            if (isPark) {
                parks.insert(cell);
            }
        }
        // Buildings stand behind the parks, so that the town has no holes to the horizon.
        for (const Cell& cell : freeCellsAround(parks)) {
            // One draw to a statement: compilers differ in the order of a call's arguments.
            const Side front = anySide();
            place(cell, m_random.chance(0.3) ? TileRole::Park : TileRole::Building, front);
        }
    }

private:
    Side anySide() { return allSides[m_random.below(4)]; }

    std::set<Cell> freeCellsAround(const std::set<Cell>& cells) const {
        std::set<Cell> around;
        for (const Cell& cell : cells) {
            addCellsUnder(around, m_tiles.size(), Box{cell.centre(), cell.centre()}.grown(cellSize));
        }
        std::erase_if(around, [&](const Cell& cell) { return m_tiles.at(cell) || m_inUse.contains(cell); });
        return around;
    }

    /// A tile's front is its south side. Of two draws the earlier in the set wins, so its first tiles are commonest.
    void place(const Cell& cell, TileRole role, Side front) {
        const std::vector<const TileKind*> kinds = m_assets.preferredTiles(role);
        if (!kinds.empty()) {
            const int draw = m_random.below(kinds.size());
            const TileKind* kind = kinds[std::min(draw, m_random.below(kinds.size()))];
            m_tiles.set(cell, m_tiles.tileFor(kind->ref, static_cast<int>(front)));
        }
    }

    TileMap& m_tiles;
    const Assets& m_assets;
    Random& m_random;
    std::set<Cell> m_inUse;
    std::set<Cell> m_road;
};

} // namespace

Result<Track> decorate(Track track, const Assets& assets, Random& random) {
    Decorator decorator(track, assets, random);
    if (!decorator.hasRoad()) {
        return fail("There is no road to decorate: paint one first");
    }
    decorator.run();
    return track;
}

} // namespace chicane
