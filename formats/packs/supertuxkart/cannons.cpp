#include "formats/packs/supertuxkart/cannons.h"

#include "core/level/level_queries.h"

namespace chicane::stk {
namespace {

std::array<Vec3, 2> lineAcross(const Rung& rung, double halfWidth) {
    return {rung.point.position - rung.point.right * halfWidth, rung.point.position + rung.point.right * halfWidth};
}

/// With its corners cut off, since a kart turns at once to face along each piece.
std::vector<Vec3> rounded(std::vector<Vec3> curve) {
    for (int pass = 0; pass < 3; ++pass) {
        std::vector<Vec3> finer{curve.front()};
        for (std::size_t index = 1; index < curve.size(); ++index) {
            finer.insert(finer.end(), {glm::mix(curve[index - 1], curve[index], 0.25),
                                       glm::mix(curve[index - 1], curve[index], 0.75)});
        }
        finer.push_back(curve.back());
        curve = std::move(finer);
    }
    return curve;
}

Cannon flight(const Rung& from, double halfWidth, const Rung& to, double height, double seconds) {
    const Vec3& start = from.point.position;
    const Vec3& end = to.point.position;
    const double distance = glm::distance(start, end) + 40;
    const Vec3 lead = from.forward() * (0.1 * distance);
    const Vec3 tail = to.forward() * (0.2 * distance);
    return {lineAcross(from, halfWidth),
            {to.left(), to.right()},
            rounded({start, start + lead + up * height, end - tail + up * height, end - tail / 3.0 + up * (height / 16),
                     end}),
            (distance + 2 * height) / seconds};
}

double halfWidthOfTeleporter(const Level& level, const Rung& entry) {
    double half = entry.width / 2;
    const Box near = Box{entry.point.position, entry.point.position}.grown(chassisHalfSize.z);
    forEachNear(level, &ChunkIndex::volumes, near, [&](const Volume& volume) {
        half = std::max(half, volume.effect == Effect::Teleport ? volume.localBox.size().x / 2 : 0);
    });
    return half;
}

/// The beam that holds a car which stands here, and the place along it.
std::optional<std::pair<const BeamPath*, double>> beamOver(const Level& level, const Vec3& position) {
    for (const std::int32_t index : level.beamsNear(position)) {
        if (const double place = level.beams[index]->roughPlace(position + up * rideHeight); place >= 0) {
            return std::pair(level.beams[index].get(), place);
        }
    }
    return std::nullopt;
}

/// A cannon takes the steering away. That is faithful only where a beam flies a car, or turns it harder than a kart
/// can.
bool needsCannon(const Level& level, const Rung& rung) {
    constexpr double tightestRadius = 120;
    const auto beam = beamOver(level, rung.point.position);
    return !rung.hasFloor || (beam && beam->first->leastRadius() < tightestRadius);
}

/// With no ramp or beam, only a force field can have thrown a car over it.
bool beginsThrownGap(Arm::const_iterator lip, Arm::const_iterator end) {
    constexpr double steepestCrossing = 0.3;
    if (!lip->hasFloor || lip[1].hasFloor || lip->point.leastSpeed > 0 || lip->point.airborne || lip->point.isOnStunt) {
        return false;
    }
    const auto landing = std::ranges::find_if(lip + 1, end, &Rung::hasFloor);
    return landing != end &&
           std::none_of(lip, landing,
                        [](const Rung& rung) { return rung.point.carried || rung.point.leastSpeed > 0; }) &&
           lip->point.position.y - landing->point.position.y <
               steepestCrossing * flatDistance(lip->point.position, landing->point.position);
}

Cannon ride(const Level& level, std::span<const Rung> rungs) {
    double radius = BeamSpec{}.radius;
    double speed = level.car.topSpeed;
    double count = 1;
    std::vector<Vec3> curve;
    for (const Rung& rung : rungs) {
        curve.push_back(rung.point.position);
        if (const auto beam = beamOver(level, rung.point.position)) {
            radius = beam->first->spec().radius;
            speed += std::max(level.car.topSpeed, beam->first->speedAt(beam->second));
            ++count;
        }
    }
    // Where a kart that missed it would fall, it takes the whole road.
    const bool isNeeded = !std::ranges::all_of(rungs, &Rung::hasFloor);
    return {lineAcross(rungs.front(), isNeeded ? std::max(radius, rungs.front().width / 2) : radius),
            {rungs.back().left(), rungs.back().right()},
            rounded(curve),
            speed / count};
}

} // namespace

void addCannons(const Level& level, Arm& arm, std::vector<Cannon>& cannons) {
    const auto canLand = [](const Rung& rung) { return rung.hasFloor && !rung.point.carried && !rung.point.airborne; };
    // Never from the first rung, which is the start line or is shared with another arm.
    for (auto first = arm.begin() + 1, free = first; first + 1 < arm.end(); ++first) {
        auto last = first + 1;
        if (first->teleports) {
            constexpr double seconds = 0.6;
            cannons.push_back(flight(*first, halfWidthOfTeleporter(level, *first), *last, 0, seconds));
        } else if (first->point.carried) {
            // It ends short of a teleporter, whose own line a kart has yet to cross.
            while (last + 1 != arm.end() && !canLand(*last) && !last->teleports && !last[1].teleports) {
                ++last;
            }
            if (std::none_of(first, last, [&](const Rung& rung) { return needsCannon(level, rung); })) {
                first = last - 1;
                continue;
            }
            while (first != free && !first->hasFloor) {
                --first;
            }
            cannons.push_back(ride(level, {first, last + 1}));
        } else if (beginsThrownGap(first, arm.end())) {
            last = std::ranges::find_if(last, arm.end(), &Rung::hasFloor);
            const double length = glm::distance(first->point.position, last->point.position);
            cannons.push_back(flight(*first, first->width / 2, *last, length / 6, 1.5 * length / level.car.topSpeed));
        } else {
            continue;
        }
        std::for_each(first, last + 1, [](Rung& rung) { rung.isFlown = true; });
        free = last;
        first = last - 1;
    }
}

Cannon cannonHome(const Level& level, const Rung& from, const Rung& to) {
    constexpr double seconds = 4;
    const double top = std::max(level.builtBounds().max.y, level.ground.highest);
    return flight(from, from.reach, to, top - std::min(from.point.position.y, to.point.position.y) + 60, seconds);
}

} // namespace chicane::stk
