#include "core/analysis/verdict.h"
#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "core/edits/objects/route_edits.h"
#include "formats/track/track_file.h"
#include "tests/support/hand_built.h"

using namespace chicane;
using namespace chicane::test;

namespace {

Track handBuilt(const char* name) {
    return must(loadTrack(testFile(QString(name) + ".track")));
}

Track editable(const Track& track) {
    Random random(1);
    return must(makeRouteEditable(track, *baked(track).level.route, random));
}

Track withDismissed(const Track& track, std::size_t index) {
    return must(dismiss(track, check(baked(track)).at(index)));
}

/// Two warnings: one of a ramp, and one of a place.
Track untidyLoop() {
    Track track = withTile(loopTrack(), {7, 6}, "junction", 1);
    track.ramps.put({"r", Cell{7, 2}.centre() + Vec3{0, 0, 12}, 270});
    return track;
}

} // namespace

class WarningsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theStartIsMovedClearAndABackwardLinkTakenOut() {
        for (const auto& [name, rule] : {std::pair{"checks/prop-on-grid", "blocked-start"},
                                         {"checks/pit-overlap", "blocked-start"},
                                         {"checks/raised-road-grid-left", "start-off-road"},
                                         {"routes/last-past-first", "backward-link"}}) {
            const Track fixed = afterQuickFix(handBuilt(name), rule);
            QCOMPARE(errorRules(fixed), "");
            QCOMPARE(allRules(fixed).find(rule), std::string::npos);
        }
    }

    void aQuickFixThatWouldMakeThingsWorseIsRefused() {
        const Baked track = baked(untidyLoop());
        const Problem problem = check(track).at(0);
        Random random(1);
        const auto refusalOf = [&](const Track& edited) {
            return errorOf(applyQuickFix(
                track, problem, {"Try", [&](const Baked&, Random&) { return Result<Track>(edited); }}, random));
        };
        const Track fixed = must(applyQuickFix(track, problem, problem.fix, random));
        Track dammed = fixed;
        dammed.walls.put(wallBetween("w", Cell{4, 5}.centre(), Cell{4, 7}.centre()));
        VERIFY_CONTAINS(refusalOf(track.track), "the problem would still be there");
        VERIFY_CONTAINS(refusalOf(withTile(fixed, {2, 4}, "park")), "there would be an error at cell 2, 5");
        VERIFY_CONTAINS(refusalOf(dammed), "drivers would no longer finish");
    }

    void anArmThatIsALapOfItsOwnIsReportedAndALoopBackCountsNoLap() {
        const Track loop = editable(loopTrack());
        const std::vector<std::string> ids = baked(loop).waypointIds;
        VERIFY_CONTAINS(allRules(must(toggleLink(loop, ids[2], ids[ids.size() - 2]))), "short-lap");
        const Level circling = baked(must(toggleLink(loop, ids[9], ids[5]))).level;
        QCOMPARE(std::ranges::count(circling.route->edges, true, &RouteEdge::endsLap), 1);
        QCOMPARE(allRules(editable(handBuilt("routes/tile-pit-lane"))), "");
    }

    void aDismissalIsSavedAndFollowsItsObjectOrItsPlace() {
        QCOMPARE(allRules(untidyLoop()), "open-road-end backward-ramp");
        Track track = must(readTrack(writeTrack(withDismissed(withDismissed(untidyLoop(), 0), 0))));
        QCOMPARE(allRules(track), "");
        track.ramps.put({"r", Cell{3, 2}.centre() + Vec3{0, 0, 12}, 270});
        QCOMPARE(allRules(must(resizeAndShiftMap(track, {44, 44}, {3, 2}))), "");
        QCOMPARE(allRules(withTile(track, {4, 6}, "junction", 1)), "open-road-end");
        VERIFY_CONTAINS(errorOf(dismiss({}, check(baked({})).at(0))), "An error cannot be dismissed");
    }

    void dismissalsMerge() {
        const Track base = untidyLoop();
        const Merged both = mergeTracks(base, withDismissed(base, 0), withDismissed(base, 1));
        QVERIFY(both.conflicts.empty());
        QCOMPARE(allRules(both.track), "");
        QCOMPARE(allRules(mergeTracks(both.track, both.track, withDismissed(base, 1)).track), "open-road-end");
    }

    void aMergeConflictNamesItsObjectByPlace() {
        const auto withHeight = [](double height) {
            Track track = loopTrack();
            track.ramps.put({"ole471", Cell{4, 4}.centre(), 90, 24, 17, height});
            return track;
        };
        const Track merged = withConflictsListed(mergeTracks(withHeight(4), withHeight(5), withHeight(6)), "m");
        QCOMPARE(check(baked(merged)).at(0).message,
                 "A merge kept our side of a conflict: the ramp at cell 4, 4, height: both sides changed it");
    }
};

CHICANE_TEST(core_warnings_test, WarningsTest, QCoreApplication)
#include "warnings_test.moc"
