#pragma once

#include "widgets/art/art_commands.h"
#include "widgets/commands/command_set.h"
#include "widgets/files/exporter.h"
#include "widgets/files/file_commands.h"
#include "widgets/files/stamp_shelf.h"
#include "widgets/panels/problem_list.h"
#include "widgets/window/panel_layout.h"

#include <QMainWindow>
#include <QMenuBar>

namespace chicane {

/// What the commands act on.
struct EditorParts {
    QMainWindow& window;
    Document& document;
    ToolBox& tools;
    Profile& profile;
    CommandSet& commands;
    Workspace& workspace;
    Notices& notices;
    FileCommands& files;
    Exporter& exporter;
    StampShelf& stamps;
    ArtCommands& art;
    ProblemList& problems;
    PanelLayout& layout;

    QMenu* addMenu(const QString& title) const { return window.menuBar()->addMenu(title); }

    /// Adds a command that changes the track. During a drag, it only drops the drag.
    QAction* addEdit(QMenu* menu, const CommandSpec& spec, const std::function<void()>& run,
                     const CommandSet::Condition& isEnabled = {}) const {
        const auto unlessDragging = [this, run, isEnabled] {
            if (tools.cancelGesture()) {
                return;
            }
            // A draft, such as a beam's first point, may have left the selection naming what the track lacks.
            document.select(pruned(document.selection(), document.track()));
            if (!isEnabled || isEnabled()) {
                run();
            }
        };
        return commands.add(menu, spec, unlessDragging, isEnabled);
    }
};

/// One file each. The parts must outlive the commands.
void addFileMenu(const EditorParts& parts);
void addEditMenu(const EditorParts& parts);
void addToolsMenu(const EditorParts& parts);
void addTrackMenu(const EditorParts& parts);
void addRouteMenu(const EditorParts& parts);
void addChainMenu(const EditorParts& parts);
void addArtMenu(const EditorParts& parts);
void addVirtualBoyMenu(const EditorParts& parts);
void addViewMenu(const EditorParts& parts);
void addHelpMenu(const EditorParts& parts);

} // namespace chicane
