#include "core/edits/roads/trace.h"

#include "core/model/arc_path.h"
#include "core/model/limits.h"

namespace chicane {
namespace {

Trace::Sample mixOf(const Trace::Sample& from, const Trace::Sample& to, double share) {
    return {glm::mix(from.position, to.position, share), glm::mix(from.width, to.width, share)};
}

RoadPoint pointAt(const Trace& trace, std::ptrdiff_t index) {
    const Trace::Sample& sample = trace.at(index);
    // No finer than a file needs, so that it stays readable.
    return {
        {{glm::round(sample.position * 100.0) / 100.0 + 0.0, glm::round(trace.directionAt(index) * 1e5) / 1e5 + 0.0}},
        std::clamp(std::round(sample.width * 10) / 10, arcRoadWidthRange.least, arcRoadWidthRange.most)};
}

bool followsTrace(const Trace& trace, std::ptrdiff_t first, std::ptrdiff_t last, double tolerance) {
    constexpr double heightShare = 0.35;
    const RoadPoint from = pointAt(trace, first);
    const RoadPoint to = pointAt(trace, last);
    if (pieceFault(from, to) != PieceFault::None || glm::distance(from.position, to.position) > longestArcPiece / 2) {
        return false;
    }
    const ArcPiece curve(from, to);
    const auto count = static_cast<double>(last - first);
    double t = 0;
    for (std::ptrdiff_t index = first + 1; index < last; ++index) {
        const Trace::Sample& sample = trace.at(index);
        t += 1 / count;
        Vec3 place = curve.at(t);
        for (int refinement = 0; refinement < 2; ++refinement) {
            const Vec3 pace = flat(curve.at(t + 1e-4) - place) * 1e4;
            t = std::clamp(t + glm::dot(sample.position - place, pace) / (lengthSquared(pace) + 1e-9), 0.0, 1.0);
            place = curve.at(t);
        }
        const double widthMiss = std::abs(glm::mix(from.width, to.width, easedShare(t)) -
                                          std::clamp(sample.width, arcRoadWidthRange.least, arcRoadWidthRange.most));
        if (flatDistance(place, sample.position) + widthMiss / 2 > tolerance ||
            std::abs(place.y - sample.position.y) > heightShare * tolerance) {
            return false;
        }
    }
    return true;
}

} // namespace

double Trace::length() const {
    double sum = 0;
    for (std::ptrdiff_t index = 0; index < static_cast<std::ptrdiff_t>(linkCount()); ++index) {
        sum += linkLength(index);
    }
    return sum;
}

Vec3 Trace::directionAt(std::ptrdiff_t index) const {
    const Vec3 in = at(index).position - at(index - 1).position;
    const Vec3 out = at(index + 1).position - at(index).position;
    return unitOr(in * lengthSquared(out) + out * lengthSquared(in), unitOr(in + out, {0, 0, 1}));
}

Trace resampled(const Trace& trace, double spacing) {
    const double length = trace.length();
    const int links = static_cast<int>(std::max(trace.closed ? 3.0 : 1.0, std::round(length / spacing)));
    Trace even{.closed = trace.closed};
    std::ptrdiff_t link = 0;
    double passed = 0;
    for (int index = 0; index < links + (trace.closed ? 0 : 1); ++index) {
        const double distance = length * index / links;
        while (link + 1 < static_cast<std::ptrdiff_t>(trace.linkCount()) &&
               passed + trace.linkLength(link) < distance) {
            passed += trace.linkLength(link++);
        }
        even.samples.push_back(mixOf(trace.at(link), trace.at(link + 1),
                                     std::min(1.0, (distance - passed) / (trace.linkLength(link) + 1e-12))));
    }
    return even;
}

Trace smoothed(const Trace& trace, double flatSpread, double heightSpread) {
    const std::ptrdiff_t count = std::ssize(trace.samples);
    const auto meanAt = [&](std::ptrdiff_t index, double spread) {
        // The window stays even on both sides, so that the ends of an open line do not move.
        const std::ptrdiff_t reach = std::min(static_cast<std::ptrdiff_t>(3 * spread),
                                              trace.closed ? count / 8 : std::min(index, count - 1 - index));
        Vec3 sum{0};
        double weights = 0;
        for (std::ptrdiff_t step = -reach; step <= reach; ++step) {
            const double weight = step == 0 ? 1 : portable::exp(-squared(static_cast<double>(step) / spread) / 2);
            sum += (trace.at(index + step).position - trace.at(index).position) * weight;
            weights += weight;
        }
        return trace.at(index).position + sum / weights;
    };
    Trace smooth = trace;
    for (std::ptrdiff_t index = 0; index < count; ++index) {
        smooth.samples[index].position = flat(meanAt(index, flatSpread)) + up * meanAt(index, heightSpread).y;
    }
    return smooth;
}

Trace withCornersRounded(const Trace& trace, double deviation) {
    constexpr int steps = 8;
    constexpr double mostUneven = 3;
    Trace round{.closed = trace.closed};
    for (std::ptrdiff_t index = 0; index < std::ssize(trace.samples); ++index) {
        const Trace::Sample& corner = trace.at(index);
        const double in = trace.linkLength(index - 1);
        const double out = trace.linkLength(index);
        if (in == 0 || out == 0) {
            round.samples.push_back(corner);
            continue;
        }
        const double bend = glm::length(flat(trace.at(index + 1).position - corner.position) / out -
                                        flat(corner.position - trace.at(index - 1).position) / in);
        const double reach = std::min(4 * deviation / (bend + 1e-9), mostUneven * std::min(in, out) / 2);
        const Trace::Sample before = mixOf(corner, trace.at(index - 1), std::min(0.5, reach / in));
        const Trace::Sample after = mixOf(corner, trace.at(index + 1), std::min(0.5, reach / out));
        for (int step = 0; step <= steps; ++step) {
            const double share = 1.0 * step / steps;
            round.samples.push_back(mixOf(mixOf(before, corner, share), mixOf(corner, after, share), share));
        }
    }
    if (trace.closed) {
        // It still begins at its first point, where the start line is.
        std::ranges::rotate(round.samples, round.samples.begin() + steps / 2);
    }
    return round;
}

std::vector<RoadPoint> fitRoadPoints(const Trace& trace, double tolerance) {
    // A longer piece may fit where a shorter one does not.
    constexpr int patience = 12;
    const auto end = static_cast<std::ptrdiff_t>(trace.linkCount());
    std::vector<RoadPoint> points{pointAt(trace, 0)};
    for (std::ptrdiff_t first = 0; first < end;) {
        std::ptrdiff_t best = first + 1;
        const std::ptrdiff_t furthest = trace.closed ? std::min(end, first + end / 2) : end;
        for (std::ptrdiff_t last = best + 1; last <= std::min(furthest, best + patience); ++last) {
            best = followsTrace(trace, first, last, tolerance) ? last : best;
        }
        // Two pieces of a length are smoother than a long one and a stub.
        if (const std::ptrdiff_t middle = (first + end) / 2; best < end && best > middle && middle > first &&
                                                             followsTrace(trace, first, middle, tolerance) &&
                                                             followsTrace(trace, middle, end, tolerance)) {
            best = middle;
        }
        first = best;
        if (first < end || !trace.closed) {
            points.push_back(pointAt(trace, first));
        }
    }
    return points;
}

std::optional<ArcRoad> sketchedRoad(ArcRoad like, std::span<const Vec3> stroke, double width, double unsteadiness) {
    constexpr double spread = 3;
    Trace trace;
    for (const Vec3& point : stroke) {
        trace.samples.push_back({point, width});
    }
    if (stroke.size() < 2 || trace.length() < 3 * unsteadiness) {
        return std::nullopt;
    }
    const double closingGap = std::max(3 * unsteadiness, width / 2);
    trace.closed = trace.length() > 8 * closingGap && flatDistance(stroke.front(), stroke.back()) < closingGap;
    // A hand that overshoots its start would leave a hook there.
    while (trace.closed && flatDistance(trace.samples.back().position, stroke.front()) < closingGap) {
        trace.samples.pop_back();
        trace.closed = trace.samples.size() > 3;
    }
    like.closed = trace.closed;
    like.points = fitRoadPoints(smoothed(resampled(trace, unsteadiness), spread, 2 * spread), unsteadiness);
    return like;
}

} // namespace chicane
