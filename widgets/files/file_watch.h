#pragma once

#include "widgets/document/document.h"
#include "widgets/files/disk_watch.h"
#include "widgets/shell/notices.h"

#include <QDateTime>

namespace chicane {

/// Notices when another program changes the open file or its art. The track follows its file, as a step that can be
/// undone; if there are unsaved edits, the user chooses.
class FileWatch final : public QObject {
    Q_OBJECT

public:
    /// While `isBusy`, a change waits.
    FileWatch(Document& document, QWidget& window, Notices& notices, std::function<bool()> isBusy);

    /// Deals with any change that has not been noticed yet, or that the user has put off.
    bool mayOverwrite();

private:
    using Fingerprint = std::pair<QDateTime, qint64>;

    Fingerprint fingerprint() const;
    void noteInStep();
    void watch();
    void followArt();
    void reloadArt();
    /// These two return whether a save may go ahead.
    bool settle();
    bool follow(const Track& onDisk);
    void reload(const Track& onDisk);
    void merge(const Track& base, const Track& onDisk);

    Document& m_document;
    QWidget& m_window;
    Notices& m_notices;
    DiskWatch m_disk;
    std::shared_ptr<const Assets> m_art; ///< That is being watched.
    Track m_onDisk;                      ///< As it last was when it could be read.
    Fingerprint m_seen;
    bool m_isPutOff = false;
};

} // namespace chicane
