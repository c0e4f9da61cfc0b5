#include "core/edits/objects/road_riders.h"

#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/road_footing.h"
#include <ranges>

namespace chicane {
namespace {

bool hasSameShape(const RoadPoint& first, const RoadPoint& second) {
    return std::tie(first.position, first.velocity, first.width, first.bankDegrees) ==
           std::tie(second.position, second.velocity, second.width, second.bankDegrees);
}

bool isMovedWhole(const ArcRoad& old, const ArcRoad& now) {
    return std::ranges::equal(old.points, now.points, std::not_equal_to{}, &RoadPoint::position, &RoadPoint::position);
}

bool isReversalOf(const ArcRoad& old, const ArcRoad& now) {
    return std::ranges::equal(old.points, now.points | std::views::reverse, {}, &RoadPoint::position,
                              &RoadPoint::position);
}

/// It never overshoots, so a hill has no dip at its foot and a valley none under the ground.
double smoothGradientAt(const ArcRoad& road, std::size_t index) {
    const std::size_t count = road.points.size();
    if (!road.closed && (index == 0 || index + 1 == count)) {
        return 0;
    }
    const Vec3 in = road.points[index].position - road.points[(index + count - 1) % count].position;
    const Vec3 out = road.pieceEnd(index).position - road.points[index].position;
    return in.y * out.y <= 0 ? 0 : 2 / (glm::length(flat(in)) / in.y + glm::length(flat(out)) / out.y);
}

/// A slope that the designer set stays.
void smoothHills(const ArcRoad& old, ArcRoad& now) {
    constexpr double sameGradient = 1e-3;
    const std::size_t count = now.points.size();
    const bool grewAtFront = count == old.points.size() + 1 && now.points[1].position == old.points[0].position;
    const bool grewAtBack =
        count == old.points.size() + 1 && now.points[count - 2].position == old.points.back().position;
    if (count != old.points.size() && !grewAtFront && !grewAtBack) {
        return;
    }
    for (std::size_t index = 0; index < old.points.size(); ++index) {
        const std::size_t place = index + (grewAtFront ? 1 : 0);
        const auto riseBeside = [](const ArcRoad& road, std::size_t at) {
            const double own = road.points[at].position.y;
            return Vec2{road.pieceEnd(at + road.points.size() - 2).position.y - own,
                        road.pieceEnd(at).position.y - own};
        };
        const double had = gradientOf(old.points[index]);
        const double wanted = smoothGradientAt(now, place);
        const double wantedBefore = smoothGradientAt(old, index);
        const bool wasRaised = glm::distance(riseBeside(old, index), riseBeside(now, place)) > 1e-6;
        const bool isFree = now.points[place].face == Vec3{0} && std::abs(wanted) < steepestPlainSine &&
                            (std::abs(had - wantedBefore) < sameGradient || (had == 0 && wasRaised));
        if (isFree && std::abs(wanted - wantedBefore) > 1e-9 && std::abs(gradientOf(now.points[place]) - had) < 1e-9) {
            setGradient(now.points[place], wanted);
        }
    }
}

void keepJoined(const Track& before, const Track& after, const ArcRoad& old, ArcRoad& now) {
    constexpr double furthest = 150;
    for (const std::size_t end : {std::size_t{0}, now.points.size() - 1}) {
        const Vec3 was = old.points[end].position + up * liftOf(old.points[end]);
        RoadPoint& point = now.points[end];
        const Cell cell = cellOfRoadAt(was);
        if (before.size().contains(cell) && before.tiles.at(cell) && after.tiles.cellEquals(cell, before.tiles) &&
            !tileEdgeAt(old, end == 0) && flatDistance(was, point.position) < furthest) {
            point = old.points[end];
        }
        for (const ArcRoad& other : before.arcRoads) {
            const ArcRoad* same = after.arcRoads.find(other.id);
            if (other.id == old.id || same == nullptr || *same != other) {
                continue;
            }
            const RoadFloor floor(other);
            const auto meetsEnd = [&](bool atFront) {
                return !other.closed && endsMeet(endOf(old, end == 0), endOf(other, atFront));
            };
            const std::optional<Footing> footing =
                floor.under(was, 1) && !meetsEnd(true) && !meetsEnd(false)
                    ? floor.nearest({point.position.x, was.y, point.position.z}, furthest)
                    : std::nullopt;
            if (footing) {
                point.position = tidied(footing->station.position);
                seatOn(point, footing->station);
            }
        }
    }
}

/// Takes what stood on the pieces of one road that have changed to the same places on what those have become.
class Carrier {
public:
    Carrier(const Track& before, const ArcRoad& old, const ArcRoad& now)
        : m_before(before),
          m_old(old),
          m_now(now),
          m_floor(old, [this](std::size_t piece) { return hasChanged(piece); }) {}

    template <typename Object>
    void carry(Object& object) const {
        std::vector<Vec3> positions;
        forEachPosition(object, {}, [&](const Vec3& position) { positions.push_back(position); });
        for (std::size_t point = 0; point < positions.size(); ++point) {
            if (const auto ride = rideOf(positions[point], shoulderWidth + barrierThickness);
                ride && !standsOnAnother(positions[point], ride->aside)) {
                object = moved(std::move(object), ride->motion, point);
            }
        }
    }

    /// Only its ends. One that meets this road end to end is let go when that end alone is dragged.
    void carry(ArcRoad& road) const {
        for (const bool atFront : {true, false}) {
            if (road.closed || road.points.size() < 2) {
                return;
            }
            const std::size_t end = atFront ? 0 : road.points.size() - 1;
            const auto meetsEnd = [&](bool ownFront) {
                return !m_old.closed && flatDistance(endOf(m_old, ownFront).position, road.points[end].position) < 1;
            };
            const auto ride = rideOf(road.points[end].position + up * liftOf(road.points[end]), 1);
            if (ride && (isMovedWhole(m_old, m_now) || !(meetsEnd(true) || meetsEnd(false)))) {
                road = moved(std::move(road), ride->motion, end);
                seatOn(road.points[end], ride->station);
            }
        }
    }

private:
    struct Ride {
        Motion motion;
        ArcStation station; ///< Under where it goes.
        double aside;
    };

    /// Where points have come or gone, pieces are counted from both ends.
    bool hasChanged(std::size_t piece) const {
        const auto matches = [&](std::size_t other) {
            return other < m_now.pieceCount() && hasSameShape(m_old.points[piece], m_now.points[other]) &&
                   hasSameShape(m_old.pieceEnd(piece), m_now.pieceEnd(other));
        };
        return !matches(piece) && !matches(piece + m_now.pieceCount() - m_old.pieceCount());
    }

    std::optional<ArcStation> stationFor(const Footing& footing) const {
        if (m_old.points.size() == m_now.points.size() && m_old.closed == m_now.closed) {
            const RoadPoint& from = m_now.points[footing.piece];
            const RoadPoint& to = m_now.pieceEnd(footing.piece);
            return pieceFault(from, to) == PieceFault::None ? std::optional(stationAt(from, to, footing.t))
                                                            : std::nullopt;
        }
        // Points have come or gone, so it goes to the nearest place, unless its road has been cut away.
        const ArcStation& old = footing.station;
        const double reach = m_old.points.size() < m_now.points.size() || m_now.closed
                                 ? chordAfter(m_old, footing.piece) + old.width
                                 : 2 * old.width;
        const std::optional<Footing> nearest = RoadFloor(m_now).nearest(old.position, reach);
        const bool isAbreast =
            nearest && std::abs(glm::dot(flat(old.position - nearest->station.position), nearest->station.tangent)) < 1;
        return isAbreast && (glm::distance(nearest->station.position, old.position) > 0.5 ||
                             nearest->station.bankDegrees != old.bankDegrees)
                   ? std::optional(nearest->station)
                   : std::nullopt;
    }

    std::optional<Ride> rideOf(const Vec3& point, double margin) const {
        const std::optional<Footing> footing = m_floor.under(point, margin);
        const std::optional<ArcStation> now = footing ? stationFor(*footing) : std::nullopt;
        if (!now) {
            return std::nullopt;
        }
        const ArcStation& old = footing->station;
        const Vec3 offset = flat(point - old.position);
        const double toRight = glm::dot(offset, rightOf(old.tangent));
        // Within the lanes it keeps its share of the width, and beside them its distance from the edge.
        const double widening = (now->width - old.width) * std::clamp(toRight / old.width, -0.5, 0.5);
        const double turn = wrapDegrees(headingDegrees(now->tangent) - headingDegrees(old.tangent) + 180) - 180;
        Vec3 to = now->position + Placement::facing({}, turn).turn(offset) + rightOf(now->tangent) * widening;
        const double height = point.y - old.heightBeside(point);
        to.y = now->heightBeside(to) + (height < -1 ? 0 : height);
        const Vec3 shift = glm::round((to - point) * 1e3) / 1e3;
        return Ride{{point, point + shift, std::round(turn * 100) / 100}, *now, std::abs(toRight)};
    }

    /// At a junction, it belongs to the road whose middle is nearer, and to tiles before either.
    bool standsOnAnother(const Vec3& point, double aside) const {
        const Cell cell = cellOfRoadAt(point);
        const auto isNearer = [&](const ArcRoad& other) {
            const std::optional<Footing> footing =
                other.id == m_old.id ? std::nullopt : RoadFloor(other).under(point, 0);
            return footing && flatDistance(footing->station.position, point) < aside + (other.closed ? 0.1 : -0.1);
        };
        return (m_before.size().contains(cell) && m_before.tiles.at(cell)) ||
               std::ranges::any_of(m_before.arcRoads, isNearer);
    }

    const Track& m_before;
    const ArcRoad& m_old;
    const ArcRoad& m_now;
    RoadFloor m_floor;
};

/// Each road that both tracks have, and that differs.
std::vector<std::pair<ArcRoad, ArcRoad>> changedRoads(const Track& before, const Track& after) {
    std::set<std::string> ids;
    after.arcRoads.forEachDifference(before.arcRoads, [&](const ArcRoad& road) { ids.insert(road.id); });
    std::vector<std::pair<ArcRoad, ArcRoad>> pairs;
    for (const std::string& id : ids) {
        const ArcRoad* old = before.arcRoads.find(id);
        const ArcRoad* now = after.arcRoads.find(id);
        if (old != nullptr && now != nullptr && old->pieceCount() > 0 && now->pieceCount() > 0 &&
            !isReversalOf(*old, *now)) {
            pairs.emplace_back(*old, *now);
        }
    }
    return pairs;
}

/// `takesRoads` chooses between the ends of arc roads and everything else.
void carryRiders(const Track& before, Track& after, bool takesRoads) {
    for (const auto& [old, now] : changedRoads(before, after)) {
        const Carrier carrier(before, old, now);
        forEachObject(before, [&, own = &old]<typename Object>(const Object& object) {
            if (std::is_same_v<Object, ArcRoad> != takesRoads || (takesRoads && object.id == own->id)) {
                return;
            }
            Object carried = object;
            carrier.carry(carried);
            const Object* present = carried == object ? nullptr : tableOf<Object>(after).find(object.id);
            if (present != nullptr && *present == object && validateChange(&object, carried)) {
                tableOf<Object>(after).put(std::move(carried));
            }
        });
    }
}

} // namespace

Track withRidersCarried(const Track& before, Track after) {
    carryRiders(before, after, false);
    return after;
}

Track withRoadsFollowed(const Track& before, Track after) {
    for (auto [old, now] : changedRoads(before, after)) {
        if (!now.closed && isMovedWhole(old, now)) {
            keepJoined(before, after, old, now);
        }
        smoothHills(old, now);
        if (validateChange(&old, now)) {
            after.arcRoads.put(std::move(now));
        }
    }
    carryRiders(before, after, true);
    return withRidersCarried(before, std::move(after));
}

} // namespace chicane
