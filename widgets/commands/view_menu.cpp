#include "widgets/commands/menus.h"

#include "core/model/limits.h"

#include <QDockWidget>

namespace chicane {
namespace {

void addFraming(const EditorParts& parts, QMenu* view) {
    constexpr double zoomStep = 1.4;
    CommandSet& commands = parts.commands;
    Document& document = parts.document;
    PlanView& plan = parts.workspace.plan();
    commands.add(view, {"fit", "&Fit the Track", {{"Ctrl+/"}, Qt::Key_Home}}, [&parts, &plan, &document] {
        plan.frameTrack();
        // A hidden plan is of another shape than the 3D view, which would follow it too far out.
        if (plan.isHidden() && document.track().tiles.count() + objectCount(document.track()) > 0) {
            parts.workspace.viewport().frame(document.baked().level.builtBounds());
        }
    });
    commands.add(
        view, {"frameSelection", "Frame the &Selection", {Qt::Key_Period, {"Ctrl+U"}}},
        [&parts, &plan, &document] {
            if (const Box bounds = boundsOf(document.track(), document.selection()); !bounds.empty()) {
                plan.frame(bounds.grown(cellSize / 2));
                parts.workspace.viewport().frame(bounds.grown(cellSize / 2));
            }
        },
        [&document] { return !document.selection().empty(); });
    commands.add(view, {"zoomIn", "Zoom &In", {{"Ctrl++"}, {"Ctrl+="}}}, [&plan] { plan.zoomBy(zoomStep); });
    commands.add(view, {"zoomOut", "Zoom &Out", {{"Ctrl+-"}}}, [&plan] { plan.zoomBy(1 / zoomStep); });
    commands.add(view, {"zoomReset", "One Pixel to a &Unit", {{"Ctrl+0"}}},
                 [&plan] { plan.zoomBy(1 / plan.projection().zoom); });
}

void addLevels(const EditorParts& parts, QMenu* view) {
    ToolBox& tools = parts.tools;
    parts.commands.add(
        view, {"levelUp", "Work a Level &Higher", {Qt::Key_BracketRight}}, [&tools] { tools.stepLevel(1); },
        [&tools] { return tools.terrainBrush() != nullptr || tools.level() + 1 < maxLevels; });
    parts.commands.add(
        view, {"levelDown", "Work a Level &Lower", {Qt::Key_BracketLeft}}, [&tools] { tools.stepLevel(-1); },
        [&tools] { return tools.terrainBrush() != nullptr || tools.level() > 0; });
    parts.commands.addToggle(
        view, {"dimLevels", "&Dim the Other Levels"}, [&tools] { tools.setDimsOtherLevels(!tools.dimsOtherLevels()); },
        [&tools] { return tools.dimsOtherLevels(); });
}

} // namespace

void addViewMenu(const EditorParts& parts) {
    using Views = Workspace::Views;
    CommandSet& commands = parts.commands;
    Document& document = parts.document;
    Workspace& workspace = parts.workspace;
    PanelLayout& layout = parts.layout;
    QMenu* view = parts.addMenu("&View");
    const auto addViews = [&](const CommandSpec& spec, Views views) {
        commands.addToggle(
            view, spec, [&workspace, views] { workspace.showViews(views); },
            [&workspace, views] { return workspace.views() == views; });
    };
    addViews({"showBoth", "Plan &and 3D", {Qt::Key_F2}}, Views::Both);
    addViews({"showPlan", "&Plan Only", {Qt::Key_F3}}, Views::Plan);
    addViews({"show3d", "&3D Only", {Qt::Key_F4}}, Views::ThreeD);
    view->addSeparator();
    Viewport& viewport = workspace.viewport();
    const auto tour = [&workspace, &viewport, &document] {
        if (!viewport.isTouring() && (!document.finishChecking() || document.baked().level.route->empty())) {
            Q_EMIT document.refused("There is no route to fly through");
            return;
        }
        workspace.showViews(workspace.views() == Views::Plan ? Views::Both : workspace.views());
        viewport.setFocus();
        viewport.setTouring(!viewport.isTouring());
    };
    commands.addToggle(view, {"flyThrough", "Fl&y Through the Route", {{"Shift+F4"}}}, tour,
                       [&viewport] { return viewport.isTouring(); });
    QObject::connect(&viewport, &Viewport::tourChanged, &commands, &CommandSet::refresh);
    addFraming(parts, view);
    view->addSeparator();
    addLevels(parts, view);
    view->addSeparator();
    commands.addToggle(
        view, {"grid", "&Grid", {{"Ctrl+G"}}}, [&workspace] { workspace.setGridShown(!workspace.isGridShown()); },
        [&workspace] { return workspace.isGridShown(); });
    commands.addToggle(
        view, {"names", "&Names of Objects", {Qt::Key_N}},
        [&document] {
            Visibility visibility = document.visibility();
            visibility.showsNames = !visibility.showsNames;
            document.setVisibility(visibility);
        },
        [&document] { return document.visibility().showsNames; });
    view->addSeparator();
    addPictureCommands(parts, view);
    view->addSeparator();
    for (QDockWidget* dock : layout.docks()) {
        // A panel behind another's tab is brought forward, and not closed.
        const auto isInView = [dock] { return dock->isVisible() && !dock->visibleRegion().isEmpty(); };
        commands.addToggle(
            view, {dock->objectName(), dock->windowTitle()},
            [&layout, dock, isInView] { layout.showPanel(*dock, !isInView()); }, isInView);
    }
    QObject::connect(view, &QMenu::aboutToShow, &commands, &CommandSet::refresh);
    commands.addToggle(
        view, {"hidePanels", "&Hide All Panels", {Qt::Key_Tab}, Scope::Views},
        [&layout] { layout.setPanelsHidden(!layout.arePanelsHidden()); },
        [&layout] { return layout.arePanelsHidden(); });
    commands.add(view, {"resetLayout", "&Reset the Layout"}, [&layout] { layout.reset(); });
}

} // namespace chicane
