#pragma once

#include "widgets/panels/export_dialog.h"
#include "widgets/window/file_commands.h"
#include "widgets/window/workspace.h"

class QMainWindow;
class QToolBar;

namespace chicane {

/// What the menus and the tool bar act on.
struct EditorParts {
    QMainWindow& window;
    Document& document;
    ToolBox& tools;
    Workspace& workspace;
    FileCommands& files;
    ExportDialog& exportDialog;
};

/// Fills the window's menus and the tool bar. While a track is driven, only the actions that leave it are enabled.
void addEditorActions(const EditorParts& parts, QToolBar& toolBar);

} // namespace chicane
