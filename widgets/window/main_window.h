#pragma once

#include "widgets/window/file_commands.h"
#include "widgets/window/workspace.h"

#include <QMainWindow>

namespace chicane {

/// Only assembles the parts. The document and the tools must outlive it.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(Document& document, ToolBox& tools);

    Workspace& workspace() const { return *m_workspace; }
    FileCommands& files() { return m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void showTitle();
    void makeRoomToDrive(bool playing);

    Document& m_document;
    FileCommands m_files;
    Workspace* m_workspace;
    QByteArray m_editingLayout;
};

} // namespace chicane
