#include "core/analysis/trials/trials.h"
#include "core/edits/tiles/generator.h"
#include "formats/packs/pack_export.h"
#include "formats/track/track_file.h"
#include "tests/support/hand_built.h"
#include "tests/support/rom_race.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// Under the text at the top. The first count is of the left eye's, and the second of those that only one eye has.
std::pair<int, int> litPixels(const QImage& picture) {
    std::pair<int, int> counts;
    for (int row = 64; row < picture.height(); ++row) {
        for (const QRgb pixel : std::span(reinterpret_cast<const QRgb*>(picture.scanLine(row)), picture.width())) {
            counts.first += qRed(pixel) > 0 ? 1 : 0;
            counts.second += (qRed(pixel) > 0) != (qBlue(pixel) > 0) ? 1 : 0;
        }
    }
    return counts;
}

struct Lap {
    double seconds = 0;
    double highest = 0;
    double fastest = 0;
    double longestMove = 0;
    double furthestFromRoad = 0; ///< In half widths of it, as is the next.
    double furthestFromMainWay = 0;
    bool flew = false;
    int falls = 0;
    int looksWithRivalsInView = 0;
    int fewestPicturesInASecond = VirtualBoy::framesPerSecond;
};

void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void checkMemory(const RomRace& race, int looksInSegment) {
    const QByteArray beyond = race.ram.bytes().mid(WorkRam::valueOf("SLOTS") + 3 * WorkRam::valueOf("SLOT_BYTES"));
    require(beyond.count('\0') == beyond.size(), "something is in work RAM besides three segments");
    const std::set resident{race.ram.word("resident", 0), race.ram.word("resident", 1), race.ram.word("resident", 2)};
    const std::vector<int> wanted = race.stage.residentWith(race.ram.word("segment"));
    require(looksInSegment < 2 || std::ranges::all_of(
                                      wanted, [&](int one) { return resident.contains(one); }),
            "a segment is not resident");
}

double halfWidthsFrom(std::span<const vb::Stretch> stretches, const Vec3& place) {
    double least = infinity;
    for (const vb::Stretch& stretch : stretches) {
        least = std::min(least, flatDistanceToSegment(stretch.from, stretch.to, place) / stretch.halfWidth);
    }
    return least;
}

/// It throws at anything that should hold on every track.
Lap driveLap(RomRace& race) {
    constexpr int patienceTicks = 15 * 50;
    Lap lap;
    int frames = race.ram.word("frames");
    std::pair<int, int> furthestAndWhen{race.progress(0), 0};
    race.console.picturesShown = 0;
    for (int looksInSegment = 0; race.ram.word("laps_done") == 0;) {
        const Vec3 before = race.position();
        const int segment = race.ram.word("segment");
        const int tick = race.ram.word("race_ticks");
        furthestAndWhen =
            race.progress(0) > furthestAndWhen.first ? std::pair(race.progress(0), tick) : furthestAndWhen;
        require(tick < furthestAndWhen.second + patienceTicks,
                fmt::format("it is stuck at {:.0f}, {:.0f}", before.x, before.z));
        race.drive();
        looksInSegment = segment == race.ram.word("segment") ? looksInSegment + 1 : 0;
        checkMemory(race, looksInSegment);
        const Vec3 place = race.position();

        lap.furthestFromRoad = std::max(lap.furthestFromRoad, halfWidthsFrom(race.stage.course.stretches(), place));
        lap.furthestFromMainWay =
            std::max(lap.furthestFromMainWay, halfWidthsFrom(race.stage.course.stations(), place));
        lap.highest = std::max(lap.highest, place.y);
        lap.fastest = std::max(lap.fastest, race.speed());
        lap.longestMove = std::max(lap.longestMove, glm::distance(before, place));
        lap.flew = lap.flew || (race.ram.word("car_is_airborne") != 0 && race.ram.word("car_climb") > 500);
        lap.looksWithRivalsInView +=
            std::ranges::any_of(std::array{1, 2, 3},
                                [&](int rival) {
                                    const Vec3 local = Placement{place, race.heading()}.toLocal(race.position(rival));
                                    return local.z > std::abs(local.x) && local.z < 100;
                                })
                ? 1
                : 0;
        if (const int passed = race.ram.word("frames") - frames; passed >= 48 && race.ram.word("wait_ticks") == 0) {
            frames += passed;
            const int pictures = std::exchange(race.console.picturesShown, 0) * VirtualBoy::framesPerSecond / passed;
            lap.fewestPicturesInASecond = std::min(lap.fewestPicturesInASecond, pictures);
            const auto [lit, differing] = litPixels(race.console.picture);
            require(lit > 250 && differing > 100, fmt::format("{} pixels are lit, and {} in one eye", lit, differing));
        }
    }
    lap.falls = race.ram.word("falls");
    lap.seconds = race.ram.word("best_lap") / 50.0;
    require(race.ram.word("laps_done") == 1 && lap.seconds > 0, "the lap was not counted once");
    require((race.ram.word("mode") == WorkRam::valueOf("FINISHED")) ==
                (!race.stage.isClosed || race.track.level.laps == 1),
            "the race ends at the wrong lap");
    require(lap.furthestFromRoad < 1.3, "it left the road");
    require(lap.fewestPicturesInASecond >= 25,
            fmt::format("only {} pictures in a second", lap.fewestPicturesInASecond));
    return lap;
}

bool isRacedCleanly(const Level& level) {
    RaceState state = startRace(level, {.racers = 1, .laps = 1});
    raceToEnd(level, state);
    return state.finished() && state.slots[0].respawns == 0;
}

/// Of the ace, alone from the grid.
double editorsLapSeconds(const Level& level) {
    RaceState state = startRace(level, {.racers = 1, .laps = 1});
    raceToEnd(level, state);
    return state.tick * stepSeconds;
}

} // namespace

class RomTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!QFile::exists(CHICANE_BEETLE_VB)) {
            QSKIP("libretro-beetle-vb is not installed");
        }
    }

    void eachSampleIsLappedInTheEditorsTime_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("has");
        QTest::newRow("riverside") << "riverside" << "jump beam";
        QTest::newRow("two-ways") << "two-ways" << "";
        QTest::newRow("slingshot") << "slingshot" << "jump beam";
        QTest::newRow("highline") << "highline" << "overpass";
        QTest::newRow("orbit") << "orbit" << "beam teleporter";
        QTest::newRow("paper-chase") << "paper-chase" << "jump";
    }

    void eachSampleIsLappedInTheEditorsTime() {
        QFETCH(QString, name);
        QFETCH(QString, has);
        RomRace race(sample(name));
        const Level& level = race.track.level;
        const Lap lap = driveLap(race);
        const double editors = editorsLapSeconds(level);
        qInfo("%.2f s, against %.2f s in the editor; %d pictures in the slowest second; rivals in view for %.0f s",
              lap.seconds, editors, lap.fewestPicturesInASecond, lap.looksWithRivalsInView * 4 / 50.0);
        COMPARE_NEAR(lap.seconds / editors, 1, 0.15);
        QVERIFY(lap.looksWithRivalsInView > 25);
        QCOMPARE(lap.falls, 0);
        QVERIFY(!has.contains("jump") || lap.flew);
        QVERIFY(!has.contains("overpass") || lap.highest >= levelHeight - 1);
        QVERIFY(has.contains("beam") || lap.fastest < level.car.topSpeed + 0.5);
        QVERIFY(name != "slingshot" || lap.fastest > level.car.topSpeed + 5);
        QCOMPARE(lap.longestMove > cellSize, has.contains("teleporter"));
    }

    void generatedTracksAreLapped_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void generatedTracksAreLapped() {
        QFETCH(int, seed);
        const GeneratorSettings settings{static_cast<std::uint64_t>(seed), static_cast<RaceMode>(seed % 3),
                                         22 + 2 * seed};
        RomRace race(baked(must(generateTrack(*city(), settings))));
        const double seconds = driveLap(race).seconds;
        COMPARE_NEAR(seconds / editorsLapSeconds(race.track.level), 1, 0.15);
    }

    void aSideArmIsDrivenAndItsLapCounts_data() {
        QTest::addColumn<QString>("path");
        QTest::newRow("two-ways") << samplePath("two-ways");
        QTest::newRow("pit lane") << testFile("routes/tile-pit-lane.track");
        QTest::newRow("nested") << testFile("routes/nested-fork.track");
    }

    void aSideArmIsDrivenAndItsLapCounts() {
        QFETCH(QString, path);
        RomRace race(baked(must(loadTrack(path))));
        race.followRacingLine(true);
        const double furthest = driveLap(race).furthestFromMainWay;
        QVERIFY2(furthest > 1.5, qPrintable(QString::number(furthest)));
    }

    /// CHICANE_FIRST_SEED and CHICANE_SEEDS choose others. In 6, drivers go round a wall over the grass.
    void handBuiltTracksThatRaceAreLapped_data() {
        QTest::addColumn<int>("seed");
        const int first = std::max(4, qEnvironmentVariableIntValue("CHICANE_FIRST_SEED"));
        for (int seed = first; seed < first + std::max(5, qEnvironmentVariableIntValue("CHICANE_SEEDS")); ++seed) {
            const Baked track = baked(handBuiltTrack(seed));
            if (!hasErrors(checkFor(track, {})) && isRacedCleanly(track.level)) {
                QTest::addRow("seed %d", seed) << seed;
            }
        }
    }

    void handBuiltTracksThatRaceAreLapped() {
        QFETCH(int, seed);
        RomRace race(baked(handBuiltTrack(seed)));
        QVERIFY(!hasErrors(checkFor(race.track, targetsNamed("all"))));
        try {
            driveLap(race);
        } catch (const std::runtime_error& error) {
            QFAIL(error.what());
        }
    }

    void aTrackFarLargerThanAStageIsDrawnAndDriven() {
        RomRace race(baked(leapTrack(8)));
        QVERIFY(driveLap(race).longestMove > 60'000);
    }
};

CHICANE_TEST(formats_rom_test, RomTest, QCoreApplication)
#include "rom_test.moc"
