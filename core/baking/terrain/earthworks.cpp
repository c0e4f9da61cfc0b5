#include "core/baking/terrain/earthworks.h"

#include "core/geometry/shape.h"
#include <map>

namespace chicane {
namespace {

constexpr double cuttingGradient = 1;
constexpr double embankmentGradient = 0.6;
/// Of a cutting or an embankment. On a hillside that is steeper than it, it ends in a cliff.
constexpr double widestSlope = 100;
constexpr double tunnelCover = 5;

/// How far a triangle of the ground may reach along a level direction, from any point of its own.
double triangleReachAlong(const Vec3& way) {
    return quadSize * std::max({std::abs(way.x), std::abs(way.z), std::abs(way.x + way.z)});
}

/// In gradients, at this distance from a slab's margin. It sets out gently.
double riseAt(double distance) {
    return squared(distance) / (distance + 6) / (1 - squared(squared(distance / widestSlope)));
}

Vec2 flatPlaceIn(const Slab& slab, const Vec3& point) {
    const Vec3 local = slab.frame.toLocal(point);
    return {local.x, local.z};
}

/// Visits those that are within reach of the slab, and no more than `lastOwn` from the patch's corner.
void forEachNearSlab(const Slab& slab, double reach, const GridPoint& place, int lastOwn, const auto& visit) {
    const Box bounds = slab.bounds().grown(reach);
    const GridPoint corner = place * patchQuads;
    forEachBetween(glm::max(quadUnder(bounds.min), corner), glm::min(quadUnder(bounds.max), corner + lastOwn), visit);
}

void shapeRound(GroundPatch& patch, const GridPoint& place, std::span<const Slab* const> slabs) {
    std::array<float, std::tuple_size_v<decltype(patch.heights)>> ceilings{};
    ceilings.fill(std::numeric_limits<float>::infinity());
    for (const Slab* slab : slabs) {
        if (slab->work == Earthwork::Auto) {
            continue;
        }
        // Every corner of a triangle that overlaps the slab is within this, and so is held under the slab's plane.
        const Vec2 extent = slab->half + (slab->isOnGrid ? Vec2{0}
                                                         : Vec2{triangleReachAlong(slab->frame.axes()[0]),
                                                                triangleReachAlong(slab->frame.forward)});
        forEachNearSlab(*slab, earthworkReach, place, patchQuads, [&](const GridPoint& sample) {
            const Vec2 local = flatPlaceIn(*slab, placeOfSample(sample));
            const Vec2 nearest = glm::clamp(local, -extent, extent);
            const double distance = glm::distance(local, nearest);
            if (distance >= widestSlope) {
                return;
            }
            const GridPoint own = sample - place * patchQuads;
            const int index = own.y * GroundPatch::samplesAcross + own.x;
            const double height = slab->frame.position.y + glm::dot(slab->gradient, nearest);
            const double rise = riseAt(distance);
            if (slab->work != Earthwork::Tunnel) {
                ceilings[index] = std::min(ceilings[index], static_cast<float>(height + cuttingGradient * rise));
            }
            if (slab->work != Earthwork::Bridge) {
                const double top = height + (slab->work == Earthwork::Tunnel ? slab->roofHeight + tunnelCover : 0);
                patch.heights[index] =
                    std::max(patch.heights[index], static_cast<float>(top - embankmentGradient * rise));
            }
        });
    }
    std::ranges::transform(patch.heights, ceilings, patch.heights.begin(),
                           [](float height, float ceiling) { return std::min(height, ceiling); });
}

using Outline3 = std::vector<Vec3>;

/// The part of a convex polygon that is inside the half-space, or with `sense` -1 outside it.
Outline3 partOf(const Outline3& polygon, const HalfSpace& space, double sense) {
    Outline3 part;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const double before = sense * space.excessOf(from);
        const double after = sense * space.excessOf(to);
        if (before < 0) {
            part.push_back(from);
        }
        if ((before < 0) != (after < 0)) {
            part.push_back(glm::mix(from, to, before / (before - after)));
        }
    }
    return part;
}

/// Returns whether it took anything away.
bool boreThrough(std::vector<Outline3>& polygons, std::span<const HalfSpace> bore) {
    std::vector<Outline3> left;
    bool isBored = false;
    for (Outline3& whole : polygons) {
        std::vector<Outline3> outside;
        Outline3 inside = whole;
        for (auto space = bore.begin(); space != bore.end() && !inside.empty(); ++space) {
            outside.push_back(partOf(inside, *space, -1));
            inside = partOf(inside, *space, 1);
        }
        if (inside.empty()) {
            left.push_back(std::move(whole));
        } else {
            isBored = true;
            std::ranges::copy_if(outside, std::back_inserter(left),
                                 [](const Outline3& part) { return part.size() >= 3; });
        }
    }
    polygons = std::move(left);
    return isBored;
}

void boreTunnels(GroundPatch& patch, const GridPoint& place, std::span<const Slab* const> slabs) {
    std::map<int, std::vector<Outline3>> bored;
    for (const Slab* slab : slabs) {
        if (slab->bore.empty()) {
            continue;
        }
        forEachNearSlab(*slab, quadSize / 2, place, patchQuads - 1, [&](const GridPoint& quad) {
            const int slot = slotInPatch(quad);
            if (bored.contains(slot)) {
                boreThrough(bored[slot], slab->bore);
                return;
            }
            const auto [first, second] = patch.trianglesOf(quad);
            if (patch.holes[slot] || std::min(first.bounds().min.y, second.bounds().min.y) >
                                         slab->frame.position.y + slab->roofHeight + quadSize) {
                return;
            }
            std::vector<Outline3> polygons{{first.corners.begin(), first.corners.end()},
                                           {second.corners.begin(), second.corners.end()}};
            if (boreThrough(polygons, slab->bore)) {
                bored[slot] = std::move(polygons);
            }
        });
    }
    for (const auto& [slot, polygons] : bored) {
        patch.holes[slot] = true;
        for (const Outline3& polygon : polygons) {
            addPolygon(patch.collars, polygon);
        }
    }
}

} // namespace

void fitToSlabs(GroundPatch& patch, const GridPoint& place, std::span<const Slab* const> slabs) {
    // From the middle of a quad, so that nothing in it reaches the slab.
    constexpr double clearance = 14;
    shapeRound(patch, place, slabs);
    boreTunnels(patch, place, slabs);
    for (const Slab* slab : slabs) {
        if (slab->work == Earthwork::Tunnel) {
            continue;
        }
        forEachNearSlab(*slab, clearance, place, patchQuads - 1, [&](const GridPoint& quad) {
            if (glm::length(glm::max(glm::abs(flatPlaceIn(*slab, middleOfQuad(quad))) - slab->half, 0.0)) <
                (slab->isOnGrid ? quadSize / 4 : clearance)) {
                patch.quads[slotInPatch(quad)].cover = Cover::None;
                patch.beds[slotInPatch(quad)] = patch.beds[slotInPatch(quad)] || slab->work != Earthwork::Auto;
            }
        });
    }
}

} // namespace chicane
