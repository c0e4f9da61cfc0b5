#include "formats/io/files.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Every folder in the order of the stack in docs/architecture.md, so that the page cannot fall behind the code.
QStringList documentedStack() {
    const QString page = must(readFile(CHICANE_SOURCE_DIR "/docs/architecture.md"));
    QStringList folders;
    for (const auto& row : QRegularExpression("\\n\\| `([a-z/]+)/` \\|").globalMatch(page)) {
        folders.push_back(row.captured(1));
    }
    return folders;
}

std::map<QString, QStringList> sourcesByFolder() {
    std::map<QString, QStringList> sources;
    const QDir root(CHICANE_SOURCE_DIR);
    for (const char* top : {"app", "core", "drawing", "formats", "resources", "widgets"}) {
        QDirIterator next(root.filePath(top), {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
        while (next.hasNext()) {
            const QFileInfo file(next.next());
            sources[root.relativeFilePath(file.path())].push_back(file.filePath());
        }
    }
    return sources;
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFolderIncludesOnlyThoseBeforeIt() {
        const QStringList stack = documentedStack();
        const QRegularExpression include("#include \\x22([a-z/]+)/");
        QStringList faults;
        for (const auto& [folder, files] : sourcesByFolder()) {
            QVERIFY2(stack.contains(folder), qPrintable(folder + " is not in docs/architecture.md"));
            for (const QString& file : files) {
                for (const auto& match : include.globalMatch(QString(must(readFile(file))))) {
                    if (stack.indexOf(match.captured(1)) > stack.indexOf(folder)) {
                        faults.push_back(file + " includes " + match.captured(1));
                    }
                }
            }
        }
        QCOMPARE(faults.join('\n'), "");
        QCOMPARE(stack.size(), std::ssize(sourcesByFolder()));
    }

    void noFolderIsALongFlatList() {
        for (const auto& [folder, files] : sourcesByFolder()) {
            QVERIFY2(files.size() <= 32, qPrintable(folder));
        }
    }
};

CHICANE_TEST(app_layers_test, LayersTest, QCoreApplication)
#include "layers_test.moc"
