#include "core/baking/arcs/road_bed.h"

#include "core/baking/parts/mesh_parts.h"
#include "core/baking/parts/structure_bake.h"

namespace chicane {
namespace {

/// Without what a curved band rises by.
Vec3 footOf(const CrossSection::Point& point) {
    return point.underside + up * deckThickness;
}

/// From the left foot over the crown to the right one, this share of the way through the lining from its inside.
std::vector<Vec3> liningProfile(const CrossSection& section, double share) {
    const std::vector<Vec3>& left = section.uprights[section.uprights.size() - 2].outline;
    const std::vector<Vec3>& right = section.uprights.back().outline;
    const std::size_t last = left.size() - 1;
    std::vector<Vec3> profile;
    profile.reserve(last);
    for (std::size_t index = 0; index <= last / 2; ++index) {
        profile.push_back(glm::mix(left[last - index], left[index], share));
    }
    for (std::size_t index = last / 2; index-- > 0;) {
        profile.push_back(glm::mix(right[index], right[last - index], share));
    }
    return profile;
}

/// Under the deck between two of its points.
Slab slabUnder(std::span<const CrossSection> sections, std::size_t left, std::size_t right, Earthwork work) {
    const auto middleOf = [&](const CrossSection& section) {
        return (footOf(section.deck[left]) + footOf(section.deck[right])) / 2.0;
    };
    const auto spanOf = [&](const CrossSection& section) {
        return footOf(section.deck[left]) - footOf(section.deck[right]);
    };
    const Vec3 course = sections.back().station.position - sections.front().station.position;
    const Placement frame{(middleOf(sections.front()) + middleOf(sections.back())) / 2.0,
                          unitOr(flat(course), {0, 0, 1})};
    const Vec3 across = frame.turnBack(spanOf(sections.front()) + spanOf(sections.back()));
    // Inside a hairpin it has next to no length, and takes the gradient of the road's middle.
    const double rise = middleOf(sections.back()).y - middleOf(sections.front()).y;
    const double run = std::max({glm::dot(middleOf(sections.back()) - middleOf(sections.front()), frame.forward),
                                 glm::length(flat(course)), 1.0});
    Slab slab{frame, Vec2{0}, glm::clamp(Vec2{across.y / std::max(across.x, 0.1), rise / run}, -1.5, 1.5), work};
    double lowest = 0;
    for (const CrossSection& section : sections) {
        for (std::size_t point = left; point <= right; ++point) {
            const Vec3 local = frame.toLocal(footOf(section.deck[point]));
            slab.half = glm::max(slab.half, glm::abs(Vec2{local.x, local.z}));
            lowest = std::min(lowest, local.y - glm::dot(slab.gradient, Vec2{local.x, local.z}));
        }
    }
    slab.frame.position.y += lowest - bedDepth;
    return slab;
}

/// Level, and under the lowest of it.
Slab slabUnderStunt(std::span<const CrossSection> sections) {
    const Placement frame{sections.front().station.position, unitOr(flat(sections.front().station.tangent), {0, 0, 1})};
    Box box;
    for (const CrossSection& section : sections) {
        for (const CrossSection::Point& point : section.deck) {
            box.include(frame.toLocal(point.top));
        }
    }
    return {{frame.toWorld({box.centre().x, box.min.y - bedDepth, box.centre().z}), frame.forward},
            Vec2{box.size().x, box.size().z} / 2.0,
            Vec2{0},
            Earthwork::Bridge};
}

Slab tunnelSlab(std::span<const CrossSection> sections) {
    // Into the next, which a bend turns away from it.
    constexpr double overlap = 2;
    const CrossSection& middle = sections[sections.size() / 2];
    Slab slab = slabUnder(sections, 0, middle.deck.size() - 1, Earthwork::Tunnel);
    std::vector<Vec3> profile = liningProfile(middle, 0.5);
    // A banked deck is level beyond its shoulders, so its lower side dips under the line between its edges.
    const Vec3 left = footOf(middle.deck.front());
    const Vec3 right = footOf(middle.deck.back());
    double dip = 0;
    for (const CrossSection::Point& point : middle.deck) {
        dip = std::max(dip, glm::mix(left.y, right.y, nearestShare(flat(left), flat(right), flat(point.top))) -
                                footOf(point).y);
    }
    profile.front().y = left.y - dip - 0.9 * bedDepth;
    profile.back().y = right.y - dip - 0.9 * bedDepth;
    for (std::size_t index = 0; index < profile.size(); ++index) {
        const Vec3 edge = profile[(index + 1) % profile.size()] - profile[index];
        slab.bore.push_back(HalfSpace::behind(profile[index], unitOr(glm::cross(edge, middle.station.tangent), up)));
        slab.roofHeight = std::max(slab.roofHeight, profile[index].y - slab.frame.position.y);
    }
    for (const double sense : {-1.0, 1.0}) {
        slab.bore.push_back(HalfSpace::behind(
            slab.frame.position + slab.frame.forward * (sense * (slab.half.y + overlap)), slab.frame.forward * sense));
    }
    return slab;
}

} // namespace

void addBedSlabs(std::vector<Slab>& slabs, std::span<const CrossSection> sections, Earthwork work) {
    if (work == Earthwork::Tunnel) {
        slabs.push_back(tunnelSlab(sections));
        return;
    }
    if (sections.back().station.ownShare > 0 || sections.front().station.ownShare > 0) {
        slabs.push_back(slabUnderStunt(sections));
        return;
    }
    // A banked road is level beyond its shoulders, so it takes a slab for each flat part.
    const auto isFlatBetween = [&](std::size_t left, std::size_t right) {
        constexpr double tolerance = 0.1;
        const std::vector<CrossSection::Point>& deck = sections[sections.size() / 2].deck;
        return std::ranges::all_of(std::span(deck).subspan(left, right - left), [&](const CrossSection::Point& point) {
            return glm::distance(nearestOnSegment(footOf(deck[left]), footOf(deck[right]), footOf(point)),
                                 footOf(point)) < tolerance;
        });
    };
    const std::size_t last = sections.front().deck.size() - 1;
    for (std::size_t left = 0, right = 1; left < last; left = right++) {
        while (right < last && isFlatBetween(left, right + 1)) {
            ++right;
        }
        slabs.push_back(slabUnder(sections, left, right, work));
    }
}

void addPortal(Contents& contents, const CrossSection& section) {
    constexpr double border = 8;
    if (!section.hasRoomForWall[0] || !section.hasRoomForWall[1]) {
        return;
    }
    const Vec3 origin = section.station.position;
    const Vec3 right = rightOf(section.station.tangent);
    const Vec3 depth = unitOr(flat(section.station.tangent), {0, 0, 1}) * 2.5;
    // Just outside the lining's face, so that it stands in no car's way.
    const std::vector<Vec3> mouth = liningProfile(section, 0.05);
    const Vec3 middle = (mouth.front() + mouth.back()) / 2.0;
    const double widening = 1 + 2 * border / flatDistance(mouth.front(), mouth.back());
    const double top = mouth[mouth.size() / 2].y + border;
    const auto rimAt = [&](std::size_t index) {
        const bool isFoot = index == 0 || index + 1 == mouth.size();
        return flat(middle + right * (glm::dot(mouth[index] - middle, right) * widening)) +
               up * (isFoot ? mouth[index].y - border : top);
    };
    Mesh mesh{.texture = {2, 1, {concrete.scaled(1.06), concrete.scaled(0.92)}}};
    for (std::size_t index = 0; index + 1 < mouth.size(); ++index) {

        const auto add = [&](const std::array<Vec3, 4>& corners) {
            addFace(mesh, corners, std::vector(4, glm::vec2{index % 2 == 0 ? 0.25F : 0.75F, 0.5F}));
        };
        const Vec3 a = mouth[index] - origin;
        const Vec3 b = mouth[index + 1] - origin;
        const Vec3 c = rimAt(index + 1) - origin;
        const Vec3 d = rimAt(index) - origin;
        add({a - depth, b - depth, c - depth, d - depth});
        add({d + depth, c + depth, b + depth, a + depth});
        add({d - depth, c - depth, c + depth, d + depth});
        add({a + depth, b + depth, b - depth, a - depth});
    }
    addSolid(contents, {origin}, trianglesOf(mesh), Category::ArcRoad);
    addMesh(contents, {origin}, std::move(mesh), Category::ArcRoad);
}

} // namespace chicane
