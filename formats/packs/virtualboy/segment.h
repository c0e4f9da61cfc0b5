#pragma once

#include "formats/packs/virtualboy/outlines.h"

namespace chicane::vb {

/// What resident segments take of the console.
struct Load {
    int lines = 0;
    int blocks = 0;    ///< Of VUEngine's 20-byte pool: one for a line, and two for each vertex of a mesh.
    int colliders = 0; ///< With the actors, which come from the same pool.

    Load operator+(const Load& other) const {
        return {lines + other.lines, blocks + other.blocks, colliders + other.colliders};
    }

    bool fitsIn(const Load& limit) const {
        return lines <= limit.lines && blocks <= limit.blocks && colliders <= limit.colliders;
    }
};

/// For three segments: the lines that the console draws at 25 pictures a second, and half of VUEngine's pools.
inline constexpr Load budget{190, 350, 20};

/// One part of the lap. Both arms of a fork share their segments, so the order stays a simple list.
struct Segment {
    int firstStation = 0;
    int endStation = 0;
    std::vector<Line> lines;
    std::vector<Box> walls;
    /// The most important kind of which something was left out. Nothing of the lesser kinds is kept.
    std::optional<Detail> shed;

    /// These merge with what they continue.
    void add(const Figure& figure);
    void add(const Box& wall);

    Load load() const;
    Box bounds() const;
};

} // namespace chicane::vb
