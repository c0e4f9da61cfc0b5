#pragma once

#include "widgets/files/exporter.h"

#include <QDialog>

class QLineEdit;
class QPlainTextEdit;

namespace chicane {

class PackTargets;
class PackTracks;

/// Chooses what to export and where, and shows what came of it.
class ExportDialog final : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Exporter& exporter, const QString& trackName, QWidget* parent);

private:
    QWidget* makeFolderRow();
    QWidget* makeButtons();
    ExportChoices choices() const;
    void setChoices(const ExportChoices& choices);
    void saveSettings();
    void loadSettings();
    void showReport(const ExportReport& report);

    Exporter& m_exporter;
    QLineEdit* m_name;
    QLineEdit* m_author;
    QLineEdit* m_folder;
    PackTracks* m_tracks;
    PackTargets* m_targets;
    QPlainTextEdit* m_report;
};

} // namespace chicane
