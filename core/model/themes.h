#pragma once

#include "core/model/track.h"

namespace chicane {

/// A theme that a track can use. It points into the assets.
struct KnownTheme {
    const ThemeSpec* spec;
    const TileSet* set; ///< Whose props it names first. Null for one that is built in.
};

/// Those of the main tile set, then of the others, then the built-in ones.
std::map<std::string, KnownTheme> themesOf(const Assets& assets);

/// The city stands in for one that is missing.
KnownTheme themeOf(const Track& track, const Assets& assets);

/// From the theme's own set, or else the built-in one. Null if neither has it.
const PropKind* findProp(const Assets& assets, const KnownTheme& theme, const std::string& name);

/// Those for a cover or a roadside row. Where the theme has none, they are the city's.
std::vector<const PropKind*> propsOf(const Assets& assets, const KnownTheme& theme, const std::string& role);

/// Refused if there is no such theme.
Result<Track> setTheme(Track track, const Assets& assets, const std::string& name);

} // namespace chicane
