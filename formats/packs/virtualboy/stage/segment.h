#pragma once

#include "formats/packs/virtualboy/stage/figure.h"

#include <optional>

namespace chicane::vb {

/// What resident segments take of the console.
struct Load {
    int lines = 0;
    int blocks = 0; ///< Of VUEngine's 20-byte pool.

    Load operator+(const Load& other) const { return {lines + other.lines, blocks + other.blocks}; }
    bool fitsIn(const Load& limit) const { return lines <= limit.lines && blocks <= limit.blocks; }
};

/// For three segments: the lines that the console draws at 25 pictures a second, and half of VUEngine's pool.
inline constexpr Load budget{190, 350};

/// One part of the lap. Both arms of a fork share their segments, so the order stays a simple list.
struct Segment {
    int firstStation = 0;
    int endStation = 0;
    std::vector<Line> lines;
    /// The most important kind of which something was left out. Nothing of the lesser kinds is kept.
    std::optional<Detail> shed;

    /// Its lines merge with those that they continue.
    void add(const Figure& figure);

    /// Its lines as VUEngine draws them. That drops a line which reaches behind the camera, so each is too short to
    /// reach from there into the picture.
    std::vector<Line> shortLines() const;

    Load load() const;
    Box bounds() const;
};

} // namespace chicane::vb
