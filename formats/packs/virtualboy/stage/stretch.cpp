#include "formats/packs/virtualboy/stage/stretch.h"

namespace chicane::vb {

Vec3 Stretch::under(const Vec3& point) const {
    const Vec3 offset = point - from;
    const double grade = (to.y - from.y) / flatDistance(from, to);
    return {point.x, from.y + grade * glm::dot(offset, heading()) + bank() * glm::dot(offset, rightOf(heading())),
            point.z};
}

std::optional<Span> Stretch::sharesOver(const Vec3& a, const Vec3& b, double inset) const {
    // So that a line along the joint of two stretches is over both.
    constexpr double overlap = 0.05;
    Span shares{0, 1};
    const auto keepInside = [&](const Vec3& first, const Vec3& second, const Vec3& inwards, double margin) {
        Vec3 normal = flatDistance(first, second) > overlap ? rightOf(second - first) : inwards;
        normal *= glm::dot(normal, inwards) < 0 ? -1 : 1;
        const double atA = glm::dot(a - first, normal) - margin;
        const double atB = glm::dot(b - first, normal) - margin;
        if (atA < 0) {
            shares.from = std::max(shares.from, atB < 0 ? 1 : atA / (atA - atB));
        } else if (atB < 0) {
            shares.to = std::min(shares.to, atA / (atA - atB));
        }
    };
    keepInside(from - fromSide, to - toSide, rightOf(heading()), inset);
    keepInside(from + fromSide, to + toSide, -rightOf(heading()), inset);
    keepInside(from - fromSide, from + fromSide, heading(), -overlap);
    keepInside(to - toSide, to + toSide, -heading(), -overlap);
    return shares.from < shares.to ? std::optional(shares) : std::nullopt;
}

} // namespace chicane::vb
