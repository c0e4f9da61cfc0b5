#include "core/edits/roads/stunt_edits.h"

#include "core/baking/bake.h"
#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/road_footing.h"

namespace chicane {

namespace {

/// Gives the frame that a shape is drawn in, for each distance ahead. Its x is to the right.
using StuntGuide = std::function<std::pair<Vec3, Mat3>(double ahead)>;

Vec3 rounded(const Vec3& vector, double stepsPerUnit) {
    return glm::round(vector * stepsPerUnit) / stepsPerUnit + 0.0;
}

/// Its knots, and as few between them as exact arcs need to follow it.
std::vector<std::size_t> samplesToKeep(const StuntShape& shape) {
    constexpr double radiansApart = 0.5;
    const std::vector<StuntShape::Sample>& samples = shape.samples;
    std::vector<double> costs{0, 0};
    for (std::size_t index = 2; index < samples.size(); ++index) {
        const auto faceAt = [&](std::size_t at) { return unitOr(samples[at].face, up); };
        const Vec3 in = samples[index - 1].position - samples[index - 2].position;
        const Vec3 out = samples[index].position - samples[index - 1].position;
        const double turn =
            std::max(glm::distance(unitOr(in, up), unitOr(out, up)), glm::distance(faceAt(index - 1), faceAt(index)));
        // Where it eases in, it turns little but changes much.
        costs.push_back(costs.back() +
                        std::max(turn / radiansApart, samples[index].face == Vec3{0} ? 0 : glm::length(out) / 60));
    }
    std::vector<std::size_t> kept{0};
    for (std::size_t knot = 1; knot < samples.size(); ++knot) {
        if (!samples[knot].isKnot && knot + 1 < samples.size()) {
            continue;
        }
        const std::size_t first = kept.back();
        const double cost = costs[knot] - costs[first];
        for (int part = 1, parts = samples[first].isGap ? 1 : static_cast<int>(cost + 0.9); part < parts; ++part) {
            kept.push_back(std::ranges::lower_bound(costs, costs[first] + cost * part / parts) - costs.begin());
        }
        kept.push_back(knot);
    }
    return kept;
}

/// Its first point is the entry itself, with what holds along the piece's first stretch.
PlacedStunt laidAlong(const StuntShape& shape, const RoadPoint& entry, const StuntGuide& guide) {
    const auto placeOf = [&](std::size_t index) {
        const Vec3& local = shape.samples[index].position;
        const auto [origin, axes] = guide(local.z);
        return origin + axes * Vec3{local.x, local.y, 0};
    };
    const std::size_t last = shape.samples.size() - 1;
    PlacedStunt placed{.grips = {placeOf(shape.grips[0]), placeOf(shape.grips[1])}};
    for (const std::size_t index : samplesToKeep(shape)) {
        const StuntShape::Sample& sample = shape.samples[index];
        const Mat3 axes = guide(sample.position.z).second;
        const Vec3 tangent =
            unitOr(placeOf(std::min(index + 1, last)) - placeOf(std::max<std::size_t>(index, 1) - 1), axes[2]);
        const Vec3 face = sample.face == Vec3{0} && axes[1] != up ? axes[1] : axes * sample.face;
        RoadPoint point = entry;
        if (index > 0) {
            // Its ends are level, which one sample beside them does not quite show.
            point = pointLike(entry, rounded(placeOf(index), 100),
                              rounded(index == last ? unitOr(flatIn(tangent, axes[1]), tangent) : tangent, 1e4));
            point.face = rounded(unitOr(flatIn(face, tangent), Vec3{0}), 1e4);
            point.bankDegrees =
                std::round(10 * sample.bankDegrees) / 10 + 360 * std::round(entry.bankDegrees / 360) + 0.0;
            point.curlDegrees = sample.curlDegrees;
            point.width = sample.width > 0 ? sample.width : entry.width;
        }
        point.isGap = sample.isGap;
        point.style = sample.isMagnetic ? magneticStyleName : entry.style;
        placed.piece.points.push_back(std::move(point));
    }
    return placed;
}

/// Unbanked, so that the piece sets out level.
RoadPoint levelPointAt(const ArcRoad& road, std::size_t piece, double t) {
    const RoadPoint& from = road.points[piece];
    const CurveFrame frame = ArcPiece(from, road.pieceEnd(piece)).frameAt(t);
    RoadPoint point = pointLike(from, rounded(frame.position, 100), rounded(frame.tangent, 1e6));
    point.width = std::round(glm::mix(from.width, road.pieceEnd(piece).width, easedShare(t)));
    point.bankDegrees = 360 * std::round(from.bankDegrees / 360) + 0.0;
    return point;
}

/// A stretch of road that a piece is to take the place of.
struct StuntRoom {
    RoadPoint entry;
    RoadPoint exit;
    std::size_t keptBefore; ///< The last point before it.
    std::size_t keptAfter;  ///< The first one after it, counted on past the end of a closed road.
};

Result<StuntRoom> roomAt(const ArcRoad& road, double place, double length) {
    // A shorter piece than this would be a kink.
    constexpr double margin = 20;
    const std::size_t count = road.points.size();
    const std::vector<Attitude> attitudes = attitudesOf(road);
    const auto curveOf = [&](std::size_t piece) {
        return ArcPiece(road.points[piece % count], road.pieceEnd(piece % count));
    };
    const std::size_t first = std::min(static_cast<std::size_t>(place), road.pieceCount() - 1);
    const double start = std::max(curveOf(first).lengthUpTo(place - static_cast<double>(first)), margin);
    if (road.closed && length > lengthOf(road) / 2) {
        return fail("It needs {:.0f} m, which is over half of this lap: draw a longer road", length / unitsPerMetre);
    }
    double left = start + length;
    for (std::size_t piece = first; road.closed || piece < road.pieceCount(); left -= curveOf(piece++).length()) {
        if (isStunt(road.points[piece % count], attitudes[piece % count])) {
            return fail("It needs {:.0f} m of plain road ahead, and another stunt is in the way",
                        length / unitsPerMetre);
        }
        if (left + margin < curveOf(piece).length()) {
            return StuntRoom{levelPointAt(road, first, curveOf(first).parameterAt(start)),
                             levelPointAt(road, piece % count, curveOf(piece).parameterAt(std::max(left, 0.0))), first,
                             piece + 1};
        }
    }
    return fail("It needs {:.0f} m of road ahead: click further back, or on the road's end", length / unitsPerMetre);
}

Result<PlacedStunt> withStuntInserted(ArcRoad road, double place, const StuntSpec& spec) {
    const StuntShape shape =
        shapeOf(spec, road.points[static_cast<std::size_t>(place) % road.points.size()].width, true);
    const double length = shape.samples.back().position.z;
    return roomAt(road, place, length).and_then([&](const StuntRoom& room) -> Result<PlacedStunt> {
        double widest = 0;
        std::ranges::for_each(shape.samples, [&](const StuntShape::Sample& sample) {
            widest = std::max(widest, std::abs(sample.position.x));
        });
        if (pieceFault(room.entry, room.exit) != PieceFault::None ||
            ArcPiece(room.entry, room.exit).leastRadius() < widest + 2 * room.entry.width) {
            return fail("The road bends too much in the {:.0f} m that it needs: try a straighter stretch",
                        length / unitsPerMetre);
        }
        const ArcPiece curve(room.entry, room.exit);
        PlacedStunt placed = laidAlong(shape, room.entry, [&](double ahead) {
            const double within = std::clamp(ahead, 0.0, length);
            const CurveFrame frame = curve.frameAt(within / length);
            return std::pair(frame.position + frame.tangent * (ahead - within),
                             Mat3{rightOf(frame.tangent), up, frame.tangent});
        });
        placed.piece.points.back() = room.exit;
        std::vector<RoadPoint>& points = road.points;
        const auto at = [&](std::size_t index) {
            return points.begin() + static_cast<std::ptrdiff_t>(std::min(index, points.size()));
        };
        const std::size_t wrapped = room.keptAfter - std::min(room.keptAfter, points.size());
        points.insert(points.erase(at(room.keptBefore + 1), at(room.keptAfter)), placed.piece.points.begin(),
                      placed.piece.points.end());
        points.erase(points.begin(), at(wrapped));
        placed.road = std::move(road);
        return placed;
    });
}

void flatten(ArcRoad& road, const Stunt& stunt) {
    const std::span points = std::span(road.points).subspan(stunt.firstPiece, stunt.endPiece - stunt.firstPiece);
    const RoadPoint exit = road.pieceEnd(stunt.endPiece - 1);
    const bool turnsOver = stunt.kind == StuntKind::Loop || stunt.kind == StuntKind::Corkscrew;
    const bool isSkipped = turnsOver && pieceFault(points.front(), exit) == PieceFault::None;
    for (RoadPoint& point : points) {
        const double share = static_cast<double>(&point - points.data()) / static_cast<double>(points.size());
        point.position.y = glm::mix(points.front().position.y, exit.position.y, share);
        point.velocity = share > 0 ? unitOr(flat(point.velocity), exit.velocity) : point.velocity;
        point.face = Vec3{0};
        point.bankDegrees = point.curlDegrees = 0;
        point.isGap = false;
    }
    if (isSkipped) {
        const auto first = road.points.begin() + static_cast<std::ptrdiff_t>(stunt.firstPiece);
        road.points.erase(first + 1, first + std::ssize(points));
    }
}

} // namespace

PlacedStunt withStuntAdded(ArcRoad road, const StuntSpec& spec, bool returns) {
    RoadPoint& entry = road.points.back();
    Placement frame = frameAt(road, road.points.size() - 1);
    // From a road that is more or less upright, it stands upright.
    if (frame.upward.y > 0.8) {
        entry.face = Vec3{0};
        entry.bankDegrees = 360 * std::round(entry.bankDegrees / 360) + 0.0;
        frame = {entry.position, unitOr(flat(frame.forward), {0, 0, 1})};
    }
    PlacedStunt placed = laidAlong(shapeOf(spec, entry.width, returns), entry, [&](double ahead) {
        return std::pair(frame.toWorld({0, 0, ahead}), Mat3{-frame.axes()[0], frame.upward, frame.forward});
    });
    road.points.pop_back();
    road.points.insert(road.points.end(), placed.piece.points.begin(), placed.piece.points.end());
    placed.road = std::move(road);
    return placed;
}

Result<PlacedStunt> placeStunt(const StuntSite& site, const StuntSpec& spec) {
    const ArcRoad& road = site.road;
    const auto pieces = static_cast<double>(road.pieceCount());
    if (!road.closed && site.place >= pieces) {
        return withStuntAdded(road, spec, false);
    }
    if (!site.runsBack && (road.closed || site.place > 0)) {
        return withStuntInserted(road, site.place, spec);
    }
    const double place = static_cast<double>(road.points.size() - 1) - site.place;
    return placeStunt({reversed(road), place < 0 ? place + pieces : place}, spec).map([](PlacedStunt placed) {
        placed.road = reversed(placed.road);
        return placed;
    });
}

Result<Track> putStunt(const Track& track, const ArcRoad& road) {
    const RoadFloor before(*track.arcRoads.find(road.id));
    const RoadFloor after(road);
    for (const PlacedMarker& marker : track.markers) {
        if (before.under(marker.position, 0) && !after.under(marker.position, 0)) {
            return fail("It would cover the {}: put it further away",
                        marker.kind == MarkerKind::Grid ? "start" : nameOf(marker.kind));
        }
    }
    return putObject(track, road);
}

ArcRoad withStuntShrunk(ArcRoad road, const Stunt& stunt, double factor) {
    const RoadPoint& entry = road.points[stunt.firstPiece];
    RoadPoint& exit = road.points[stunt.endPiece % road.points.size()];
    if (stunt.kind == StuntKind::Jump) {
        exit.position = rounded(exit.position + flat(entry.position - exit.position) * (1 - factor), 100);
    } else if (stunt.kind == StuntKind::Loop || stunt.kind == StuntKind::Corkscrew) {
        // A loop keeps its width, so that it still passes itself.
        const Placement frame{entry.position, unitOr(flat(entry.velocity + exit.velocity), {0, 0, 1})};
        const Vec3 scale{1, stunt.kind == StuntKind::Loop ? factor : 1, factor};
        for (std::size_t piece = stunt.firstPiece; piece < stunt.endPiece; ++piece) {
            RoadPoint& point = road.points[(piece + 1) % road.points.size()];
            point.position = rounded(frame.toWorld(frame.toLocal(point.position) * scale), 100);
            point.velocity = rounded(glm::normalize(frame.turn(frame.turnBack(point.velocity) * scale)), 1e4);
        }
    }
    return road;
}

ArcRoad withStuntMagnetic(ArcRoad road, const Stunt& stunt) {
    for (std::size_t piece = stunt.firstPiece; piece < stunt.endPiece; ++piece) {
        road.points[piece].style = magneticStyleName;
    }
    return road;
}

Baked withoutStunts(const Baked& baked) {
    Track track = baked.track;
    for (const auto& arc : baked.arcs) {
        if (!arc->stunts.empty()) {
            ArcRoad road = *arc->road();
            std::for_each(arc->stunts.rbegin(), arc->stunts.rend(), [&](const Stunt& stunt) { flatten(road, stunt); });
            track.arcRoads.put(std::move(road));
        }
    }
    if (track.arcRoads == baked.track.arcRoads) {
        return baked;
    }
    // Those that were placed on a stunt would be left in the air.
    if (std::ranges::any_of(baked.level.route->waypoints,
                            [](const RouteWaypoint& gate) { return gate.upward != up; }) &&
        !baked.markersOf(MarkerKind::Grid).empty()) {
        track.waypoints = {};
    }
    return bake(std::move(track), baked.assets, &baked);
}

} // namespace chicane
