#pragma once

#include "formats/packs/pack.h"
#include "widgets/document/document.h"

#include <QDialog>
#include <QFutureWatcher>

class QCheckBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QPushButton;

namespace chicane {

/// Exports the open track, as it is on screen, and any others that are added to the pack. It keeps its choices
/// from one export to the next.
class ExportDialog final : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Document& document, QWidget* parent);
    ~ExportDialog() override;

    void open() override;

private:
    struct Report {
        bool succeeded;
        QString text;
    };

    QWidget* makeFolderRow();
    QWidget* makeTracksRow();
    void showOutputs();
    void startExport();
    void showReport(const Report& report);
    static Report runExport(Pack pack, const QStringList& otherTracks, const Targets& targets, const QString& folder);

    Document& m_document;
    QLineEdit* m_name;
    QLineEdit* m_folder;
    QListWidget* m_tracks;
    std::vector<std::pair<const PackTarget*, QCheckBox*>> m_targets;
    QPlainTextEdit* m_report;
    QPushButton* m_exportButton;
    QFutureWatcher<Report> m_job;
};

} // namespace chicane
