#pragma once

#include "core/model/basics/result.h"
#include "core/model/track.h"

namespace chicane {

/// A real circuit's line, in metres, as a file gives it.
struct CircuitSurvey {
    struct Point {
        double east = 0;
        double north = 0;
        double height = 0;
        double right = 0; ///< To the road's edge. Both are 0 if the file has no widths.
        double left = 0;
    };

    std::string name;
    std::vector<std::string> otherNames; ///< That it can be asked for by, too.
    std::vector<Point> points;
    bool isClosed = false; ///< If the file does not say so, it is closed when its ends are near each other.
};

/// One arc road in the circuit style, with a grid at its first point, on a map that fits it.
Result<Track> trackFromSurvey(const CircuitSurvey& survey);

/// A place on the map in the metres east and north that the track was surveyed in, or else from its own origin.
Vec2 surveyedPlaceOf(const Track& track, const Vec3& position);

} // namespace chicane
