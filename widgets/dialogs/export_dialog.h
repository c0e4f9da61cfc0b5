#pragma once

#include "widgets/files/exporter.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace chicane {

/// Chooses what to export and where, and shows what came of it.
class ExportDialog final : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Exporter& exporter, const QString& trackName, QWidget* parent);

private:
    QWidget* makeFolderRow();
    QWidget* makeTracksRow();
    void showOutputs();
    void runExport();

    Exporter& m_exporter;
    QLineEdit* m_name;
    QLineEdit* m_folder;
    QListWidget* m_tracks;
    std::vector<std::pair<const PackTarget*, QCheckBox*>> m_targets;
    QPlainTextEdit* m_report;
};

} // namespace chicane
