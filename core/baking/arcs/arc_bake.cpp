#include "core/baking/arcs/arc_bake.h"

#include "core/baking/arcs/road_sweep.h"
#include "core/baking/arcs/wall_sweep.h"

namespace chicane {
namespace {

using SharedArc = std::shared_ptr<const BakedArc>;

/// Evenly spaced, with more in a tight bend so that the route keeps to its middle.
std::vector<std::size_t> gatesOf(const std::vector<ArcStation>& stations) {
    constexpr double spacing = cellSize / 2;
    constexpr double turnedCosine = 0.87;
    constexpr double shortestLink = 7;
    std::vector<std::size_t> gates{0};
    const auto addUpTo = [&](const auto& self, std::size_t to) -> void {
        const std::size_t from = gates.back();
        const std::size_t middle = (from + to) / 2;
        if (glm::dot(stations[from].tangent, stations[to].tangent) < turnedCosine &&
            std::min(stations[middle].distance - stations[from].distance,
                     stations[to].distance - stations[middle].distance) > shortestLink) {
            self(self, middle);
            self(self, to);
        } else {
            gates.push_back(to);
        }
    };
    const std::vector<std::size_t> cuts = cutsOf(stations, spacing);
    std::for_each(cuts.begin() + 1, cuts.end(), [&](std::size_t cut) { addUpTo(addUpTo, cut); });
    return gates;
}

std::vector<Stunt> stuntsOf(const BakedArc& arc) {
    std::vector<Stunt> stunts;
    for (std::size_t piece = 0, station = 0; piece < arc.pieces.size();
         station += arc.pieces[piece++]->stations.size() - 1) {
        const PieceSetting& setting = *arc.pieces[piece]->setting;
        if (!setting.line->isStunt()) {
            continue;
        }
        const StuntKind kind = setting.line->from.isGap ? StuntKind::Jump : StuntKind::Loop;
        if (stunts.empty() || stunts.back().endPiece != piece || stunts.back().kind != kind) {
            stunts.push_back({.kind = kind, .firstPiece = piece, .firstStation = station});
        }
        Stunt& stunt = stunts.back();
        stunt.endPiece = piece + 1;
        stunt.lastStation = station + arc.pieces[piece]->stations.size() - 1;
        stunt.bounds.include(setting.line->bounds);
        stunt.isMagnetic = stunt.isMagnetic && kind != StuntKind::Jump && setting.style->surface == Surface::Magnetic;
    }
    for (Stunt& stunt : stunts) {
        stunt.kind = stunt.kind == StuntKind::Jump ? stunt.kind : kindOf(arc.stationsOf(stunt));
    }
    return stunts;
}

SharedArc assembled(BakedArc arc) {
    std::size_t count = 0;
    for (const auto& piece : arc.pieces) {
        count += piece->stations.size();
    }
    arc.stations.reserve(count);
    for (const auto& piece : arc.pieces) {
        const double start = arc.stations.empty() ? 0 : arc.stations.back().distance;
        for (std::size_t index = arc.stations.empty() ? 0 : 1; index < piece->stations.size(); ++index) {
            arc.stations.push_back(piece->stations[index]);
            arc.stations.back().distance += start;
        }
        arc.bounds.include(piece->bounds);
    }
    if (arc.road() != nullptr) {
        arc.gates = gatesOf(arc.stations);
        arc.stunts = stuntsOf(arc);
    }
    return std::make_shared<BakedArc>(std::move(arc));
}

/// The piece that was in this place before, counting from either end, since points come and go.
std::shared_ptr<const BakedPiece> earlierPiece(const BakedArc* earlier, std::size_t index, std::size_t count,
                                               const auto& isSame) {
    const std::size_t had = earlier == nullptr ? 0 : earlier->pieces.size();
    for (const std::size_t place : {index, index + had - count}) {
        if (place < had && isSame(*earlier->pieces[place]->setting)) {
            return earlier->pieces[place];
        }
    }
    return nullptr;
}

/// Empty if the road is not sound.
std::vector<SharedLine> linesOf(const ArcRoad& road, const BakedArc* earlier) {
    const std::vector<Attitude> attitudes = attitudesOf(road);
    std::vector<SharedLine> lines;
    for (std::size_t index = 0; index < road.pieceCount(); ++index) {
        const RoadPoint& from = road.points[index];
        const RoadPoint& to = road.pieceEnd(index);
        const auto hasEnds = [&](const PieceSetting& old) {
            return old.line->from == from && old.line->to == to && old.line->attitude == attitudes[index];
        };
        if (const auto same = earlierPiece(earlier, index, road.pieceCount(), hasEnds)) {
            lines.push_back(same->setting->line);
        } else if (pieceFault(from, to) == PieceFault::None) {
            RoadLine line(stationsBetween(from, to, attitudes[index]), from, to);
            line.attitude = attitudes[index];
            line.exactLength = ArcPiece(from, to).length();
            line.leastRadius = ArcPiece(from, to).leastRadius();
            lines.push_back(std::make_shared<RoadLine>(std::move(line)));
        } else {
            return {};
        }
    }
    return lines;
}

SharedArc bakeRoad(const ArcRoad& road, std::vector<PieceSetting> settings, const SharedArc& earlier,
                   const Baked& baked) {
    BakedArc arc;
    for (std::size_t index = 0; index < settings.size(); ++index) {
        const auto isSame = [&](const PieceSetting& old) { return old == settings[index]; };
        const auto same = earlierPiece(earlier.get(), index, settings.size(), isSame);
        arc.pieces.push_back(same ? same : std::make_shared<BakedPiece>(sweepRoad(std::move(settings[index]), baked)));
    }
    if (earlier && earlier->pieces == arc.pieces && *earlier->road() == road) {
        return earlier;
    }
    arc.source = road;
    const RoadStyle& style = *arc.pieces.front()->setting->style;
    if (std::ranges::any_of(style.bands,
                            [](const RoadBand& band) { return band.stands() && band.where == BandPlace::Always; })) {
        arc.runOff = std::max(0.0, style.reach() - shoulderWidth - barrierThickness);
    }
    return assembled(std::move(arc));
}

std::map<ObjectRef, SharedArc> bySource(const BakedArcs& arcs) {
    std::map<ObjectRef, SharedArc> known;
    for (const SharedArc& arc : arcs) {
        known[std::visit([](const auto& chain) { return refOf(chain); }, arc->source)] = arc;
    }
    return known;
}

auto orderOf(const ArcStation& at) {
    return std::tuple(at.position.x, at.position.z, at.position.y, at.width, at.bankDegrees);
}

} // namespace

std::vector<ArcRoadFacts> factsOf(const BakedArcs& arcs) {
    std::vector<ArcRoadFacts> all;
    for (const SharedArc& arc : arcs) {
        if (const ArcRoad* road = arc->road()) {
            ArcRoadFacts& facts = all.emplace_back(road->id, 0.0, static_cast<std::int32_t>(road->points.size()));
            for (const auto& piece : arc->pieces) {
                facts.length += piece->setting->line->exactLength;
                facts.greatestCurvature = std::max(facts.greatestCurvature, 1 / piece->setting->line->leastRadius);
            }
        }
    }
    std::ranges::stable_sort(all, {}, &ArcRoadFacts::id);
    return all;
}

BakedArcs bakeArcRoads(const Baked& baked) {
    std::map<ObjectRef, SharedArc> known = bySource(baked.arcs);
    std::vector<LinedRoad> roads;
    for (const ArcRoad& road : baked.track.arcRoads) {
        if (std::vector<SharedLine> lines = linesOf(road, known[refOf(road)].get()); !lines.empty()) {
            roads.push_back({&road, std::move(lines)});
        }
    }
    const auto pointOrder = [](const RoadPoint& point) {
        return std::tuple(point.position.x, point.position.z, point.position.y, point.width, point.bankDegrees);
    };
    std::ranges::stable_sort(roads, [&](const LinedRoad& first, const LinedRoad& second) {
        return std::ranges::lexicographical_compare(first.road->points, second.road->points, {}, pointOrder,
                                                    pointOrder);
    });

    BakedArcs arcs;
    std::vector<std::vector<PieceSetting>> settings = settingsOf(roads, baked);
    for (std::size_t index = 0; index < roads.size(); ++index) {
        const ArcRoad& road = *roads[index].road;
        arcs.push_back(bakeRoad(road, std::move(settings[index]), std::exchange(known[refOf(road)], {}), baked));
    }
    return arcs;
}

void addWalls(Baked& baked, const BakedArcs& earlier) {
    std::map<ObjectRef, SharedArc> known = bySource(earlier);
    const Ground& ground = baked.level.ground;
    BakedArcs& arcs = baked.arcs;
    for (const Wall& wall : baked.track.walls) {
        if (SharedArc same = std::exchange(known[refOf(wall)], {});
            same && std::get<Wall>(same->source) == wall &&
            (!ground.isTerrain || same->stations == stationsOn(ground, wall))) {
            arcs.push_back(std::move(same));
        } else if (wall.spec().sound()) {
            arcs.push_back(assembled({wall, {std::make_shared<BakedPiece>(sweepWall(wall, ground))}}));
        }
    }
    std::ranges::stable_sort(arcs, [](const SharedArc& first, const SharedArc& second) {
        return std::ranges::lexicographical_compare(first->stations, second->stations, {}, orderOf, orderOf);
    });
}

} // namespace chicane
