#include "drawing/track_marks.h"

#include "core/baking/objects/object_bake.h"
#include "drawing/typed_marks.h"

namespace chicane {

QColor speedColour(double speed) {
    constexpr std::array<Vec3, 5> stops{
        {{80, 110, 255}, {40, 225, 245}, {255, 230, 70}, {255, 140, 50}, {255, 80, 190}}};
    constexpr double speedPerStop = 50;
    const double place = std::clamp(speed / speedPerStop, 0.0, stops.size() - 1.001);
    const auto stop = static_cast<std::size_t>(place);
    const glm::ivec3 channels(glm::mix(stops[stop], stops[stop + 1], place - static_cast<double>(stop)));
    return {channels.x, channels.y, channels.z};
}

void markRoute(Overlay& overlay, const Route& route, const Box& region) {
    constexpr double arrowSpacing = 60;
    double sinceArrow = arrowSpacing;
    for (const RouteEdge& edge : route.edges) {
        const Vec3& from = route.waypoints[edge.from].position;
        const Vec3& to = route.waypoints[edge.to].position;
        sinceArrow += edge.length;
        const bool hasArrow = sinceArrow >= arrowSpacing;
        sinceArrow = hasArrow ? 0 : sinceArrow;
        if (edge.kind == EdgeKind::Teleport || !isOver({glm::min(from, to), glm::max(from, to)}, region)) {
            continue;
        }
        overlay.lines.push_back({{from, to}, routeColour, 1.6, edge.kind == EdgeKind::Jump, true});
        if (hasArrow) {
            overlay.arrowheads.push_back({(from + to) / 2.0, edge.direction, routeColour});
        }
    }
}

void markPiece(Overlay& overlay, const ChainPoint& from, const ChainPoint& to, double radius, int samples) {
    if (pieceFault(from, to) != PieceFault::None) {
        overlay.lines.push_back({{from.position, to.position}, refusedColour, 2.5, true});
        return;
    }

    const ArcPiece curve(from, to);
    Overlay::Band band{.radius = radius};
    for (int sample = 0; sample <= samples; ++sample) {
        const double t = static_cast<double>(sample) / samples;
        band.points.push_back(curve.at(t));
        band.colours.push_back(speedColour(glm::mix(glm::length(from.velocity), glm::length(to.velocity), t)));
    }
    const CurveFrame middle = curve.frameAt(0.5);
    overlay.arrowheads.push_back({middle.position, middle.tangent, band.colours[samples / 2]});
    overlay.bands.push_back(std::move(band));
}

void markBeam(Overlay& overlay, const BeamSpec& beam, const Box& region) {
    for (std::size_t piece = 0; piece < beam.pieceCount(); ++piece) {
        const bool isSpeck =
            200 * glm::distance(beam.points[piece].position, beam.pieceEnd(piece).position) < region.size().x;
        markPiece(overlay, beam.points[piece], beam.pieceEnd(piece), beam.radius, isSpeck ? 2 : 32);
    }
}

void markMarker(Overlay& overlay, const Marker& marker) {
    const Colour paint = colourOf(marker.kind);
    const QColor colour(paint.red, paint.green, paint.blue);
    const Placement& frame = marker.placement;
    overlay.lines.push_back(
        {{frame.toWorld({roadWidth / 2, 0, 0}), frame.toWorld({-roadWidth / 2, 0, 0})}, colour, 3.5});
    for (const double side : {-1.0, 1.0}) {
        overlay.arrowheads.push_back({frame.toWorld({side * roadWidth / 3, 0, 5}), frame.forward, colour});
    }
}

void markDevice(Overlay& overlay, const Volume& sheet) {
    const Colour paint = colourOf(sheet.effect);
    const QColor colour(paint.red, paint.green, paint.blue);
    const auto addArrows = [&](const Placement& frame, double lead) {
        for (const double side : {-0.5, 0.5}) {
            overlay.arrowheads.push_back(
                {frame.toWorld({side * sheet.localBox.max.x, 0, lead}), frame.forward, colour});
        }
    };
    if (sheet.effect == Effect::Bounce) {
        // As far as it throws in a quarter of a second.
        const Vec3 middle = sheet.placement.toWorld(sheet.localBox.centre());
        const Vec3 tip = middle + sheet.placement.forward * (sheet.strength / 4);
        overlay.lines.push_back({{middle, tip}, colour, 2});
        overlay.arrowheads.push_back({tip, sheet.placement.forward, colour});
    } else {
        const Placement exit = sheet.placement.toWorld(sheet.exit);
        overlay.lines.push_back({{sheet.placement.position, exit.position}, colour, 1.6, true});
        addArrows(sheet.placement, -8);
        addArrows(exit, 8);
    }
}

void markTrack(Overlay& overlay, const Baked& baked, const Box& region, CategorySet hidden) {
    const auto isNear = [&](const Vec3& point) { return isOver({point, point}, region.grown(cellSize)); };
    forEachObject(baked.track, [&]<typename Object>([[maybe_unused]] const Object& object) {
        if constexpr (requires { object.volumes(); }) {
            if (!hidden.has(Object::category) && std::ranges::any_of(pointsOf(object), isNear)) {
                std::ranges::for_each(object.volumes(), [&](const Volume& sheet) { markDevice(overlay, sheet); });
            }
        }
    });
    // The bake leaves out what is degenerate, but the designer must see it to fix it.
    if (baked.level.beams.size() + baked.arcs.size() !=
            baked.track.beams.size() + baked.track.arcRoads.size() + baked.track.walls.size() ||
        !baked.track.paths.empty()) {
        forEachChain(baked.track, [&](const auto& chain) {
            if (const BeamSpec spec = chain.spec(); !spec.sound() && !hidden.has(chain.category)) {
                markBeam(overlay, spec);
            }
        });
    }
    if (!hidden.has(Category::Waypoint)) {
        markRoute(overlay, *baked.level.route, region);
    }
    if (!hidden.has(Category::Marker)) {
        for (const Marker& marker : baked.markers) {
            if (isOver({marker.placement.position, marker.placement.position}, region.grown(roadWidth))) {
                markMarker(overlay, marker);
            }
        }
        if (baked.level.grid && std::ranges::count(baked.markers, MarkerKind::Grid, &Marker::kind) == 0) {
            markMarker(overlay, {*baked.level.grid, MarkerKind::Grid});
        }
    }
    markTypedObjects(overlay, baked, region, hidden);
    if (hidden.has(Category::Beam)) {
        return;
    }
    for (const auto& beam : baked.level.beams) {
        if (isOver(beam->bounds(), region)) {
            markBeam(overlay, beam->spec(), region);
        }
    }
}

} // namespace chicane
