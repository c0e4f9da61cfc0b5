#pragma once

#include "core/model/baked.h"

#include <optional>

namespace chicane {

/// A place on the centre line of a stunt.
struct StuntSpot {
    const BakedArc* arc;
    const Stunt* stunt;
    ArcStation station;

    bool isGap() const { return stunt->kind == StuntKind::Jump; }

    /// A gap has no face.
    Vec3 upward() const { return isGap() ? up : station.normal(); }

    /// How far a pipe reaches over its middle. Negative if it hangs under that.
    double girth() const { return station.width * std::clamp(station.curlDegrees / 180, -1.0, 1.0); }
};

/// Abreast of a point that is over a stunt's lanes, and no further than this from its face.
std::optional<StuntSpot> stuntAt(const BakedArcs& arcs, const Vec3& point, double reach);

} // namespace chicane
