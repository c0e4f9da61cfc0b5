#include "widgets/tools/selection_marks.h"

#include "core/baking/device_bake.h"
#include "formats/pictures/track_marks.h"
#include "widgets/tools/object_marks.h"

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

void markObject(Overlay& overlay, const Waypoint& waypoint, const Box& /*region*/, const QColor& colour) {
    overlay.handles.push_back({waypoint.position, Overlay::Knob::Round, colour, true});
}

void markObject(Overlay& overlay, const Ramp& ramp, const Box& /*region*/, const QColor& colour) {
    const auto corners = ramp.outline().corners();
    overlay.patches.push_back({{corners.begin(), corners.end()}, tintOf(colour, 110), colour});
}

void markObject(Overlay& overlay, const PlacedMarker& marker, const Box& /*region*/, const QColor& colour) {
    Overlay::Patch patch{cornersOf({{-roadWidth / 2 - 4, 0, -6}, {roadWidth / 2 + 4, 0, 9}}), tintOf(colour), colour};
    for (Vec3& corner : patch.corners) {
        corner = marker.placement().toWorld(corner);
    }
    overlay.patches.push_back(patch);
}

void markObject(Overlay& overlay, const ForceField& field, const Box& /*region*/, const QColor& colour) {
    markSheet(overlay, field.face(), colour);
}

void markObject(Overlay& overlay, const Teleporter& teleporter, const Box& /*region*/, const QColor& colour) {
    markSheet(overlay, sheetOf(teleporter, 0), colour);
    markSheet(overlay, sheetOf(teleporter, 1), colour);
}

void markObject(Overlay& overlay, const Prop& prop, const Box& /*region*/, const QColor& colour) {
    const double radius = 7 * prop.scale;
    Overlay::Patch ring{{}, tintOf(colour), colour};
    for (int degrees = 0; degrees < 360; degrees += 20) {
        // It comes to a point in front, to show the heading.
        ring.corners.push_back(prop.placement().toWorld(headingVector(degrees) * radius * (degrees == 0 ? 1.4 : 1)));
    }
    overlay.patches.push_back(ring);
}

template <Chain Object>
void markObject(Overlay& overlay, const Object& chain, const Box& region, const QColor& colour) {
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

void markSheet(Overlay& overlay, Volume sheet, const QColor& colour) {
    sheet.localBox.min.y = 0;
    const auto [first, second, third, fourth] = sheet.corners();
    overlay.patches.push_back({{first, second, third, fourth}, tintOf(colour), colour});
    // From above, an upright one is only this line.
    overlay.lines.push_back({{first, second}, colour, 3});
}

void markSelection(Overlay& overlay, const Track& track, const Selection& selection, const Box& region,
                   const QColor& colour) {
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
        visitObject(track, ref, [&](const auto& object) {
            if (std::ranges::any_of(pointsOf(object), isNear)) {
                markObject(overlay, object, region, colour);
                if (selection.objects.size() == 1 && !Chain<std::remove_cvref_t<decltype(object)>>) {
                    markDrop(overlay, object.placement().position, true);
                }
            }
        });
    }
}

} // namespace chicane
