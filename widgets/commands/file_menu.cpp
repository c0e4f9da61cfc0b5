#include "formats/circuits/circuit_file.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "widgets/commands/menus.h"
#include "widgets/dialogs/export_dialog.h"
#include "widgets/dialogs/generate_dialog.h"
#include "widgets/document/wording.h"
#include "widgets/files/other_players.h"

#include <QFileDialog>

namespace chicane {
namespace {

void fillRecent(const EditorParts& parts, QMenu* recent) {
    recent->clear();
    for (const QString& path : parts.profile.recentTracks()) {
        const QFileInfo file(path);
        QAction* action =
            recent->addAction(literalLabel(file.fileName() + "\t" + QDir::toNativeSeparators(file.path())));
        action->setEnabled(!parts.workspace.isPlaying());
        // Queued, because opening may refill this menu.
        QObject::connect(
            action, &QAction::triggered, recent, [&parts, path] { parts.tabs.open(path); }, Qt::QueuedConnection);
    }
    recent->addSeparator();
    recent->addAction("Clear the List", recent, [&parts] { parts.profile.clearRecentTracks(); })
        ->setEnabled(!parts.profile.recentTracks().isEmpty());
}

void showExportDialog(const EditorParts& parts) {
    parts.tools.cancelGesture();
    parts.workspace.focusView();
    parts.notices.withdraw("export");
    auto* dialog = new ExportDialog(parts.exporter, textOf(parts.document.name()), &parts.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void repeatExport(const EditorParts& parts) {
    if (!parts.exporter.lastChoices()) {
        showExportDialog(parts);
        return;
    }
    parts.tools.cancelGesture();
    parts.workspace.focusView();
    const ExportReport report = parts.exporter.run(parts.exporter.suggestedChoices());
    Notice notice{report.succeeded ? Notice::Tone::News : Notice::Tone::Trouble, report.summary};
    if (report.place) {
        notice.buttonLabel = "Show";
        notice.onButton = [&parts, place = *report.place] { parts.workspace.plan().centreOn(place); };
    }
    parts.notices.post("export", notice);
}

void reportFailure(const EditorParts& parts, const Error& error) {
    if (!error.wasCancelled) {
        parts.notices.post("export", {Notice::Tone::Trouble, textOf(error.message)});
    }
}

void raceKarts(const EditorParts& parts) {
    parts.notices.withdraw("export");
    const Result<Problems> losses = raceInSuperTuxKart(parts.document.baked(), parts.profile.trialFolder());
    if (!losses) {
        reportFailure(parts, losses.error());
    } else if (!losses->empty()) {
        const QString others =
            losses->size() > 1 ? QString(". Export As lists all %1 differences").arg(losses->size()) : "";
        Notice notice{Notice::Tone::News, textOf(losses->front().message) + others};
        notice.buttonLabel = "Show";
        notice.onButton = [&parts, place = losses->front().position] { parts.workspace.plan().centreOn(place); };
        parts.notices.post("export", notice);
    }
}

} // namespace

void addFileMenu(const EditorParts& parts) {
    CommandSet& commands = parts.commands;
    FileCommands& files = parts.files;
    QMenu* file = parts.addMenu("&File");
    commands.add(file, {"new", "&New", {{"Ctrl+N"}}}, [&parts] { parts.tabs.newTrack(); });
    commands.add(file, {"generate", "&Generate…", {{"Ctrl+Shift+N"}}},
                 [&parts] { parts.tabs.generate(TrackStyle::City); });
    commands.add(file, {"startPage", "Start Page"}, [&parts] { parts.tabs.showStartPage(); });
    commands.add(file, {"open", "&Open…", {{"Ctrl+O"}}}, [&parts] {
        const char* filter = "Tracks (*.track *.tmx *.tmj *.json *.aerscene)";
        for (const QString& path :
             QFileDialog::getOpenFileNames(&parts.window, "Open Tracks", parts.files.folder(), filter)) {
            parts.tabs.open(path);
        }
    });
    QMenu* recent = file->addMenu("Open &Recent");
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [&parts, recent] { fillRecent(parts, recent); });
    QMenu* samples = file->addMenu("Open Sa&mple");
    for (const QString& path : samplePaths()) {
        commands.add(samples, {"sample-" + QFileInfo(path).baseName(), textOf(loadTrack(path).value().name)},
                     [&parts, path] { parts.tabs.open(path); });
    }
    file->addSeparator();
    commands.add(file, {"save", "&Save", {{"Ctrl+S"}}}, [&files] { files.save(); });
    commands.add(file, {"saveAs", "Save &As…", {{"Ctrl+Shift+S"}}}, [&files] { files.saveAs(); });
    commands.add(file, {"import", "&Import a Circuit…"}, [&parts] {
        const QString filter = "Circuits (*." + circuitSuffixes().join(" *.") + ")";
        if (const QString path =
                QFileDialog::getOpenFileName(&parts.window, "Import a Circuit", parts.files.folder(), filter);
            !path.isEmpty()) {
            parts.tabs.open(path);
        }
    });
    commands.add(file, {"export", "&Export", {{"Ctrl+E"}}}, [&parts] { repeatExport(parts); });
    commands.add(file, {"exportAs", "E&xport As…", {{"Ctrl+Shift+E"}}}, [&parts] { showExportDialog(parts); });
    parts.addEdit(file, {"raceInSuperTuxKart", "Race in SuperTux&Kart"}, [&parts] { raceKarts(parts); });
    parts.addEdit(file, {"playInBrowser", "Play in a Web Browser"}, [&parts] {
        parts.notices.withdraw("export");
        const Result<QString> page = playInBrowser(parts.document.baked(), parts.profile.trialFolder());
        // A browser that fails later tells nobody.
        page ? parts.notices.post("export", {Notice::Tone::News,
                                             "If no browser shows it, the page is " + QDir::toNativeSeparators(*page)})
             : reportFailure(parts, page.error());
    });
    file->addSeparator();
    parts.addEdit(file, {"writeTiled", "Write a &Tiled Map…"}, [&files] { files.tiled().write(); });
    parts.addEdit(file, {"readTiled", "Read &Back a Tiled Map…"}, [&files] { files.tiled().readBack(); });
    file->addSeparator();
    commands.add(file, {"nextTab", "Next Tab", {{"Ctrl+Tab"}}}, [&parts] { parts.tabs.cycle(1); });
    commands.add(file, {"previousTab", "&Previous Tab", {{"Ctrl+Shift+Tab"}}}, [&parts] { parts.tabs.cycle(-1); });
    commands.add(file, {"closeTab", "&Close", {{"Ctrl+W"}}}, [&parts] { parts.tabs.closeCurrent(); });
    commands.add(file, {"quit", "&Quit", {{"Ctrl+Q"}}, Scope::Always}, [&parts] { parts.window.window()->close(); });
    QObject::connect(&parts.document, &Document::replaced, file, [&parts] { parts.notices.withdraw("export"); });
}

} // namespace chicane
