#include "formats/packs/switch/switch_pack.h"

#include "formats/packs/pack_json.h"
#include "formats/packs/switch/romfs.h"

namespace chicane {

Result<NamedFiles> buildSwitchPack(const Pack& pack) {
    const NamedFiles files = levelPackFiles(pack, "switch", [](const Baked& track) -> std::vector<TrackFile> {
        return {{"waypoints", "waypoints.json", routeJson(track.level)}};
    });
    return NamedFiles{{pack.fileStem() + ".romfs", writeRomfs(files)}};
}

} // namespace chicane
