#pragma once

#include <QDir>

namespace chicane {

/// Where a path that a file holds leads from its folder. One that was typed on Windows may have backslashes.
inline QString pathFrom(const QDir& folder, const QString& stored) {
    const QString path = QDir::cleanPath(folder.absoluteFilePath(stored));
    return QFile::exists(path) ? path : QDir::cleanPath(folder.absoluteFilePath(QString(stored).replace('\\', '/')));
}

/// The other way: what a file in a real folder should hold to lead to the path. Of the ways through the path's
/// symbolic links, it takes the one that leaves the folder least, so that a copy of the project still works.
inline QString storedPathOf(const QDir& realFolder, const QString& path) {
    const QString whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    QString best = realFolder.relativeFilePath(whole);
    for (qsizetype slash = whole.indexOf('/', 1); slash > 0; slash = whole.indexOf('/', slash + 1)) {
        const QString real = QFileInfo(whole.left(slash)).canonicalFilePath();
        const QString way = realFolder.relativeFilePath(real + whole.mid(slash));
        if (!real.isEmpty() && way.count("../") < best.count("../")) {
            best = way;
        }
    }
    return best;
}

} // namespace chicane
