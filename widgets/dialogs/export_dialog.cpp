#include "widgets/dialogs/export_dialog.h"

#include "widgets/dialogs/pack_targets.h"
#include "widgets/dialogs/pack_tracks.h"
#include "widgets/document/wording.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace chicane {
namespace {

constexpr const char* settingsFilter = "Pack settings (*.pack)";

} // namespace

ExportDialog::ExportDialog(Exporter& exporter, const QString& trackName, QWidget* parent)
    : QDialog(parent),
      m_exporter(exporter),
      m_name(new QLineEdit),
      m_author(new QLineEdit),
      m_folder(new QLineEdit),
      m_tracks(new PackTracks(trackName, exporter.document().path())),
      m_targets(new PackTargets),
      m_report(new QPlainTextEdit) {
    setWindowTitle("Export Packs");
    resize(760, 560);
    m_name->setObjectName("packName");
    m_author->setObjectName("author");
    m_folder->setObjectName("folder");
    m_report->setObjectName("report");
    m_report->setReadOnly(true);
    m_report->setPlaceholderText("What was written, or what stands in the way, appears here.");

    auto* form = new QFormLayout;
    form->addRow("Pack name", m_name);
    form->addRow("Author", m_author);
    form->addRow("Folder", makeFolderRow());
    form->addRow("Tracks", m_tracks);
    form->addRow("Targets", m_targets);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(m_report, 1);
    layout->addWidget(makeButtons());

    connect(m_name, &QLineEdit::textChanged, m_targets, &PackTargets::showOutputsFor);
    connect(m_tracks, &PackTracks::changed, this,
            [this] { m_targets->forecast(m_exporter.document().baked(), choices()); });
    setChoices(exporter.suggestedChoices());
}

QWidget* ExportDialog::makeFolderRow() {
    auto* browse = new QPushButton("Browse…");
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, "Export Into", m_folder->text());
        if (!folder.isEmpty()) {
            m_folder->setText(folder);
        }
    });
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(m_folder, 1);
    layout->addWidget(browse);
    return row;
}

QWidget* ExportDialog::makeButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close, this);
    const auto add = [&](const QString& name, const QString& text, QDialogButtonBox::ButtonRole role, auto run) {
        QPushButton* button = buttons->addButton(text, role);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, run);
        return button;
    };
    add("loadSettings", "Load Settings…", QDialogButtonBox::ResetRole, [this] { loadSettings(); });
    add("saveSettings", "Save Settings…", QDialogButtonBox::ResetRole, [this] { saveSettings(); });
    add("export", "Export", QDialogButtonBox::ActionRole, [this] {
        showReport(m_exporter.run(choices()));
    })->setDefault(true);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

ExportChoices ExportDialog::choices() const {
    const QString folder = m_folder->text().trimmed();
    return {m_name->text(), folder.isEmpty() ? folder : QDir(folder).absolutePath(), m_targets->chosen(),
            m_tracks->paths(), m_author->text()};
}

void ExportDialog::setChoices(const ExportChoices& choices) {
    m_name->setText(choices.name);
    m_author->setText(choices.author);
    m_folder->setText(choices.folder);
    m_targets->choose(choices.targets);
    m_targets->showOutputsFor(choices.name);
    m_tracks->setPaths(choices.tracks);
}

void ExportDialog::saveSettings() {
    const QString& openPath = m_exporter.document().path();
    PackSettings settings = choices();
    std::ranges::replace(settings.tracks, QString{}, openPath);
    if (settings.tracks.contains(QString{})) {
        showReport({false, "The settings name each track's file, so save the open track first."});
        return;
    }
    QFileDialog dialog(this, "Save Pack Settings", QFileInfo(settings.tracks.value(0)).path(), settingsFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pack");
    dialog.selectFile(Pack{settings.name.toStdString()}.fileStem() + ".pack");
    if (dialog.exec() == QDialog::Accepted) {
        const QString path = dialog.selectedFiles().front();
        const Result<> saved = savePackSettings(settings, path);
        showReport({saved.has_value(), saved ? QString("Saved %1, which \"chicane export\" takes too.").arg(path)
                                             : textOf(saved.error().message)});
    }
}

void ExportDialog::loadSettings() {
    const QString folder = QFileInfo(m_exporter.document().path()).path();
    const QString path = QFileDialog::getOpenFileName(this, "Load Pack Settings", folder, settingsFilter);
    if (path.isEmpty()) {
        return;
    }
    const Result<PackSettings> settings = loadPackSettings(path);
    if (settings) {
        setChoices(*settings);
    }
    showReport({settings.has_value(), settings ? "Loaded " + path : textOf(settings.error().message)});
}

void ExportDialog::showReport(const ExportReport& report) {
    m_report->setStyleSheet(report.succeeded ? "color: #8fe6a2;" : "color: #ff9a9a;");
    m_report->setPlainText((QStringList{report.summary} + report.details).join('\n'));
}

} // namespace chicane
