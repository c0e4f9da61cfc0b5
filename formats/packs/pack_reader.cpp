#include "formats/packs/pack_reader.h"

#include "core/level/level_file.h"
#include "formats/io/zip_archive.h"
#include "formats/json/json_reader.h"
#include "formats/packs/common/pack_json.h"
#include "formats/packs/switch/romfs.h"

namespace chicane {
namespace {

using Extract = Result<QByteArray> (*)(const QByteArray& archive, const QString& path);

Extract extractorFor(const QString& path) {
    if (path.endsWith(".zip", Qt::CaseInsensitive)) {
        return extractFromZip;
    }
    return path.endsWith(".romfs", Qt::CaseInsensitive) ? extractFromRomfs : nullptr;
}

Result<std::vector<Level>> readLevels(const QByteArray& archive, Extract extract) {
    const Result<QByteArray> manifest = extract(archive, manifestPath);
    if (!manifest) {
        return failure(manifest);
    }
    std::vector<std::string> paths;
    const auto readManifest = [&](const JsonNode& root) {
        root.requireFormat("chicane-pack", packVersion);
        root.forEach("tracks", [&](const JsonNode& track) { paths.push_back(track["level"].text()); });
        if (paths.empty()) {
            root.refuse("it lists no tracks");
        }
    };
    const JsonTally tally{{"tracks"}, maxPackTracks, fmt::format("a pack holds at most {} tracks", maxPackTracks)};
    const Result<> listed = within(manifestPath, readJson(textOf(*manifest), readManifest, tally));
    if (!listed) {
        return failure(listed);
    }
    std::vector<Level> levels;
    qint64 levelBytes = 0;
    qint64 cells = 0;
    for (const std::string& path : paths) {
        const Result<QByteArray> bytes = extract(archive, QString::fromStdString(path));
        if (!bytes) {
            return failure(bytes);
        }
        levelBytes += bytes->size();
        if (levelBytes > maxFileBytes) {
            return fail("its levels together are larger than the limit of 256 MiB");
        }
        LevelReading reading = readLevel(spanOf(*bytes));
        if (!reading.level) {
            return fail("{}: {}", path, reading.error);
        }
        cells += coveredCells(*reading.level);
        if (cells > maxCoveredCells) {
            return fail("its levels together cover more than the limit of 16 million cells");
        }
        levels.push_back(std::move(*reading.level));
    }
    return levels;
}

} // namespace

bool isPackPath(const QString& path) {
    return extractorFor(path) != nullptr;
}

Result<std::vector<Level>> loadPackLevels(const QString& path) {
    if (!isPackPath(path)) {
        return fail("{}: a pack is a .zip or a .romfs file", path.toStdString());
    }
    return readFile(path).and_then(
        [&](const QByteArray& archive) { return within(path.toStdString(), readLevels(archive, extractorFor(path))); });
}

} // namespace chicane
