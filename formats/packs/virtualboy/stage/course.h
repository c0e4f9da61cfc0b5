#pragma once

#include "core/geometry/grid.h"
#include "core/level/route.h"
#include "formats/packs/virtualboy/stage/stretch.h"

#include <map>
#include <optional>
#include <span>

namespace chicane::vb {

/// A route as stretches, with one measure of how far round the lap each is.
class Course {
public:
    /// The route must finish.
    explicit Course(const Route& route);

    /// The main way's first, in order. An open route has a run-off before its start and after its finish.
    const std::vector<Stretch>& stretches() const { return m_stretches; }
    std::span<const Stretch> stations() const { return std::span(m_stretches).first(m_stationEnds.size()); }
    int stationCount() const { return static_cast<int>(m_stationEnds.size()); }
    double distanceAfter(int station) const { return m_stationEnds[station]; }
    int stationAt(double distance) const;
    /// On a circuit, one that crosses the line goes on past the length of the lap.
    const Span& spanOf(std::int32_t edge) const { return m_spans[edge]; }

    /// For each cell that is on or beside the road, the stretches that are near it.
    const std::map<Cell, std::vector<int>>& footprint() const { return m_footprint; }
    /// The indexes of those that are near a point, at any height.
    std::span<const int> near(const Vec3& point) const;

    /// Null if the point is far from the route.
    const Stretch* nearest(const Vec3& point) const;
    /// The station that a cut at this place comes before, if it is near the main way.
    std::optional<int> stationOfCut(const Vec3& place) const;

    /// An edge's first stretch, or with `way` -1 its last. It is noIndex if the edge has no length.
    int endOf(std::int32_t edge, int way) const {
        return way > 0 ? m_firstAndLast[edge].first : m_firstAndLast[edge].second;
    }

    /// The stretch that a racer is on after leaving a waypoint forwards, or with `way` -1 backwards. There is none at a
    /// dead end or a teleporter.
    int stretchFrom(const Route& route, std::int32_t waypoint, int way, int depth = 0) const;

private:
    std::vector<std::int32_t> measureEdges(const Route& route);
    void addStretches(const Route& route, std::int32_t index, bool isMainWay);
    void widenForDetours(const Route& route);
    void addRunOff(int index, int way);

    bool m_isClosed;
    std::vector<Span> m_spans;
    std::vector<std::pair<int, int>> m_firstAndLast;
    std::vector<Stretch> m_stretches;
    std::vector<double> m_stationEnds;
    std::map<Cell, std::vector<int>> m_footprint;
};

} // namespace chicane::vb
