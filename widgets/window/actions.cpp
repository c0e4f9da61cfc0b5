#include "widgets/window/actions.h"

#include "core/edits/decorate.h"
#include "core/edits/route_edits.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "widgets/window/theme.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>

namespace chicane {
namespace {

class ActionBuilder {
public:
    ActionBuilder(const EditorParts& parts, QToolBar& toolBar) : m_parts(parts), m_toolBar(toolBar) {
        m_editing = new QActionGroup(&parts.window);
        m_editing->setExclusive(false);
        QObject::connect(&parts.workspace, &Workspace::playingChanged, m_editing, &QActionGroup::setDisabled);
    }

    void addAll() {
        QAction* exportAction = addFileMenu();
        addEditMenu();
        addToolsMenu();
        QAction* driveAction = addTrackMenu();
        addViewMenu();
        m_toolBar.addSeparator();
        m_toolBar.addAction(driveAction);
        m_toolBar.addAction(exportAction);
    }

private:
    QMenu* menu(const QString& title) const { return m_parts.window.menuBar()->addMenu(title); }

    template <typename Run>
    QAction* addAlways(QMenu* menu, const QString& id, const QString& text, const QList<QKeySequence>& keys,
                       const Run& run) {
        QAction* action = menu->addAction(text);
        action->setObjectName(id);
        action->setShortcuts(keys);
        if (!keys.isEmpty()) {
            action->setToolTip(
                QString("%1 (%2)").arg(action->iconText(), keys.front().toString(QKeySequence::NativeText)));
        }
        QObject::connect(action, &QAction::triggered, &m_parts.window, run);
        return action;
    }

    template <typename Run>
    QAction* add(QMenu* menu, const QString& id, const QString& text, const QList<QKeySequence>& keys, const Run& run) {
        return m_editing->addAction(addAlways(menu, id, text, keys, run));
    }

    QAction* addFileMenu() {
        const EditorParts parts = m_parts;
        QMenu* file = menu("&File");
        add(file, "new", "&New", {QKeySequence::New}, [parts] { parts.files.newTrack(); });
        add(file, "generate", "&Generate…", {{"Ctrl+Shift+N"}}, [parts] { parts.files.generate(); });
        add(file, "open", "&Open…", {QKeySequence::Open}, [parts] { parts.files.chooseAndOpen(); });
        QMenu* samples = file->addMenu("Open Sa&mple");
        for (const QString& path : samplePaths()) {
            const QString name = QString::fromStdString(loadTrack(path).value().name);
            add(samples, path, name, {}, [parts, path] { parts.files.open(path); });
        }
        file->addSeparator();
        add(file, "save", "&Save", {QKeySequence::Save}, [parts] { parts.files.save(); });
        add(file, "saveAs", "Save &As…", {{"Ctrl+Shift+S"}}, [parts] { parts.files.saveAs(); });
        QAction* exportAction = add(file, "export", "&Export…", {{"Ctrl+E"}}, [parts] {
            parts.workspace.focusView();
            parts.exportDialog.open();
        });
        exportAction->setIcon(iconNamed("export"));
        exportAction->setIconText("Export");
        file->addSeparator();
        addAlways(file, "quit", "&Quit", {{"Ctrl+Q"}}, [parts] { parts.window.close(); });
        return exportAction;
    }

    void addEditMenu() {
        const EditorParts parts = m_parts;
        QUndoStack* history = &parts.document.history();
        QMenu* edit = menu("&Edit");
        // During a drag, these only drop the drag.
        QAction* undo = add(edit, "undo", "&Undo", {QKeySequence::Undo}, [parts, history] {
            if (!parts.tools.cancelGesture()) {
                history->undo();
            }
        });
        QAction* redo = add(edit, "redo", "&Redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, [parts, history] {
            if (!parts.tools.cancelGesture()) {
                history->redo();
            }
        });
        const auto describeHistory = [parts, history, undo, redo] {
            undo->setText(("&Undo " + history->undoText()).trimmed());
            redo->setText(("&Redo " + history->redoText()).trimmed());
            undo->setEnabled(history->canUndo() || parts.tools.isDragging());
            redo->setEnabled(history->canRedo());
        };
        QObject::connect(history, &QUndoStack::indexChanged, undo, describeHistory);
        QObject::connect(&parts.tools, &ToolBox::changed, undo, describeHistory);
        describeHistory();
        edit->addSeparator();
        add(edit, "delete", "&Delete", {Qt::Key_Delete, Qt::Key_Backspace},
            [parts] { parts.tools.run(ToolCommand::Delete); });
        add(edit, "turnRight", "Turn Ri&ght", {Qt::Key_Z}, [parts] { parts.tools.run(ToolCommand::TurnRight); });
        add(edit, "turnLeft", "Turn &Left", {{"Shift+Z"}}, [parts] { parts.tools.run(ToolCommand::TurnLeft); });
    }

    void addToolsMenu() {
        const EditorParts parts = m_parts;
        QMenu* tools = menu("T&ools");
        for (const std::unique_ptr<Tool>& owned : parts.tools.tools()) {
            Tool* tool = owned.get();
            QAction* action = add(tools, tool->look().id, tool->look().label, {tool->look().key}, [parts, tool] {
                parts.workspace.focusView();
                parts.tools.setCurrent(*tool);
            });
            action->setIcon(iconNamed(tool->look().id));
            action->setCheckable(true);
            const auto showCurrent = [parts, tool, action] { action->setChecked(&parts.tools.current() == tool); };
            QObject::connect(&parts.tools, &ToolBox::currentChanged, action, showCurrent);
            QObject::connect(action, &QAction::triggered, action, showCurrent);
            showCurrent();
            m_toolBar.addAction(action);
        }
    }

    QAction* addTrackMenu() {
        const EditorParts parts = m_parts;
        QMenu* track = menu("&Track");
        const auto play = [parts](const RaceSetup& setup) {
            if (parts.workspace.isPlaying()) {
                parts.workspace.stopPlaying();
            } else if (const Result<> started = parts.workspace.play(setup); !started) {
                Q_EMIT parts.document.refused(QString::fromStdString(started.error().message));
            }
        };
        QAction* drive = addAlways(track, "drive", "&Drive", {Qt::Key_F5}, [play] { play({.racers = 1}); });
        const auto showPlaying = [drive](bool playing) {
            drive->setText(playing ? "&Stop" : "&Drive");
            drive->setIcon(iconNamed(playing ? "stop" : "play"));
        };
        QObject::connect(&parts.workspace, &Workspace::playingChanged, drive, showPlaying);
        showPlaying(false);
        add(track, "race", "&Race Computer Drivers", {Qt::Key_F6}, [play] {
            play({.entrants = {{{}, {.skill = Skill::Ace}, {.skill = Skill::Club}, {.skill = Skill::Novice}}}});
        });
        track->addSeparator();

        Document& document = parts.document;
        add(track, "decorate", "De&corate", {}, [&document] {
            document.apply("Decorate", decorate(document.track(), document.assets(), document.random()));
        });
        QAction* editable = add(track, "editRoute", "Turn the Route into &Waypoints", {}, [&document] {
            document.apply("Edit Route",
                           makeRouteEditable(document.track(), *document.baked().level.route, document.random()));
        });
        QAction* derived = add(track, "followRoad", "Remove All Waypoints and &Follow the Road", {},
                               [&document] { document.apply("Follow the Road", clearWaypoints(document.track())); });
        const auto enableRouteActions = [&document, editable, derived] {
            editable->setEnabled(document.track().waypoints.empty() && !document.baked().level.route->empty());
            derived->setEnabled(!document.track().waypoints.empty());
        };
        QObject::connect(&document, &Document::trackChanged, track, enableRouteActions);
        enableRouteActions();
        return drive;
    }

    void addViewMenu() {
        constexpr double zoomStep = 1.4;
        using Views = Workspace::Views;
        Workspace& workspace = m_parts.workspace;
        QMenu* view = menu("&View");
        add(view, "showBoth", "Plan &and 3D", {Qt::Key_F2}, [&workspace] { workspace.showViews(Views::Both); });
        add(view, "showPlan", "&Plan Only", {Qt::Key_F3}, [&workspace] { workspace.showViews(Views::Plan); });
        add(view, "show3d", "&3D Only", {Qt::Key_F4}, [&workspace] { workspace.showViews(Views::ThreeD); });
        view->addSeparator();
        add(view, "fit", "&Fit the Track", {{"Ctrl+/"}, Qt::Key_Home}, [&workspace] { workspace.plan().frameTrack(); });
        add(view, "zoomIn", "Zoom &In", {{"Ctrl++"}, {"Ctrl+="}}, [&workspace] { workspace.plan().zoomBy(zoomStep); });
        add(view, "zoomOut", "Zoom &Out", {{"Ctrl+-"}}, [&workspace] { workspace.plan().zoomBy(1 / zoomStep); });
        QAction* grid = add(view, "grid", "&Grid", {{"Ctrl+G"}}, [&workspace](bool shown) {
            workspace.plan().setGridShown(shown);
            workspace.viewport().setGridShown(shown);
        });
        grid->setCheckable(true);
        grid->setChecked(true);
        view->addSeparator();
        for (const QDockWidget* dock : m_parts.window.findChildren<QDockWidget*>()) {
            view->addAction(m_editing->addAction(dock->toggleViewAction()));
        }
    }

    EditorParts m_parts;
    QToolBar& m_toolBar;
    QActionGroup* m_editing;
};

} // namespace

void addEditorActions(const EditorParts& parts, QToolBar& toolBar) {
    ActionBuilder(parts, toolBar).addAll();
}

} // namespace chicane
