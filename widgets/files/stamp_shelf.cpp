#include "widgets/files/stamp_shelf.h"

#include "formats/track/track_file.h"
#include "widgets/shell/job.h"
#include "widgets/shell/messages.h"

#include <QFileDialog>

namespace chicane {
namespace {

constexpr const char* stampFilter = "Stamps (*.stamp)";

} // namespace

StampShelf::StampShelf(Document& document, ToolBox& tools, Profile& profile, QWidget& window)
    : m_document(document),
      m_tools(tools),
      m_profile(profile),
      m_window(window),
      m_paths(profile.settings().value("stamps").toStringList()) {}

void StampShelf::reload() {
    if (const QStringList stored = m_profile.settings().value("stamps").toStringList();
        std::exchange(m_paths, stored) != stored) {
        Q_EMIT changed();
    }
}

void StampShelf::saveSelection() {
    QFileDialog dialog(&m_window, "Save as Stamp", m_profile.stampFolder(), stampFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("stamp");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().front();
    const auto save = [&, track = m_document.track(), types = m_document.baked().types,
                       selection = m_document.selection()](Task&) {
        return saveStamp(stampOf(track, *types, selection), path);
    };
    if (reportFailure(m_window, "Cannot Save the Stamp", runJob("Saving the stamp", save))) {
        shelve(path);
    }
}

void StampShelf::chooseAndTake() {
    const QString path = QFileDialog::getOpenFileName(&m_window, "Add a Stamp", m_profile.stampFolder(), stampFilter);
    if (!path.isEmpty()) {
        take(path);
    }
}

void StampShelf::take(const QString& path) {
    const auto carry = [&](const Stamp& stamp) {
        m_tools.carry(stamp, StampTool::Use::Repeatedly);
        if (!m_paths.contains(path)) {
            shelve(path);
        }
    };
    reportFailure(m_window, "Cannot Open the Stamp", runJob("Opening the stamp", [&](Task& task) {
                                                         return unlessCancelled(loadStamp(path), task);
                                                     }).map(carry));
}

void StampShelf::shelve(const QString& path) {
    m_paths.push_back(QFileInfo(path).absoluteFilePath());
    m_paths.removeDuplicates();
    store();
}

void StampShelf::forget(const QString& path) {
    m_paths.removeAll(path);
    store();
}

void StampShelf::store() {
    m_profile.settings().setValue("stamps", m_paths);
    Q_EMIT changed();
}

} // namespace chicane
