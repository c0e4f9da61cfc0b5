#include "core/edits/terrain/grading.h"
#include "core/model/themes.h"
#include "widgets/commands/menus.h"
#include "widgets/dialogs/heights_dialog.h"
#include "widgets/dialogs/landscape_dialog.h"

#include <QFileDialog>
#include <QMenu>

namespace chicane {
namespace {

void takeLand(const EditorParts& parts, const QString& step, LandDialog& dialog) {
    const auto isDone = [&] {
        return parts.document.perform(
            step, [edit = dialog.edit()](const Baked& baked, Random&) { return edit(baked.track); });
    };
    if (dialog.exec() == QDialog::Accepted && isDone()) {
        parts.workspace.plan().frame(parts.document.track().size().bounds());
    }
}

void addSculpting(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    for (int index = 0; index < static_cast<int>(Sculpting::Scatter); ++index) {
        const auto mode = static_cast<Sculpting>(index);
        const auto choose = [&tools, mode] {
            tools.terrainTool().brush.mode = mode;
            tools.take("terrain");
        };
        parts.commands.addToggle(
            menu, {"sculpt" + labelOf(mode), labelOf(mode) + " Brush", {}, Scope::Editing, labelOf(mode)}, choose,
            [&tools, mode] { return tools.isCurrent("terrain") && tools.terrainTool().brush.mode == mode; });
    }
}

/// Tile sets bring themes of their own, so it is filled as it opens.
void addThemes(const EditorParts& parts, QMenu* menu) {
    Document& document = parts.document;
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&document, menu] {
        menu->clear();
        for (const auto& [name, theme] : themesOf(document.assets())) {
            QAction* action = menu->addAction(literalLabel(textOf(name)), [&document, own = name] {
                document.apply("Change Theme", setTheme(document.track(), document.assets(), own));
            });
            action->setCheckable(true);
            action->setChecked(name == document.track().theme);
        }
    });
}

} // namespace

void importHeights(const EditorParts& parts, const QString& path) {
    HeightsDialog dialog(parts.document, path, &parts.window);
    takeLand(parts, "Import Heights", dialog);
}

void addTerrainMenu(const EditorParts& parts) {
    Document& document = parts.document;
    QMenu* menu = parts.addMenu("Terra&in");
    parts.addEdit(menu, {"generateLand", "&Generate Land…", {}, Scope::Editing, "Generate…"}, [&parts] {
        LandscapeDialog dialog(parts.document, &parts.window);
        takeLand(parts, "Generate Land", dialog);
    });
    parts.addEdit(menu, {"importHeights", "&Import Heights…", {}, Scope::Editing, "Import…"}, [&parts] {
        const QString path = QFileDialog::getOpenFileName(&parts.window, "Import Heights", parts.files.folder(),
                                                          "Heights (*.png *.hgt *.raw *.r16)");
        if (!path.isEmpty()) {
            importHeights(parts, path);
        }
    });
    addThemes(parts, menu->addMenu("&Theme"));
    menu->addSeparator();
    addSculpting(parts, menu);
    menu->addSeparator();
    const auto lay = [&document] {
        document.performOnSelection(
            "Lay Roads on the Ground", [](const Baked& baked, const Selection& selection, Random&) {
                std::set<std::string> ids;
                std::ranges::transform(selection.all<ArcRoad>(baked.track), std::inserter(ids, ids.end()),
                                       [](const ArcRoad* road) { return road->id; });
                return layRoadsOnGround(baked.track, baked.level.ground, ids);
            });
    };
    parts.addEdit(menu, {"layRoads", "&Lay Roads on the Ground", {}, Scope::Editing, "Lay Roads"}, lay,
                  [&document] { return !document.track().arcRoads.empty(); });
    const auto remove = [&document] {
        Track track = document.track();
        track.terrain.reset();
        document.apply("Remove the Terrain", track);
    };
    parts.addEdit(menu, {"removeTerrain", "&Remove the Terrain"}, remove,
                  [&document] { return document.track().terrain.has_value(); });
}

} // namespace chicane
