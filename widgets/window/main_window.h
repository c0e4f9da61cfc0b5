#pragma once

#include "widgets/commands/menus.h"

#include <memory>

namespace chicane {

class BudgetPanel;
class Inspector;
class LabBench;
class SetPanel;

/// Only assembles the parts. The document, the tools and the profile must outlive it.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, ToolBox& tools, Profile& profile);
    ~MainWindow() override;

    Workspace& workspace() const { return *m_workspace; }
    FileCommands& files() { return m_files; }
    CommandSet& commands() { return m_commands; }
    LabBench& labBench() const { return *m_labBench; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void addSetPanel(QDockWidget* beside, Inspector* inspector);
    void addBudgetPanel(QDockWidget* beside);
    void takeDropped(const QStringList& paths);
    bool isBusy() const;
    void showTitle();

    Workspace* m_workspace;
    Notices* m_notices;
    ProblemList* m_problems;
    FileCommands m_files;
    Exporter m_exporter;
    StampShelf m_stamps;
    ArtCommands m_art;
    SetPanel* m_sets;
    BudgetPanel* m_budgets;
    CommandSet m_commands;
    PanelLayout m_layout;
    EditorParts m_parts;
    std::unique_ptr<LabBench> m_labBench;
};

} // namespace chicane
