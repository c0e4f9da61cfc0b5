#include "formats/packs/switch/switch_pack.h"

#include "drawing/plan_painter.h"
#include "drawing/view_picture.h"
#include "formats/aerscene/aerscene.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/switch/romfs.h"

namespace chicane {

Result<NamedFiles> buildSwitchPack(const Pack& pack) {
    constexpr QSize iconSize{256, 256};
    const Result<NamedFiles> files = levelPackFiles(pack, "switch", maxFileBytes >> 20, [&](std::size_t index) {
        const Baked& track = pack.tracks[index];
        return writeAerscene(track.level, pack.slugOf(index)).map([&](const SceneFiles& scene) {
            TrackFiles own{{"waypoints", "waypoints.json", routeJson(track.level)},
                           {"thumbnail", "icon.jpg", jpegBytes(thumbnailPicture(track, iconSize))},
                           {"scene", "data/scenes/" + pack.slugOf(index) + ".aerscene", scene.scene}};
            for (const NamedFile& model : scene.models) {
                own.push_back({"", "data/" + model.path.toStdString(), model.bytes});
            }
            return own;
        });
    });
    return files.map([&](const NamedFiles& all) { return NamedFiles{{pack.fileStem() + ".romfs", writeRomfs(all)}}; });
}

Problems checkSwitch(const Baked& track) {
    const Result<> fits = checkAerscene(track.level);
    if (fits) {
        return {};
    }
    return {{"switch-scene-size", Severity::Error, fits.error().message, flat(track.level.builtBounds().centre())}};
}

std::vector<std::string> switchNotes(const Baked& track) {
    std::vector<std::string> notes = leftOutOfAerscene(track.level);
    for (std::string& note : notes) {
        note.insert(0, "only in the binary level, not the Switch scene: ");
    }
    return notes;
}

} // namespace chicane
