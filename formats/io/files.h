#pragma once

#include "core/model/basics/result.h"

#include <QByteArray>
#include <QDir>
#include <QStringList>

#include <span>
#include <vector>

namespace chicane {

inline constexpr qint64 maxFileBytes = qint64{256} << 20;

/// Errors from these name the file.
Result<QByteArray> readFile(const QString& path);
/// Writes beside the file and renames, so a failure leaves the old one whole. It writes through a symbolic link.
Result<> writeFile(const QString& path, const QByteArray& bytes, const QString& shownPath = {});
/// A file that does not exist passes.
Result<> requireWritable(const QString& path);
/// Copies the file to a name beside it that is free, such as "a.track.bak", and returns that.
Result<QString> keepBackup(const QString& path);
tl::unexpected<Error> cannot(std::string_view verb, const QString& path, const QString& cause);

/// The folder that the file really is in, through any symbolic links. The file need not exist yet.
QDir realFolderOf(const QString& path);

/// With any that are missing above it.
Result<> makeFolder(const QString& path);

struct NamedFile {
    QString path; ///< Relative, with forward slashes.
    QByteArray bytes;
};

using NamedFiles = std::vector<NamedFile>;

inline std::string_view textOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

inline std::span<const std::uint8_t> spanOf(const QByteArray& bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.constData()), static_cast<std::size_t>(bytes.size())};
}

inline QByteArray bytesOf(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), static_cast<qsizetype>(bytes.size())};
}

} // namespace chicane
