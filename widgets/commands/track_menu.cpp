#include "core/edits/tiles/decorate.h"
#include "widgets/commands/menus.h"
#include "widgets/dialogs/replace_dialog.h"
#include "widgets/dialogs/resize_dialog.h"
#include "widgets/document/wording.h"
#include "widgets/shell/theme.h"

namespace chicane {
namespace {

void togglePlay(const EditorParts& parts, const std::optional<LineUp>& lineUp,
                std::optional<Vec3> from = std::nullopt) {
    if (parts.workspace.isPlaying()) {
        parts.workspace.stopPlaying();
    } else if (const Result<> started = parts.workspace.play(GameSettings(parts.profile.settings()), lineUp, from);
               !started) {
        Q_EMIT parts.document.refused(textOf(started.error().message));
    }
}

void addDriving(const EditorParts& parts, QMenu* menu) {
    CommandSet& commands = parts.commands;
    QAction* drive = commands.add(menu, {"drive", "&Drive", {Qt::Key_F5}, Scope::Always},
                                  [&parts] { togglePlay(parts, GameSettings(parts.profile.settings()).lineUp()); });
    const auto showPlaying = [drive](bool playing) {
        drive->setText(playing ? "&Stop" : "&Drive");
        drive->setIconText(playing ? "Stop" : "Drive");
        drive->setIcon(iconNamed(playing ? "stop" : "play"));
    };
    QObject::connect(&parts.workspace, &Workspace::playingChanged, drive, showPlaying);
    showPlaying(false);
    commands.add(menu, {"driveHere", "Drive from the &Cursor", {{"Shift+F5"}}, Scope::Always},
                 [&parts] { togglePlay(parts, LineUp{}, parts.workspace.placeOfInterest()); });
    commands.add(menu, {"race", "&Race Computer Drivers", {Qt::Key_F6}},
                 [&parts] { togglePlay(parts, LineUp{.computers = maxRacers - 1}); });
    commands.add(menu, {"lobby", "Choose the P&layers…", {Qt::Key_F7}}, [&parts] { togglePlay(parts, std::nullopt); });
}

void replace(const EditorParts& parts) {
    Document& document = parts.document;
    ReplaceDialog dialog(document, parts.tools.brush(), &parts.window);
    if (dialog.exec() == QDialog::Accepted) {
        document.perform("Replace Tiles", [choice = dialog.choice()](const Baked& baked, Random&) {
            return replaceTiles(baked.track, *baked.assets, choice.from, choice.to, choice.cells);
        });
    }
}

void resize(const EditorParts& parts) {
    Document& document = parts.document;
    ResizeDialog dialog(document.track(), &parts.window);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const auto edit = [size = dialog.mapSize(), anchor = dialog.anchor()](const Baked& baked, Random&) {
        return resizeMap(baked.track, size, anchor);
    };
    if (document.applyDespiteLocks("Resize the Map", document.compute("Resizing the map", edit))) {
        parts.workspace.plan().frameTrack();
    }
}

} // namespace

void addTrackMenu(const EditorParts& parts) {
    Document& document = parts.document;
    QMenu* menu = parts.addMenu("&Track");
    addDriving(parts, menu);
    menu->addSeparator();
    parts.addEdit(menu, {"decorate", "D&ecorate"}, [&document] {
        document.perform("Decorate", [](const Baked& baked, Random& random) {
            return decorate(baked.track, *baked.assets, random);
        });
    });
    parts.addEdit(
        menu, {"replace", "Replace &Tiles…", {{"Ctrl+H"}}}, [&parts] { replace(parts); },
        [&document] { return document.track().tiles.count() > 0 && document.allowsChanging(Category::Tile); });
    parts.addEdit(menu, {"resize", "Resize the &Map…"}, [&parts] { resize(parts); });
    menu->addSeparator();
    parts.addEdit(
        menu, {"nextProblem", "Go to the &Next Problem", {Qt::Key_F8}}, [&parts] { parts.problems.goToNext(); },
        [&parts] { return parts.problems.hasAny(); });
    parts.addEdit(
        menu, {"mend", "&Quick Fix", {{"Ctrl+."}}}, [&parts] { parts.problems.fixCurrent(); },
        [&parts] { return parts.problems.hasAny(); });
    parts.addEdit(
        menu, {"dismissWarning", "Dismiss &Warning"}, [&parts] { parts.problems.dismissCurrent(); },
        [&parts] { return parts.problems.hasAny(); });
}

} // namespace chicane
