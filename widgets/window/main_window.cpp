#include "widgets/window/main_window.h"

#include "widgets/panels/inspector.h"
#include "widgets/panels/problem_list.h"
#include "widgets/panels/tile_palette.h"
#include "widgets/window/actions.h"
#include "widgets/window/status_line.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QLayout>
#include <QScreen>
#include <QToolBar>

namespace chicane {

MainWindow::MainWindow(Document& document, ToolBox& tools)
    : m_document(document), m_files(document, *this), m_workspace(new Workspace(document, tools)) {
    setCentralWidget(m_workspace);
    setContextMenuPolicy(Qt::NoContextMenu);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    auto* inspector = new Inspector(document);
    auto* problems = new ProblemList(document);
    addDock("Tiles", new TilePalette(document, tools), Qt::RightDockWidgetArea);
    addDock("Inspector", inspector, Qt::RightDockWidgetArea);
    addDock("Problems", problems, Qt::BottomDockWidgetArea);
    auto* status = new StatusLine(document, tools);
    setStatusBar(status);

    auto* toolBar = new QToolBar("Tools");
    toolBar->setObjectName("tools");
    toolBar->setMovable(false);
    toolBar->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    addToolBar(Qt::LeftToolBarArea, toolBar);
    addEditorActions({*this, document, tools, *m_workspace, m_files, *new ExportDialog(document, this)}, *toolBar);

    connect(inspector, &Inspector::typingDone, m_workspace, &Workspace::focusView);
    connect(problems, &ProblemList::placeChosen, &m_workspace->plan(), &PlanView::centreOn);
    connect(m_workspace, &Workspace::playingChanged, status, &StatusLine::setPlaying);
    connect(m_workspace, &Workspace::playingChanged, this, &MainWindow::makeRoomToDrive);
    connect(&document, &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(&document, &Document::trackChanged, this, &MainWindow::showTitle);

    showTitle();
    constexpr QSize roomForFrame{4, 32};
    resize(QSize(1500, 880).boundedTo(screen()->availableSize() - roomForFrame));
    m_workspace->focusView();
}

void MainWindow::addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
}

void MainWindow::showTitle() {
    QString name = m_document.path().isEmpty() ? QString::fromStdString(m_document.track().name)
                                               : QFileInfo(m_document.path()).fileName();
    // Qt shows the modified mark at "[*]", and a doubled one as it is.
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] - Chicane");
    setWindowModified(m_document.isModified());
}

void MainWindow::makeRoomToDrive(bool playing) {
    if (!playing) {
        restoreState(m_editingLayout);
        // At once, so that the plan comes back at the size that it had.
        layout()->activate();
        return;
    }
    m_editingLayout = saveState();
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        dock->hide();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_workspace->stopPlaying();
    event->setAccepted(m_files.mayDiscard());
}

} // namespace chicane
