#pragma once

#include "core/analysis/rules/problem.h"
#include "core/edits/objects/object_edits.h"
#include "core/model/titles.h"

/// Each rule is one small file beside this one, and one line in check.cpp.
namespace chicane::rules {

void missingTiles(const Baked& baked, Problems& problems);
void missingCarBodies(const Baked& baked, Problems& problems);
void start(const Baked& baked, Problems& problems);
void startPlaces(const Baked& baked, Problems& problems);
void backwardLinks(const Baked& baked, Problems& problems);
void shortLaps(const Baked& baked, Problems& problems);
void routeEnd(const Baked& baked, Problems& problems);
void wayHome(const Baked& baked, Problems& problems);
void strayGoal(const Baked& baked, Problems& problems);
void openRoadEnds(const Baked& baked, Problems& problems);
void waypointLinks(const Baked& baked, Problems& problems);
void routeOffRoad(const Baked& baked, Problems& problems);
void routeThroughWalls(const Baked& baked, Problems& problems);
void backwardRamps(const Baked& baked, Problems& problems);
void unbridgedGaps(const Baked& baked, Problems& problems);
void rampsIntoBuildings(const Baked& baked, Problems& problems);
void chainShapes(const Baked& baked, Problems& problems);
void levelClashes(const Baked& baked, Problems& problems);
void arcRoadWays(const Baked& baked, Problems& problems);
void arcRoadEnds(const Baked& baked, Problems& problems);
void missingRoadStyles(const Baked& baked, Problems& problems);
void floodedRoads(const Baked& baked, Problems& problems);
void missingThemes(const Baked& baked, Problems& problems);
void devicesOnRoute(const Baked& baked, Problems& problems);
void teleporterExits(const Baked& baked, Problems& problems);
void props(const Baked& baked, Problems& problems);
void typedObjects(const Baked& baked, Problems& problems);
void objectCounts(const Baked& baked, Problems& problems);
void backwardBeams(const Baked& baked, Problems& problems);
void beamsInSolids(const Baked& baked, Problems& problems);
void duplicateIds(const Baked& baked, Problems& problems);
void offMap(const Baked& baked, Problems& problems);
void mergeConflicts(const Baked& baked, Problems& problems);
void misspeltKeys(const Baked& baked, Problems& problems);

/// A map filled with the wrong tile has a million of one problem, and nobody would read past these.
inline constexpr std::size_t mostOfOneRule = 1000;

std::string whyMissing(const Assets& assets, const TileRef& ref, ArtKind kind);

Problem lowHeadroomAt(const Vec3& position, double headroom);

/// What stands at a place, of the kind that a solid or a volume was baked from.
struct Culprit {
    std::string title;
    std::optional<ObjectRef> object;

    /// What to do about it.
    std::string_view remedy() const {
        return object ? "move it with the Select tool" : "erase it, or lead the route round it";
    }
};

/// From the origin of its solid or volume, and a place on that.
Culprit culpritAt(const Baked& baked, Category source, const Vec3& origin, const Vec3& position);

/// Puts a changed object into the track.
template <typename Object>
QuickFix fixBy(std::string label, Object changed) {
    return {std::move(label),
            [changed = std::move(changed)](const Baked& baked, Random&) { return putObject(baked.track, changed); }};
}

QuickFix fixByDeleting(std::string label, std::set<ObjectRef> objects);
QuickFix fixByLaying(const ArcRoad& road);

/// Follows the road again in place of a link of the route.
QuickFix fixByDeriving(const Baked& baked, const RouteEdge& edge);

} // namespace chicane::rules
