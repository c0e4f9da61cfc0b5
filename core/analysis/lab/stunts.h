#pragma once

#include "core/analysis/trials/lap.h"
#include "core/analysis/trials/trials.h"
#include "core/model/baked.h"

#include <optional>

namespace chicane::lab {

/// A stunt of the route, as cars meet it.
struct StuntCourse {
    const BakedArc* arc;
    const Stunt* stunt;
    bool runsBack;                    ///< Against the way that its road was drawn.
    std::vector<ArcStation> stations; ///< In the order that they are driven, from its entry.

    const Vec3& entry() const { return stations.front().position; }
};

/// A stunt's entry is where it has tilted by 15°, or just short of a jump's lip.
std::vector<StuntCourse> stuntsOnRoute(const Baked& baked);

/// An ace enters a stunt at one speed, and does its best from there.
struct StuntRun {
    bool getsThrough = false;
    double peakLoad = 0;     ///< In g, pressing the car onto the road, over any tenth of a second.
    std::vector<Path> lifts; ///< The stretches of road on which a wheel is off it.
};

StuntRun driveStunt(const Level& level, const StuntCourse& course, double speed);

/// Nothing if the lap does not get there.
std::optional<double> arrivalAt(const StuntCourse& course, const Lap& lap);

struct StuntStudy {
    StuntKind kind;
    std::string road;
    Vec3 entry;
    Vec3 summit;
    std::optional<double> leastSpeed; ///< At the entry, to within half a percent. Nothing if no speed gets through.
    std::optional<double> arrivalSpeed;
    StuntRun run; ///< At the speed of arrival, or else at top speed.

    bool stopsCars() const { return !run.getsThrough && (arrivalSpeed || !leastSpeed); }
};

StuntStudy studyStunt(const Level& level, const StuntCourse& course, const Lap& lap, const Task& task);

/// Such as "needs 48 u/s; cars come at 91; 3.6 g".
std::string accountOf(const StuntStudy& study);

} // namespace chicane::lab
