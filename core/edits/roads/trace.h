#pragma once

#include "core/model/objects/arc_road.h"

namespace chicane {

/// A road's middle as a row of close samples, from which an arc road can be made.
struct Trace {
    struct Sample {
        Vec3 position;
        double width = roadWidth;
    };

    std::vector<Sample> samples;
    bool closed = false;

    std::size_t linkCount() const { return samples.size() - (closed ? 0 : 1); }
    /// Past an end it goes round, or else stays at that end.
    const Sample& at(std::ptrdiff_t index) const {
        const std::ptrdiff_t count = std::ssize(samples);
        return samples[closed ? (index % count + count) % count : std::clamp<std::ptrdiff_t>(index, 0, count - 1)];
    }
    double linkLength(std::ptrdiff_t index) const { return flatDistance(at(index).position, at(index + 1).position); }
    double length() const;
    /// Along the circle through a sample and its neighbours.
    Vec3 directionAt(std::ptrdiff_t index) const;
};

/// With samples evenly spaced, about this far apart.
Trace resampled(const Trace& trace, double spacing);

/// Its samples must be evenly spaced. The spreads are in samples: one for the plan, and one for heights.
Trace smoothed(const Trace& trace, double flatSpread, double heightSpread);

/// For a line of few points: each corner becomes a curve that passes within `deviation` of it.
Trace withCornersRounded(const Trace& trace, double deviation);

/// Few points, whose arcs keep both edges within the tolerance of the trace's. It needs two samples, or three if
/// closed.
std::vector<RoadPoint> fitRoadPoints(const Trace& trace, double tolerance);

/// A few clean arcs along a freehand stroke, which closes if it ends where it began. `unsteadiness` is how far the hand
/// may have strayed. Nothing if the stroke is too short to be a road.
std::optional<ArcRoad> sketchedRoad(ArcRoad like, std::span<const Vec3> stroke, double width, double unsteadiness);

} // namespace chicane
