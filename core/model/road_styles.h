#pragma once

#include "core/model/track.h"

namespace chicane {

/// A style that a track can use.
struct KnownStyle : RoadStyle {
    TypeHome home = TypeHome::Track;
    std::string set; ///< The track's name for its tile set.

    bool operator==(const KnownStyle&) const = default;
};

struct KnownStyles : std::map<std::string, KnownStyle> {
    /// The default one stands in for one that is missing.
    const RoadStyle& of(const ArcRoad& road) const;

    /// Of the piece that begins at one of its points.
    const RoadStyle& of(const ArcRoad& road, const RoadPoint& from) const {
        const auto own = from.style.empty() ? end() : find(from.style);
        return own != end() ? own->second : of(road);
    }

    bool lacksStyleOf(const ArcRoad& road) const { return !road.style.empty() && !contains(road.style); }
};

inline constexpr const char* magneticStyleName = "magnetic";

/// The track's own, then its tile sets', then the built-in ones in the theme's colours.
KnownStyles stylesOf(const Track& track, const Assets& assets);

Result<> validate(const RoadStyle& style);

} // namespace chicane
