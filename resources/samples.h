#pragma once

#include <QStringList>

namespace chicane {

/// The paths of the sample tracks inside the program. The first is the one that the editor opens with.
QStringList samplePaths();

} // namespace chicane
