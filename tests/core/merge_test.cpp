#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "core/edits/objects/route_edits.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <functional>

using namespace chicane;
using namespace chicane::test;

namespace {

using TrackEdit = std::function<void(Track&)>;

TrackEdit toRamp(const std::function<void(Ramp&)>& change) {
    return [change](Track& track) {
        Ramp ramp = *track.ramps.find("xcjudc");
        change(ramp);
        track.ramps.put(ramp);
    };
}

TrackEdit painting(const Cell& cell, const std::string& name) {
    return [=](Track& track) { track = withTile(track, cell, name); };
}

TrackEdit resizing(MapSize size, MapAnchor anchor) {
    return [=](Track& track) { track = must(resizeMap(track, size, anchor)); };
}

/// Read from its text, as each side of a real merge is.
Track after(const std::vector<TrackEdit>& changes) {
    static const Track base = sample("two-ways").track;
    Track track = base;
    for (const TrackEdit& change : changes) {
        change(track);
    }
    return must(readTrack(writeTrack(track)));
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void changesThatDoNotMeetAreAllKept() {
        const std::vector<TrackEdit> changes{
            painting({3, 4}, "canal"),
            painting({4, 4}, "market"),
            [](Track& track) { track.tiles.set({5, 4}, {}); },
            [](Track& track) { track.name = "Other"; },
            [](Track& track) { track.race.laps = 5; },
            [](Track& track) { track.car.spec.topSpeed = 120; },
            [](Track& track) { track.car.spec.drive = Drive::Rear; },
            [](Track& track) { track.properties["rain"] = true; },
            [](Track& track) { track.unknown["studio"].json = "[1]"; },
            [](Track& track) { track.tileSets["night"] = "../night.tileset"; },
            [](Track& track) { track.ramps.erase("9ltirb"); },
            [](Track& track) { track.markers.put({"m", {500, 0, 500}}); },
            toRamp([](Ramp& ramp) { ramp.height = 9; }),
            toRamp([](Ramp& ramp) { ramp.tags.name = "Big"; }),
            toRamp([](Ramp& ramp) { ramp.tags.properties["a"] = 1.0; }),
            toRamp([](Ramp& ramp) { ramp.tags.properties["b"] = "two"; }),
            resizing({30, 28}, {2, 1}),
        };
        for (std::size_t first = 0; first < changes.size(); ++first) {
            for (std::size_t second = 0; second < changes.size(); ++second) {
                const Merged merged = mergeTracks(after({}), after({changes[first]}), after({changes[second]}));
                QVERIFY2(merged.conflicts.empty(), fmt::format("{} {}", first, second).c_str());
                QCOMPARE(writeTrack(merged.track),
                         writeTrack(after({changes[std::min(first, second)], changes[std::max(first, second)]})));
            }
        }
    }

    void resizesOfBothSidesAreKeptWithTheirWork() {
        const TrackEdit west = resizing({28, 24}, {2, 0});
        const TrackEdit east = resizing({38, 24}, {0, 0});
        const TrackEdit south = resizing({24, 30}, {});
        const TrackEdit higher = toRamp([](Ramp& ramp) { ramp.height = 9; });
        const TrackEdit canal = painting({3, 4}, "canal");
        const Track expected = after({canal, higher, west, east, resizing({38, 30}, {})});
        const Track wider = after({west, east});
        const Track taller = after({canal, higher, south});
        for (const Merged& merged : {mergeTracks(after({}), wider, taller), mergeTracks(after({}), taller, wider)}) {
            QCOMPARE(merged.conflicts.size(), 0U);
            QCOMPARE(writeTrack(merged.track), writeTrack(expected));
        }
    }

    void aResizeOfTheFirstReleaseIsNeverGuessed() {
        const auto merge = [](const QString& folder) {
            const auto side = [&](const char* name) { return must(loadTrack(testFile("merges/" + folder + name))); };
            return mergeTracks(side("/base.track"), side("/ours.track"), side("/theirs.track"));
        };
        const Merged both = merge("both-resized");
        QCOMPARE(both.conflicts.size(), 0U);
        QCOMPARE(both.track.ramps.begin()->height, 9.0);
        const Merged twice = merge("west-and-east");
        QCOMPARE(twice.conflicts.size(), 0U);
        QCOMPARE(twice.track.ramps.begin()->position.x, 510.0);
    }

    void aResizeKeepsTheSceneOffsetTrue() {
        const Track track = after({[](Track& each) { each.properties = {{sceneOffsetX, 100.0}, {sceneOffsetZ, 5.0}}; },
                                   resizing({26, 25}, {2, 2})});
        QCOMPARE(std::get<double>(track.properties.at(sceneOffsetX)), 100 + 2 * cellSize);
        QCOMPARE(std::get<double>(track.properties.at(sceneOffsetZ)), 5 + cellSize);
    }

    void aTileSetThatOneSideRemovesAndTheOtherUsesStays() {
        const TrackEdit withSet = [](Track& track) { track.tileSets["night"] = "night.tileset"; };
        const TrackEdit usingSet = [](Track& track) {
            track.tiles.set({0, 0}, track.tiles.tileFor({"night", "bar"}, 0));
        };
        const Merged merged = mergeTracks(after({withSet}), after({}), after({withSet, usingSet}));
        VERIFY_CONTAINS(merged.conflicts.at(0).message, "tileSets.night");
        QVERIFY(merged.track == after({withSet, usingSet}));
    }

    void trueConflictsAreListedAndOurSideStays() {
        const TrackEdit linking = [](Track& track) { track = must(toggleLink(track, "576frk", "ir5686")); };
        const TrackEdit deleting = [](Track& track) { track = must(removeWaypoints(track, {"ir5686"})); };
        const std::vector<std::tuple<TrackEdit, TrackEdit, std::string>> cases{
            {painting({3, 4}, "canal"), painting({3, 4}, "diner"),
             "cell 3, 4: we put canal@0 there, and they put diner@0"},
            {toRamp([](Ramp& ramp) { ramp.width = 9; }), toRamp([](Ramp& ramp) { ramp.width = 8; }),
             "ramp xcjudc, width"},
            {toRamp([](Ramp& ramp) { ramp.width = 9; }), [](Track& track) { track.ramps.erase("xcjudc"); },
             "they deleted it"},
            {[](Track& track) { track.ramps.put({"new"}); }, [](Track& track) { track.ramps.put({"new", Vec3{1}}); },
             "both sides added"},
            {[](Track& track) { track.race.laps = 5; }, [](Track& track) { track.race.laps = 6; }, "race.laps"},
            {resizing({30, 30}, {}), resizing({23, 23}, {}), "both sides resized"},
            {resizing({16, 16}, {}), painting({20, 20}, "park"), "cut off"},
        };
        for (const auto& [ours, theirs, message] : cases) {
            const Merged merged = mergeTracks(after({}), after({ours}), after({theirs}));
            QCOMPARE(merged.conflicts.size(), 1U);
            VERIFY_CONTAINS(merged.conflicts.front().message, message);
            QVERIFY(merged.track == after({ours}));
        }
        VERIFY_CONTAINS(mergeTracks(after({}), after({deleting}), after({linking})).conflicts.at(0).message,
                        "that the other deleted");
        VERIFY_CONTAINS(mergeTracks(after({}), after({linking}), after({deleting})).conflicts.at(0).message,
                        "that the other deleted");
    }
};

CHICANE_TEST(core_merge_test, MergeTest, QCoreApplication)
#include "merge_test.moc"
