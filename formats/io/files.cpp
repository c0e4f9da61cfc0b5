#include "formats/io/files.h"

#include <QDir>
#include <QSaveFile>

#include <filesystem>

namespace chicane {
namespace {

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

} // namespace

tl::unexpected<Error> cannot(std::string_view verb, const QString& path, const QString& cause) {
    return fail("{}: cannot {} it: {}", path.toStdString(), verb, cause.toStdString());
}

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

Result<> requireWritable(const QString& path) {
    // An administrator may write to anything, but whoever marked the file meant it.
    const QFileInfo file(path);
    const bool isMarked = !file.permissions().testAnyFlags(QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther);
    return file.exists() && (isMarked || !file.isWritable()) ? cannot("write", path, "it is read-only") : Result<>{};
}

Result<> writeFile(const QString& path, const QByteArray& bytes, const QString& shownPath) {
    return requireWritable(path).and_then([&]() -> Result<> {
        QSaveFile file(path);
        // In Qt 6.4, commit does not notice if its own last flush fails.
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
            return cannot("write", shownPath.isEmpty() ? path : shownPath, file.errorString());
        }
        return {};
    });
}

QDir realFolderOf(const QString& path) {
    const QFileInfo file(path);
    return {file.exists() ? file.canonicalPath() : file.absoluteDir().canonicalPath()};
}

Result<> makeFolder(const QString& path) {
    std::error_code error;
    std::filesystem::create_directories(QFile::encodeName(path).toStdString(), error);
    return error ? cannot("create", path, QString::fromStdString(error.message())) : Result<>{};
}

Result<QString> keepBackup(const QString& path) {
    return readFile(path).and_then([&](const QByteArray& bytes) {
        QString backup = path + ".bak";
        for (int number = 2; QFileInfo(backup).exists() || QFileInfo(backup).isSymLink(); ++number) {
            backup = QString("%1.%2.bak").arg(path, QString::number(number));
        }
        return writeFile(backup, bytes).map([&] { return backup; });
    });
}

} // namespace chicane
