#include "core/edits/tiles/brush_choice.h"
#include "widgets/commands/menus.h"
#include "widgets/document/wording.h"

namespace chicane {
namespace {

void addTools(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    for (const std::unique_ptr<Tool>& tool : tools.tools()) {
        const ToolLook& look = tool->look();
        const auto take = [&parts, id = look.id] {
            parts.workspace.focusView();
            parts.tools.take(id);
            if (parts.tools.hasBrushInHand()) {
                parts.tools.setShape(BrushShape::Freehand);
            }
        };
        if (look.key != Qt::Key_unknown) {
            parts.commands.addToggle(
                menu,
                {look.id,
                 look.label,
                 {QKeyCombination(look.keyTakesShift ? Qt::ShiftModifier : Qt::NoModifier, look.key)},
                 Scope::Editing,
                 look.shortLabel},
                take, [&tools, id = look.id] { return tools.isCurrent(id); });
        }
    }
}

void addShapes(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    const auto add = [&](const CommandSpec& spec, BrushShape shape) {
        parts.commands.addToggle(
            menu, spec, [&tools, shape] { tools.setShape(shape); },
            [&tools, shape] { return tools.hasBrushInHand() && tools.brush().shape == shape; });
    };
    add({"freehand", "Freehand"}, BrushShape::Freehand);
    add({"line", "Line", {Qt::Key_L}}, BrushShape::Line);
    add({"rectangle", "Rectangle", {Qt::Key_P}}, BrushShape::Rectangle);
    add({"fill", "Fill", {Qt::Key_F}}, BrushShape::Fill);
    const auto isScattering = [&tools] { return tools.isCurrent("tile") && tools.brush().isRandom; };
    parts.commands.addToggle(
        menu, {"random", "Random Scenery", {Qt::Key_D}, Scope::Editing, "Random"},
        [&tools, isScattering] { tools.setRandom(!isScattering()); }, isScattering);
    const auto addCorners = [&](const CommandSpec& spec, int cells) {
        const auto isOn = [&tools, cells] { return tools.brush().widestCorner == cells; };
        const auto toggle = [&tools, &document = parts.document, cells, isOn] {
            if (!isOn() && widestCornerOf(document.assets()) == 1) {
                Q_EMIT document.refused("The main tile set has no corner that is wider than a cell");
                return;
            }
            tools.setWidestCorner(isOn() ? 1 : cells);
        };
        parts.commands.addToggle(menu, spec, toggle, isOn);
    };
    addCorners({.id = "wideCorners", .text = "Wide Corners: Two Cells Across", .shortText = "Wide Corners"}, 2);
    addCorners({.id = "widestCorners", .text = "Widest Corners That Fit", .shortText = "Widest"}, maxPieceCells);
}

void addMarkerKinds(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    for (const MarkerKind kind : {MarkerKind::Grid, MarkerKind::Finish, MarkerKind::Prize}) {
        const auto choose = [&tools, kind] {
            tools.markerTool().setKind(kind);
            tools.take("marker");
        };
        parts.commands.addToggle(
            menu, {"mark" + labelOf(kind), kind == MarkerKind::Grid ? "Starting Grid" : labelOf(kind)}, choose,
            [&tools, kind] { return tools.isCurrent("marker") && tools.markerTool().kind() == kind; });
    }
}

void addStamps(const EditorParts& parts, QMenu* menu) {
    parts.addEdit(menu, {"openStamp", "Add from a File…"}, [&parts] { parts.stamps.chooseAndTake(); });
    menu->addSeparator();
    for (int number = 1; number <= 9; ++number) {
        parts.addEdit(
            menu, {QString("stamp%1").arg(number), QString("Stamp %1").arg(number), {Qt::Key_0 + number}},
            [&parts, number] { parts.stamps.take(parts.stamps.paths()[number - 1]); },
            [&parts, number] { return parts.stamps.paths().size() >= number; });
    }
    QObject::connect(&parts.stamps, &StampShelf::changed, &parts.commands, &CommandSet::refresh);
}

void addSnapping(const EditorParts& parts, QMenu* menu) {
    const auto add = [&](const QString& id, const QString& text, const QString& shortText, bool Snapping::* flag) {
        const auto set = [&parts, id, flag](bool snaps) {
            Snapping snapping = parts.tools.snapping();
            snapping.*flag = snaps;
            parts.tools.setSnapping(snapping);
            parts.profile.settings().setValue("snapping/" + id, snaps);
        };
        const auto snaps = [&parts, flag] { return parts.tools.snapping().*flag; };
        set(parts.profile.settings().value("snapping/" + id, true).toBool());
        parts.commands.addToggle(
            menu, {id, text, {}, Scope::Editing, shortText}, [set, snaps] { set(!snaps()); }, snaps);
    };
    add("snapGrid", "Snap to the Grid", "Grid", &Snapping::grid);
    add("snapRoad", "Snap to the Road's Centre", "Road", &Snapping::road);
    add("snapAngle", "Snap to 15°", "Angle", &Snapping::angle);
}

} // namespace

void addToolsMenu(const EditorParts& parts) {
    QMenu* menu = parts.addMenu("T&ools");
    addTools(parts, menu);
    menu->addSeparator();
    addShapes(parts, menu);
    menu->addSeparator();
    addMarkerKinds(parts, menu->addMenu("Place Marker"));
    addStamps(parts, menu->addMenu("Stamps"));
    menu->addSeparator();
    addSnapping(parts, menu);
}

} // namespace chicane
