#pragma once

#include "widgets/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace chicane {

/// Keeps a copy of unsaved work in the recovery folder, written off the main thread soon after each edit. A lock
/// beside it says that its editor still runs. The copy goes when the work is saved or given up.
class Autosave final : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, QString folder);
    ~Autosave() override;

    /// Writes the copy now, and returns whether that worked.
    bool flush();
    /// The user has given the work up, so the editor may close without it.
    void discard();

Q_SIGNALS:
    void failed(const QString& cause);
    void succeeded();

private:
    void schedule();
    void write();
    void written();

    Document& m_document;
    QString m_folder;
    QString m_path;
    QLockFile m_lock;
    QTimer m_delay;
    QThreadPool m_pool;
    QFutureWatcher<Result<>> m_writing;
};

/// A copy whose editor is no longer running.
struct Orphan {
    QString copyPath;
    QDateTime time;
    std::unique_ptr<QLockFile> claim; ///< Keeps another editor from offering it too.
};

/// Latest first. Whatever else is in the folder is passed over.
std::vector<Orphan> findOrphans(const QString& folder);

struct Recovered {
    Track track;
    QString path; ///< Of the file that it is a copy of; empty if it was never saved.
};

Result<Recovered> loadOrphan(const Orphan& orphan);

} // namespace chicane
