#pragma once

#include "formats/json/json_text.h"
#include "formats/packs/common/pack.h"

#include <functional>

namespace chicane {

inline constexpr int packVersion = 1;
inline constexpr std::size_t maxPackTracks = 256;
inline constexpr const char* manifestPath = "manifest.json";

/// A file of one track, and the key under which the manifest names it.
struct TrackFile {
    std::string key;  ///< Empty if the manifest does not.
    std::string name; ///< In the track's folder, unless it has a folder of its own.
    QByteArray bytes;
};

using TrackFiles = std::vector<TrackFile>;

/// A manifest, and a folder for each track that holds its binary level and whatever else `extrasOf` gives. It is
/// refused if it could not be opened again, or as soon as its files come to more than `mostMebibytes`.
Result<NamedFiles> levelPackFiles(const Pack& pack, std::string_view target, qint64 mostMebibytes,
                                  const std::function<Result<TrackFiles>(std::size_t track)>& extrasOf);

QByteArray manifestOf(const Pack& pack, std::string_view target, const JsonText::Members& details);

/// The rules, the waypoints, the markers, and all names and properties.
QByteArray routeJson(const Level& level);
/// Those, and the ramps, beams, volumes, loose bodies and lights.
QByteArray trackJson(const Level& level);

} // namespace chicane
