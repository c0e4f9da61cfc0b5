#include "core/analysis/rules/rules.h"

#include "core/edits/tiles/tile_edits.h"

namespace chicane::rules {

namespace {

Problem problemAt(const TileView& view, const TileEdge& end) {
    const Vec3 place = end.cell.centre() + sideVector(end.side) * (cellSize / 2 - 1);
    return {
        "open-road-end",
        Severity::Warning,
        "The road stops here with nothing to join",
        {place.x, view.roadHeightAt(end.cell, place), place.z},
        {},
        {canJoinBeyond(view, end.cell, end.side) ? "Join the Roads" : "Close the Road",
         [end](const Baked& baked, Random&) { return fixOpenEnd(baked.track, *baked.assets, end.cell, end.side); }}};
}

/// The ends of road that cars leave and reach through the air.
std::set<TileEdge> jumpedEnds(const Route& route) {
    constexpr double stride = cellSize / 8;
    std::set<TileEdge> ends;
    bool wasAloft = false;
    for (const RouteEdge& edge : route.line.empty() ? std::span<const RouteEdge>{} : route.edges) {
        bool isAloft =
            route.line[edge.from].airborne || edge.kind == EdgeKind::Beam || (wasAloft && edge.kind == EdgeKind::Jump);
        for (std::int32_t point = edge.firstLinePoint; point != edge.to; point = route.line[point].next) {
            isAloft = isAloft || route.line[point].airborne;
        }
        wasAloft = isAloft;
        const Vec3 from = route.waypoints[edge.from].position;
        const Side ahead = nearestSide(edge.direction);
        for (int step = -1; isAloft && step * stride < edge.length + stride; ++step) {
            const Cell cell = Cell::under(from + edge.direction * (step * stride));
            ends.insert({{cell, ahead}, {cell, opposite(ahead)}});
        }
    }
    return ends;
}

} // namespace

void openRoadEnds(const Baked& baked, Problems& problems) {
    const TileView view(baked.track.tiles, *baked.assets);
    const Route& route = *baked.level.route;
    const auto broken = std::ranges::find(problems, "broken-road", &Problem::rule);
    const Vec3 reportedBreak = broken == problems.end() ? Vec3{infinity} : broken->position;
    const std::set<TileEdge> jumped = jumpedEnds(route);
    std::size_t count = 0;
    for (const auto& [chunk, ends] : baked.openEnds) {
        for (const TileEdge& end : *ends) {
            const bool isReported = flatDistance(reportedBreak, end.cell.centre()) <= cellSize / 2;
            if (!isReported && !jumped.contains({{end.cell.x, end.cell.z}, end.side}) && ++count <= mostOfOneRule) {
                problems.push_back(problemAt(view, end));
            }
        }
    }
    if (count > mostOfOneRule) {
        problems.back().message += fmt::format("; {} more such ends are not listed", count - mostOfOneRule);
    }
}

} // namespace chicane::rules
