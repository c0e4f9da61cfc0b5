#include "core/analysis/rules/rules.h"

#include "core/baking/route/route_queries.h"
#include "core/baking/tiles/stack_bake.h"
#include "core/level/level_queries.h"

#include <utility>

namespace chicane::rules {
namespace {

constexpr double steepestSine = 0.55;

Result<Track> addTerrain(const Baked& baked, Random& /*random*/) {
    Track track = baked.track;
    track.terrain.emplace();
    return track;
}

Problem underGroundAt(const Vec3& place) {
    return {"blocked-arc-road",
            Severity::Warning,
            " dips under the ground here: raise its points with Alt+drag",
            place,
            {},
            {"Dig a Cutting", addTerrain}};
}

Problem steepAt(const Vec3& place) {
    return {"steep-arc-road", Severity::Warning, " is too steep here for cars to climb: lower its points with Alt+drag",
            place};
}

/// Whether cars are fast enough for it is for the lab to say.
std::optional<Problem> problemOnStunt(const Level& level, const Stunt& stunt, const ArcStation& from,
                                      const ArcStation& to) {
    if (stunt.kind == StuntKind::Climb && !stunt.isMagnetic && std::abs(from.tangent.y) > steepestSine) {
        return steepAt(from.position);
    }
    if (!level.ground.isTerrain && from.position.y - std::abs(from.across().y) * from.width / 2 < -1) {
        return underGroundAt(from.position);
    }
    for (const double share : {0.0, -0.25, 0.25}) {
        const auto pointAt = [&](const ArcStation& at) {
            return at.placement().toWorld({at.curlDegrees == 0 ? share * at.width : 0, carBox.max.y, 0});
        };
        const Vec3 span = pointAt(to) - pointAt(from);
        if (castRay(level, pointAt(from), unitOr(span, up), glm::length(span)).found()) {
            return Problem{"blocked-arc-road", Severity::Warning,
                           " runs into something solid here: erase that, or move the road", from.position};
        }
    }
    return std::nullopt;
}

std::optional<Problem> problemBetween(const Baked& baked, const RoadGraph& roads, const ArcStation& from,
                                      const ArcStation& to) {
    const Vec3& place = from.position;
    if (std::abs(from.tangent.y) > steepestSine) {
        return steepAt(place);
    }
    if (!baked.level.ground.isTerrain && place.y < -0.5) {
        return underGroundAt(place);
    }
    const auto wallAt = [&](double shareOfWidth) {
        const auto pointAt = [&](const ArcStation& at) {
            return at.position + at.across() * (shareOfWidth * at.width) + up * bonnetHeight;
        };
        return firstWall(baked.level, pointAt(from), pointAt(to));
    };
    // What a designer stands on the road is an obstacle, and the route's own rule says whether cars get past it.
    const auto isPlaced = [&](const Vec3& wall) {
        const Solid* solid =
            solidInWayOf(baked.level, {wall - up * bonnetHeight, unitOr(flat(from.tangent), {0, 0, 1})});
        return solid != nullptr && (solid->source == Category::Wall || solid->source == Category::Prop ||
                                    solid->source == Category::Object);
    };
    if (const std::optional<Vec3> wall = wallAt(0); wall && (wallAt(-0.2) || wallAt(0.2)) && !isPlaced(*wall)) {
        return Problem{"blocked-arc-road", Severity::Warning,
                       " runs into something solid here: erase that, or move the road", *wall};
    }
    if (const RayHit roof = castRay(baked.level, place + up, up, leastHeadroom - 1.1); roof.found()) {
        return lowHeadroomAt(place, roof.distance + 1);
    }
    // Another arc road reports its own headroom.
    const Vec3 under = place - up * (deckThickness + 1.5);
    const std::optional<double> floor = roads.surfaceHeightAt(under);
    if (floor && roads.pieceAt(under).kind == RoadPiece::Kind::Tile && place.y - *floor > 1 &&
        place.y - deckThickness - *floor < leastHeadroom) {
        return lowHeadroomAt(place, std::max(0.0, place.y - deckThickness - *floor));
    }
    return std::nullopt;
}

} // namespace

void arcRoadWays(const Baked& baked, Problems& problems) {
    constexpr double stride = 12;
    const RoadGraph roads(baked);
    for (const auto& arc : baked.arcs) {
        // One problem stands for a whole run of stations that have it.
        std::string lastRule;
        for (std::size_t from = 0, to = 1; arc->road() != nullptr && to < arc->stations.size(); ++to) {
            if (arc->stations[to].distance - arc->stations[from].distance < stride) {
                continue;
            }
            const Stunt* stunt = arc->stuntAfter(from) != nullptr ? arc->stuntAfter(from) : arc->stuntAfter(to - 1);
            const ArcStation& start = arc->stations[std::exchange(from, to)];
            std::optional<Problem> problem = stunt != nullptr
                                                 ? problemOnStunt(baked.level, *stunt, start, arc->stations[to])
                                                 : problemBetween(baked, roads, start, arc->stations[to]);
            if (std::exchange(lastRule, problem ? problem->rule : "") != lastRule && problem) {
                problem->message =
                    problem->rule == "low-headroom" ? problem->message : titleOf(*arc->road()) + problem->message;
                problem->object = refOf(*arc->road());
                problem->fix =
                    problem->rule == "steep-arc-road" && baked.track.terrain ? fixByLaying(*arc->road()) : problem->fix;
                problems.push_back(*problem);
            }
        }
    }
}

} // namespace chicane::rules
