#pragma once

#include <QDir>

namespace chicane {

/// Where a path that a file holds leads from its folder. One that was typed on Windows may have backslashes.
inline QString pathFrom(const QDir& folder, const QString& stored) {
    const QString path = QDir::cleanPath(folder.absoluteFilePath(stored));
    return QFile::exists(path) ? path : QDir::cleanPath(folder.absoluteFilePath(QString(stored).replace('\\', '/')));
}

} // namespace chicane
