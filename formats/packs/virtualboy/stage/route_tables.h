#pragma once

#include "formats/packs/virtualboy/runtime/ChicaneRuntime.h"
#include "formats/packs/virtualboy/stage/stage.h"

namespace chicane::vb {

ChicanePoint pointOf(const Pixel& pixel);

/// A route and its walls as the pack's runtime takes them. The sources print these, and the editor's preview runs on
/// them.
class RouteTables {
public:
    RouteTables(const Route& route, const Stage& stage);
    RouteTables(const RouteTables&) = delete;
    RouteTables& operator=(const RouteTables&) = delete;

    const std::vector<ChicaneRoutePoint>& points() const { return m_points; }
    const std::vector<ChicaneLink>& links() const { return m_links; }
    const std::vector<ChicaneWall>& walls() const { return m_walls; }
    const std::vector<int>& wallEnds() const { return m_wallEnds; }
    const std::vector<int>& segmentEnds() const { return m_segmentEnds; }
    const ChicaneRoute& route() const { return m_route; }

private:
    std::vector<ChicaneRoutePoint> m_points;
    std::vector<ChicaneLink> m_links;
    std::vector<int> m_segmentEnds;
    std::vector<ChicaneWall> m_walls;
    std::vector<int> m_wallEnds;
    ChicaneRoute m_route{};
};

} // namespace chicane::vb
