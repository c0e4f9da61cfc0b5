#include "widgets/window/track_page.h"

#include "formats/circuits/circuit_file.h"
#include "formats/heights/height_file.h"
#include "formats/models/model_file.h"
#include "widgets/art/set_panel.h"
#include "widgets/commands/lab_bench.h"
#include "widgets/dialogs/catalogue_dialog.h"
#include "widgets/inspector/inspector.h"
#include "widgets/panels/budget_panel.h"
#include "widgets/panels/minimap.h"
#include "widgets/panels/object_palette.h"
#include "widgets/panels/outliner.h"
#include "widgets/panels/profile_panel.h"
#include "widgets/panels/stamp_panel.h"
#include "widgets/panels/tile_palette.h"
#include "widgets/window/status_line.h"
#include "widgets/window/tool_bars.h"

#include <QDockWidget>

#include <QDropEvent>
#include <QImageReader>
#include <QMimeData>

namespace chicane {
namespace {

QStringList droppedPaths(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.push_back(url.toLocalFile());
        }
    }
    return paths;
}

} // namespace

TrackPage::TrackPage(Session& session, Profile& profile, Tabs& tabs, QMenuBar& menus, SceneRenderer* renderer)
    : m_workspace(new Workspace(session.document, session.tools, renderer)),
      m_notices(new Notices(*this, *m_workspace)),
      m_problems(new ProblemList(session.document, session.tools)),
      m_files(session.document, profile, *this, *m_notices, [this] { return isBusy(); }),
      m_exporter(session.document, profile),
      m_stamps(session.document, session.tools, profile, *this),
      m_art(session.document, session.tools, KeyBindings(profile.settings()), *this, *m_notices),
      m_sets(new SetPanel(session.document, m_art)),
      m_objects(new ObjectPalette(session.document, session.tools)),
      m_budgets(new BudgetPanel(session.document, session.tools)),
      m_commands(*this, *m_workspace, profile),
      m_layout(*this, *m_workspace, profile),
      m_parts{*this,      menus,   tabs,       session.document, session.tools, profile,     m_commands, *m_workspace,
              *m_notices, m_files, m_exporter, m_stamps,         m_art,         *m_problems, m_layout} {
    auto& [document, tools] = session;
    setCentralWidget(m_workspace);
    setContextMenuPolicy(Qt::NoContextMenu);
    setAcceptDrops(true);
    addPanels();
    auto* status = new StatusLine(document, tools, m_commands);
    setStatusBar(status);
    for (const auto addMenu : {addFileMenu, addEditMenu, addToolsMenu, addTrackMenu, addTerrainMenu, addRoadMenu,
                               addRouteMenu, addChainMenu, addObjectsMenu, addArtMenu}) {
        addMenu(m_parts);
    }
    m_labBench->addMenu();
    for (const auto addMenu : {addVirtualBoyMenu, addViewMenu, addHelpMenu}) {
        addMenu(m_parts);
    }
    addToolBars(m_parts);
    m_sets->addButtons(m_commands);
    m_objects->addButtons(m_commands);
    m_budgets->addButtons(m_commands);

    connect(m_workspace, &Workspace::playingChanged, status, &StatusLine::setPlaying);
    // The game has a key for them.
    connect(m_workspace, &Workspace::playingChanged, this,
            [this] { m_parts.document.setUnits(unitsIn(m_parts.profile.settings())); });
    connect(m_workspace, &Workspace::playingChanged, &m_commands, &CommandSet::setPlaying);
    connect(&tools, &ToolBox::changed, &m_commands, &CommandSet::refresh);
    connect(m_problems, &ProblemList::titleChanged, &m_commands, &CommandSet::refresh);
}

TrackPage::~TrackPage() {
    // The views report losing the keyboard, which must not reach parts that have already gone.
    delete takeCentralWidget();
}

void TrackPage::addPanels() {
    Document& document = m_parts.document;
    PlanView& plan = m_workspace->plan();
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);

    auto* outliner = new Outliner(document, m_parts.tools);
    auto* inspector = new Inspector(document);
    QDockWidget* tiles = m_layout.addPanel("Tiles", new TilePalette(document, m_parts.tools), Qt::RightDockWidgetArea);
    m_layout.addPanel("Inspector", inspector, Qt::RightDockWidgetArea);
    QDockWidget* stamps = m_layout.addPanel("Stamps", new StampPanel(document, m_stamps), Qt::RightDockWidgetArea);
    addObjectPanel(tiles);
    addSetPanel(tiles, inspector);
    tabifyDockWidget(tiles, stamps);
    tabifyDockWidget(stamps, m_layout.addPanel("Outliner", outliner->withSearch(), Qt::RightDockWidgetArea));
    tiles->raise();
    QDockWidget* problems = m_layout.addPanel("Problems", m_problems, Qt::BottomDockWidgetArea);
    m_layout.addPanel("Minimap", new Minimap(document, plan), Qt::BottomDockWidgetArea);
    m_labBench = std::make_unique<LabBench>(m_parts, problems);
    auto* profile = new ProfilePanel(document, m_parts.tools);
    m_layout.addPanelBehind(*problems, "Profile", profile, 200);
    connect(profile, &ProfilePanel::placeChosen, &plan, &PlanView::centreOn);
    addBudgetPanel(problems);

    connect(inspector, &Inspector::typingDone, m_workspace, &Workspace::focusView);
    connect(outliner, &Outliner::placeChosen, &plan, &PlanView::centreOn);
    connect(m_problems, &ProblemList::placeChosen, &plan, &PlanView::centreOn);
    connect(m_problems, &ProblemList::titleChanged, problems, &QDockWidget::setWindowTitle);
    connect(&m_stamps, &StampShelf::changed, stamps, &QDockWidget::raise);
}

void TrackPage::addObjectPanel(QDockWidget* beside) {
    QDockWidget* objects = m_layout.addPanel("Objects", m_objects, Qt::RightDockWidgetArea);
    tabifyDockWidget(beside, objects);
    connect(m_objects, &ObjectPalette::taken, m_workspace, &Workspace::focusView);
    // Each palette comes forward with the tool that uses it.
    connect(&m_parts.tools, &ToolBox::currentChanged, objects,
            [&tools = m_parts.tools, objects, beside, before = QString()]() mutable {
                if (std::exchange(before, tools.current().look().id) == tools.current().look().id) {
                    return;
                }
                if (tools.isCurrent("object") || tools.isCurrent("prop")) {
                    objects->raise();
                } else if (tools.isCurrent("tile") && !objects->visibleRegion().isEmpty()) {
                    beside->raise();
                }
            });
}

void TrackPage::addSetPanel(QDockWidget* beside, Inspector* inspector) {
    QDockWidget* sets = m_layout.addPanel("Sets", m_sets, Qt::RightDockWidgetArea);
    tabifyDockWidget(beside, sets);
    connect(&m_art, &ArtCommands::added, sets, [this, sets] { m_layout.showPanel(*sets, true); });
    connect(&m_art, &ArtCommands::currentChanged, inspector,
            [this, inspector] { inspector->showArt(m_art.current()); });
    // The inspector goes back to the track when the panel is put away, but not for a test drive.
    connect(sets, &QDockWidget::visibilityChanged, m_sets, [this](bool isShown) {
        if (!isShown && isVisible() && centralWidget() != nullptr && !m_workspace->isPlaying()) {
            m_art.choose(m_art.currentSet());
        }
    });
}

void TrackPage::addBudgetPanel(QDockWidget* beside) {
    QDockWidget* budgets = m_layout.addPanelBehind(*beside, "Budgets", m_budgets, m_budgets->sizeHint().height());
    budgets->hide();
    connect(m_budgets, &BudgetPanel::placeChosen, &m_workspace->plan(), &PlanView::centreOn);
    connect(budgets, &QDockWidget::visibilityChanged, m_workspace,
            [this](bool isShown) { m_parts.tools.setSegmentsShown(isShown); });
}

bool TrackPage::isBusy() const {
    return !isVisible() || m_parts.tools.isDragging() || m_workspace->isPlaying() || m_art.isPainting();
}

void TrackPage::takeDropped(const QStringList& paths) {
    QStringList models;
    std::ranges::copy_if(paths, std::back_inserter(models),
                         [](const QString& path) { return isModelPath(path) || isKitPath(path); });
    const QString first = paths.value(0);
    if (!models.isEmpty()) {
        m_art.addModels(models);
    } else if (first.endsWith(".tileset", Qt::CaseInsensitive)) {
        m_art.addSet(first);
    } else if (first.endsWith(".stamp", Qt::CaseInsensitive)) {
        m_stamps.take(first);
    } else if (isRawHeightsPath(first)) {
        importHeights(m_parts, first);
    } else if (!isCircuitPath(first) && !QImageReader::imageFormat(first).isEmpty()) {
        takeReferencePicture(m_parts, first);
    } else {
        for (const QString& path : paths) {
            m_parts.tabs.open(path);
        }
    }
}

void TrackPage::leave() {
    m_workspace->stopPlaying();
    for (CatalogueDialog* dialog : findChildren<CatalogueDialog*>()) {
        dialog->close();
    }
    // Behind the start page, its panels have not been given their sizes.
    if (m_wasShown) {
        m_layout.store();
    }
}

void TrackPage::enter() {
    m_parts.document.setUnits(unitsIn(m_parts.profile.settings()));
    m_stamps.reload();
    m_commands.reloadKeys();
    m_layout.restore();
    m_commands.refresh();
}

void TrackPage::showEvent(QShowEvent* event) {
    m_wasShown = true;
    QMainWindow::showEvent(event);
}

void TrackPage::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedPaths(*event).isEmpty() && !m_workspace->isPlaying()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void TrackPage::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program that it came from is not kept waiting through any question.
    QTimer::singleShot(0, this, [this, paths = droppedPaths(*event)] { takeDropped(paths); });
}

} // namespace chicane
