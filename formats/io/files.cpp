#include "formats/io/files.h"

#include <QDir>
#include <QSaveFile>
#include <QTemporaryDir>

#include <ranges>

namespace chicane {
namespace {

tl::unexpected<Error> cannot(std::string_view verb, const QString& path, const QString& cause) {
    return fail("{}: cannot {} it: {}", path.toStdString(), verb, cause.toStdString());
}

/// Renames files, and can take all its renames back.
class Renamer {
public:
    Result<> rename(const QString& from, const QString& to, const QString& shownPath) {
        QFile file(from);
        if (!file.rename(to)) {
            return cannot("replace", shownPath, file.errorString());
        }
        m_done.emplace_back(from, to);
        return {};
    }

    bool takeBack() {
        bool whole = true;
        for (const auto& [from, to] : std::views::reverse(m_done)) {
            whole = QFile::rename(to, from) && whole;
        }
        return whole;
    }

private:
    std::vector<std::pair<QString, QString>> m_done;
};

Result<> swapIn(const QDir& folder, const QTemporaryDir& stage, const QStringList& paths, qsizetype stagedCount,
                Renamer& renamer) {
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QFileInfo target(folder.filePath(paths[index]));
        Result<> moved;
        if (target.isDir()) {
            return cannot("replace", target.filePath(), "it is a folder");
        }
        if (target.exists()) {
            moved = renamer.rename(target.filePath(), stage.filePath(QString("old%1").arg(index)), target.filePath());
        }
        if (moved && index < stagedCount) {
            if (!folder.mkpath(QFileInfo(paths[index]).path())) {
                return cannot("create", target.path(), "a file is in the way, or the folder above is read-only");
            }
            moved = renamer.rename(stage.filePath(QString("new%1").arg(index)), target.filePath(), target.filePath());
        }
        if (!moved) {
            return moved;
        }
    }
    return {};
}

Result<> writeAs(const QString& path, const QByteArray& bytes, const QString& shownPath) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit()) {
        return cannot("write", shownPath, file.errorString());
    }
    return {};
}

} // namespace

Result<QByteArray> readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return cannot("read", path, file.errorString());
    }
    if (file.size() > maxFileBytes) {
        return cannot("read", path, "it is larger than the limit of 256 MiB");
    }
    QByteArray bytes = file.readAll();
    if (file.error() != QFileDevice::NoError) {
        return cannot("read", path, file.errorString());
    }
    return bytes;
}

Result<> writeFile(const QString& path, const QByteArray& bytes) {
    return writeAs(path, bytes, path);
}

Result<> replaceFiles(const QString& folder, const NamedFiles& files, const QStringList& obsolete) {
    if (!QDir().mkpath(folder)) {
        return cannot("create", folder, "a file is in the way, or the folder above is read-only");
    }
    const QDir destination(folder);
    QTemporaryDir stage(destination.filePath(".chicane-XXXXXX"));
    if (!stage.isValid()) {
        return cannot("write in", folder, stage.errorString());
    }
    QStringList paths;
    for (const NamedFile& file : files) {
        const QString staged = stage.filePath(QString("new%1").arg(paths.size()));
        if (Result<> written = writeAs(staged, file.bytes, destination.filePath(file.path)); !written) {
            return written;
        }
        paths.push_back(file.path);
    }
    Renamer renamer;
    Result<> swapped = swapIn(destination, stage, paths + obsolete, paths.size(), renamer);
    if (!swapped && !renamer.takeBack()) {
        stage.setAutoRemove(false);
        return fail("{}. The earlier files are in {}", swapped.error().message, stage.path().toStdString());
    }
    return swapped;
}

} // namespace chicane
