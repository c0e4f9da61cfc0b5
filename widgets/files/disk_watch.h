#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <functional>

namespace chicane {

/// Says that some files may have changed, once whoever writes them has finished and the user can be told.
class DiskWatch final : public QObject {
    Q_OBJECT

public:
    /// While `isBusy`, or while a dialog or menu is open, the signal waits.
    explicit DiskWatch(std::function<bool()> isBusy);

    /// In place of those before. They need not exist. It must be called again after each signal, since a file that was
    /// replaced has dropped out.
    void watch(const QStringList& files);
    void signalSoon() { m_delay.start(); }

Q_SIGNALS:
    void mayHaveChanged();

private:
    void signalWhenFree();

    std::function<bool()> m_isBusy;
    QFileSystemWatcher m_watcher;
    QTimer m_delay;
};

} // namespace chicane
