#include "widgets/workspace/panel_layout.h"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QTimer>

namespace chicane {
namespace {

QWidget* makeGrip() {
    auto* grip = new QWidget;
    grip->setCursor(Qt::OpenHandCursor);
    grip->setToolTip("Drag to move this panel");
    (new QHBoxLayout(grip))->setContentsMargins(0, 3, 0, 3);
    return grip;
}

} // namespace

PanelLayout::PanelLayout(QMainWindow& window, Workspace& workspace, Profile& profile)
    : m_window(window), m_workspace(workspace), m_profile(profile) {
    connect(&workspace, &Workspace::playingChanged, this, &PanelLayout::arrange);
}

QDockWidget* PanelLayout::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName("panel" + title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    m_window.addDockWidget(area, dock);
    m_docks.push_back(dock);
    connect(dock, &QDockWidget::visibilityChanged, this, &PanelLayout::dropDoubledTitles, Qt::QueuedConnection);
    connect(dock, &QDockWidget::topLevelChanged, this, &PanelLayout::dropDoubledTitles, Qt::QueuedConnection);
    return dock;
}

QDockWidget* PanelLayout::addPanelBehind(QDockWidget& other, const QString& title, QWidget* panel, int wantedHeight) {
    QDockWidget* dock = addPanel(title, panel, m_window.dockWidgetArea(&other));
    m_window.tabifyDockWidget(&other, dock);
    other.raise();
    connect(dock, &QDockWidget::visibilityChanged, this, [this, dock, wantedHeight](bool isShown) {
        // Qt also calls a tab shown for a moment while it lays the window out.
        QTimer::singleShot(0, dock, [this, dock, wantedHeight, isShown] {
            if (isShown && !dock->visibleRegion().isEmpty() && dock->height() < wantedHeight * 2 / 3) {
                m_window.resizeDocks({dock}, {wantedHeight}, Qt::Vertical);
            }
        });
    });
    return dock;
}

void PanelLayout::dropDoubledTitles() {
    // A title bar that came back while all are hidden would make its panel taller on their return.
    if (!m_beforeHiding.isEmpty()) {
        return;
    }
    for (QDockWidget* dock : m_docks) {
        const bool hasTab = std::ranges::any_of(m_window.tabifiedDockWidgets(dock), std::not_fn(&QWidget::isHidden));
        // A panel floats only while it is dragged, which a new title bar would cut short.
        if (QWidget* old = dock->titleBarWidget(); !dock->isFloating() && hasTab != (old != nullptr)) {
            dock->setTitleBarWidget(hasTab ? makeGrip() : nullptr);
            delete old;
        }
    }
}

void PanelLayout::showPanel(QDockWidget& dock, bool shown) {
    setPanelsHidden(false);
    dock.setVisible(shown);
    dock.raise();
}

void PanelLayout::setPanelsHidden(bool hidden) {
    m_hiddenByUser = hidden;
    arrange();
}

void PanelLayout::arrange() {
    const bool hide = m_hiddenByUser || m_workspace.isPlaying();
    if (hide && m_beforeHiding.isEmpty()) {
        m_beforeHiding = m_window.saveState();
        for (QDockWidget* dock : m_docks) {
            dock->hide();
        }
    } else if (!hide && !m_beforeHiding.isEmpty()) {
        m_window.restoreState(std::exchange(m_beforeHiding, {}));
        // At once, so that the plan comes back at the size that it had.
        m_window.layout()->activate();
    }
}

void PanelLayout::restore() {
    const QSettings& settings = m_profile.settings();
    setPanelsHidden(false);
    m_usual = m_usual.isEmpty() ? m_window.saveState() : m_usual;
    m_window.restoreState(settings.value("layout/panels").toByteArray());
    m_workspace.restoreState(settings.value("layout/split").toByteArray());
    m_workspace.setGridShown(settings.value("layout/grid", true).toBool());
    m_workspace.showViews(static_cast<Workspace::Views>(std::clamp(settings.value("layout/views").toInt(), 0, 2)));
}

void PanelLayout::store() {
    QSettings& settings = m_profile.settings();

    settings.setValue("layout/panels", m_beforeHiding.isEmpty() ? m_window.saveState() : m_beforeHiding);
    settings.setValue("layout/split", m_workspace.saveState());
    settings.setValue("layout/grid", m_workspace.isGridShown());
    settings.setValue("layout/views", static_cast<int>(m_workspace.views()));
}

void PanelLayout::reset() {
    setPanelsHidden(false);
    m_window.restoreState(m_usual);
    // Again, because the panels' sizes depend on which have title bars.
    dropDoubledTitles();
    m_window.layout()->activate();
    m_window.restoreState(m_usual);
    m_workspace.showViews(Workspace::Views::Both);
    m_workspace.splitAsUsual();
}

} // namespace chicane
