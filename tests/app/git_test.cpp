#include "formats/io/files.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

using Change = std::function<Track(Track)>;

/// A repository with one track in a subfolder, set up as the docs say.
class Repository {
public:
    Repository() {
        git({"init", "--initial-branch=main"});
        git({"config", "merge.chicane.driver", "'" CHICANE_PROGRAM_DIR "/chicane' merge %O %A %B --name %P"});
        must(writeFile(m_folder.filePath(".gitattributes"), "*.track merge=chicane\n"));
    }

    QString path() const { return m_folder.filePath("tracks/a.track"); }
    Track track() const { return must(loadTrack(path())); }

    void commit(const Track& track) const {
        must(makeFolder(QFileInfo(path()).path()));
        must(saveTrack(track, path()));
        git({"add", "."});
        git({"commit", "-m", "Edit"});
    }

    Run merge(const Track& ours, const Track& theirs) const {
        git({"checkout", "-b", "other"});
        commit(theirs);
        git({"checkout", "main"});
        commit(ours);
        return git({"merge", "--no-edit", "other"});
    }

    Run git(const QStringList& arguments) const {
        const QStringList settings{"-c", "user.name=Test",      "-c", "user.email=test@example.invalid",
                                   "-c", "commit.gpgsign=false"};
        return runProgram("git", settings + arguments, m_folder.path());
    }

private:
    QTemporaryDir m_folder;
};

Change addingRamp(std::uint64_t seed) {
    return [seed](Track track) {
        Random random(seed);
        track.ramps.put({freshId(track, random), Cell{6 + static_cast<int>(seed), 2}.centre(), 90});
        return track;
    };
}

Change painting(const Cell& cell, const std::string& name) {
    return [=](const Track& track) { return withTile(track, cell, name); };
}

} // namespace

class GitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoBranchesMergeCleanly() {
        const std::vector<std::pair<Change, Change>> cases{
            {addingRamp(1), addingRamp(2)},
            {painting({4, 4}, "diner"), painting({6, 5}, "fountain")},
            {painting({3, 4}, "park"), painting({4, 4}, "park")},
        };
        for (const auto& [ours, theirs] : cases) {
            const Repository repository;
            Track base = loopTrack();
            base.tileSets["night"] = QFileInfo(repository.path()).dir().filePath("art/night.tileset").toStdString();
            repository.commit(base);
            const Run merged = repository.merge(ours(base), theirs(base));
            QVERIFY2(merged.exitCode == 0, (merged.out + merged.err).c_str());
            QVERIFY(repository.track() == theirs(ours(base)));
            VERIFY_CONTAINS(must(readFile(repository.path())).toStdString(), R"("night": "art/night.tileset")");
        }
    }

    void aTrueConflictStopsGitAndLeavesAFileThatOpens() {
        const Repository repository;
        repository.commit(loopTrack());
        const Track ours = withTile(loopTrack(), {4, 4}, "diner");
        const Run merged = repository.merge(ours, addingRamp(1)(withTile(loopTrack(), {4, 4}, "park")));
        QCOMPARE(merged.exitCode, 1);
        VERIFY_CONTAINS(merged.err, "tracks/a.track: conflict: cell 4, 4");
        VERIFY_CONTAINS(repository.git({"status", "--short"}).out, "UU tracks/a.track");
        VERIFY_CONTAINS(allRules(repository.track()), "merge-conflict");
        QVERIFY(afterQuickFix(repository.track(), "merge-conflict") == addingRamp(1)(ours));
    }

    void aCrissCrossMergeStopsWhereTheSidesStillDiffer() {
        const auto withLaps = [](int laps) {
            Track track = loopTrack();
            track.race.laps = laps;
            return track;
        };
        const Repository repository;
        repository.commit(loopTrack());
        QCOMPARE(repository.merge(withLaps(5), withLaps(7)).exitCode, 1);
        repository.git({"tag", "five"});
        repository.commit(addingRamp(1)(withLaps(5)));
        repository.git({"checkout", "other"});
        QCOMPARE(repository.git({"merge", "five"}).exitCode, 1);
        repository.commit(addingRamp(2)(withLaps(7)));
        for (const auto& [into, from] : {std::pair{"main", "other"}, {"other", "main"}}) {
            repository.git({"checkout", into});
            const Run merged = repository.git({"merge", "--no-edit", from});
            QCOMPARE(merged.exitCode, 1);
            QCOMPARE(repository.track().ramps.size(), 2U);
            QCOMPARE(repository.track().mergeConflicts.size(), 1U);
            VERIFY_CONTAINS(repository.track().mergeConflicts.front().message, "race.laps");
            repository.git({"merge", "--abort"});
        }
    }

    void aConflictThatWasCommittedUnsettledDoesNotStopLaterMerges() {
        const Repository repository;
        repository.commit(loopTrack());
        repository.merge(withTile(loopTrack(), {4, 4}, "diner"), withTile(loopTrack(), {4, 4}, "park"));
        const Track unsettled = repository.track();
        repository.commit(unsettled);
        repository.git({"branch", "-D", "other"});
        QCOMPARE(repository.merge(addingRamp(1)(unsettled), withTile(unsettled, {4, 4}, "canal")).exitCode, 0);
        QCOMPARE(tileAt(repository.track(), {4, 4}), "canal");
    }

    void changesThatMakeAnErrorTogetherAreAConflict() {
        const Repository repository;
        const auto side = [](const char* name) { return must(loadTrack(testFile("merges/deleted-start/") + name)); };
        repository.commit(side("base.track"));
        const Run merged = repository.merge(side("ours.track"), side("theirs.track"));
        QCOMPARE(merged.exitCode, 1);
        VERIFY_CONTAINS(merged.err, "conflict");

        const Repository twoGrids;
        const auto withGrid = [](const std::string& id, int x) {
            Track track = loopTrack();
            track.markers.put({id, Cell{x, 2}.centre(), 90, MarkerKind::Grid});
            return track;
        };
        twoGrids.commit(withTile(loopTrack(), {5, 2}, "straight", 1));
        QCOMPARE(twoGrids
                     .merge(withTile(withGrid("a", 5), {5, 2}, "straight", 1),
                            withTile(withGrid("b", 7), {5, 2}, "straight", 1))
                     .exitCode,
                 1);
    }

    void aFileThatBothBranchesAddIsMerged() {
        const Repository repository;
        repository.git({"add", "."});
        repository.git({"commit", "-m", "Begin"});
        QCOMPARE(repository.merge(addingRamp(1)(loopTrack()), addingRamp(2)(loopTrack())).exitCode, 0);
        QCOMPARE(repository.track().ramps.size(), 2U);
    }

    void anUnreadableSideLeavesOursAlone() {
        const QTemporaryDir folder;
        must(saveTrack(loopTrack(), folder.filePath("base")));
        must(writeFile(folder.filePath("ours"), "// Mine\n" + must(readFile(folder.filePath("base")))));
        must(writeFile(folder.filePath("theirs"), "{\n<<<<<<< HEAD\n"));
        const Run run = runProgram(CHICANE_PROGRAM_DIR "/chicane", {"merge", "base", "ours", "theirs"}, folder.path());
        QCOMPARE(run.exitCode, 2);
        VERIFY_CONTAINS(run.err, "theirs: line 2: this is a merge conflict marker");
        QVERIFY(must(readFile(folder.filePath("ours"))).startsWith("// Mine"));
    }
};

CHICANE_TEST(app_git_test, GitTest, QCoreApplication)
#include "git_test.moc"
