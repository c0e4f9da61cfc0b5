#include "core/analysis/rules/rules.h"

#include "core/edits/tiles/tile_edits.h"

namespace chicane::rules {

namespace {

Problem problemAt(const TileView& view, const TileEdge& end, Severity severity) {
    const Vec3 place = end.cell.centre() + sideVector(end.side) * (cellSize / 2 - 1);
    return {
        "open-road-end",
        severity,
        "The road stops here with nothing to join",
        {place.x, view.roadHeightAt(end.cell, place), place.z},
        {},
        {canJoinBeyond(view, end.cell, end.side) ? "Join the Roads" : "Close the Road",
         [end](const Baked& baked, Random&) { return fixOpenEnd(baked.track, *baked.assets, end.cell, end.side); }}};
}

} // namespace

void openRoadEnds(const Baked& baked, Problems& problems) {
    const TileView view(baked.track.tiles, *baked.assets);
    const Route& route = *baked.level.route;
    const bool roadIsRoute = baked.track.waypoints.empty() && !route.closed && route.finish != noIndex;
    const bool breakIsReported = std::ranges::count(problems, "broken-road", &Problem::rule) > 0;
    const auto isAtEnd = [&](const Marker& marker) {
        return marker.placement.position == route.waypoints[route.finish].position;
    };
    const bool endsAtGoal = roadIsRoute && std::ranges::any_of(baked.markers, isAtEnd);
    std::size_t count = 0;
    for (const auto& [chunk, ends] : baked.openEnds) {
        for (const TileEdge& end : *ends) {
            // Elsewhere it may be a side street, or a gap that waypoints jump.
            const bool stopsRace =
                roadIsRoute && !endsAtGoal &&
                flatDistance(route.waypoints[route.finish].position, end.cell.centre()) <= cellSize / 2;
            count += stopsRace ? 0 : 1;
            if (stopsRace ? !breakIsReported : count <= mostOfOneRule) {
                problems.push_back(problemAt(view, end, stopsRace ? Severity::Error : Severity::Warning));
            }
        }
    }
    if (count > mostOfOneRule) {
        problems.back().message += fmt::format("; {} more such ends are not listed", count - mostOfOneRule);
    }
}

} // namespace chicane::rules
