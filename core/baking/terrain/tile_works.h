#pragma once

#include "core/model/baked.h"

namespace chicane {

/// How tiles meet terrain.
class TileWorks {
public:
    /// The track must have terrain.
    TileWorks(const Track& track, const TileView& view) : m_track(track), m_view(view) {}

    /// The cell must hold a tile. Scenery that is as deep as a tunnel is simply buried.
    Earthwork workAt(const Cell& cell) const;
    /// Whether it takes the place of the ground, and does not lie on it.
    bool replacesGround(const Cell& cell) const;
    void addSlabs(std::vector<Slab>& slabs, const Cell& cell) const;
    /// The walls, the roof and the portals of a road that is in a tunnel.
    void addLining(Contents& contents, const Cell& cell) const;

private:
    /// From the middle of the cell, on the road's surface there.
    Vec3 onRoad(const Cell& cell, const Vec3& offset) const;

    const Track& m_track;
    const TileView& m_view;
};

} // namespace chicane
