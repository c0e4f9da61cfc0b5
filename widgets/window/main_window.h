#pragma once

#include "widgets/commands/menus.h"

namespace chicane {

/// Only assembles the parts. The document, the tools and the profile must outlive it.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, ToolBox& tools, Profile& profile);
    ~MainWindow() override;

    Workspace& workspace() const { return *m_workspace; }
    FileCommands& files() { return m_files; }
    CommandSet& commands() { return m_commands; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPanels();
    void showTitle();

    Workspace* m_workspace;
    Notices* m_notices;
    ProblemList* m_problems;
    FileCommands m_files;
    Exporter m_exporter;
    StampShelf m_stamps;
    CommandSet m_commands;
    PanelLayout m_layout;
    EditorParts m_parts;
};

} // namespace chicane
