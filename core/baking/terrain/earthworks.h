#pragma once

#include "core/model/slab.h"
#include "core/model/terrain.h"

namespace chicane {

/// A slab changes no ground that is further than this from it.
inline constexpr double earthworkReach = 140;

/// What a road needs that is this high over the designer's ground.
inline Earthwork earthworkFor(const Terrain& terrain, double clearance) {
    return clearance > terrain.bridgeDepth    ? Earthwork::Bridge
           : clearance < -terrain.tunnelDepth ? Earthwork::Tunnel
                                              : Earthwork::Ground;
}

/// Cuts, fills and bores a patch of the designer's ground, and clears its scenery from the slabs. No part of it is then
/// above a slab, unless that is in a tunnel.
void fitToSlabs(GroundPatch& patch, const GridPoint& place, std::span<const Slab* const> slabs);

} // namespace chicane
