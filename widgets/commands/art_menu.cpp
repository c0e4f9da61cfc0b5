#include "widgets/commands/menus.h"

namespace chicane {

void addArtMenu(const EditorParts& parts) {
    ArtCommands& art = parts.art;
    Document& document = parts.document;
    QMenu* menu = parts.addMenu("&Art");

    parts.addEdit(menu, {"importKit", "Import a &Kit's Folder…"}, [&art] { art.chooseAndImportKit(); });
    parts.addEdit(menu, {.id = "addModels", .text = "Add &Models or a ZIP…", .keys = {{"Ctrl+I"}}, .shortText = "Add…"},
                  [&art] { art.chooseAndAddModels(); });
    parts.addEdit(menu, {.id = "newTile", .text = "Paint a &New Tile", .shortText = "New Tile"},
                  [&art] { art.paintNewTile(); });
    parts.addEdit(
        menu, {.id = "paintTile", .text = "&Paint This Tile", .keys = {{"Ctrl+T"}}, .shortText = "Paint"},
        [&art] { art.paintTile(art.tileAtHand().value_or(TileRef{})); },
        [&art] { return art.tileAtHand().has_value(); });
    parts.addEdit(
        menu, {.id = "removeArt", .text = "&Remove from the Set", .shortText = "Remove"},
        [&art] { art.removeCurrent(); }, [&art] { return art.isOwnSet() && art.current(); });
    menu->addSeparator();

    parts.addEdit(menu, {"newSet", "New Tile &Set…"}, [&art] { art.newSet(); });
    parts.addEdit(menu, {"addSet", "&Add a Tile Set…"}, [&art] { art.chooseAndAddSet(); });
    const auto isMain = [&art, &document] { return art.currentSet() == document.track().mainTileSet; };
    parts.commands.addToggle(
        menu, {"mainSet", "Road &Brush Prefers This Set"}, [&art, isMain] { art.setMain(!isMain()); }, isMain);
    parts.addEdit(
        menu, {"swapSet", "S&wap Tile Set: Dress the Track in This One"}, [&art] { art.swapSet(); },
        [&document] { return document.track().tileSets.size() > 1; });
    parts.addEdit(
        menu, {"removeSet", "Remove This Set &from the Track"}, [&art] { art.removeSet(); },
        [&art] { return art.isOwnSet(); });

    QObject::connect(&art, &ArtCommands::currentChanged, &parts.commands, &CommandSet::refresh);
}

} // namespace chicane
