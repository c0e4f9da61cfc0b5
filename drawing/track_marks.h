#pragma once

#include "core/baking/bake.h"
#include "drawing/overlay.h"

namespace chicane {

inline constexpr QColor routeColour{255, 255, 255, 225};
inline constexpr QColor startColour{92, 230, 120};
inline constexpr QColor refusedColour{255, 92, 92};

/// Blue when slow, through cyan and yellow, to pink at 200 u/s.
QColor speedColour(double speed);

/// The route with its direction. Only what is over the region is added.
void markRoute(Overlay& overlay, const Route& route, const Box& region);

/// The tube between two points, coloured by speed; or, if no curve can join them, a dashed red line.
void markPiece(Overlay& overlay, const ChainPoint& from, const ChainPoint& to, double radius, int samples = 32);
/// In less detail if it is small beside the region that is in view.
void markBeam(Overlay& overlay, const BeamSpec& beam, const Box& region = {Vec3{0}, Vec3{0}});

/// A line across the road in the marker's colour, and an arrow for the way that it faces.
void markMarker(Overlay& overlay, const Marker& marker);

/// Arrows for the way that a force field throws, or a teleporter takes, with a line to where that leads.
void markDevice(Overlay& overlay, const Volume& sheet);

/// The route, the markers, the devices and every beam.
void markTrack(Overlay& overlay, const Baked& baked, const Box& region, CategorySet hidden = {});

/// Whether any of the box is above or below the region.
inline bool isOver(const Box& box, const Box& region) {
    return Box{flat(box.min), flat(box.max)}.overlaps({flat(region.min), flat(region.max)});
}

} // namespace chicane
