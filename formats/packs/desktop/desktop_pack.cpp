#include "formats/packs/desktop/desktop_pack.h"

#include "drawing/plan_painter.h"
#include "drawing/view_picture.h"
#include "formats/io/zip_archive.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/desktop/track_model.h"

namespace chicane {

Result<NamedFiles> buildDesktopPack(const Pack& pack) {
    constexpr QSize thumbnailSize{512, 512};
    // All of it is in memory until it is compressed.
    constexpr qint64 mostMebibytes = 400;
    const Result<NamedFiles> files = levelPackFiles(pack, "desktop", mostMebibytes, [&](std::size_t index) {
        const Baked& track = pack.tracks[index];
        return trackModel(track).map([&](const QByteArray& model) {
            return TrackFiles{{"data", "track.json", trackJson(track.level)},
                              {"model", "track.glb", model},
                              {"thumbnail", "thumbnail.png", pngBytes(thumbnailPicture(track, thumbnailSize))}};
        });
    });
    return files.and_then(writeZip).map(
        [&](const QByteArray& zip) { return NamedFiles{{pack.fileStem() + ".zip", zip}}; });
}

Problems checkDesktop(const Baked& track) {
    return checkModelSize(track.level, "desktop-size");
}

} // namespace chicane
