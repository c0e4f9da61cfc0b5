#include "widgets/dialogs/export_dialog.h"

#include "widgets/shell/wording.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chicane {
namespace {

QWidget* rowOf(QWidget* wide, const QList<QPushButton*>& buttons) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    auto* column = new QVBoxLayout;
    layout->setContentsMargins({});
    layout->addWidget(wide, 1);
    layout->addLayout(column);
    for (QPushButton* button : buttons) {
        button->setAutoDefault(false);
        column->addWidget(button);
    }
    column->addStretch();
    return row;
}

} // namespace

ExportDialog::ExportDialog(Exporter& exporter, const QString& trackName, QWidget* parent)
    : QDialog(parent),
      m_exporter(exporter),
      m_name(new QLineEdit),
      m_folder(new QLineEdit),
      m_tracks(new QListWidget),
      m_report(new QPlainTextEdit) {
    const ExportChoices choices = exporter.suggestedChoices();
    m_name->setText(choices.name);
    m_folder->setText(choices.folder);
    m_tracks->addItem(trackName + " (open in the editor)");
    m_tracks->addItems(choices.otherTracks);
    setWindowTitle("Export Packs");
    resize(600, 440);
    m_name->setObjectName("packName");
    m_folder->setObjectName("folder");
    m_report->setObjectName("report");
    m_report->setReadOnly(true);
    m_report->setPlaceholderText("What was written, or what stands in the way, appears here.");
    auto* exportButton = new QPushButton("Export");
    exportButton->setObjectName("export");

    auto* form = new QFormLayout;
    form->addRow("Pack name", m_name);
    form->addRow("Folder", makeFolderRow());
    form->addRow("Tracks", makeTracksRow());
    for (const PackTarget* target : allTargets()) {
        auto* box = new QCheckBox;
        box->setChecked(choices.targets.contains(textOf(target->id)));
        form->addRow(m_targets.empty() ? "Targets" : "", box);
        m_targets.emplace_back(target, box);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(exportButton, QDialogButtonBox::ActionRole);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_report, 1);
    layout->addWidget(buttons);

    connect(m_name, &QLineEdit::textChanged, this, &ExportDialog::showOutputs);
    connect(exportButton, &QPushButton::clicked, this, &ExportDialog::runExport);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    exportButton->setDefault(true);
    showOutputs();
}

QWidget* ExportDialog::makeFolderRow() {
    auto* browse = new QPushButton("Browse…");
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, "Export Into", m_folder->text());
        if (!folder.isEmpty()) {
            m_folder->setText(folder);
        }
    });
    return rowOf(m_folder, {browse});
}

QWidget* ExportDialog::makeTracksRow() {
    m_tracks->setObjectName("tracks");
    m_tracks->setMaximumHeight(72);
    auto* add = new QPushButton("Add…");
    auto* remove = new QPushButton("Remove");
    remove->setEnabled(false);
    connect(add, &QPushButton::clicked, this, [this] {
        m_tracks->addItems(
            QFileDialog::getOpenFileNames(this, "Add Tracks", QFileInfo(m_folder->text()).path(), "Tracks (*.track)"));
    });
    connect(remove, &QPushButton::clicked, this, [this] { delete m_tracks->currentItem(); });
    connect(m_tracks, &QListWidget::currentItemChanged, remove, [this, remove](QListWidgetItem* item) {
        remove->setEnabled(item != nullptr && item != m_tracks->item(0));
    });
    return rowOf(m_tracks, {add, remove});
}

void ExportDialog::showOutputs() {
    const std::string stem = literalLabel(Pack{m_name->text().toStdString()}.fileStem()).toStdString();
    for (const auto& [target, box] : m_targets) {
        box->setText(QString::fromStdString(
            fmt::format("{}  →  {}", target->label, fmt::format(fmt::runtime(target->output), stem))));
    }
}

void ExportDialog::runExport() {
    const QString folder = m_folder->text().trimmed();
    ExportChoices choices{m_name->text(), folder.isEmpty() ? folder : QDir(folder).absolutePath()};
    for (const auto& [target, box] : m_targets) {
        if (box->isChecked()) {
            choices.targets.push_back(textOf(target->id));
        }
    }
    for (int row = 1; row < m_tracks->count(); ++row) {
        choices.otherTracks.push_back(m_tracks->item(row)->text());
    }
    const ExportReport report = m_exporter.run(choices);
    m_report->setStyleSheet(report.succeeded ? "color: #8fe6a2;" : "color: #ff9a9a;");
    m_report->setPlainText((QStringList{report.summary} + report.details).join('\n'));
}

} // namespace chicane
