#include "formats/packs/virtualboy/stage/walls.h"

#include "core/level/level_queries.h"

#include <set>

namespace chicane::vb {
namespace {

/// A car on the level above passes over it.
constexpr double tallestWall = 12;

/// Adds what is left of a line when the parts over other stretches are taken out.
void addUncovered(const Course& course, const Stretch& own, const Vec3& a, const Vec3& b, Figures& figures) {
    constexpr double inset = 0.3;
    constexpr double shortest = 0.75;
    std::vector<Span> covered{{1, 1}};
    for (const int index : course.near((a + b) / 2.0)) {
        const Stretch& other = course.stretches()[index];
        if (&other == &own || other.isTooSteep()) {
            continue;
        }
        if (const std::optional<Span> shares = other.sharesOver(a, b, inset)) {
            const Vec3 middle = glm::mix(a, b, (shares->from + shares->to) / 2);
            if (std::abs(other.under(middle).y - middle.y) < levelHeight / 2) {
                covered.push_back(*shares);
            }
        }
    }
    std::ranges::sort(covered, {}, &Span::from);
    double done = 0;
    for (const Span& shares : covered) {
        if ((shares.from - done) * glm::distance(a, b) > shortest) {
            figures.push_back(
                {Detail::RoadEdges, Shade::Medium, {glm::mix(a, b, done), glm::mix(a, b, shares.from)}, tallestWall});
        }
        done = std::max(done, shares.to);
    }
}

bool hasTeleporter(const Route& route, const std::vector<std::int32_t>& edges) {
    return std::ranges::any_of(edges, [&](std::int32_t edge) { return route.edges[edge].kind == EdgeKind::Teleport; });
}

using Slice = std::array<Vec3, 2>;

/// Over a kerb, and off the planes of voxels.
constexpr double bumperHeight = 2.6;

/// Where a triangle passes through the stretch's plane at the height of a bumper, on the ground there.
std::optional<Slice> sliceOf(const Triangle& triangle, const Stretch& stretch) {
    // A barrier along the edge is the edge itself.
    constexpr double inset = 4;
    const auto heightOf = [&](const Vec3& point) { return point.y - stretch.under(point).y - bumperHeight; };
    Slice ends;
    std::size_t count = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3& a = triangle.corners[index];
        const Vec3& b = triangle.corners[(index + 1) % 3];
        if ((heightOf(a) < 0) != (heightOf(b) < 0)) {
            ends[count++] = stretch.under(glm::mix(a, b, heightOf(a) / (heightOf(a) - heightOf(b))));
        }
    }
    if (count < 2) {
        return std::nullopt;
    }
    if (glm::dot(rightOf(ends[1] - ends[0]), triangle.normal) < 0) {
        std::swap(ends[0], ends[1]);
    }
    const std::optional<Span> shares = stretch.sharesOver(ends[0], ends[1], inset);
    if (!shares) {
        return std::nullopt;
    }
    return Slice{glm::mix(ends[0], ends[1], shares->from), glm::mix(ends[0], ends[1], shares->to)};
}

/// Not the side of a ramp, nor a face inside or just under a road that rises above the route's straight line.
bool standsInTheOpen(const Level& level, const Slice& slice) {
    constexpr double step = 0.4;
    constexpr double leastRise = 1.5;
    const Vec3 middle = (slice[0] + slice[1]) / 2.0;
    const Vec3 front = middle + rightOf(slice[1] - slice[0]) * step + up * bumperHeight;
    bool isRamp = false;
    forEachNear(level, &ChunkIndex::ramps, Box{middle, middle}.grown(2), [&](const RampOutline& ramp) {
        const Vec3 local = ramp.placement.toLocal(middle);
        isRamp = isRamp || (ramp.height <= steepestGrade * ramp.length && std::abs(local.x) < ramp.width / 2 + 1 &&
                            local.z > -1 && local.z < ramp.length + 1);
    });
    return !isRamp && !isBuried(level, front) && !castRay(level, front, -up, leastRise).found();
}

/// Joins slices end to end.
std::vector<std::vector<Vec3>> chainsOf(const std::vector<Slice>& slices) {
    const auto keyOf = [](const Vec3& point) {
        return std::pair(std::lround(point.x * 15), std::lround(point.z * 15));
    };
    std::multimap<std::pair<long, long>, Slice> byStart;
    std::set<std::pair<long, long>> ends;
    for (const Slice& slice : slices) {
        if (keyOf(slice[0]) != keyOf(slice[1])) {
            byStart.emplace(keyOf(slice[0]), slice);
            ends.insert(keyOf(slice[1]));
        }
    }
    std::vector<std::vector<Vec3>> chains;
    // Open chains from their beginnings, and then the rings that are left.
    for (const bool takesRings : {false, true}) {
        for (const Slice& slice : slices) {
            if (!takesRings && ends.contains(keyOf(slice[0]))) {
                continue;
            }
            std::vector<Vec3> chain{slice[0]};
            while (const auto found = byStart.extract(keyOf(chain.back()))) {
                chain.push_back(found.mapped()[1]);
            }
            if (chain.size() > 1) {
                chains.push_back(std::move(chain));
            }
        }
    }
    return chains;
}

/// Douglas and Peucker's method. It adds all that it keeps but the first.
void addSimplified(std::span<const Vec3> points, std::vector<Vec3>& kept) {
    constexpr double tolerance = 1;
    const auto missOf = [&](const Vec3& point) { return flatDistanceToSegment(points.front(), points.back(), point); };
    const auto furthest = static_cast<std::size_t>(std::ranges::max_element(points, {}, missOf) - points.begin());
    if (missOf(points[furthest]) <= tolerance) {
        kept.push_back(points.back());
        return;
    }
    addSimplified(points.first(furthest + 1), kept);
    addSimplified(points.subspan(furthest), kept);
}

} // namespace

Figures edgesOf(const Route& route, const Course& course, const Stretch& stretch) {
    Figures figures;
    for (const double side : {-1.0, 1.0}) {
        addUncovered(course, stretch, stretch.from + stretch.fromSide * side, stretch.to + stretch.toSide * side,
                     figures);
    }
    // Where the next stretch carries on from it, that covers its end.
    const RouteEdge& edge = route.edges[stretch.edge];
    if (stretch.isTooSteep()) {
        return figures;
    }
    const auto isOpen = [&](int other, const std::vector<std::int32_t>& edges) {
        return other == noIndex ? hasTeleporter(route, edges) : course.stretches()[other].isTooSteep();
    };
    if (!isOpen(stretch.previous, route.waypoints[edge.from].edgesIn)) {
        addUncovered(course, stretch, stretch.from - stretch.fromSide, stretch.from + stretch.fromSide, figures);
    }
    if (!isOpen(stretch.next, route.waypoints[edge.to].edgesOut)) {
        addUncovered(course, stretch, stretch.to - stretch.toSide, stretch.to + stretch.toSide, figures);
    }
    return figures;
}

Figures obstaclesOn(const Level& level, const Stretch& stretch) {
    constexpr double flattestWall = 0.6; ///< The y of its normal.
    Figures figures;
    if (stretch.isTooSteep() || level.route->edges[stretch.edge].kind == EdgeKind::Jump) {
        return figures;
    }
    Box region;
    for (const double side : {-1.0, 1.0}) {
        region.include(stretch.from + stretch.fromSide * side + up * bumperHeight);
        region.include(stretch.to + stretch.toSide * side + up * bumperHeight);
    }
    forEachNear(level, &ChunkIndex::solids, region, [&](const Solid& solid) {
        if (!solid.filter.meets(level.car.filter)) {
            return;
        }
        std::vector<Slice> slices;
        forEachTriangleOf(solid, region, [&](const Triangle& triangle, Surface /*surface*/) {
            const std::optional<Slice> slice =
                std::abs(triangle.normal.y) < flattestWall ? sliceOf(triangle, stretch) : std::nullopt;
            if (slice && standsInTheOpen(level, *slice)) {
                slices.push_back(*slice);
            }
        });
        for (const std::vector<Vec3>& chain : chainsOf(slices)) {
            const double height =
                std::clamp(std::round(solid.bounds().max.y - chain.front().y), bumperHeight, tallestWall);
            figures.push_back({Detail::Walls, Shade::Bright, {chain.front()}, height});
            addSimplified(chain, figures.back().points);
        }
    });
    return figures;
}

} // namespace chicane::vb
