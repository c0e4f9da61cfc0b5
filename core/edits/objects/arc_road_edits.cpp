#include "core/edits/objects/arc_road_edits.h"

#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/objects/road_footing.h"
#include "core/edits/tiles/tile_edits.h"
#include <ranges>

namespace chicane {
namespace {

bool isPlainRoad(const TileView& view, const Cell& cell) {
    return view.kindAt(cell) != nullptr && view.kindAt(cell)->role == TileRole::Road;
}

void addFreeSides(const TileView& view, const Cell& cell, std::vector<Placement>& ends) {
    for (const Side side : allSides) {
        const std::optional<TileEdge> edge = view.edgeOf(cell, side);
        if (edge && (isPlainRoad(view, cell) || view.openingsAt(cell).has(side)) && !view.joinsTileAt(cell, side)) {
            ends.push_back(edge->outwards());
        }
    }
}

bool hasStart(const Track& track, const Assets& assets) {
    const auto carriesGrid = [](const TileKind* kind) {
        return kind != nullptr && kind->marker(MarkerKind::Grid) != nullptr;
    };
    return !track.waypoints.empty() || std::ranges::count(track.markers, MarkerKind::Grid, &PlacedMarker::kind) > 0 ||
           std::ranges::any_of(track.arcRoads, &ArcRoad::closed) || TileView(track.tiles, assets).hasAny(carriesGrid);
}

/// Just past the middle of the straightest long piece, with room for the cars behind it.
PlacedMarker gridOn(const ArcRoad& road) {
    const std::vector<Attitude> attitudes = attitudesOf(road);
    const auto straightLength = [&](std::size_t piece) {
        const ArcPiece curve(road.points[piece], road.pieceEnd(piece));
        return isStunt(road.points[piece], attitudes[piece]) ? 0 : std::min(curve.length(), curve.leastRadius() / 2);
    };
    const std::size_t piece = std::ranges::max(std::views::iota(std::size_t{0}, road.pieceCount()), {},
                                               [&](std::size_t index) { return std::round(straightLength(index)); });
    const ArcStation station = stationAt(road.points[piece], road.pieceEnd(piece), 0.55);
    return {road.id + "-start", glm::round((station.position - up * roadSkin) * 100.0) / 100.0 + 0.0,
            std::round(10 * headingDegrees(station.tangent)) / 10};
}

bool isStraight(const ArcRoad& road, std::size_t piece) {
    constexpr double straightRadius = 2000;
    const auto level = [](const RoadPoint& point) { return ChainPoint{flat(point.position), flat(point.velocity)}; };
    const ChainPoint from = level(road.points[piece]);
    const ChainPoint to = level(road.pieceEnd(piece));
    return pieceFault(from, to) != PieceFault::None || ArcPiece(from, to).leastRadius() > straightRadius;
}

bool staysLevel(const ArcRoad& road, std::size_t point) {
    const std::size_t count = road.points.size();
    return (!road.closed && (point == 0 || point + 1 == count)) || isStraight(road, point) ||
           isStraight(road, (point + count - 1) % count);
}

} // namespace

std::optional<ArcStation> roadMiddleNear(const Baked& baked, const Vec3& point, double margin,
                                         const std::string& except) {
    std::optional<ArcStation> best;
    const auto consider = [&](const ArcStation& middle) {
        const auto missOf = [&](const ArcStation& each) { return glm::distance(each.position, point); };
        const bool isAbreast = std::abs(glm::dot(flat(point - middle.position), middle.tangent)) < 1;
        if (isAbreast && flatDistance(middle.position, point) <= middle.width / 2 + margin &&
            (!best || missOf(middle) < missOf(*best))) {
            best = middle;
        }
    };
    for (const ArcRoad& road : baked.track.arcRoads) {
        if (const auto footing = road.id == except
                                     ? std::nullopt
                                     : RoadFloor(road).nearest(point, arcRoadWidthRange.most / 2 + margin)) {
            consider(footing->station);
        }
    }
    const RoadGraph roads(baked);
    for (Cell cell = Cell::under(point); baked.track.size().contains(cell); ++cell.level) {
        for (const RoadEdge& edge : roads.edgesThrough({cell})) {
            const RoadSpot spot = roads.nearest(edge, point);
            consider({spot.position + up * roadSkin, spot.direction, 0, spot.width});
        }
    }
    return best;
}

void joinEndTo(ArcRoad& road, bool atFront, const ArcStation& middle, double snapDegrees) {
    RoadPoint& point = atFront ? road.points.front() : road.points.back();
    const Vec3 along = unitOr(flat(middle.tangent), {0, 0, 1});
    if (const double cosine = glm::dot(unitOr(flat(point.velocity), along), along);
        std::abs(cosine) > portable::cosDegrees(snapDegrees)) {
        point.velocity = along * (cosine < 0 ? -1.0 : 1.0);
    }
    point.position = glm::round(middle.position * 1e3) / 1e3;
    seatOn(point, middle);
}

std::vector<Placement> roadEndsNear(const Track& track, const Assets& assets, const Vec3& point, double reach,
                                    const std::string& except) {
    std::vector<Placement> ends;
    const TileView view(track.tiles, assets);
    const int level = cellOfRoadAt(point).level;
    track.size().forEachCellUnder(Box{point, point}.grown(reach), [&](const Cell& cell) {
        addFreeSides(view, {cell.x, cell.z, level}, ends);
        addFreeSides(view, {cell.x, cell.z, level - 1}, ends);
    });
    for (const ArcRoad& road : track.arcRoads) {
        if (road.id != except && !road.closed && road.points.size() > 1) {
            ends.insert(ends.end(), {endOf(road, true), endOf(road, false)});
        }
    }
    std::erase_if(ends, [&](const Placement& end) {
        return flatDistance(end.position, point) > reach || cellOfRoadAt(end.position).level != level;
    });
    return ends;
}

void joinEnd(ArcRoad& road, bool atFront, const Placement& place) {
    RoadPoint& point = atFront ? road.points.front() : road.points.back();
    point.position = place.position;
    point.velocity = place.forward * (atFront ? 1.0 : -1.0) + 0.0;
    point.bankDegrees = 360 * std::round(point.bankDegrees / 360) + 0.0;
}

Result<Track> putArcRoad(Track track, const Assets& assets, const ArcRoad& road) {
    std::vector<std::optional<TileEdge>> edges{tileEdgeAt(road, true), tileEdgeAt(road, false)};
    if (const ArcRoad* old = track.arcRoads.find(road.id)) {
        edges.insert(edges.end(), {tileEdgeAt(*old, true), tileEdgeAt(*old, false)});
    }
    const bool needsGrid =
        road.closed && road.spec().sound() && !hasStart(track, assets) && !findObject(track, road.id + "-start");
    Result<Track> edited = putObject(std::move(track), road);
    if (edited && needsGrid) {
        edited = putObject(std::move(*edited), gridOn(road));
    }
    for (std::size_t index = 0; index < edges.size() && edited; ++index) {
        const TileView view = viewOf(*edited, assets);
        if (!edges[index] || !isPlainRoad(view, edges[index]->cell)) {
            continue;
        }
        Openings wanted = view.joinedOpeningsAt(edges[index]->cell);
        if (index < 2) {
            wanted.add(edges[index]->side);
        }
        if (const Result<> fitted = fitRoad(edited->tiles, assets, view, edges[index]->cell, wanted); !fitted) {
            return failure(fitted);
        }
    }
    return edited;
}

Result<Track> withRaceAlong(Track track, const ArcRoad& road, Random& random) {
    constexpr double room = 90;
    PlacedMarker grid = gridOn(road);
    if (!road.closed) {
        const std::vector<ArcStation> stations = stationsOf(road);
        const auto markerAt = [&](double distance, MarkerKind kind) {
            const ArcStation& station =
                *std::ranges::lower_bound(stations.begin(), stations.end() - 1, distance, {}, &ArcStation::distance);
            return PlacedMarker{freshId(track, random),
                                glm::round((station.position - up * roadSkin) * 100.0) / 100.0 + 0.0,
                                std::round(10 * headingDegrees(station.tangent)) / 10, kind};
        };
        grid = markerAt(room, MarkerKind::Grid);
        track.race.mode = track.race.mode == RaceMode::Circuit ? RaceMode::Sprint : track.race.mode;
        track.markers.put(markerAt(stations.back().distance - room,
                                   track.race.mode == RaceMode::Fetch ? MarkerKind::Prize : MarkerKind::Finish));
    }
    grid.id = freshId(track, random);
    return putObject(std::move(track), grid);
}

ArcRoad withBendsBanked(ArcRoad road) {
    constexpr double mostDegrees = 20;
    // A bend of this radius or less gets all of that.
    constexpr double tightRadius = 140;
    // Any quicker, and a chicane would throw cars about.
    constexpr double mostDegreesPerUnit = 0.25;
    constexpr double easingLength = 110;
    if (!road.spec().sound()) {
        return road;
    }
    const std::vector<Attitude> drawn = attitudesOf(road);
    for (std::size_t piece = road.pieceCount(); piece-- > 0;) {
        const bool beginsLevel = staysLevel(road, piece);
        const bool endsLevel = staysLevel(road, (piece + 1) % road.points.size());
        const double length = ArcPiece(road.points[piece], road.pieceEnd(piece)).length();
        const auto place = static_cast<double>(piece);
        if (isStunt(road.points[piece], drawn[piece]) || isStraight(road, piece) || !beginsLevel || !endsLevel) {
            continue;
        }
        if (length < 4 * easingLength) {
            road = withPointInserted(road, place + 0.5);
        } else {
            road = withPointInserted(road, place + 1 - easingLength / length);
            road = withPointInserted(road, place + easingLength / (length - easingLength));
        }
    }
    const std::size_t count = road.points.size();
    const std::vector<Attitude> attitudes = attitudesOf(road);
    const auto isOfStunt = [&](std::size_t piece) {
        return piece < attitudes.size() && isStunt(road.points[piece], attitudes[piece]);
    };
    for (std::size_t index = 0; index < count; ++index) {
        RoadPoint& point = road.points[index];
        if (isOfStunt(index) || isOfStunt((index + count - 1) % count)) {
            continue;
        }
        const double wholeTwists = 360 * std::round(point.bankDegrees / 360) + 0.0;
        if (staysLevel(road, index)) {
            point.bankDegrees = wholeTwists;
            continue;
        }
        const ArcPiece in(road.points[(index + count - 1) % count], point);
        const ArcPiece out(point, road.pieceEnd(index));
        const double share =
            glm::dot((in.frameAt(1).curvature + out.frameAt(0).curvature) / 2.0, rightOf(point.velocity)) * tightRadius;
        const double most = std::min(mostDegrees, mostDegreesPerUnit * std::min(in.length(), out.length()));
        point.bankDegrees = std::round(std::clamp(mostDegrees * share, -most, most)) + wholeTwists;
    }
    return road;
}

PieceMeasures measuresUpTo(const ArcRoad& road, std::size_t point) {
    const RoadPoint& from = road.points[(point + road.points.size() - 1) % road.points.size()];
    const Vec3 chord = road.points[point].position - from.position;
    const Vec3 ahead = unitOr(flat(from.velocity), {0, 0, 1});
    // Those of the circle that leaves the point before and passes through this one.
    const double halfTurn = portable::atan2(glm::dot(chord, rightOf(ahead)), glm::dot(chord, ahead));
    const double length = std::max(glm::length(flat(chord)) / portable::sinc(halfTurn), 1e-9);
    constexpr double straightRadians = 1e-4;
    return {std::abs(halfTurn) < straightRadians ? 0 : length / (2 * halfTurn), length, chord.y / length};
}

Result<ArcRoad> withMeasuresUpTo(ArcRoad road, std::size_t point, const PieceMeasures& measures) {
    constexpr double mostRadians = 300 * pi / 180;
    const RoadPoint& from = road.points[(point + road.points.size() - 1) % road.points.size()];
    const double turn = measures.radius == 0 ? 0 : measures.length / measures.radius;
    if (std::abs(turn) > mostRadians) {
        return fail("One piece turns by at most 300°: at a radius of {:g} u, it can be {:.0f} u long",
                    std::abs(measures.radius), std::floor(mostRadians * std::abs(measures.radius)));
    }
    const Vec3 ahead = unitOr(flat(from.velocity), {0, 0, 1});
    const auto turnedBy = [&](double radians) {
        return ahead * portable::cos(radians) + rightOf(ahead) * portable::sin(radians);
    };
    RoadPoint& end = road.points[point];
    const double gradient = gradientOf(end);
    end.position = tidied(from.position +
                          (turnedBy(turn / 2) * portable::sinc(turn / 2) + up * measures.gradient) * measures.length);
    end.velocity = turnedBy(turn);
    setGradient(end, gradient);
    return road;
}

double lengthOf(const ArcRoad& road) {
    double length = 0;
    for (std::size_t piece = 0; piece < road.pieceCount(); ++piece) {
        if (pieceFault(road.points[piece], road.pieceEnd(piece)) == PieceFault::None) {
            length += ArcPiece(road.points[piece], road.pieceEnd(piece)).length();
        }
    }
    return length;
}

double corneringSpeed(const CarSpec& car, double radius, double bankDegrees) {
    const double sideways = gravity * (car.grip * std::min(1.0, car.rearGripShare) + portable::sinDegrees(bankDegrees));
    return std::sqrt(std::max(0.0, sideways) * radius);
}

} // namespace chicane
