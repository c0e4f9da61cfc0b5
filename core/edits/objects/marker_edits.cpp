#include "core/edits/objects/marker_edits.h"

#include "core/baking/roads/road_graph.h"
#include "core/edits/objects/motion.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/tile_edits.h"

namespace chicane {

const PlacedMarker* placedMarkerOf(const Track& track, MarkerKind kind) {
    const auto found = std::ranges::find(track.markers, kind, &PlacedMarker::kind);
    return found == track.markers.end() ? nullptr : &*found;
}

Result<Track> placeMarker(Track track, const Assets& assets, PlacedMarker marker) {
    if (!track.size().bounds().contains(flat(marker.position))) {
        return fail("That is off the map");
    }
    if (const PlacedMarker* old = track.markers.find(marker.id); old != nullptr && *old == marker) {
        return track;
    }
    if (marker.kind == MarkerKind::Grid) {
        track.race.start.clear();
    }
    return removeMarkers(track, assets, marker.kind).and_then([&] {
        return putObject(std::move(track), std::move(marker));
    });
}

Result<Track> relocateMarker(Track track, const Assets& assets, const Marker& marker, Random& random) {
    const auto& [position, forward, upward] = marker.placement;
    const PlacedMarker* old = placedMarkerOf(track, marker.kind);
    PlacedMarker placed = old != nullptr ? *old : PlacedMarker{.id = freshId(track, random), .kind = marker.kind};
    placed.position = tidied(position);
    placed.headingDegrees = wrapDegrees(std::round(headingDegrees(forward)));
    const bool mayBeTile = old == nullptr;
    return placeMarker(std::move(track), assets, placed).map([&](Track edited) {
        if (mayBeTile &&
            placeMarkerTile(edited.tiles, assets, cellOfRoadAt(position), marker.kind, nearestSide(forward))) {
            edited.markers.erase(placed.id);
        }
        return edited;
    });
}

Result<Track> removeMarker(Track track, const Assets& assets, const Marker& marker) {
    for (const PlacedMarker& placed : track.markers) {
        if (placed.kind == marker.kind && placed.placement() == marker.placement) {
            track.markers.erase(std::string(placed.id));
            return track;
        }
    }
    return makePlainRoad(track.tiles, assets, cellOfRoadAt(marker.placement.position)).map([&] { return track; });
}

} // namespace chicane
