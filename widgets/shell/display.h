#pragma once

#include <QtGlobal>

namespace chicane {

/// Qt aborts when it is asked for a window and there is no display.
inline bool lacksDisplay() {
#ifdef Q_OS_LINUX
    return qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
           qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return false;
#endif
}

} // namespace chicane
