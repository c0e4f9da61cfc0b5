#include "formats/packs/pack_settings.h"

#include "formats/io/stored_paths.h"
#include "formats/json/json_reader.h"
#include "formats/json/json_text.h"
#include "formats/packs/pack_export.h"

#include "formats/json/json_comments.h"

#include <QDir>

namespace chicane {
namespace {

constexpr std::string_view formatName = "chicane-pack-settings";

UnknownKeys unknownSettings(const JsonNode& root) {
    constexpr std::array<std::string_view, 7> known{"format", "version", "name",  "author",
                                                    "folder", "targets", "tracks"};
    return root.unknownKeys(known);
}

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
    settings.warnings = misspellingsIn(unknownSettings(root));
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
        return storedPathOf(folder, folder.absoluteFilePath(target)).toStdString();
    };
    // What someone has added by hand to the file that this replaces.
    const QByteArray earlier = readFile(path).value_or(QByteArray{});
    UnknownKeys unknown;
    const Result<> wasRead = readJson(textOf(earlier), [&](const JsonNode& root) {
        root.requireFormat(formatName, packSettingsVersion);
        unknown = unknownSettings(root);
    });
    const Comments comments = wasRead ? commentsIn(textOf(earlier)) : Comments{};
    const JsonText text = JsonText::tallObject(
        withUnknown({{"format", formatName},
                     {"version", packSettingsVersion},
                     {"name", settings.name.toStdString()},
                     {"author", settings.author.toStdString()},
                     {"folder", relative(settings.folder)},
                     {"targets", JsonText::list(eachAsJson(settings.targets, std::mem_fn(&QString::toStdString)))},
                     {"tracks", JsonText::tallList(eachAsJson(settings.tracks, relative))}},
                    unknown));
    return writeFile(path, QByteArray::fromStdString(withComments(text.document(), comments)));
}

} // namespace chicane
