#pragma once

#include "core/edits/map_edits.h"
#include "core/model/limits.h"

namespace chicane {

inline Result<Track> setReference(Track track, std::optional<ReferencePicture> picture) {
    track.reference = std::move(picture);
    return validateTotals(track).map([&] { return track; });
}

/// Scales the picture about one point of it, so that another is this far away. A blank map is then made to fit it, and
/// any other grows if it must. `pixels` is the picture's width and height.
inline Result<Track> withReferenceScaled(Track track, const Vec2& pixels, const Vec3& from, const Vec3& to,
                                         double distance) {
    if (!track.reference || flatDistance(from, to) == 0) {
        return fail("Measure a known distance on the reference picture with the ruler first");
    }
    const double factor = distance / flatDistance(from, to);
    ReferencePicture picture = *track.reference;
    picture.unitsPerPixel *= factor;
    const bool isBlank = track.tiles.count() == 0 && objectCount(track) == 0;
    picture.corner = isBlank ? Vec3{0} : flat(from + (picture.corner - from) * factor);
    const Cell first = Cell::under(glm::min(picture.corner, Vec3{0}));
    const Cell last = Cell::under(picture.corner + Vec3{pixels.x, 0, pixels.y} * picture.unitsPerPixel);
    const MapSize least = isBlank ? MapSize{1, 1} : track.size();
    const MapSize size{std::max(last.x + 1, least.columns) - first.x, std::max(last.z + 1, least.rows) - first.z};
    return setReference(std::move(track), picture).and_then([&](Track scaled) {
        return resizeAndShiftMap(std::move(scaled), size, {-first.x, -first.z});
    });
}

} // namespace chicane
