#include "formats/tiled/point_matching.h"

#include <algorithm>
#include <map>

namespace chicane::tiled {
namespace {

using PointSpan = std::span<const Vec3>;

std::ptrdiff_t countOf(const PointMatch& match) {
    return std::ranges::count_if(match.sources, [](const auto& source) { return source.has_value(); });
}

/// The points that lie exactly where this stretch and shift puts earlier ones, in their order.
PointMatch exactMatch(PointSpan before, PointSpan now, const Vec3& stretch, const Vec3& shift) {
    constexpr double tolerance = 0.05;
    // Along a slant that no drawn line is square to, so that few points are alike in it.
    const auto slantOf = [](const Vec3& point) { return point.x + 0.6180339887 * point.z; };
    std::multimap<double, std::size_t> bySlant;
    for (std::size_t index = 0; index < before.size(); ++index) {
        bySlant.emplace(slantOf(before[index] * stretch + shift), index);
    }
    PointMatch match{.stretch = stretch};
    std::size_t firstFree = 0;
    for (const Vec3& point : now) {
        std::optional<std::size_t>& source = match.sources.emplace_back();
        const auto end = bySlant.upper_bound(slantOf(point) + 2 * tolerance);
        for (auto near = bySlant.lower_bound(slantOf(point) - 2 * tolerance); near != end && source != firstFree;) {
            const std::size_t index = near->second;
            if (index >= firstFree && index < source.value_or(before.size()) &&
                flatDistance(before[index] * stretch + shift, point) < tolerance) {
                source = index;
            }
            near = index < firstFree ? bySlant.erase(near) : std::next(near);
        }
        firstFree = source ? *source + 1 : firstFree;
    }
    return match;
}

/// What would have made each point of the one from the same point of the other, if it was a stretch.
Vec3 stretchBetween(PointSpan before, PointSpan now) {
    Vec3 stretch{1};
    for (const int axis : {0, 2}) {
        const auto [low, high] =
            std::ranges::minmax_element(before, {}, [&](const Vec3& point) { return point[axis]; });
        const double old = (*high)[axis] - (*low)[axis];
        const double fresh = now[high - before.begin()][axis] - now[low - before.begin()][axis];
        stretch[axis] = old > 1 && std::abs(fresh) > 1 ? fresh / old : 1;
    }
    return stretch;
}

/// Between two matched points, the others were dragged, added or removed. The fewer take the nearest of the more.
void pairGap(PointSpan before, PointSpan now, const Vec3& shift, std::size_t old, std::size_t oldEnd, std::size_t fresh,
             std::size_t freshEnd, PointMatch& match) {
    constexpr std::size_t furthestLook = 64;
    for (; old < oldEnd && fresh < freshEnd; ++old, ++fresh) {
        const bool hasMoreNow = freshEnd - fresh > oldEnd - old;
        const std::size_t spare = hasMoreNow ? freshEnd - fresh - (oldEnd - old) : oldEnd - old - (freshEnd - fresh);
        const auto distanceSkipping = [&](std::size_t count) {
            return flatDistance(before[old + (hasMoreNow ? 0 : count)] * match.stretch + shift,
                                now[fresh + (hasMoreNow ? count : 0)]);
        };
        std::size_t skipped = 0;
        for (std::size_t count = 1; count <= std::min(spare, furthestLook); ++count) {
            skipped = distanceSkipping(count) < distanceSkipping(skipped) ? count : skipped;
        }
        (hasMoreNow ? fresh : old) += skipped;
        match.sources[fresh] = old;
    }
}

} // namespace

PointMatch matchPoints(PointSpan before, PointSpan now, const Vec3& unmoved) {
    PointMatch best = exactMatch(before, now, Vec3{1}, unmoved);
    Vec3 bestShift = unmoved;
    // The simpler account wins unless another explains more. One point alone is explained by anything.
    const auto consider = [&](const Vec3& stretch, const Vec3& shift) {
        if (countOf(best) < std::ssize(now)) {
            PointMatch match = exactMatch(before, now, stretch, shift);
            if (countOf(match) > std::max<std::ptrdiff_t>(1, countOf(best))) {
                best = std::move(match);
                bestShift = shift;
            }
        }
    };
    consider(Vec3{1}, Vec3{0});
    constexpr std::size_t pointsTried = 3;
    for (const Vec3& flip : {Vec3{1}, Vec3{-1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, 1, -1}}) {
        for (const Vec3& old : before.first(std::min(pointsTried, before.size()))) {
            for (const Vec3& fresh : now.first(std::min(pointsTried, now.size()))) {
                consider(flip, fresh - old * flip);
            }
        }
    }
    if (before.size() == now.size() && !now.empty()) {
        const Vec3 stretch = stretchBetween(before, now);
        const Vec3 shift = now.front() - before.front() * stretch;
        const std::ptrdiff_t explained = countOf(best);
        // With one point out of place, it is more likely that only that one was dragged.
        if (explained + 1 < std::ssize(now) && now.size() > 2 &&
            countOf(exactMatch(before, now, stretch, shift)) == std::ssize(now)) {
            consider(stretch, shift);
        }
    }
    std::size_t old = 0;
    std::size_t fresh = 0;
    for (std::size_t index = 0; index <= now.size(); ++index) {
        if (const auto source = index == now.size() ? before.size() : best.sources[index]) {
            pairGap(before, now, bestShift, old, *source, fresh, index, best);
            old = *source + 1;
            fresh = index + 1;
        }
    }
    return best;
}

} // namespace chicane::tiled
