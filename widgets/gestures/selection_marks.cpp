#include "widgets/gestures/selection_marks.h"

#include "drawing/track_marks.h"
#include "widgets/gestures/object_marks.h"

namespace chicane {
namespace {

QColor tintOf(QColor colour, int alpha = 50) {
    colour.setAlpha(alpha);
    return colour;
}

std::vector<Vec3> cornersOf(const Box& box) {
    const auto& [low, high] = box;
    return {low, {high.x, low.y, low.z}, {high.x, low.y, high.z}, {low.x, low.y, high.z}};
}

/// The rows at which one column's runs of selected cells begin and end, in turn.
std::vector<int> runEdgesIn(const std::vector<Cell>& cells, int x, int firstRow, int lastRow) {
    std::vector<int> edges;
    for (auto cell = std::ranges::lower_bound(cells, Cell{x, firstRow});
         cell != cells.end() && cell->x == x && cell->z <= lastRow; ++cell) {
        if (edges.empty() || edges.back() < cell->z) {
            edges.insert(edges.end(), {cell->z, cell->z});
        }
        edges.back() = cell->z + 1;
    }
    return edges;
}

/// The cells are all of one level.
void markCellRuns(Overlay& overlay, const MapSize& map, const std::vector<Cell>& cells, const Box& region,
                  const QColor& colour) {
    constexpr std::size_t mostRuns = 5000;
    const Cell first = map.nearest(Cell::under(region.min));
    const Cell last = map.nearest(Cell::under(region.max));
    const auto corner = [height = cells.front().centre().y](int x, int z) {
        return Vec3{x * cellSize, height, z * cellSize};
    };
    Overlay marks;
    std::vector<int> before;
    for (int x = first.x; x <= last.x + 1; ++x) {
        const std::vector<int> edges = runEdgesIn(cells, x, first.z, last.z);
        for (std::size_t index = 0; index < edges.size(); ++index) {
            marks.lines.push_back({{corner(x, edges[index]), corner(x + 1, edges[index])}, colour});
            if (index % 2 == 1) {
                marks.patches.push_back({cornersOf({corner(x, edges[index - 1]), corner(x + 1, edges[index])}),
                                         tintOf(colour), Qt::transparent});
            }
        }
        // The outline runs between two columns wherever just one of them is selected.
        std::vector<int> changes;
        std::ranges::set_symmetric_difference(before, edges, std::back_inserter(changes));
        for (std::size_t index = 0; index + 1 < changes.size(); index += 2) {
            marks.lines.push_back({{corner(x, changes[index]), corner(x, changes[index + 1])}, colour});
        }
        before = edges;
        if (marks.patches.size() > mostRuns) {
            markBox(overlay, boundsOf(cells), colour);
            return;
        }
    }
    std::ranges::move(marks.patches, std::back_inserter(overlay.patches));
    std::ranges::move(marks.lines, std::back_inserter(overlay.lines));
}

template <Chain Object>
void markChain(Overlay& overlay, const Object& chain, const Box& region, const QColor& colour) {
    Overlay tube;
    markBeam(tube, chain.spec(), region);
    for (const Overlay::Band& band : tube.bands) {
        overlay.lines.push_back({band.points, colour, 1.5});
    }
    for (const ChainPoint& point : chain.points) {
        overlay.handles.push_back({point.position, Overlay::Knob::Square, colour, true});
    }
}

} // namespace

void markBox(Overlay& overlay, const Box& box, const QColor& edge) {
    overlay.patches.push_back({cornersOf(box), tintOf(edge, 45), edge});
}

void markHull(Overlay& overlay, const Hull& hull, const QColor& colour) {
    const auto& [placement, box] = hull;
    if (box.size() == Vec3{0}) {
        overlay.handles.push_back({placement.position, Overlay::Knob::Round, colour, true});
        return;
    }
    Overlay::Patch foot{{}, tintOf(colour, 25), colour};
    Overlay::Line top{{}, colour, 1.2};
    for (const Vec3& corner : cornersOf(box)) {
        foot.corners.push_back(placement.toWorld(corner));
        top.points.push_back(placement.toWorld({corner.x, box.max.y, corner.z}));
        overlay.lines.push_back({{foot.corners.back(), top.points.back()}, colour, 1.2});
    }
    top.points.push_back(top.points.front());
    overlay.patches.push_back(foot);
    overlay.lines.push_back(top);
    constexpr double arrowLead = 9;
    overlay.arrowheads.push_back({placement.toWorld({0, 0, box.max.z + arrowLead}), placement.forward, colour});
}

void markSelection(Overlay& overlay, const Baked& baked, const Selection& selection, const Box& region,
                   const QColor& colour) {
    const Track& track = baked.track;
    std::array<std::vector<Cell>, maxLevels> byLevel;
    for (const Cell& cell : selection.cells) {
        byLevel[cell.level].push_back(cell);
    }
    for (const std::vector<Cell>& cells : byLevel) {
        if (!cells.empty()) {
            markCellRuns(overlay, track.size(), cells, region, colour);
        }
    }
    const auto isNear = [&](const Vec3& point) { return isOver({point, point}, region.grown(2 * cellSize)); };
    for (const ObjectRef& ref : selection.objects) {
        visitObject(track, ref, [&]<typename Object>(const Object& object) {
            if (std::ranges::none_of(pointsOf(object), isNear)) {
                return;
            }
            if constexpr (Chain<Object>) {
                markChain(overlay, object, region, colour);
            } else {
                for (const Hull& hull : hullsOf(object, *baked.assets, *baked.types)) {
                    markHull(overlay, hull, colour);
                }
                if (selection.objects.size() == 1) {
                    markDrop(overlay, object.placement().position, true);
                }
            }
        });
    }
}

} // namespace chicane
