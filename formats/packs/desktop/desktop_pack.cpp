#include "formats/packs/desktop/desktop_pack.h"

#include "drawing/plan_painter.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/track_model.h"
#include "formats/packs/desktop/zip_archive.h"

namespace chicane {

Result<NamedFiles> buildDesktopPack(const Pack& pack) {
    constexpr QSize thumbnailSize{512, 512};
    const Result<NamedFiles> files = levelPackFiles(pack, "desktop", [&](std::size_t index) -> std::vector<TrackFile> {
        const Baked& track = pack.tracks[index];
        return {{"data", "track.json", trackJson(track.level)},
                {"model", "track.glb", trackModel(track)},
                {"thumbnail", "thumbnail.png", pngBytes(planPicture(track, thumbnailSize))}};
    });
    return files.and_then(writeZip).map(
        [&](const QByteArray& zip) { return NamedFiles{{pack.fileStem() + ".zip", zip}}; });
}

} // namespace chicane
