#include "core/model/terrain.h"

#include "core/model/limits.h"

namespace chicane {

double Terrain::heightAt(const Vec3& point) const {
    const GridPoint quad = glm::max(quadUnder(point), 0);
    return heightInQuad(heightOfSample(quad), heightOfSample({quad.x + 1, quad.y}),
                        heightOfSample({quad.x, quad.y + 1}), heightOfSample(quad + 1),
                        glm::clamp(Vec2{point.x, point.z} / quadSize - Vec2(quad), 0.0, 1.0));
}

Result<> validate(const Terrain& terrain) {
    if (terrain.lakes.size() > maxLakes) {
        return fail("a track holds at most {} lakes, not {}", maxLakes, terrain.lakes.size());
    }
    for (const Vec3& lake : terrain.lakes) {
        if (const Result<> valid = validatePosition(lake); !valid) {
            return within(fmt::format("lake {}", &lake - terrain.lakes.data() + 1), valid);
        }
    }
    return requireAll({{"seaLevel", terrain.seaLevel.value_or(0), terrainHeightRange},
                       {"bridgeDepth", terrain.bridgeDepth, earthworkDepthRange},
                       {"tunnelDepth", terrain.tunnelDepth, earthworkDepthRange}});
}

} // namespace chicane
