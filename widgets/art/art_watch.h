#pragma once

#include "widgets/document/document.h"
#include "widgets/files/disk_watch.h"
#include "widgets/shell/notices.h"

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
    void reload();

    Document& m_document;
    Notices& m_notices;
    std::shared_ptr<const Assets> m_watched;
    DiskWatch m_disk;
};

} // namespace chicane
