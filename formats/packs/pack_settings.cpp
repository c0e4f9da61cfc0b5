#include "formats/packs/pack_settings.h"

#include "formats/io/stored_paths.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"
#include "formats/packs/pack.h"

#include <QDir>

namespace chicane {
namespace {

constexpr std::string_view formatName = "chicane-pack-settings";

PackSettings readSettings(const JsonNode& root, const QFileInfo& file) {
    const auto textAt = [&](std::string_view key, const QString& otherwise) {
        const std::optional<JsonNode> node = root.find(key);
        return node ? QString::fromStdString(node->text()) : otherwise;
    };
    const auto absolute = [folder = realFolderOf(file.filePath())](const QString& path) {
        return pathFrom(folder, path);
    };
    root.requireFormat(formatName, packSettingsVersion);
    PackSettings settings{.name = textAt("name", file.completeBaseName()),
                          .folder = absolute(textAt("folder", "packs")),
                          .author = textAt("author", "")};
    root.forEach("tracks",
                 [&](const JsonNode& track) { settings.tracks << absolute(QString::fromStdString(track.text())); });
    if (settings.tracks.isEmpty()) {
        root.refuse("it lists no tracks");
    }
    root.forEach("targets", [&](const JsonNode& name) {
        if (targetsNamed(name.text()).empty()) {
            name.refuse(fmt::format("\"{}\" is not a target", name.text()));
        }
        for (const PackTarget* target : targetsNamed(name.text())) {
            settings.targets << QString::fromStdString(std::string(target->id));
        }
    });
    if (settings.targets.isEmpty()) {
        root.refuse("it lists no targets");
    }
    settings.targets.removeDuplicates();
    return settings;
}

} // namespace

bool isPackSettingsPath(const QString& path) {
    return path.endsWith(".pack", Qt::CaseInsensitive);
}

Result<PackSettings> loadPackSettings(const QString& path) {
    return readFile(path).and_then([&](const QByteArray& bytes) {
        PackSettings settings;
        const Result<> read =
            readJson(textOf(bytes), [&](const JsonNode& root) { settings = readSettings(root, QFileInfo(path)); });
        return within(path.toStdString(), read.map([&] { return settings; }));
    });
}

Result<> savePackSettings(const PackSettings& settings, const QString& path) {
    if (settings.tracks.isEmpty() || settings.targets.isEmpty()) {
        return fail("{}: a pack needs a track and a target", path.toStdString());
    }
    const auto relative = [folder = realFolderOf(path)](const QString& target) {
        return folder.relativeFilePath(target).toStdString();
    };
    const JsonText text = JsonText::tallObject(
        {{"format", formatName},
         {"version", packSettingsVersion},
         {"name", settings.name.toStdString()},
         {"author", settings.author.toStdString()},
         {"folder", relative(settings.folder)},
         {"targets", JsonText::list(eachAsJson(settings.targets, std::mem_fn(&QString::toStdString)))},
         {"tracks", JsonText::tallList(eachAsJson(settings.tracks, relative))}});
    return writeFile(path, QByteArray::fromStdString(text.document()));
}

} // namespace chicane
