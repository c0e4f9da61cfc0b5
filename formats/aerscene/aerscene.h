#pragma once

#include "core/level/level.h"
#include "formats/io/files.h"
#include "formats/track/imported_track.h"

/// Scenes of the Neko engine, as AerRacers has them. A scene is in Unity's left-handed frame, so its x is the
/// negative of ours; its OBJ models are not mirrored.
namespace chicane {

/// Links are a byte each.
inline constexpr std::size_t mostSceneWaypoints = 256;

bool isAerscenePath(const QString& path);

/// Its waypoints, on the ground of a map that fits them.
Result<ImportedTrack> readAerscene(std::string_view text);
Result<ImportedTrack> loadAerscene(const QString& path);

struct SceneFiles {
    QByteArray scene;
    NamedFiles models; ///< With paths from the engine's data folder.
};

/// `slug` names the models: lower-case letters, digits and underscores.
Result<SceneFiles> writeAerscene(const Level& level, const std::string& slug);

/// Fails if even the road of the level is too much for a scene.
Result<> checkAerscene(const Level& level);

/// What the scene of this level lacks.
std::vector<std::string> leftOutOfAerscene(const Level& level);

} // namespace chicane
