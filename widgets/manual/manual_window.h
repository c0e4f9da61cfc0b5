#pragma once

#include "widgets/manual/manual_page.h"

#include <QTreeWidget>

class QLineEdit;

namespace chicane {

struct ManualChapter {
    struct Page {
        QString title;
        QString name;
    };

    QString title;
    std::vector<Page> pages;
};

/// As the manual's first page lists them.
std::vector<ManualChapter> chaptersOfManual();

/// The manual, in a window that can stand beside the editor while a designer follows it.
class ManualWindow final : public QWidget {
    Q_OBJECT

public:
    /// An editor has one, which this makes when it is first needed.
    static void open(QWidget& editor, const QString& page);

private:
    explicit ManualWindow(QWidget& editor);

    void listPages();
    void showOnlyMatches();
    void markPage(const QUrl& page);
    void findNext();

    QLineEdit* m_search;
    QTreeWidget* m_contents;
    ManualPage* m_page;
};

} // namespace chicane
