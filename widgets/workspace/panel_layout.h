#pragma once

#include "widgets/shell/profile.h"
#include "widgets/workspace/workspace.h"

class QDockWidget;
class QMainWindow;

namespace chicane {

/// Where the panels and views are: from one run to the next, and round hiding them all or driving.
class PanelLayout final : public QObject {
    Q_OBJECT

public:
    PanelLayout(QMainWindow& window, Workspace& workspace, Profile& profile);

    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    /// When it comes to the front of a drawer that is far too low, it makes itself this many pixels of room.
    QDockWidget* addPanelBehind(QDockWidget& other, const QString& title, QWidget* panel, int wantedHeight);
    const QList<QDockWidget*>& docks() const { return m_docks; }
    void showPanel(QDockWidget& dock, bool shown);

    bool arePanelsHidden() const { return m_hiddenByUser; }
    void setPanelsHidden(bool hidden);

    /// Goes to the layout that was last stored. The first time, it takes the present one as the usual one.
    void restore();
    void store();
    void reset();

private:
    void arrange();
    /// A panel that has a tab needs no title under it, only a strip to drag it by.
    void dropDoubledTitles();

    QMainWindow& m_window;
    Workspace& m_workspace;
    Profile& m_profile;
    QList<QDockWidget*> m_docks;
    QByteArray m_usual;
    QByteArray m_beforeHiding; ///< Empty while the panels show.
    bool m_hiddenByUser = false;
};

} // namespace chicane
