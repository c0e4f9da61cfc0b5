#pragma once

#include "widgets/art/art_commands.h"
#include "widgets/files/exporter.h"
#include "widgets/files/file_commands.h"
#include "widgets/files/stamp_shelf.h"
#include "widgets/panels/problem_list.h"
#include "widgets/shell/command_set.h"
#include "widgets/workspace/panel_layout.h"

#include "core/edits/roads/track_styles.h"
#include <QMainWindow>
#include <QMenuBar>

namespace chicane {

/// What one track's commands may ask of the window that holds it among others.
class Tabs {
public:
    virtual ~Tabs() = default;

    virtual void newTrack() = 0;
    /// Offers a generated track of this kind, or an empty one.
    virtual void generate(TrackStyle style) = 0;
    virtual void showStartPage() = 0;
    /// As unsaved work.
    virtual void add(const Track& track) = 0;
    /// In a tab of its own, unless it is open already.
    virtual void open(const QString& path) = 0;
    virtual void closeCurrent() = 0;
    /// Goes this many tabs to the right, and round.
    virtual void cycle(int steps) = 0;
};

/// What the commands act on.
struct EditorParts {
    QMainWindow& window;
    QMenuBar& menuBar;
    Tabs& tabs;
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

    QMenu* addMenu(const QString& title) const { return menuBar.addMenu(title); }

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
void addRoadMenu(const EditorParts& parts);
void addTerrainMenu(const EditorParts& parts);
void addObjectsMenu(const EditorParts& parts);
void addArtMenu(const EditorParts& parts);
void addVirtualBoyMenu(const EditorParts& parts);
void addViewMenu(const EditorParts& parts);
void addHelpMenu(const EditorParts& parts);
/// Saving a picture, the quality and the units.
void addPictureCommands(const EditorParts& parts, QMenu* view);

/// Asks where and how a file of heights is to lie on the map, and makes it the terrain.
void importHeights(const EditorParts& parts, const QString& path);

/// Lays it under the plan, and takes up the ruler to scale it with.
void takeReferencePicture(const EditorParts& parts, const QString& path);

} // namespace chicane
