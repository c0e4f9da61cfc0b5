#pragma once

#include <QIcon>

class QApplication;

namespace chicane {

void applyTheme(QApplication& application);
bool hasIconNamed(const QString& name);
QIcon iconNamed(const QString& name);

} // namespace chicane
