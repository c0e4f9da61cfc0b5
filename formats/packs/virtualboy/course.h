#pragma once

#include "core/geometry/grid.h"
#include "core/level/route.h"

#include <map>
#include <optional>
#include <span>

namespace chicane::vb {

/// A short, straight part of an edge of the route.
struct Stretch {
    Vec3 from;
    Vec3 to;
    Vec3 fromSide; ///< From the middle to the right-hand edge of the road.
    Vec3 toSide;
    double halfWidth = 0;
    std::int32_t edge = 0;
    /// The main way's stretches are the stations, by which all else is streamed. A side arm's share those beside it.
    int station = 0;

    Vec3 middle() const { return (from + to) / 2.0; }
    Vec3 heading() const { return unitOr(flat(to - from), {0, 0, 1}); }
    /// Stands for a cut before it. It is a little way in, so that two stretches that cross have different ones.
    Vec3 cutPlace() const { return glm::mix(from, to, 0.25); }
};

/// A route as stretches, with one measure of how far round the lap each is.
class Course {
public:
    struct Span {
        double from = 0;
        double to = 0;
    };

    /// The route must finish.
    explicit Course(const Route& route);

    /// The main way's first, in order.
    const std::vector<Stretch>& stretches() const { return m_stretches; }
    std::span<const Stretch> stations() const { return std::span(m_stretches).first(m_stationEnds.size()); }
    int stationCount() const { return static_cast<int>(m_stationEnds.size()); }
    double distanceAfter(int station) const { return m_stationEnds[station]; }
    int stationAt(double distance) const;
    /// On a circuit, one that crosses the line goes on past the length of the lap.
    const Span& spanOf(std::int32_t edge) const { return m_spans[edge]; }

    /// For each cell that is on or beside the road, the stretches that are near it.
    const std::map<Cell, std::vector<int>>& footprint() const { return m_footprint; }
    /// Null if the point is far from the route.
    const Stretch* nearest(const Vec3& point) const;
    /// The station that a cut at this place comes before, if it is near the main way.
    std::optional<int> stationOfCut(const Vec3& place) const;

private:
    std::vector<std::int32_t> measureEdges(const Route& route);
    void addStretches(const Route& route, std::int32_t index, bool isMainWay);
    std::span<const int> near(const Vec3& point) const;

    bool m_isClosed;
    std::vector<Span> m_spans;
    std::vector<Stretch> m_stretches;
    std::vector<double> m_stationEnds;
    std::map<Cell, std::vector<int>> m_footprint;
};

} // namespace chicane::vb
