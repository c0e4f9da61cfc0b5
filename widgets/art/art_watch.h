#pragma once

#include "widgets/document/document.h"
#include "widgets/shell/notices.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace chicane {

/// Reloads the track's tile sets and models when another program saves one.
class ArtWatch final : public QObject {
    Q_OBJECT

public:
    /// While `isBusy`, a change waits.
    ArtWatch(Document& document, Notices& notices, std::function<bool()> isBusy);

private:
    void followAssets();
    void watch();
    void look();

    Document& m_document;
    Notices& m_notices;
    std::function<bool()> m_isBusy;
    std::shared_ptr<const Assets> m_watched;
    QFileSystemWatcher m_watcher;
    QTimer m_delay;
};

} // namespace chicane
