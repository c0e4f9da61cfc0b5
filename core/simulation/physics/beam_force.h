#pragma once

#include "core/level/level.h"
#include "core/simulation/physics/body.h"

#include <cstdint>

namespace chicane {

/// The hold that a beam has on a body. Where beams overlap, the one that has it keeps it until another holds harder.
struct BeamRide {
    std::int32_t beam = -1;
    double place = 0;
    double weight = 0;  ///< 1 in the core, fading to 0 at the tube's surface.
    Vec3 midTangent{0}; ///< The beam's direction half a step ahead.
    std::int32_t freeTicks =
        0; ///< For this long no beam takes hold, so that a force field can throw a body out of one.

    bool held() const { return weight > 0; }
};

/// Before a body moves: pushes it forwards up to the beam's speed, and turns it through half the step's bend.
void pushAlongBeam(const Level& level, BeamRide& ride, Body& body, double seconds);

/// Cancels this share of the weight of a body that is held, and calms its bobbing in the tube.
void bearWeight(const BeamRide& ride, Body& body, double share, double seconds);

/// After the body has moved: turns it through the other half of the bend.
void finishBeamTurn(const Level& level, BeamRide& ride, Body& body);

/// One whole step of a body that touches nothing. With `falls`, it has weight, which a beam bears.
void stepFreeBody(const Level& level, BeamRide& ride, Body& body, bool falls, double seconds);

} // namespace chicane
