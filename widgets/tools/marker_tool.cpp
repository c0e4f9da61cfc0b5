#include "widgets/tools/marker_tool.h"

#include "core/edits/objects/marker_edits.h"
#include "drawing/track_marks.h"
#include "widgets/document/wording.h"
#include "widgets/gestures/picking.h"
#include "widgets/tools/place_tool.h"

namespace chicane {
namespace {

/// Along the route where the point is on it, and else as it was.
Vec3 directionAt(const Baked& baked, const Vec3& point, const Vec3& otherwise) {
    const Route& route = *baked.level.route;
    if (route.empty()) {
        return otherwise;
    }
    const std::int32_t edge = route.nearestEdge(point);
    return route.distanceToEdge(edge, point) > roadWidth ? otherwise : route.edges[edge].direction;
}

} // namespace

QString MarkerTool::hint() const {
    constexpr std::array uses{"where racers line up", "where a sprint ends", "which racers go for in fetch"};
    return QString("Click to put down the %1, %2; drag to aim it. Drag any marker to move it, even off its tile.")
        .arg(textOf(nameOf(m_kind)), uses[static_cast<std::size_t>(m_kind)]);
}

const Marker* MarkerTool::markerUnder(const Pointer& pointer) const {
    const std::vector<Marker>& markers = document().baked().markers;
    const auto found = std::ranges::find_if(
        markers, [&](const Marker& marker) { return isUnder({marker.placement, markerLine}, pointer); });
    return found == markers.end() ? nullptr : &*found;
}

PlacedMarker MarkerTool::markerFor(const Pointer& pointer) const {
    const PlacedMarker* old = placedMarkerOf(document().track(), m_kind);
    PlacedMarker marker = old != nullptr ? *old : PlacedMarker{.kind = m_kind};
    marker.position = pointer.snapped(pointer.surface());
    marker.headingDegrees =
        pointer.headingAlongRoad(marker.position, directionAt(document().baked(), marker.position, {1, 0, 0}));
    return marker;
}

std::unique_ptr<Gesture> MarkerTool::move(const Marker& marker, const Pointer& pointer) {
    const Track& track = document().track();
    const auto placed = std::ranges::find(track.markers, marker.placement, &PlacedMarker::placement);
    const PlacedMarker before = placed != track.markers.end()
                                    ? *placed
                                    : PlacedMarker{document().newId(), marker.placement.position,
                                                   headingDegrees(marker.placement.forward), marker.kind};
    m_kind = marker.kind;
    document().select(Selection::of(refOf(before)));
    return gesture("Move " + labelOf(marker.kind),
                   [this, before, grab = Grab(pointer, before.position)](const Pointer& at) -> Result<Track> {
                       PlacedMarker changed = before;
                       changed.position = grab.followOnRoad(at);
                       if (changed.position == before.position) {
                           return document().track();
                       }
                       if (at.snapping.road) {
                           changed.headingDegrees =
                               at.headingAlongRoad(changed.position, directionAt(document().baked(), changed.position,
                                                                                 before.placement().forward));
                       }
                       return placeMarker(document().track(), document().assets(), changed);
                   });
}

std::unique_ptr<Gesture> MarkerTool::press(const Pointer& pointer) {
    if (const Marker* under = markerUnder(pointer)) {
        return move(*under, pointer);
    }
    PlacedMarker marker = markerFor(pointer);
    marker.id = marker.id.empty() ? document().newId() : marker.id;
    document().select(Selection::of(refOf(marker)));
    return gesture("Place " + labelOf(m_kind), [this, marker](const Pointer& at) {
        PlacedMarker aimed = marker;
        aimAt(aimed, at);
        return placeMarker(document().track(), document().assets(), aimed);
    });
}

void MarkerTool::mark(Overlay& overlay, const Pointer* hover) const {
    for (const Marker& marker : document().shown().markers) {
        overlay.labels.push_back(
            {marker.placement.toWorld({-roadWidth / 2, 0, 0}), labelOf(marker.kind), handleColour, true});
    }
    if (hover == nullptr) {
        return;
    }
    if (const Marker* under = markerUnder(*hover)) {
        overlay.handles.push_back({under->placement.position, Overlay::Knob::Square, accentColour, true});
    } else {
        markMarker(overlay, {markerFor(*hover).placement(), m_kind});
    }
}

} // namespace chicane
