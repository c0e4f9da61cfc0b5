#include "widgets/commands/menus.h"
#include "widgets/keys/command_search.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace chicane {

void addHelpMenu(const EditorParts& parts) {
    QMenu* help = parts.addMenu("&Help");
    parts.addEdit(help, {"search", "&Search the Commands…", {{"Ctrl+Shift+P"}}}, [&parts] {
        CommandSearch search(parts.commands, &parts.window);
        if (search.exec() == QDialog::Accepted) {
            search.chosen()->trigger();
        }
    });
    help->addAction(parts.commands.action("keys"));
    parts.addEdit(help, {"about", "&About Chicane"}, [&parts] {
        QMessageBox::about(&parts.window, "About Chicane",
                           QString("Chicane %1\n\nDesigns, drives and exports race tracks.")
                               .arg(QCoreApplication::applicationVersion()));
    });
}

} // namespace chicane
