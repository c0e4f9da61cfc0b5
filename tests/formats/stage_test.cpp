#include "core/analysis/trials/trials.h"
#include "core/edits/map_edits.h"
#include "core/edits/merge.h"
#include "core/edits/tiles/generator.h"
#include "core/simulation/race.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/virtualboy/stage/route_tables.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

using namespace chicane;
using namespace chicane::test;

namespace {

vb::Stage stageOf(const Track& track) {
    return must(vb::layOutStage(baked(track).level, track.cuts));
}

Problems problemsOf(const Track& track) {
    return targetsNamed("virtualboy").front()->check(baked(track));
}

/// A game's side of the streamer.
struct Console {
    std::map<int, int> segmentsBySlot;
    int spawns = 0;
    int framesSinceRemoval = 100;
    bool wasMisled = false;

    static void spawn(void* context, int segment, int slot) {
        auto& console = *static_cast<Console*>(context);
        console.wasMisled |= slot < 0 || slot > 2 || !console.segmentsBySlot.emplace(slot, segment).second;
        // The engine would still hold the last one, which makes four.
        console.wasMisled |= console.framesSinceRemoval < 2;
        ++console.spawns;
    }

    static void remove(void* context, int segment, int slot) {
        auto& console = *static_cast<Console*>(context);
        console.wasMisled |= !console.segmentsBySlot.contains(slot) || console.segmentsBySlot[slot] != segment;
        console.segmentsBySlot.erase(slot);
        console.framesSinceRemoval = 0;
    }

    bool holdsJust(const std::vector<int>& segments) const {
        return std::ranges::is_permutation(segmentsBySlot, segments, {}, &std::pair<const int, int>::second);
    }
};

} // namespace

class StageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySampleAndGeneratedTrackFitsWithAllItsDevices() {
        std::vector<Track> tracks;
        for (const char* name :
             {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase", "kestrel-park"}) {
            tracks.push_back(sample(name).track);
        }
        for (int seed = 0; seed < 30; ++seed) {
            const GeneratorSettings settings{static_cast<std::uint64_t>(seed), static_cast<RaceMode>(seed % 3),
                                             20 + 5 * seed};
            tracks.push_back(must(generateTrack(*city(), settings)));
        }
        for (const Track& track : tracks) {
            const Problems problems = problemsOf(track);
            QVERIFY2(problems.empty(), problems.empty() ? "" : (track.name + describe(problems.front())).c_str());
        }
    }

    void segmentsAreAsLongAsTheBudgetAllows() {
        const vb::Stage stage = stageOf(roadTrack({{{2, 2}, {122, 2}}}, 130));
        for (int segment = 2; segment + 3 < stage.segmentCount(); ++segment) {
            // A further tile, with its line across the road, would not fit.
            QVERIFY(stage.windowAt(segment).fits());
            QVERIFY(stage.windowAt(segment).load.blocks + 3 * 17 > vb::budget.blocks);
        }
        QVERIFY(stage.segmentCount() > 6 && stage.segmentCount() < 16);
    }

    void detailIsShedFromTheLeastImportant() {
        Track track = sample("riverside").track;
        const vb::Stage plain = stageOf(track);
        track.cuts = plain.cuts();
        const vb::Stretch& station = plain.course.stations()[plain.segments[1].firstStation + 2];
        std::vector<vb::Detail> shed;
        for (int count = 0; count < 30; ++count) {
            const Vec3 foot = station.from + station.fromSide * (count / 20.0 - 0.7);
            track.ramps.put({std::to_string(count), foot, headingDegrees(station.heading()), 10, 3, 1});
            shed.push_back(stageOf(track).segments[1].shed.value_or(vb::Detail::Count));
            QVERIFY(stageOf(track).windowAt(1).fits());
        }
        QVERIFY(std::ranges::is_sorted(shed, std::greater{}));
        QVERIFY(shed.front() >= vb::Detail::Landmarks && shed.back() == vb::Detail::Ramps);
        QVERIFY(!hasErrors(problemsOf(track)));
        VERIFY_CONTAINS(problemsOf(track).at(0).message, "Segment 2 has no room to draw all its ramps");
    }

    void cutsThatAreTooFarApartAreRefusedAndFixed() {
        Track track = sample("riverside").track;
        track.cuts = {stageOf(track).cuts().at(3)};
        const Problem problem = problemsOf(track).at(0);
        QVERIFY(problem.rule == "virtualboy-budget" && problem.severity == Severity::Error);
        VERIFY_CONTAINS(problem.message, "pool blocks of 350");
        Random random(1);
        QVERIFY(problemsOf(must(problem.fix.edit(baked(track), random))).empty());
    }

    void cutsAreSavedMergedAndMovedWithTheMap() {
        const Track automatic = baked(overpassTrack()).track;
        const Track track = must(setCuts(automatic, stageOf(automatic).cuts()));
        const auto startsOf = [](const Track& any) {
            std::vector<int> starts;
            for (const vb::Segment& segment : stageOf(any).segments) {
                starts.push_back(segment.firstStation);
            }
            return starts;
        };
        QVERIFY(startsOf(track) == startsOf(automatic));
        QVERIFY(must(readTrack(writeTrack(track))) == track);
        QVERIFY(mergeTracks(automatic, automatic, track).track == track);
        QVERIFY(startsOf(must(resizeMap(track, {60, 60}, {1, 1}))) == startsOf(track));
        VERIFY_CONTAINS(errorOf(setCuts(track, {{0, 1e9, 0}})), "cut 1: position y");
    }

    void theStreamerKeepsThreeForwardsBackwardsAndAfterATeleport() {
        for (const char* name : {"riverside", "slingshot"}) {
            const Baked track = sample(name);
            const vb::Stage stage = stageOf(track.track);
            const vb::RouteTables tables(*track.level.route, stage);
            Console console;
            ChicaneStreamer streamer;
            chicaneStartStreamer(&streamer, &tables.route(), Console::spawn, Console::remove, &console);
            Random random(1);
            for (int move = 0, segment = 0; move < 300; ++move) {
                const int stride = move % 20 == 19 ? static_cast<int>(random.below(50)) : (move / 50 % 2 == 0 ? 1 : -1);
                segment = (segment + stride + stage.segmentCount()) % stage.segmentCount();
                for (int frame = 0; frame < CHICANE_FREEING_FRAMES + 3; ++frame) {
                    ++console.framesSinceRemoval;
                    chicaneStream(&streamer, segment);
                    QVERIFY(std::exchange(console.spawns, 0) <= 1 && !console.wasMisled);
                    QVERIFY(frame < CHICANE_FREEING_FRAMES || std::ranges::count(streamer.resident, segment) == 1);
                }
                QVERIFY(console.holdsJust(stage.residentWith(segment)));
            }
        }
    }

    void theTrackerFollowsARacerBackOverTheLine() {
        const Baked track = baked(loopTrack());
        const vb::Stage stage = stageOf(track.track);
        const vb::RouteTables tables(*track.level.route, stage);
        const std::span<const vb::Stretch> stations = stage.course.stations();
        const auto placeOf = [&](int station) {
            const vb::Stretch& at = stations[(station + stations.size()) % stations.size()];
            return vb::pointOf(stage.frame.toPixels(at.middle() + up * rideHeight));
        };
        ChicaneTracker tracker;
        chicaneStartTracker(&tracker, &tables.route(), placeOf(-1));
        const int count = stage.course.stationCount();
        int station = -1;
        for (const auto& [goal, laps] : {std::pair(count + 9, 1), {count - 30, 0}, {2 * count + 1, 2}}) {
            while (station != goal) {
                station += goal > station ? 1 : -1;
                chicaneTrack(&tracker, placeOf(station), 1);
                QCOMPARE(chicaneCurrentSegment(&tracker), stage.segmentOf(station % count));
            }
            QCOMPARE(chicaneLapsDone(&tracker), laps);
        }
    }

    void theTrackerCountsALapByAPitLane() {
        const Baked track = baked(must(loadTrack(testFile("routes/tile-pit-lane.track"))));
        const Level& level = track.level;
        const vb::Stage stage = stageOf(track.track);
        const vb::RouteTables tables(*level.route, stage);
        std::vector<std::int32_t> lastArms;
        for (const RouteWaypoint& waypoint : level.route->waypoints) {
            lastArms.push_back(waypoint.edgesOut.back());
        }
        RaceState state = lab::loneCar(level, level.car);
        state.laps = 3;
        const auto place = [&] { return vb::pointOf(stage.frame.toPixels(state.slots[0].car.body.position)); };
        ChicaneTracker tracker;
        chicaneStartTracker(&tracker, &tables.route(), place());
        const auto follow = [&](const Racer& /*before*/, const Input& /*input*/) {
            chicaneTrack(&tracker, place(), 1);
        };
        lab::driveAlone(level, state, Task{}, follow, {.arms = lastArms});
        QVERIFY(state.finished());
        QCOMPARE(Cell::under(state.slots[0].car.body.position).z, 2);
        for (int tick = 0; tick < 10; ++tick) {
            step(level, {}, state);
            chicaneTrack(&tracker, place(), 1);
        }
        QCOMPARE(chicaneLapsDone(&tracker), 3);
    }

    void bothArmsOfAForkShareSegmentsInOrder() {
        const Baked track = sample("two-ways");
        const vb::Stage stage = stageOf(track.track);
        const std::vector<vb::Stretch>& stretches = stage.course.stretches();
        QVERIFY(std::ssize(stretches) > stage.course.stationCount() + 8);
        for (std::size_t index = stage.course.stationCount() + 1; index < stretches.size(); ++index) {
            const int step = stage.segmentOf(stretches[index].station) - stage.segmentOf(stretches[index - 1].station);
            QVERIFY(stretches[index].from != stretches[index - 1].to || step == 0 || step == 1);
        }
    }
};

CHICANE_TEST(formats_stage_test, StageTest, QCoreApplication)
#include "stage_test.moc"
