#include "core/baking/parts/voxel_shape.h"

#include "core/baking/parts/voxel_outline.h"

#include <map>
#include <set>

namespace chicane {
namespace {

/// An edge of an outline, from its north end to its south end.
struct Edge {
    Vec2 north;
    Vec2 south;

    Vec2 at(double z) const { return {glm::mix(north.x, south.x, (z - north.y) / (south.y - north.y)), z}; }
};

/// Cuts the area inside the outlines, holes and all, into trapezoids that run anticlockwise seen from above.
std::vector<std::array<Vec2, 4>> trapezoidsOf(const std::vector<Outline>& outlines) {
    std::vector<Edge> edges;
    std::set<double> cuts;
    for (const Outline& outline : outlines) {
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const Vec2& from = outline[index];
            const Vec2& to = outline[(index + 1) % outline.size()];
            cuts.insert(from.y);
            edges.push_back(from.y < to.y ? Edge{from, to} : Edge{to, from});
        }
    }
    std::vector<std::array<Vec2, 4>> trapezoids;
    // Each pair of edges that has solid between them, and the z at which that began.
    std::map<std::pair<std::size_t, std::size_t>, double> open;
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        const double middle = std::next(cut) == cuts.end() ? infinity : (*cut + *std::next(cut)) / 2;
        std::vector<std::pair<double, std::size_t>> crossings;
        for (std::size_t index = 0; index < edges.size(); ++index) {
            if (edges[index].north.y <= *cut && edges[index].south.y > *cut) {
                crossings.emplace_back(edges[index].at(middle).x, index);
            }
        }
        std::ranges::sort(crossings);
        decltype(open) continuing;
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            const std::pair sides{crossings[index].second, crossings[index + 1].second};
            const auto earlier = open.extract(sides);
            continuing[sides] = earlier ? earlier.mapped() : *cut;
        }
        for (const auto& [sides, start] : open) {
            const Edge& west = edges[sides.first];
            const Edge& east = edges[sides.second];
            trapezoids.push_back({west.at(start), west.at(*cut), east.at(*cut), east.at(start)});
        }
        open = std::move(continuing);
    }
    return trapezoids;
}

} // namespace

Shape shapeOfVoxels(const VoxelModel& model, const VoxelFrame& frame) {
    const auto lift = [&](const Vec2& point, int height) { return frame.toUnits({point.x, height, point.y}); };
    std::vector<Triangle> triangles;
    for (int bottom = 0, top = 1; bottom < model.size().y; bottom = top++) {
        while (model.isCoveredBy(bottom, top) && model.isCoveredBy(top, bottom)) {
            ++top;
        }
        const std::vector<Outline> outlines = smoothOutlines(model, bottom);
        for (const Outline& outline : outlines) {
            for (std::size_t index = 0; index < outline.size(); ++index) {
                const Vec2& from = outline[index];
                const Vec2& to = outline[(index + 1) % outline.size()];
                addPolygon(triangles, std::array{lift(from, bottom), lift(to, bottom), lift(to, top), lift(from, top)});
            }
        }
        const bool topShows = !model.isCoveredBy(bottom, top);
        const bool undersideShows = !model.isCoveredBy(bottom, bottom - 1) && !(frame.buried && bottom == 0);
        for (const auto& [a, b, c, d] : trapezoidsOf(outlines)) {
            if (topShows) {
                addPolygon(triangles, std::array{lift(a, top), lift(b, top), lift(c, top), lift(d, top)});
            }
            if (undersideShows) {
                addPolygon(triangles, std::array{lift(d, bottom), lift(c, bottom), lift(b, bottom), lift(a, bottom)});
            }
        }
    }
    return Shape(std::move(triangles));
}

} // namespace chicane
