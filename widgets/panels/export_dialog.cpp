#include "widgets/panels/export_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QtConcurrentRun>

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

ExportDialog::ExportDialog(Document& document, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_name(new QLineEdit),
      m_folder(new QLineEdit),
      m_tracks(new QListWidget),
      m_report(new QPlainTextEdit),
      m_exportButton(new QPushButton("Export")) {
    setWindowTitle("Export Packs");
    resize(600, 440);
    m_name->setObjectName("packName");
    m_folder->setObjectName("folder");
    m_report->setObjectName("report");
    m_report->setReadOnly(true);
    m_report->setPlaceholderText("What was written, or what stands in the way, appears here.");
    m_exportButton->setObjectName("export");

    auto* form = new QFormLayout;
    form->addRow("Pack name", m_name);
    form->addRow("Folder", makeFolderRow());
    form->addRow("Tracks", makeTracksRow());
    for (const PackTarget* target : allTargets()) {
        auto* box = new QCheckBox;
        box->setChecked(true);
        form->addRow(m_targets.empty() ? "Targets" : "", box);
        m_targets.emplace_back(target, box);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_exportButton, QDialogButtonBox::ActionRole);
    m_exportButton->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_report, 1);
    layout->addWidget(buttons);

    connect(m_name, &QLineEdit::textChanged, this, &ExportDialog::showOutputs);
    connect(m_exportButton, &QPushButton::clicked, this, &ExportDialog::startExport);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_job, &QFutureWatcherBase::finished, this, [this] { showReport(m_job.result()); });
    connect(&document, &Document::replaced, m_name, &QLineEdit::clear);
}

ExportDialog::~ExportDialog() {
    m_job.waitForFinished();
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
    m_tracks->addItem("");
    m_tracks->setMaximumHeight(72);
    auto* add = new QPushButton("Add…");
    auto* remove = new QPushButton("Remove");
    remove->setEnabled(false);
    connect(add, &QPushButton::clicked, this, [this] {
        m_tracks->addItems(
            QFileDialog::getOpenFileNames(this, "Add Tracks", QFileInfo(m_document.path()).path(), "Tracks (*.track)"));
    });
    connect(remove, &QPushButton::clicked, this, [this] { delete m_tracks->currentItem(); });
    connect(m_tracks, &QListWidget::currentItemChanged, remove, [this, remove](QListWidgetItem* item) {
        remove->setEnabled(item != nullptr && item != m_tracks->item(0));
    });
    return rowOf(m_tracks, {add, remove});
}

void ExportDialog::open() {
    const QString trackName = QString::fromStdString(m_document.track().name);
    const QFileInfo file(m_document.path());
    if (m_name->text().isEmpty()) {
        m_name->setText(m_document.path().isEmpty() ? trackName : file.completeBaseName());
    }
    if (m_folder->text().isEmpty()) {
        m_folder->setText((m_document.path().isEmpty() ? QDir::home() : file.dir()).filePath("packs"));
    }
    m_tracks->item(0)->setText(trackName + " (open in the editor)");
    m_report->clear();
    showOutputs();
    QDialog::open();
}

void ExportDialog::showOutputs() {
    const std::string stem = Pack{m_name->text().toStdString()}.fileStem().replace("&", "&&").toStdString();
    for (const auto& [target, box] : m_targets) {
        box->setText(QString::fromStdString(
            fmt::format("{}  →  {}", target->label, fmt::format(fmt::runtime(target->output), stem))));
    }
}

void ExportDialog::startExport() {
    Targets targets;
    for (const auto& [target, box] : m_targets) {
        if (box->isChecked()) {
            targets.push_back(target);
        }
    }
    if (targets.empty() || m_folder->text().trimmed().isEmpty()) {
        showReport({false, "Choose a folder and at least one target."});
        return;
    }
    QStringList otherTracks;
    for (int row = 1; row < m_tracks->count(); ++row) {
        otherTracks.push_back(m_tracks->item(row)->text());
    }
    m_exportButton->setEnabled(false);
    m_report->setPlainText("Exporting…");
    const Pack pack{m_name->text().toStdString(), {m_document.baked()}};
    m_job.setFuture(QtConcurrent::run(runExport, pack, otherTracks, targets, m_folder->text().trimmed()));
}

ExportDialog::Report ExportDialog::runExport(Pack pack, const QStringList& otherTracks, const Targets& targets,
                                             const QString& folder) {
    const auto failed = [](const std::string& why) {
        return Report{false, QString::fromStdString("Nothing was exported.\n" + why)};
    };
    AssetLibrary library;
    for (const QString& path : otherTracks) {
        Result<Baked> track = library.loadAndBake(path);
        if (!track) {
            return failed(track.error().message);
        }
        pack.tracks.push_back(std::move(*track));
    }
    const Result<ExportOutcome> outcome = exportPack(pack, targets, folder);
    if (!outcome) {
        return failed(outcome.error().message);
    }
    std::string refusals;
    for (const auto& [track, problem] : outcome->refusals) {
        refusals += fmt::format("{}: {}\n", pack.tracks[track].level.name, describe(problem));
    }
    return refusals.empty() ? Report{true, "Exported:\n" + outcome->written.join('\n')} : failed(refusals);
}

void ExportDialog::showReport(const Report& report) {
    m_exportButton->setEnabled(true);
    m_report->setStyleSheet(report.succeeded ? "color: #8fe6a2;" : "color: #ff9a9a;");
    m_report->setPlainText(report.text);
}

} // namespace chicane
