#pragma once

#include "formats/io/files.h"

/// The Switch's read-only file system image, as libnx mounts it. It is unrelated to Linux's romfs.
namespace chicane {

QByteArray writeRomfs(const NamedFiles& files);

/// Finds the file through the image's hash tables, as the console does.
Result<QByteArray> extractFromRomfs(const QByteArray& archive, const QString& path);

} // namespace chicane
