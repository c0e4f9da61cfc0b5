#pragma once

#include "formats/packs/virtualboy/stage/route_tables.h"

#include <QString>

namespace chicane {

/// The segments that a Virtual Boy would have in memory for one racer, as the pack's own C code decides.
class Residents {
public:
    Residents(const Route& route, std::shared_ptr<const vb::Stage> stage);

    /// As at the start of a race, wherever on the route that is.
    void placeAt(const Vec3& position);
    /// One frame.
    void follow(const Vec3& position, bool isOnGround);

    std::vector<vb::Line> lines() const;
    /// "SEGMENTS 2 3 4"
    QString caption() const;

private:
    std::shared_ptr<const vb::Stage> m_stage;
    vb::RouteTables m_tables;
    ChicaneTracker m_tracker{};
    ChicaneStreamer m_streamer{};
};

} // namespace chicane
