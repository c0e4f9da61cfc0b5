#include "formats/io/files.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/manual/manual_window.h"

#include <QApplication>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextBlock>

using namespace chicane;
using namespace chicane::test;

namespace {

QStringList anchorsOn(const ManualPage& page) {
    QStringList anchors;
    for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& run : block.textFormats()) {
            anchors += run.format.anchorNames();
        }
    }
    return anchors;
}

QString topLineOf(const ManualPage& page) {
    return page.cursorForPosition({30, 12}).block().text();
}

void clickWords(ManualPage& page, const QString& words) {
    QTextCursor cursor = page.document()->find(words);
    cursor.setPosition(cursor.selectionStart() + 1);
    page.setTextCursor(cursor);
    QTest::mouseClick(page.viewport(), Qt::LeftButton, {}, page.cursorRect(cursor).center());
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void helpOpensTheGuidesAndTheirLinksLeadOn() {
        Editor editor;
        editor.key(Qt::Key_F1);
        auto* page = static_cast<ManualPage*>(editor.find<QTextBrowser>("manualPage"));
        QCOMPARE(page->source(), QUrl("README.md"));

        editor.run("manual-rally-stage");
        QCOMPARE(editor.window.findChildren<ManualWindow*>().size(), 1);
        QVERIFY(page->toPlainText().startsWith("A rally stage"));
        QCOMPARE(page->horizontalScrollBar()->maximum(), 0);

        clickWords(*page, "earthworks");
        QCOMPARE(page->source(), QUrl("terrain.md#earthworks"));
        QCOMPARE(topLineOf(*page), "Earthworks");
        QCOMPARE(page->parent()->findChild<QTreeWidget*>()->currentItem()->text(0), "Terrain");

        editor.pressButton("back");
        QCOMPARE(page->source(), QUrl("rally-stage.md"));
    }

    void aSearchGoesThroughThePagesThatHaveTheWords() {
        Editor editor;
        editor.run("manual");
        auto* page = editor.find<QTextBrowser>("manualPage");
        auto* search = page->parent()->findChild<QLineEdit*>();
        QTest::keyClicks(search, "terrarium");
        QCOMPARE(page->source(), QUrl("README.md"));
        QSet<QString> visited;
        for (int press = 0; press < 12; ++press) {
            QTest::keyClick(search, Qt::Key_Return);
            QCOMPARE(page->textCursor().selectedText().toLower(), "terrarium");
            visited.insert(page->source().path());
        }
        QCOMPARE(visited, QSet<QString>({"terrain.md", "command-line.md"}));
    }

    void everyPageIsListedAndEveryLinkLeadsSomewhere() {
        const QDir docs(CHICANE_SOURCE_DIR "/docs");
        QStringList listed{"README.md"};
        for (const ManualChapter& chapter : chaptersOfManual()) {
            std::ranges::transform(chapter.pages, std::back_inserter(listed), &ManualChapter::Page::name);
        }
        listed.sort();
        QCOMPARE(listed, docs.entryList({"*.md"}, QDir::Files, QDir::Name));

        ManualPage page(nullptr);
        QStringList faults;
        QStringList unshown = QDir(docs.filePath("images")).entryList(QDir::Files);
        for (const QString& name : listed + QStringList{"../README.md", "../CHANGELOG.md"}) {
            const QFileInfo file(docs.filePath(name));
            for (const auto& match : QRegularExpression(R"(\]\((?!https:)([^)#]*)#?([^)]*)\))")
                                         .globalMatch(QString(must(readFile(file.filePath()))))) {
                const QFileInfo target = match.captured(1).isEmpty() ? file : QFileInfo(file.dir(), match.captured(1));
                unshown.removeAll(target.fileName());
                if (!match.captured(2).isEmpty()) {
                    page.setSource(QUrl(target.fileName()));
                }
                if (!target.exists() ||
                    (!match.captured(2).isEmpty() && !anchorsOn(page).contains(match.captured(2)))) {
                    faults.push_back(name + ": " + match.captured());
                }
            }
        }
        QCOMPARE(faults.join('\n'), "");
        QCOMPARE(unshown.join(' '), "");
    }
};

CHICANE_TEST(widgets_manual_test, ManualTest, QApplication)
#include "manual_test.moc"
