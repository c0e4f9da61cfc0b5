#include "widgets/window/file_commands.h"

#include "formats/packs/pack.h"
#include "widgets/panels/generate_dialog.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace chicane {
namespace {

constexpr const char* trackFilter = "Tracks (*.track)";

int ask(QWidget& window, QMessageBox::Icon icon, const QString& title, const QString& text,
        QMessageBox::StandardButtons buttons) {
    QMessageBox box(icon, title, text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

/// A field of the inspector keeps what is typed in it to itself until it loses the keyboard.
void commitTyping() {
    if (QWidget* focused = QApplication::focusWidget()) {
        focused->clearFocus();
        focused->setFocus();
    }
}

} // namespace

bool FileCommands::succeeded(const QString& title, const Result<>& result) {
    if (!result) {
        ask(m_window, QMessageBox::Critical, title, QString::fromStdString(result.error().message), QMessageBox::Ok);
    }
    return result.has_value();
}

QString FileCommands::folder() const {
    return m_document.path().isEmpty() ? QDir::homePath() : QFileInfo(m_document.path()).path();
}

void FileCommands::newTrack() {
    if (mayDiscard()) {
        m_document.reset({}, {});
    }
}

void FileCommands::generate() {
    GenerateDialog dialog(m_document.builtInAssets(), &m_window);
    if (dialog.exec() == QDialog::Accepted && mayDiscard()) {
        m_document.reset(dialog.track(), {});
        m_document.history().resetClean();
    }
}

void FileCommands::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(&m_window, "Open Track", folder(), trackFilter);
    if (!path.isEmpty()) {
        open(path);
    }
}

void FileCommands::open(const QString& path) {
    if (mayDiscard()) {
        succeeded("Cannot Open the Track", m_document.open(path));
    }
}

bool FileCommands::save() {
    commitTyping();
    return m_document.path().isEmpty() ? saveAs()
                                       : succeeded("Cannot Save the Track", m_document.saveAs(m_document.path()));
}

bool FileCommands::saveAs() {
    commitTyping();
    QFileDialog dialog(&m_window, "Save Track As", folder(), trackFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("track");
    dialog.selectFile(m_document.path().isEmpty() ? Pack{m_document.track().name}.fileStem() + ".track"
                                                  : m_document.path());
    return dialog.exec() == QDialog::Accepted &&
           succeeded("Cannot Save the Track", m_document.saveAs(dialog.selectedFiles().front()));
}

bool FileCommands::mayDiscard() {
    commitTyping();
    if (!m_document.isModified()) {
        return true;
    }
    const QString question = QString("Save the changes to “%1”?").arg(QString::fromStdString(m_document.track().name));
    const int answer = ask(m_window, QMessageBox::Warning, "Unsaved Changes", question,
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace chicane
