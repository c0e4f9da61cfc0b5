#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

using Files = std::map<QString, QByteArray>;

/// Not the hidden ones, where an export stages its work.
Files filesIn(const QString& folder) {
    Files files;
    for (QDirIterator next(folder, QDir::Files, QDirIterator::Subdirectories); next.hasNext();) {
        const QString path = next.next();
        files[QDir(folder).relativeFilePath(path)] = must(readFile(path));
    }
    return files;
}

} // namespace

/// Each write, rename and delete of the real program fails in turn, or is where the program is killed.
class FailedWritesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString out() const { return m_folder.filePath("out"); }

    Run chicane(const QStringList& arguments, const QStringList& environment = {}) const {
        return runProgram("env", environment + QStringList{CHICANE_PROGRAM_DIR "/chicane"} + arguments,
                          m_folder.path());
    }

    void restore(const Files& files) const {
        QVERIFY(QDir(out()).removeRecursively());
        for (const auto& [path, bytes] : files) {
            const QFileInfo file(QDir(out()).filePath(path));
            QVERIFY(QDir().mkpath(file.path()));
            must(writeFile(file.filePath(), bytes));
        }
    }

    /// `next` writes next.zip there after each killed run, and must leave the rest all old or all new.
    void failInTurn(const QStringList& first, const QStringList& second, int leastFailures,
                    const QStringList& next = {}) const {
        restore({});
        QDir().mkpath(out());
        QCOMPARE(chicane(first).exitCode, 0);
        const Files before = filesIn(out());
        QCOMPARE(chicane(second).exitCode, 0);
        const Files after = filesIn(out());
        QVERIFY(before != after);

        int failures = 0;
        for (int call = 1;; ++call) {
            const QStringList fault{"LD_PRELOAD=" CHICANE_FAILING_IO, QString("CHICANE_FAIL_AT=%1").arg(call)};
            restore(before);
            const Run run = chicane(second, fault);
            if (run.err.find("A fault was injected") == std::string::npos) {
                break;
            }
            // Some calls are only tidying, or have another way to try.
            QVERIFY2(filesIn(out()) == (run.exitCode == 0 ? after : before),
                     fmt::format("call {}: {}", call, run.err).c_str());
            if (run.exitCode != 0) {
                QCOMPARE(run.exitCode, 2);
                VERIFY_CONTAINS(run.err, "chicane: out");
                VERIFY_CONTAINS(run.err, "No space left");
                ++failures;
            }

            restore(before);
            QCOMPARE(chicane(second, fault + QStringList{"CHICANE_FAIL_BY_DYING=1"}).exitCode, 137);
            Files killed = filesIn(out());
            for (const auto& [path, bytes] : before) {
                QVERIFY2(killed[path] == bytes || killed[path] == (after.contains(path) ? after.at(path) : ""),
                         qPrintable(path));
            }
            if (!next.isEmpty()) {
                QCOMPARE(chicane(next).exitCode, 0);
                QCOMPARE(QDir(out()).entryList({".chicane*"}, QDir::Dirs | QDir::Hidden), QStringList{});
                QVERIFY(QFile::remove(out() + "/next.zip"));
                QVERIFY2(filesIn(out()) == before || filesIn(out()) == after, std::to_string(call).c_str());
            }
        }
        QVERIFY2(failures >= leastFailures, std::to_string(failures).c_str());
    }

private Q_SLOTS:
    void initTestCase() {
        Track track = roadTrack({{{2, 2}, {5, 2}}});
        must(saveTrack(track, m_folder.filePath("old.track")));
        track.name = "Renamed";
        must(saveTrack(track, m_folder.filePath("new.track")));
    }

    void aSave() { failInTurn({"convert", "old.track", "out/a.track"}, {"convert", "new.track", "out/a.track"}, 2); }

    void anExport() {
        const QStringList options{"--target", "all", "--name", "cup", "-o", "out"};
        failInTurn(QStringList{"export", "old.track"} + options, QStringList{"export", "new.track"} + options, 20,
                   {"export", "old.track", "--target", "desktop", "--name", "next", "-o", "out"});
    }
};

CHICANE_TEST(app_failed_writes_test, FailedWritesTest, QCoreApplication)
#include "failed_writes_test.moc"
