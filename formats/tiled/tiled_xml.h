#pragma once

#include "formats/tiled/tiled_values.h"

#include <QByteArray>

/// Tiled's XML, as the JSON that it would write for the same map or tile set. So one reader and one writer serve both.
namespace chicane::tiled {

/// The file's own text if it is not XML.
Result<QByteArray> asJsonText(const QByteArray& bytes);

QByteArray xmlOfMap(const Json& map);

} // namespace chicane::tiled
