#include "core/level/ground.h"
#include <utility>

namespace chicane {

double Ground::heightOfSample(const GridPoint& sample) const {
    const GridPoint onMap = glm::clamp(sample, GridPoint{0}, lastSampleOf(size));
    const GridPoint place = patchOf(glm::min(onMap, lastQuad()));
    return patchAt(place).heightAt(onMap - place * patchQuads);
}

double Ground::heightAt(const Vec3& point) const {
    if (!isTerrain) {
        return 0;
    }
    const GridPoint quad = quadAt(point);
    const GroundPatch& patch = patchAt(patchOf(quad));
    const GridPoint own = quad & (patchQuads - 1);
    return heightInQuad(patch.heightAt(own), patch.heightAt({own.x + 1, own.y}), patch.heightAt({own.x, own.y + 1}),
                        patch.heightAt(own + 1), glm::clamp(Vec2{point.x, point.z} / quadSize - Vec2(quad), 0.0, 1.0));
}

double Ground::waterLevelOf(const GridPoint& quad) const {
    double level = seaLevel.value_or(-infinity);
    for (const Pool& pool : patchAt(patchOf(quad)).pools) {
        level = pool.quads[slotInPatch(quad)] ? std::max(level, pool.level) : level;
    }
    return level;
}

bool Ground::isUnderWater(const Vec3& point) const {
    constexpr double soakingDepth = 3;
    return isTerrain && point.y < waterLevelOf(quadAt(point)) && clearanceOf(point) > -soakingDepth;
}

std::optional<Vec3> Ground::firstHit(const Vec3& origin, const Vec3& direction, double limit) const {
    const auto clearanceAt = [&](double along) {
        const Vec3 point = origin + direction * along;
        return point.y - std::max(heightAt(point), waterLevelOf(quadAt(point)));
    };
    const double stride = quadSize / 2 / std::max(glm::length(flat(direction)), 1e-9);
    bool wasAbove = clearanceAt(0) >= 0;
    for (double near = 0; near < limit;) {
        double far = std::min(near + stride, limit);
        const bool isAbove = clearanceAt(far) > 0;
        if (std::exchange(wasAbove, isAbove) && !isAbove) {
            for (int halving = 0; halving < 52; ++halving) {
                const double middle = (near + far) / 2;
                (clearanceAt(middle) > 0 ? near : far) = middle;
            }
            return origin + direction * far;
        }
        near = far;
    }
    return std::nullopt;
}

std::optional<Sprig> Ground::sprigIn(const GridPoint& quad) const {
    std::optional<Sprig> sprig = Sprig::in(quad, patchAt(patchOf(quad)).quads[slotInPatch(quad)].cover, seed);
    if (sprig) {
        sprig->position = under(sprig->position);
    }
    return sprig;
}

std::array<Triangle, 10> Ground::trianglesOnBox(const Box& box) {
    const std::array<Vec3, 4> top{{{box.min.x, box.max.y, box.min.z},
                                   {box.min.x, box.max.y, box.max.z},
                                   box.max,
                                   {box.max.x, box.max.y, box.min.z}}};
    const Vec3 drop = up * box.size().y;
    std::array<Triangle, 10> triangles{Triangle{{top[0], top[1], top[2]}, up}, Triangle{{top[0], top[2], top[3]}, up}};
    for (std::size_t side = 0; side < top.size(); ++side) {
        const Vec3& from = top[side];
        const Vec3& to = top[(side + 1) % top.size()];
        triangles[2 * side + 2] = Triangle::through(from, from - drop, to - drop);
        triangles[2 * side + 3] = Triangle::through(from, to - drop, to);
    }
    return triangles;
}

} // namespace chicane
