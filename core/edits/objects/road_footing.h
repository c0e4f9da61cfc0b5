#pragma once

#include "core/model/arc_path.h"

namespace chicane {

/// A place on the centre line of an arc road.
struct Footing {
    std::size_t piece = 0;
    double t = 0;
    ArcStation station;
};

/// Finds what stands on some pieces of an arc road, from the track alone. The road must outlive it.
class RoadFloor {
public:
    /// Of the pieces that pass the test, or else of all. Nothing stands on a stunt.
    explicit RoadFloor(const ArcRoad& road, const std::function<bool(std::size_t)>& isWanted = {});

    /// The nearest place, as seen from above, that is within reach. Of two levels, the nearer counts.
    std::optional<Footing> nearest(const Vec3& point, double reach) const;
    /// The same, if the point is on the road or just over it, and no further than `margin` outside its lanes.
    std::optional<Footing> under(const Vec3& point, double margin) const;

private:
    struct Span {
        std::size_t piece;
        ArcPiece curve;
        Vec3 middle;
        double halfLength;
    };

    const ArcRoad& m_road;
    std::vector<Span> m_spans;
    double m_widest = 0;
};

/// Gives a point that lies on another road that one's height, slope and bank. It keeps its heading.
void seatOn(RoadPoint& point, const ArcStation& under);

/// The point's direction, with this rise for each unit of level distance.
void setGradient(RoadPoint& point, double gradient);
double gradientOf(const RoadPoint& point);

} // namespace chicane
