#pragma once

#include "core/model/basics/result.h"
#include "formats/packs/virtualboy/segment.h"
#include "formats/packs/virtualboy/stage_frame.h"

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
    /// Where each segment but the first begins, as a track keeps them.
    std::vector<Vec3> cuts() const;
    std::vector<int> residentWith(int segment) const;
    Window windowAt(int segment) const;
};

/// With no cuts given, each segment is as long as the budget allows. It fails if the route does not finish, or is too
/// large for a stage.
Result<Stage> layOutStage(const Level& level, std::span<const Vec3> cuts);

} // namespace chicane::vb
