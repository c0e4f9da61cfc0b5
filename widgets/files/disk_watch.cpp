#include "widgets/files/disk_watch.h"

#include <QApplication>
#include <QFileInfo>

namespace chicane {
namespace {

/// Git takes the old file away before the new one is whole, and a model's materials and textures follow it one by one.
constexpr int settleMilliseconds = 250;

QString nearestFolderAbove(const QString& path) {
    QFileInfo folder(QFileInfo(path).absolutePath());
    while (!folder.exists() && !folder.isRoot()) {
        folder.setFile(folder.absolutePath());
    }
    return folder.filePath();
}

} // namespace

DiskWatch::DiskWatch(std::function<bool()> isBusy) : m_isBusy(std::move(isBusy)) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(settleMilliseconds);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &DiskWatch::signalSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &DiskWatch::signalSoon);
    connect(&m_delay, &QTimer::timeout, this, &DiskWatch::signalWhenFree);
}

void DiskWatch::watch(const QStringList& files) {
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty()) {
        m_watcher.removePaths(old);
    }
    QStringList paths;
    for (const QString& file : files) {
        // Only the folder tells when a file comes back.
        paths << nearestFolderAbove(file);
        if (QFileInfo::exists(file)) {
            paths << file;
        }
    }
    paths.removeDuplicates();
    if (!paths.isEmpty()) {
        m_watcher.addPaths(paths);
    }
}

void DiskWatch::signalWhenFree() {
    if (m_isBusy() || QApplication::activeModalWidget() != nullptr || QApplication::activePopupWidget() != nullptr) {
        signalSoon();
    } else {
        Q_EMIT mayHaveChanged();
    }
}

} // namespace chicane
