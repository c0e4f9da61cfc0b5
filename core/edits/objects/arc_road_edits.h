#pragma once

#include "core/model/arc_path.h"
#include "core/model/baked.h"
#include "core/model/basics/result.h"

namespace chicane {

/// The places within reach of a point where an arc road could join on, each facing away from the road that is there:
/// the free sides of road tiles at the point's level, and the ends of arc roads other than the one named.
std::vector<Placement> roadEndsNear(const Track& track, const Assets& assets, const Vec3& point, double reach,
                                    const std::string& except);

/// Puts an end of the road squarely on one of those places, level and unbanked.
void joinEnd(ArcRoad& road, bool atFront, const Placement& place);

/// The middle of a road other than the one named, if the point is over its lanes or within `margin` of them. Of several
/// levels, it takes the nearest.
std::optional<ArcStation> roadMiddleNear(const Baked& baked, const Vec3& point, double margin,
                                         const std::string& except);

/// Puts an end of the road on the middle of another, as a fork or a merge. It keeps its heading, unless that is within
/// `snapDegrees` of the other's.
void joinEndTo(ArcRoad& road, bool atFront, const ArcStation& middle, double snapDegrees);

/// As putObject. Plain road tiles open towards its ends, and close where it has moved away from them. The first road
/// of a track to be closed gets a starting grid.
Result<Track> putArcRoad(Track track, const Assets& assets, const ArcRoad& road);

/// With room behind the start and beyond the finish.
inline constexpr double shortestRacedRoad = 300;

/// Gives a sound road a start. An open one gets a finish too, and makes the race a sprint.
Result<Track> withRaceAlong(Track track, const ArcRoad& road, Random& random);

/// Banks each point into its bend, more steeply the tighter that is. Straights and open ends stay level, and a bend
/// between two of those gets points of its own.
ArcRoad withBendsBanked(ArcRoad road);

/// A piece as a designer would state it.
struct PieceMeasures {
    double radius; ///< Positive to the right, and 0 if it is straight.
    double length; ///< As seen from above.
    double gradient;
};

/// Of the piece that ends at a point, which must be sound.
PieceMeasures measuresUpTo(const ArcRoad& road, std::size_t point);
/// Moves that point to the end of an exact arc with these measures.
Result<ArcRoad> withMeasuresUpTo(ArcRoad road, std::size_t point, const PieceMeasures& measures);

/// Of its centre line, leaving out any piece that is not sound.
double lengthOf(const ArcRoad& road);

/// The speed at which a car's tyres can just hold it in a bend, in u/s. The bank is positive if it helps.
double corneringSpeed(const CarSpec& car, double radius, double bankDegrees);

} // namespace chicane
