#include "formats/packs/supertuxkart/surroundings.h"

namespace chicane::stk {
namespace {

/// Which squares of the map are within a distance of the route.
class NearRoute {
public:
    NearRoute(const Route& route, double distance) : m_side(distance / 2) {
        std::set<std::pair<int, int>> crossed;
        for (const LinePoint& point : route.line) {
            crossed.insert(squareOf(point.position));
        }
        for (const auto& [x, z] : crossed) {
            forEachBetween(GridPoint{x - 2, z - 2}, GridPoint{x + 2, z + 2},
                           [&](const GridPoint& own) { m_squares.emplace(own.x, own.y); });
        }
    }

    bool reaches(const Box& box) const {
        const auto [firstX, firstZ] = squareOf(box.min);
        const auto [lastX, lastZ] = squareOf(box.max);
        bool isNear = false;
        forEachBetween(GridPoint{firstX, firstZ}, GridPoint{lastX, lastZ},
                       [&](const GridPoint& own) { isNear = isNear || m_squares.contains({own.x, own.y}); });
        return isNear;
    }

private:
    std::pair<int, int> squareOf(const Vec3& point) const {
        return {static_cast<int>(std::floor(point.x / m_side)), static_cast<int>(std::floor(point.z / m_side))};
    }

    double m_side;
    std::set<std::pair<int, int>> m_squares;
};

} // namespace

Surroundings Surroundings::of(const Level& level) {
    const NearRoute seen(*level.route, sight);
    const NearRoute reached(*level.route, roam);
    Surroundings near;
    for (const auto& chunk : level.chunks) {
        if (!chunk) {
            continue;
        }
        const Contents& own = chunk->contents;
        std::ranges::copy_if(own.meshes, std::back_inserter(near.meshes), [&](const MeshInstance& instance) {
            return instance.mesh->triangleCount() > 0 &&
                   seen.reaches(instance.placement.toWorld(instance.mesh->bounds));
        });
        std::ranges::copy_if(own.solids, std::back_inserter(near.solids), [&](const Solid& solid) {
            return solid.filter.meets(level.car.filter) && reached.reaches(solid.bounds());
        });
        std::ranges::copy_if(own.volumes, std::back_inserter(near.volumes),
                             [&](const Volume& volume) { return reached.reaches(volume.bounds()); });
        std::ranges::copy_if(own.lights, std::back_inserter(near.lights), [&](const Light& light) {
            return light.range > 0 && reached.reaches({light.placement.position, light.placement.position});
        });
    }
    return near;
}

} // namespace chicane::stk
