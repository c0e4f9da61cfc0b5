#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "widgets/commands/menus.h"
#include "widgets/document/wording.h"
#include "widgets/keys/keys_dialog.h"
#include "widgets/shell/job.h"

#include <QClipboard>
#include <QGuiApplication>

namespace chicane {
namespace {

CommandSet::Condition hasSelection(const EditorParts& parts) {
    return [&parts] { return !parts.document.selection().empty(); };
}

/// The clipboard holds a stamp as text, so it can also go through a chat or a text editor.
/// Returns false if it was cancelled.
bool copy(const EditorParts& parts) {
    const Result<std::string> text =
        parts.document.compute("Copying", [selection = parts.document.selection()](const Baked& baked, Random&) {
            return Result<std::string>(writeStamp(stampOf(baked.track, *baked.types, selection)));
        });
    if (text) {
        QGuiApplication::clipboard()->setText(textOf(*text));
    }
    return text.has_value();
}

void cut(const EditorParts& parts) {
    if (copy(parts)) {
        parts.document.performOnSelection("Cut", [](const Baked& baked, const Selection& selection, Random&) {
            return deleteSelection(baked.track, selection).map([](const Track& track) { return Edited{track}; });
        });
    }
}

void duplicateSelection(Document& document) {
    document.performOnSelection("Duplicate", [](const Baked& baked, const Selection& selection, Random& random) {
        return duplicate(baked.track, *baked.types, selection, random);
    });
}

void dropSelection(Document& document) {
    document.performOnSelection("Drop to the Ground", [](const Baked& baked, const Selection& selection, Random&) {
        return dropToGround(baked.track, selection, baked.level);
    });
}

std::optional<Stamp> stampOnClipboard(const EditorParts& parts) {
    const QByteArray text = QGuiApplication::clipboard()->text().toUtf8();
    const Result<Stamp> stamp =
        runJob("Pasting", [&](Task& task) { return unlessCancelled(readStamp(textOf(text)), task); });
    if (!stamp && !stamp.error().wasCancelled) {
        const bool wasMeantAsOne = text.contains("chicane-stamp");
        Q_EMIT parts.document.refused(
            wasMeantAsOne ? "The clipboard cannot be pasted: " + textOf(stamp.error().message)
                          : "The clipboard holds no piece of track: select something and copy it first");
    }
    return stamp ? std::optional(*stamp) : std::nullopt;
}

void pasteInPlace(const EditorParts& parts) {
    if (const std::optional<Stamp> stamp = stampOnClipboard(parts)) {
        parts.tools.take("select");
        parts.document.perform("Paste", [&](const Baked& baked, Random& random) {
            return paste(baked.track, *baked.types, *stamp, Vec3{stamp->origin.x, 0, stamp->origin.z} * cellSize,
                         random);
        });
    }
}

/// With nothing selected, it moves the plan instead.
void nudge(const EditorParts& parts, const Vec3& way, bool far) {
    const Selection selection = parts.document.selection();
    PlanView& plan = parts.workspace.plan();
    if (selection.empty()) {
        plan.panTo(plan.projection().centre + way * plan.projection().visible().size() / (far ? 2.0 : 8.0));
        return;
    }
    const double step = selection.cells.empty() ? (far ? cellSize / 4 : 1) : (far ? 4 : 1) * cellSize;
    parts.document.perform("Nudge", [&](const Baked& baked, Random&) {
        return moveSelection(baked.track, selection, Motion::shift(way * step));
    });
}

/// Tiles go by a level, and objects alone by a unit. With nothing selected, it changes the level that is worked on.
void lift(const EditorParts& parts, int way) {
    const Selection selection = pruned(parts.document.selection(), parts.document.track());
    if (selection.empty()) {
        parts.tools.stepLevel(way);
    } else if (!parts.tools.cancelGesture()) {
        const Motion motion = Motion::shift(up * (way * (selection.cells.empty() ? 1 : levelHeight)));
        parts.document.perform(
            "Nudge", [&](const Baked& baked, Random&) { return moveSelection(baked.track, selection, motion); });
    }
}

void addHistory(const EditorParts& parts, QMenu* edit) {
    QUndoStack* history = &parts.document.history();
    QAction* undo = parts.addEdit(
        edit, {"undo", "&Undo", {{"Ctrl+Z"}}},
        [&parts, history] {
            const QString step = history->undoText();
            history->undo();
            Q_EMIT parts.document.told("Undone: " + step);
        },
        [&parts, history] { return history->canUndo() || parts.tools.isDragging(); });
    QAction* redo = parts.addEdit(
        edit, {"redo", "&Redo", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}}, [history] { history->redo(); },
        [history] { return history->canRedo(); });
    QObject::connect(history, &QUndoStack::indexChanged, undo, [&parts, history, undo, redo] {
        undo->setText(("&Undo " + literalLabel(history->undoText())).trimmed());
        redo->setText(("&Redo " + literalLabel(history->redoText())).trimmed());
        parts.commands.refresh();
    });
}

void addClipboard(const EditorParts& parts, QMenu* edit) {
    Document& document = parts.document;
    parts.addEdit(edit, {"cut", "Cu&t", {{"Ctrl+X"}}}, [&parts] { cut(parts); }, hasSelection(parts));
    parts.addEdit(edit, {"copy", "&Copy", {{"Ctrl+C"}}}, [&parts] { copy(parts); }, hasSelection(parts));
    parts.addEdit(edit, {"paste", "&Paste", {{"Ctrl+V"}}}, [&parts] {
        if (const std::optional<Stamp> stamp = stampOnClipboard(parts)) {
            parts.workspace.focusView();
            parts.tools.carry(*stamp, StampTool::Use::Once);
        }
    });
    parts.addEdit(edit, {"pasteInPlace", "Paste in Pl&ace", {{"Ctrl+Shift+V"}}}, [&parts] { pasteInPlace(parts); });
    parts.addEdit(
        edit, {"duplicate", "D&uplicate", {{"Ctrl+D"}}}, [&document] { duplicateSelection(document); },
        hasSelection(parts));
    parts.commands.add(edit, {"delete", "&Delete", {Qt::Key_Delete, Qt::Key_Backspace}},
                       [&parts] { parts.tools.deleteSelected(); });
    parts.addEdit(
        edit, {"saveStamp", "Save as Sta&mp…"}, [&parts] { parts.stamps.saveSelection(); }, hasSelection(parts));
}

void addNudges(const EditorParts& parts, QMenu* menu) {
    struct Way {
        const char* name;
        Qt::Key key;
        Side side;
    };
    constexpr std::array ways{Way{"Left", Qt::Key_Left, Side::West}, Way{"Right", Qt::Key_Right, Side::East},
                              Way{"Up", Qt::Key_Up, Side::North}, Way{"Down", Qt::Key_Down, Side::South}};
    for (const bool far : {false, true}) {
        for (const Way& way : ways) {
            const QString name = QString(far ? "Far " : "") + way.name;
            const QKeySequence key(QKeyCombination(far ? Qt::ShiftModifier : Qt::NoModifier, way.key));
            parts.addEdit(menu, {"nudge" + QString(name).remove(' '), name, {key}, Scope::Views},
                          [&parts, side = way.side, far] { nudge(parts, sideVector(side), far); });
        }
    }
    menu->addSeparator();
    parts.commands.add(menu, {"raise", "Higher", {Qt::Key_PageUp}, Scope::Views}, [&parts] { lift(parts, 1); });
    parts.commands.add(menu, {"lower", "Lower", {Qt::Key_PageDown}, Scope::Views}, [&parts] { lift(parts, -1); });
}

void addTransforms(const EditorParts& parts, QMenu* edit) {
    const auto add = [&](const CommandSpec& spec, Reorientation reorientation) {
        parts.commands.add(edit, spec, [&parts, reorientation] { parts.tools.reorient(reorientation); });
    };
    add({"turnRight", "Turn Ri&ght", {Qt::Key_Z}}, Reorientation::TurnRight);
    add({"turnLeft", "Turn &Left", {{"Shift+Z"}}}, Reorientation::TurnLeft);
    add({"flipAcross", "&Flip Left to Right", {Qt::Key_X}}, Reorientation::FlipAcross);
    add({"flipUpDown", "Flip Top to &Bottom", {Qt::Key_Y}}, Reorientation::FlipUpDown);
    addNudges(parts, edit->addMenu("&Nudge"));
    parts.addEdit(
        edit, {"drop", "Dr&op to the Ground", {Qt::Key_End}, Scope::Views}, [&parts] { dropSelection(parts.document); },
        [&parts] { return !parts.document.selection().objects.empty(); });
}

} // namespace

void addEditMenu(const EditorParts& parts) {
    Document& document = parts.document;
    QMenu* edit = parts.addMenu("&Edit");
    addHistory(parts, edit);
    edit->addSeparator();
    addClipboard(parts, edit);
    edit->addSeparator();
    parts.addEdit(edit, {"selectAll", "&Select All", {{"Ctrl+A"}}}, [&parts, &document] {
        parts.tools.take("select");
        document.select(selectionOfAll(document.track(), document.visibility().outOfReach()));
    });
    parts.addEdit(
        edit, {"selectNone", "Select Non&e", {{"Ctrl+Shift+A"}}}, [&document] { document.select({}); },
        hasSelection(parts));
    edit->addSeparator();
    addTransforms(parts, edit);
    edit->addSeparator();
    parts.addEdit(edit, {"keys", "&Keys…", {{"Shift+F1"}}}, [&parts] {
        KeysDialog(parts.commands, KeyBindings(parts.profile.settings()), &parts.window).exec();
    });
}

} // namespace chicane
