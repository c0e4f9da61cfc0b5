#pragma once

#include "widgets/files/autosave.h"
#include "widgets/files/file_watch.h"
#include "widgets/files/tiled_exchange.h"
#include "widgets/shell/profile.h"

namespace chicane {

/// New, Open, Save and recovery, with the questions and error messages that go with them.
class FileCommands final : public QObject {
    Q_OBJECT

public:
    /// While `isBusy`, the track is not changed from outside.
    FileCommands(Document& document, Profile& profile, QWidget& window, Notices& notices, std::function<bool()> isBusy);

    void newTrack();
    void generate();
    void chooseAndOpen();
    void open(const QString& path);
    TiledExchange& tiled() { return m_tiled; }
    /// These return whether the track was saved.
    bool save();
    bool saveAs();
    /// Offers to save unsaved changes. Returns whether the editor may now close.
    bool close();
    /// Offers the work of editors that did not close properly, until one is taken.
    void offerRecovery();

private:
    bool mayDiscard();
    void recover(const Recovered& recovered);
    void noteRecent();
    QString folder() const;

    Document& m_document;
    Profile& m_profile;
    QWidget& m_window;
    Notices& m_notices;
    Autosave m_autosave;
    FileWatch m_watch;
    TiledExchange m_tiled;
};

} // namespace chicane
