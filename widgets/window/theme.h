#pragma once

#include <QIcon>

class QApplication;

namespace chicane {

void applyTheme(QApplication& application);
QIcon iconNamed(const QString& name);

} // namespace chicane
