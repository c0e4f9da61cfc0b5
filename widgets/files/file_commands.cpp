#include "widgets/files/file_commands.h"

#include "formats/aerscene/aerscene.h"
#include "formats/circuits/circuit_file.h"
#include "formats/packs/common/pack.h"
#include "widgets/document/wording.h"
#include "widgets/files/circuit_import.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QApplication>
#include <QFileDialog>

namespace chicane {
namespace {

constexpr const char* trackFilter = "Tracks (*.track)";

/// A field of the inspector keeps what is typed in it to itself until it loses the keyboard.
void commitTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

FileCommands::FileCommands(Document& document, Profile& profile, QWidget& window, Notices& notices,
                           std::function<bool()> isBusy)
    : m_document(document),
      m_profile(profile),
      m_window(window),
      m_notices(notices),
      m_autosave(document, profile.recoveryFolder()),
      m_watch(document, window, notices, std::move(isBusy)),
      m_tiled(document, window, notices) {
    connect(&m_autosave, &Autosave::failed, this, [this](const QString& cause) {
        m_notices.post("autosave",
                       {Notice::Tone::Trouble, "Autosave has failed, so a crash would lose your unsaved work. " + cause,
                        "Save Now", [this] { save(); }});
    });
    connect(&m_autosave, &Autosave::succeeded, this, [this] { m_notices.withdraw("autosave"); });
    connect(&document, &Document::saved, this, [this] { m_notices.withdraw("autosave"); });
    connect(&document, &Document::saved, this, &FileCommands::noteRecent);
    connect(&document, &Document::replaced, this, &FileCommands::noteRecent);
}

void FileCommands::noteRecent() {
    if (!m_document.path().isEmpty()) {
        m_profile.noteRecentTrack(m_document.path());
    }
}

QString FileCommands::folder() const {
    const QString latest = m_profile.recentTracks().value(0);
    return latest.isEmpty() ? QDir::homePath() : QFileInfo(latest).path();
}

bool FileCommands::open(const QString& path) {
    if (isCircuitPath(path)) {
        return importCircuit(m_document, m_window, m_notices, path);
    }
    return isTiledPath(path) || isAerscenePath(path)
               ? m_tiled.open(path)
               : reportFailure(m_window, "Cannot Open the Track", m_document.open(path));
}

bool FileCommands::save() {
    commitTyping();
    if (m_document.path().isEmpty()) {
        return saveAs();
    }
    return m_watch.mayOverwrite() &&
           reportFailure(m_window, "Cannot Save the Track", m_document.saveAs(m_document.path()));
}

bool FileCommands::saveAs() {
    commitTyping();
    QFileDialog dialog(&m_window, "Save Track As", folder(), trackFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("track");
    dialog.selectFile(m_document.path().isEmpty() ? Pack{m_document.track().name}.fileStem() + ".track"
                                                  : m_document.path());
    return dialog.exec() == QDialog::Accepted &&
           reportFailure(m_window, "Cannot Save the Track", m_document.saveAs(dialog.selectedFiles().front()));
}

bool FileCommands::mayClose() {
    commitTyping();
    if (!m_document.isModified()) {
        return true;
    }
    const int answer = ask(m_window, "Unsaved Changes", QString("Save the changes to “%1”?").arg(m_document.title()),
                           {{"Save", QMessageBox::AcceptRole},
                            {"Discard", QMessageBox::DestructiveRole},
                            {"Cancel", QMessageBox::RejectRole}});
    return answer == 1 || (answer == 0 && save());
}

void FileCommands::offerRecovery(const std::function<bool(const Recovered&)>& take) {
    for (const Orphan& orphan : findOrphans(m_profile.recoveryFolder())) {
        const Result<Recovered> recovered = runJob("Reading unsaved work", [&](Task&) { return loadOrphan(orphan); });
        if (!recovered) {
            QFile::rename(orphan.copyPath, orphan.copyPath + ".unreadable");
            m_notices.post("recovery", {Notice::Tone::Trouble,
                                        "A file in the recovery folder cannot be read, and now ends in .unreadable. " +
                                            textOf(recovered.error().message)});
            continue;
        }
        const bool isOutdated = QFileInfo(recovered->path).lastModified() > orphan.time;
        const QString question =
            QString("Chicane did not close properly. Recover the unsaved work on “%1”, as it was at %2?%3")
                .arg(recovered->path.isEmpty() ? textOf(recovered->track.name) : recovered->path,
                     orphan.time.toString("HH:mm 'on' d MMMM yyyy"),
                     isOutdated ? "\n\nThe file has been saved since then, so this will open as a separate track."
                                : "");
        const int answer = ask(m_window, "Recover Unsaved Work", question,
                               {{"Recover", QMessageBox::AcceptRole},
                                {"Discard", QMessageBox::DestructiveRole},
                                {"Later", QMessageBox::RejectRole}});

        // The old copy goes only once this editor has one of its own.
        if (answer == 1 || (answer == 0 && take({recovered->track, isOutdated ? "" : recovered->path}))) {
            QFile::remove(orphan.copyPath);
        }
    }
}

bool FileCommands::recover(const Recovered& recovered) {
    // On top of the saved file where there is one, so that Undo shows what was saved.
    if (!recovered.path.isEmpty() && m_document.open(recovered.path)) {
        m_document.applyDespiteLocks("Recover", recovered.track);
    } else {
        m_document.reset(recovered.track, recovered.path);
        m_document.history().resetClean();
    }
    return m_autosave.flush();
}

} // namespace chicane
