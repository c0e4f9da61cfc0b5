#pragma once

#include "core/edits/roads/stunt_edits.h"
#include "tests/support/free_roads.h"
#include "tests/support/testing.h"

namespace chicane::test {

/// Clockwise, with straights of 2,400 u. Its start is near the beginning of the first.
inline Track longOval() {
    Track track;
    track.race.laps = 1;
    track.markers.put({"start", {900, 0, 1200}, 90});
    track.arcRoads.put({.id = "oval",
                        .closed = true,
                        .points = {roadPointAt(800, 1200, 90), roadPointAt(3200, 1200, 90),
                                   roadPointAt(3200, 2000, 270), roadPointAt(800, 2000, 270)}});
    return track;
}

inline const ArcRoad& roadOf(const Track& track) {
    return *track.arcRoads.begin();
}

/// By default it begins at x = 1,400.
inline Track withPiece(const Track& track, const StuntSpec& spec, double place = 0.25) {
    return must(putStunt(track, must(placeStunt({roadOf(track), place}, spec)).road));
}

inline Track withPiece(const Track& track, StuntPiece piece, double place = 0.25) {
    return withPiece(track, StuntSpec::usual(piece, track.car.spec), place);
}

/// The long oval, with these points in its first straight.
inline Track ovalThrough(const std::vector<RoadPoint>& points, const std::string& style = {}) {
    ArcRoad road = roadOf(longOval());
    road.points.insert(road.points.begin() + 1, points.begin(), points.end());
    road.style = style;
    return must(putObject(longOval(), road));
}

/// A circle of four points with no up and no bank, as someone would write it in a file.
inline Track plainLoopTrack(double radius, const std::string& style = {}) {
    std::vector<RoadPoint> points;
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const double sine = portable::sinDegrees(90.0 * quarter);
        const double cosine = portable::cosDegrees(90.0 * quarter);
        points.push_back({{{{1800 + radius * sine, radius * (1 - cosine), 1200 + 80 * easedShare(quarter / 4.0)},
                            {cosine, sine, 80 * 6 * quarter / 4.0 * (1 - quarter / 4.0) / (2 * pi * radius)}}}});
    }
    return ovalThrough(points, style);
}

/// Straight and high up, with a half twist, a stretch upside down, and another half twist.
inline Track twistTrack(const std::string& style) {
    std::vector points{roadPointAt(1400, 1200, 90, 50), roadPointAt(1800, 1200, 90, 50),
                       roadPointAt(2200, 1200, 90, 50), roadPointAt(2600, 1200, 90, 50)};
    points[1].bankDegrees = points[2].bankDegrees = 180;
    points[3].bankDegrees = 360;
    ArcRoad road = roadOf(ovalThrough(points, style));
    std::ranges::for_each(std::span(road.points).last(3), [](RoadPoint& point) { point.bankDegrees = 360; });
    return must(putObject(longOval(), road));
}

} // namespace chicane::test
