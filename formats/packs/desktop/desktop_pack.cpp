#include "formats/packs/desktop/desktop_pack.h"

#include "formats/packs/desktop/zip_archive.h"
#include "formats/packs/pack_json.h"
#include "formats/pictures/plan_painter.h"

namespace chicane {

Result<NamedFiles> buildDesktopPack(const Pack& pack) {
    constexpr QSize thumbnailSize{512, 512};
    const NamedFiles files = levelPackFiles(pack, "desktop", [&](const Baked& track) -> std::vector<TrackFile> {
        return {{"data", "track.json", trackJson(track.level)},
                {"thumbnail", "thumbnail.png", pngBytes(planPicture(track, thumbnailSize))}};
    });
    return writeZip(files).map([&](const QByteArray& zip) { return NamedFiles{{pack.fileStem() + ".zip", zip}}; });
}

} // namespace chicane
