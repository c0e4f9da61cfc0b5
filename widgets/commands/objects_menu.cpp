#include "widgets/commands/menus.h"
#include "widgets/dialogs/type_dialog.h"

#include <QMenu>

namespace chicane {
namespace {

/// The one in hand, or else that of what is selected.
std::string typeOfInterest(const EditorParts& parts) {
    const std::vector<const PlacedObject*> selected =
        parts.document.selection().all<PlacedObject>(parts.document.track());
    return !parts.tools.typeInHand().empty() || selected.empty() ? parts.tools.typeInHand() : selected.front()->type;
}

TypeDialog& openTypes(const EditorParts& parts) {
    auto* dialog = parts.window.findChild<TypeDialog*>();
    if (dialog == nullptr) {
        dialog = new TypeDialog(parts.document, &parts.window);
        QObject::connect(dialog, &TypeDialog::entryChosen, &parts.tools, &ToolBox::placeType);
    }
    dialog->showEntry(typeOfInterest(parts));
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return *dialog;
}

void selectSameType(const EditorParts& parts) {
    Selection same;
    forEachTyped(parts.document.track(), [&, type = typeOfInterest(parts)](const auto& object) {
        if (object.type == type) {
            same.objects.insert(refOf(object));
        }
    });
    parts.tools.reveal(same);
}

} // namespace

void addObjectsMenu(const EditorParts& parts) {
    QMenu* menu = parts.addMenu("Ob&jects");
    parts.addEdit(menu, {"newType", "&New Type…", {}, Scope::Editing, "New Type…"},
                  [&parts] { openTypes(parts).addEntry(false); });
    parts.addEdit(menu, {"editTypes", "&Edit Types…", {}, Scope::Editing, "Edit Types…"},
                  [&parts] { openTypes(parts); });
    parts.addEdit(
        menu, {"selectType", "&Select All of This Type"}, [&parts] { selectSameType(parts); },
        [&parts] { return !typeOfInterest(parts).empty(); });
}

} // namespace chicane
