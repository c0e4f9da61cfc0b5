#pragma once

#include "core/analysis/lab/lab.h"
#include "core/analysis/lab/replay.h"
#include "drawing/overlay.h"

namespace chicane {

/// From red when slow, through yellow, to green at the top speed.
QColor paceColour(double speed, double topSpeed);

/// What is stale is drawn grey. A hairline is much quicker to draw, and is out of the way of a drag.
void markLap(Overlay& overlay, const lab::Lap& lap, double topSpeed, const Box& region, bool isStale, bool isHairline);
/// One that is not being worked on gets a short label, which gives way to others.
void markJump(Overlay& overlay, const lab::Jump& jump, bool isWorkedOn, bool isStale);
/// The stretches where wheels lift are red. It is labelled if it is being looked at, or stops cars.
void markStunt(Overlay& overlay, const lab::StuntStudy& stunt, bool isWorkedOn, bool isStale);

void markRide(Overlay& overlay, const lab::BeamRideStudy& ride, bool isStale);
/// The heat map, the shortcuts, and each arm's time at a fork.
void markFindings(Overlay& overlay, const lab::Findings& findings, bool isStale);
/// The first car's path, and every car at this tick.
void markReplay(Overlay& overlay, const lab::Replay& replay, int tick);

} // namespace chicane
