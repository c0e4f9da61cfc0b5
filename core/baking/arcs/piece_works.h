#pragma once

#include "core/model/objects/arc_road.h"

namespace chicane {

/// The earthworks along a piece of road, in parts of equal length. It is empty where there is no terrain.
struct PieceWorks {
    /// So many of the parts before it and after it are listed too.
    static constexpr int margin = 2;

    std::vector<Earthwork> parts;

    int count() const { return static_cast<int>(parts.size()) - 2 * margin; }
    /// At a share of its length. Just outside 0 to 1, it is that of the next piece.
    Earthwork at(double share) const {
        return parts[std::clamp(static_cast<int>(share * count() + margin), margin - 1, margin + count())];
    }

    /// In parts, and no more than the margin.
    double distanceTo(Earthwork work, double share) const {
        const double place = share * count() + margin;
        double least = margin;
        for (int part = std::max(0, static_cast<int>(place) - margin);
             part < std::min<int>(std::ssize(parts), static_cast<int>(place) + margin + 1); ++part) {
            least = parts[part] == work ? std::min(least, std::max({0.0, part - place, place - part - 1})) : least;
        }
        return least;
    }

    bool operator==(const PieceWorks&) const = default;
};

} // namespace chicane
