#include "formats/io/files.h"

#include <QDir>
#include <QSaveFile>
#include <QTemporaryDir>

#include <filesystem>

namespace chicane {
namespace {

tl::unexpected<Error> cannot(std::string_view verb, const QString& path, const QString& cause) {
    return fail("{}: cannot {} it: {}", path.toStdString(), verb, cause.toStdString());
}

std::filesystem::path pathOf(const QString& path) {
    return QFileInfo(path).filesystemFilePath();
}

/// Unlike QFile's, this rename replaces its target in one step.
std::error_code renameOver(const QString& from, const QString& to) {
    std::error_code error;
    std::filesystem::rename(pathOf(from), pathOf(to), error);
    return error;
}

Result<> writeAs(const QString& path, const QByteArray& bytes, const QString& shownPath) {
    QSaveFile file(path);
    // In Qt 6.4, commit does not notice if its own last flush fails.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
        return cannot("write", shownPath, file.errorString());
    }
    return {};
}

/// Names that served on Windows or macOS may not here.
QString hintAtOtherCase(const QString& path) {
    const QFileInfo file(path);
    for (const QString& name : file.exists() ? QStringList{} : file.dir().entryList(QDir::Files)) {
        if (name.compare(file.fileName(), Qt::CaseInsensitive) == 0) {
            return QString(" (there is \"%1\", but letter case counts)").arg(name);
        }
    }
    return {};
}

QByteArray readUpToLimit(QFile& file) {
    if (!file.isSequential()) {
        return file.readAll();
    }
    // An array that grew to this size would ask for twice as much.
    QByteArray bytes(maxFileBytes + 1, Qt::Uninitialized);
    bytes.truncate(file.read(bytes.data(), bytes.size()));
    return bytes;
}

/// One file of a folder that is to be written or removed.
struct Replacement {
    QString target;
    QString staged; ///< Empty if it is to be removed.
    QString backup; ///< Empty if there was no such file.

    Result<> prepare(const QString& backupPath) {
        const QFileInfo file(target);
        if (file.isDir()) {
            return cannot("replace", target, "it is a folder");
        }
        if (Result<> made = staged.isEmpty() ? Result<>{} : makeFolder(file.path()); !made) {
            return made;
        }
        std::error_code error;
        if (file.exists()) {
            backup = backupPath;
            std::filesystem::copy_file(pathOf(target), pathOf(backup), error);
        }
        return error ? cannot("replace", target, QString::fromStdString(error.message())) : Result<>{};
    }

    Result<> apply() const {
        const std::error_code error = moveIn(staged);
        return error ? cannot("replace", target, QString::fromStdString(error.message())) : Result<>{};
    }

    bool takeBack() const { return !moveIn(backup); }

private:
    std::error_code moveIn(const QString& source) const {
        if (!source.isEmpty()) {
            return renameOver(source, target);
        }
        std::error_code error;
        std::filesystem::remove(pathOf(target), error);
        return error;
    }
};

Result<> applyAll(const std::vector<Replacement>& replacements, QTemporaryDir& stage) {
    for (std::size_t done = 0; done < replacements.size(); ++done) {
        Result<> applied = replacements[done].apply();
        if (applied) {
            continue;
        }
        if (std::count_if(replacements.begin(), replacements.begin() + done, std::not_fn(&Replacement::takeBack)) > 0) {
            stage.setAutoRemove(false);
            return fail("{}. The earlier files are in {}", applied.error().message, stage.path().toStdString());
        }
        return applied;
    }
    return {};
}

} // namespace

Result<QByteArray> readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        return cannot("read", path, file.errorString() + hintAtOtherCase(path));
    }
    // A pipe or a device tells no size beforehand.
    QByteArray bytes = file.size() > maxFileBytes ? QByteArray() : readUpToLimit(file);
    if (std::max<qint64>(file.size(), bytes.size()) > maxFileBytes) {
        return cannot("read", path, "it is larger than the limit of 256 MiB");
    }
    if (file.error() != QFileDevice::NoError) {
        return cannot("read", path, file.errorString());
    }
    return bytes;
}

Result<> writeFile(const QString& path, const QByteArray& bytes) {
    return writeAs(path, bytes, path);
}

QDir realFolderOf(const QString& path) {
    const QFileInfo file(path);
    return {file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath()};
}

Result<> makeFolder(const QString& path) {
    std::error_code error;
    std::filesystem::create_directories(pathOf(path), error);
    return error ? cannot("create", path, QString::fromStdString(error.message())) : Result<>{};
}

Result<> replaceFiles(const QString& folder, const NamedFiles& files, const QStringList& obsolete) {
    if (Result<> made = makeFolder(folder); !made) {
        return made;
    }
    const QDir destination(folder);
    QTemporaryDir stage(destination.filePath(".chicane-XXXXXX"));
    if (!stage.isValid()) {
        return cannot("write in", folder, stage.errorString());
    }
    std::vector<Replacement> replacements;
    for (const NamedFile& file : files) {
        replacements.push_back(
            {destination.filePath(file.path), stage.filePath(QString("new%1").arg(replacements.size()))});
        if (Result<> written = writeAs(replacements.back().staged, file.bytes, replacements.back().target); !written) {
            return written;
        }
    }
    for (const QString& path : obsolete) {
        replacements.push_back({destination.filePath(path)});
    }
    for (Replacement& replacement : replacements) {
        const QString name = QFileInfo(replacement.target).fileName();
        const QString backup = stage.filePath(QString("%1-%2").arg(&replacement - replacements.data()).arg(name));
        if (Result<> prepared = replacement.prepare(backup); !prepared) {
            return prepared;
        }
    }
    return applyAll(replacements, stage);
}

} // namespace chicane
