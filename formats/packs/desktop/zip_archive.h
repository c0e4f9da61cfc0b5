#pragma once

#include "formats/io/files.h"

namespace chicane {

/// The same files always give the same bytes.
Result<QByteArray> writeZip(const NamedFiles& files);
Result<QByteArray> extractFromZip(const QByteArray& archive, const QString& path);

} // namespace chicane
