#pragma once

#include "widgets/commands/menus.h"
#include "widgets/tools/session.h"

#include <memory>

namespace chicane {

class BudgetPanel;
class Inspector;
class LabBench;
class ObjectPalette;
class SetPanel;

/// One tab's views, panels and commands. It only assembles them, and all that it is given must outlive it.
class TrackPage final : public QMainWindow {
    Q_OBJECT

public:
    TrackPage(Session& session, Profile& profile, Tabs& tabs, QMenuBar& menus, SceneRenderer* renderer);
    ~TrackPage() override;

    Workspace& workspace() const { return *m_workspace; }
    FileCommands& files() { return m_files; }
    CommandSet& commands() { return m_commands; }
    LabBench& labBench() const { return *m_labBench; }

    /// Stops any play-test, and leaves its layout in the profile for the tab that takes its place.
    void leave();
    /// Takes up what the tabs share: the layout, the keys and the stamps.
    void enter();

protected:
    void showEvent(QShowEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void addObjectPanel(QDockWidget* beside);
    void addSetPanel(QDockWidget* beside, Inspector* inspector);
    void addBudgetPanel(QDockWidget* beside);
    void takeDropped(const QStringList& paths);
    bool isBusy() const;

    Workspace* m_workspace;
    Notices* m_notices;
    ProblemList* m_problems;
    FileCommands m_files;
    Exporter m_exporter;
    StampShelf m_stamps;
    ArtCommands m_art;
    SetPanel* m_sets;
    ObjectPalette* m_objects;
    BudgetPanel* m_budgets;
    CommandSet m_commands;
    PanelLayout m_layout;
    EditorParts m_parts;
    std::unique_ptr<LabBench> m_labBench;
    bool m_wasShown = false;
};

} // namespace chicane
