#pragma once

#include "core/model/baked.h"
#include "widgets/inspector/field.h"

namespace chicane {

/// Changes a style where it is defined, and the track's roads follow. A built-in one becomes the track's own, as does a
/// new one, whose `before` has no name.
Result<Change> changeOfStyle(const Track& track, const KnownStyles& styles, const KnownStyle& before,
                             const RoadStyle& after);
/// Takes a style out of its home. Its roads get the default one, unless another has its name.
Result<Change> removalOfStyle(const Baked& baked, const KnownStyle& style);

/// A length of the road from above, with all its bands.
QImage pictureOf(const RoadStyle& style, const QSize& size);

/// The rows of the style editor: those of the style itself, and those of one of its bands.
Fields styleFields(const Baked& baked, const KnownStyle& style);
Fields bandFields(const Baked& baked, const KnownStyle& style, std::size_t index);

} // namespace chicane
