#pragma once

#include "formats/io/files.h"

namespace chicane {

/// The same files always give the same bytes.
Result<QByteArray> writeZip(const NamedFiles& files);
Result<QByteArray> extractFromZip(const QByteArray& archive, const QString& path);

/// The files whose paths are wanted. It fails if one of those leads out of the archive, or they come to more than so
/// many bytes.
Result<NamedFiles> readZip(const QByteArray& archive, const std::function<bool(const QString&)>& isWanted,
                           qint64 mostBytes);

} // namespace chicane
