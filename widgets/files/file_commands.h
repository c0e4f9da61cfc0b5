#pragma once

#include "widgets/files/autosave.h"
#include "widgets/files/file_watch.h"
#include "widgets/files/tiled_exchange.h"
#include "widgets/shell/profile.h"

namespace chicane {

/// Opening, saving and recovering one track, with the questions and error messages that go with them.
class FileCommands final : public QObject {
    Q_OBJECT

public:
    /// While `isBusy`, the track is not changed from outside.
    FileCommands(Document& document, Profile& profile, QWidget& window, Notices& notices, std::function<bool()> isBusy);

    /// Returns whether it could.
    bool open(const QString& path);
    /// That dialogs start in.
    QString folder() const;
    TiledExchange& tiled() { return m_tiled; }
    /// These return whether the track was saved.
    bool save();
    bool saveAs();
    /// Offers to save unsaved changes. Returns whether the track may now be closed.
    bool mayClose();
    /// The track is being closed, so there is nothing to recover.
    void discardAutosave() { m_autosave.discard(); }

    /// Offers the work of editors that did not close properly. `take` returns whether it has that work safe.
    void offerRecovery(const std::function<bool(const Recovered&)>& take);
    /// Returns whether it has a copy of its own in the recovery folder.
    bool recover(const Recovered& recovered);

private:
    void noteRecent();

    Document& m_document;
    Profile& m_profile;
    QWidget& m_window;
    Notices& m_notices;
    Autosave m_autosave;
    FileWatch m_watch;
    TiledExchange m_tiled;
};

} // namespace chicane
