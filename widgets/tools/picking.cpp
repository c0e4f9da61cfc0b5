#include "widgets/tools/picking.h"

#include "widgets/tools/object_marks.h"

namespace chicane {

const Ramp* rampUnder(const Track& track, const Pointer& pointer) {
    const auto isUnder = [&](const Ramp& ramp) {
        const Vec3 local = ramp.outline().placement.toLocal(pointer.atHeight(ramp.position.y));
        return Box{{-ramp.width / 2, 0, 0}, {ramp.width / 2, 0, ramp.length}}.grown(pointer.reach / 2).contains(local);
    };
    const auto found = std::ranges::find_if(track.ramps, isUnder);
    return found == track.ramps.end() ? nullptr : &*found;
}

const Waypoint* waypointUnder(const Track& track, const Pointer& pointer) {
    const auto distance = [&](const Waypoint& waypoint) { return pointer.distanceTo(waypoint.position); };
    const auto nearest = std::ranges::min_element(track.waypoints, {}, distance);
    return nearest != track.waypoints.end() && pointer.touches(nearest->position) ? &*nearest : nullptr;
}

LinkHit nearestLink(const Track& track, const Pointer& pointer) {
    LinkHit nearest;
    for (const Waypoint& from : track.waypoints) {
        for (const std::string& id : from.next) {
            if (const Waypoint* to = track.waypoints.find(id)) {
                const double distance =
                    flatDistanceToSegment(from.position, to->position, pointer.atHeight(from.position.y));
                nearest = distance < nearest.distance ? LinkHit{&from, to, distance} : nearest;
            }
        }
    }
    return nearest;
}

HandleHit handleUnder(const Track& track, const Pointer& pointer) {
    HandleHit hit;
    double nearest = pointer.reach;
    for (const Beam& beam : track.beams) {
        for (std::size_t index = 0; index < beam.points.size(); ++index) {
            for (const bool isVelocity : {false, true}) {
                const BeamPoint& point = beam.points[index];
                const double distance = pointer.distanceTo(isVelocity ? velocityHandleOf(point) : point.position);
                if (distance <= nearest) {
                    nearest = distance;
                    hit = {&beam, index, isVelocity};
                }
            }
        }
    }
    return hit;
}

std::optional<CurveHit> curveUnder(const Level& level, const Pointer& pointer) {
    std::optional<CurveHit> hit;
    double nearest = pointer.reach;
    for (const auto& path : level.beams) {
        Box sightLine;
        sightLine.include(pointer.atHeight(path->bounds().min.y));
        sightLine.include(pointer.atHeight(path->bounds().max.y));
        if (!sightLine.grown(pointer.reach).overlaps(path->bounds())) {
            continue;
        }
        for (const double place : path->places(pointer.reach / 3, 16)) {
            const Vec3 position = path->frameAt(place).position;
            if (pointer.distanceTo(position) < nearest) {
                nearest = pointer.distanceTo(position);
                hit = {path->spec().id, place, position};
            }
        }
    }
    return hit;
}

bool isOnMarker(const Placement& marker, const Pointer& pointer) {
    const Vec3 side = marker.turn({roadWidth / 2, 0, 0});
    return flatDistanceToSegment(marker.position - side, marker.position + side, pointer.atHeight(marker.position.y)) <=
           std::max(pointer.reach, 3.0);
}

Selection objectUnder(const Baked& baked, const Pointer& pointer, CategorySet leftOut) {
    const Track& track = baked.track;
    if (const HandleHit hit = handleUnder(track, pointer);
        hit.beam != nullptr && !hit.isVelocity && !leftOut.has(Category::Beam)) {
        return Selection::ofPoint(hit.beam->id, hit.point);
    }
    if (const Waypoint* waypoint = waypointUnder(track, pointer);
        waypoint != nullptr && !leftOut.has(Category::Waypoint)) {
        return Selection::of(refOf(*waypoint));
    }
    for (const PlacedMarker& marker : track.markers) {
        if (isOnMarker(marker.placement(), pointer) && !leftOut.has(Category::Marker)) {
            return Selection::of(refOf(marker));
        }
    }
    if (const Ramp* ramp = rampUnder(track, pointer); ramp != nullptr && !leftOut.has(Category::Ramp)) {
        return Selection::of(refOf(*ramp));
    }
    const std::optional<CurveHit> curve = leftOut.has(Category::Beam) ? std::nullopt : curveUnder(baked.level, pointer);
    return curve ? Selection::of({Category::Beam, curve->id}) : Selection{};
}

std::optional<Cell> tileUnder(const TileMap& tiles, const Pointer& pointer) {
    for (int level = maxLevels - 1; level >= 0; --level) {
        Cell cell = Cell::under(pointer.atHeight(level * levelHeight));
        cell.level = level;
        if (tiles.at(cell)) {
            return cell;
        }
    }
    return std::nullopt;
}

} // namespace chicane
