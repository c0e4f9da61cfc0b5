#include "widgets/commands/menus.h"
#include "widgets/keys/command_search.h"
#include "widgets/manual/manual_window.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace chicane {

void addHelpMenu(const EditorParts& parts) {
    QMenu* help = parts.addMenu("&Help");
    parts.addEdit(help, {"manual", "&Manual", {Qt::Key_F1}},
                  [&parts] { ManualWindow::open(parts.window, "README.md"); });
    // The first chapter has the guides, each of which follows a task.
    const std::vector<ManualChapter> chapters = chaptersOfManual();
    for (const ManualChapter::Page& page : chapters.front().pages) {
        parts.addEdit(help, {"manual-" + page.name.section('.', 0, 0), page.title},
                      [&parts, name = page.name] { ManualWindow::open(parts.window, name); });
    }
    help->addSeparator();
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
