#pragma once

#include "core/level/level.h"
#include "core/model/basics/result.h"
#include "formats/packs/virtualboy/stage/course.h"
#include "formats/packs/virtualboy/stage/segment.h"
#include "formats/packs/virtualboy/stage/stage_frame.h"

namespace chicane::vb {

/// What is resident while the racer is in one segment.
struct Window {
    std::vector<int> segments; ///< The previous, its own and the next, as far as there are any.
    Load load;
    Box bounds;

    bool fits() const { return load.fitsIn(budget); }
};

/// A track as the Virtual Boy streams it.
struct Stage {
    StageFrame frame;
    Course course;
    bool isClosed = false;
    std::vector<Segment> segments; ///< At least one, in the order that they are driven.

    int segmentCount() const { return static_cast<int>(segments.size()); }
    int segmentOf(int station) const;
    /// On the main way, half way through it.
    Vec3 middleOf(int segment) const;
    /// The same in the track's pixels. Its lines are stored from there, so that they fit in 16 bits.
    Pixel anchorOf(int segment) const { return frame.toPixels(middleOf(segment)); }

    /// Where each segment but the first begins, as a track keeps them.
    std::vector<Vec3> cuts() const;
    /// Where the engine's stage begins, in the track's pixels, while the racer is in a segment. On a track that one
    /// stage holds it is always zero, and otherwise it puts the segment in the middle.
    Pixel baseOf(int segment) const;

    std::vector<int> residentWith(int segment) const;
    Window windowAt(int segment) const;
};

/// With no cuts given, each segment is as long as the budget allows. It fails if the route does not finish, or is past
/// the limits of a pack.
Result<Stage> layOutStage(const Level& level, std::span<const Vec3> cuts);

} // namespace chicane::vb
