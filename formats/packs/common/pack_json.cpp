#include "formats/packs/common/pack_json.h"

#include "core/level/level_file.h"
#include "core/model/names.h"
#include "formats/packs/common/level_records.h"

namespace chicane {
namespace {

QByteArray documentOf(std::string_view format, const JsonText::Members& members) {
    JsonText::Members all{{"format", format}, {"version", packVersion}};
    all.insert(all.end(), members.begin(), members.end());
    return QByteArray::fromStdString(JsonText::tallObject(all).document());
}

void addLists(JsonText::Members& members, const std::vector<RecordList>& lists) {
    for (const RecordList& list : lists) {
        members.emplace_back(list.key, JsonText::tallList(eachAsJson(list.records, std::mem_fn(&Record::data))));
    }
}

} // namespace

QByteArray manifestOf(const Pack& pack, std::string_view target, const JsonText::Members& details) {
    JsonText::Members members{{"name", pack.name}, {"author", pack.author}, {"target", target}};
    members.insert(members.end(), details.begin(), details.end());
    return documentOf("chicane-pack", members);
}

Result<NamedFiles> levelPackFiles(const Pack& pack, std::string_view target, qint64 mostMebibytes,
                                  const std::function<Result<TrackFiles>(std::size_t track)>& extrasOf) {
    if (pack.tracks.size() > maxPackTracks) {
        return fail("a pack holds at most {} tracks, not {}", maxPackTracks, pack.tracks.size());
    }
    qint64 levelBytes = 0;
    qint64 allBytes = 0;
    qint64 cells = 0;
    NamedFiles files;
    std::vector<JsonText> entries;
    for (std::size_t index = 0; index < pack.tracks.size(); ++index) {
        const Level& level = pack.tracks[index].level;
        const QByteArray binary = bytesOf(writeLevel(level));
        levelBytes += binary.size();
        if (levelBytes > maxFileBytes) {
            return fail("{}: with it, the pack's levels are larger than the limit of 256 MiB", level.name);
        }
        cells += coveredCells(level);
        if (cells > maxCoveredCells) {
            return fail("{}: with it, the pack's levels cover more than the limit of 16 million cells", level.name);
        }
        Result<TrackFiles> trackFiles = within(level.name, extrasOf(index));
        if (!trackFiles) {
            return failure(trackFiles);
        }
        trackFiles->insert(trackFiles->begin(), {"level", "level.bin", binary});
        JsonText::Members entry{{"name", level.name}, {"mode", nameOf(level.mode)}, {"laps", level.laps}};
        for (const TrackFile& file : *trackFiles) {
            allBytes += file.bytes.size();
            const bool isOwnPath = file.name.find('/') != std::string::npos;
            const std::string path = isOwnPath ? file.name : fmt::format("tracks/{}/{}", pack.slugOf(index), file.name);
            if (!file.key.empty()) {
                entry.emplace_back(file.key, path);
            }
            files.push_back({QString::fromStdString(path), file.bytes});
        }
        if (allBytes > mostMebibytes << 20) {
            return fail("{}: with it, the pack's files are larger than the limit of {} MiB", level.name, mostMebibytes);
        }
        entries.push_back(JsonText::tallObject(entry));
    }
    files.insert(files.begin(), {manifestPath, manifestOf(pack, target, {{"tracks", JsonText::tallList(entries)}})});
    return files;
}

QByteArray routeJson(const Level& level) {
    JsonText::Members members = summaryOf(level);
    addLists(members, routeRecordsOf(level));
    return documentOf("chicane-waypoints", members);
}

QByteArray trackJson(const Level& level) {
    JsonText::Members members = summaryOf(level);
    addLists(members, routeRecordsOf(level));
    addLists(members, deviceRecordsOf(level));
    return documentOf("chicane-level", members);
}

} // namespace chicane
