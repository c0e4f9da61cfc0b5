#include "core/edits/tiles/generator.h"
#include "formats/packs/pack_export.h"
#include "formats/packs/virtualboy/stage.h"
#include "tests/support/fixtures.h"
#include "tests/support/virtual_boy.h"

using namespace chicane;
using namespace chicane::test;
using Button = VirtualBoy::Button;

namespace {

constexpr int framesPerLook = 5;

QByteArray romOf(std::vector<Baked> tracks, const std::string& name = "Cup") {
    const QTemporaryDir folder;
    const ExportOutcome outcome =
        must(exportPack({name, std::move(tracks)}, targetsNamed("virtualboy"), folder.path()));
    if (!outcome.refusals.empty()) {
        throw std::runtime_error(describe(outcome.refusals.front().problem));
    }
    return must(readFile(outcome.written.front()));
}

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

void startRace(VirtualBoy& console) {
    console.run(10);
    console.tap(Button::A);
    console.run(3 * VirtualBoy::framesPerSecond);
}

double speedOf(const WorkRam& ram) {
    return ram.word("car_speed") * 50.0 / 4096;
}

Vec3 placeOf(const WorkRam& ram, const vb::Stage& stage) {
    const Vec3 onStage = Vec3{ram.word("car_x"), -ram.word("car_height"), ram.word("car_z")} / 256.0;
    return vb::StageFrame::turned(onStage - Vec3(stage.frame.origin()));
}

/// Keeps to the middle of the road.
std::set<Button> padFor(const WorkRam& ram) {
    const double error = ram.word("car_veer") * 360.0 / 65536 + 1.2 * ram.word("car_across") / 256.0;
    std::set<Button> held{std::abs(error) > 30 && speedOf(ram) > 55 ? Button::B : Button::A};
    if (std::abs(error) > 6) {
        held.insert(error > 0 ? Button::Left : Button::Right);
    }
    return held;
}

struct Lap {
    double highest = 0;
    double fastest = 0;
    double longestMove = 0;
    double furthestFromMainWay = 0;
    bool flew = false;
    int falls = 0;
    int fewestPicturesInASecond = VirtualBoy::framesPerSecond;
    std::set<int> segments;
};

void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void checkMemory(const WorkRam& ram, const vb::Stage& stage) {
    const int slots = WorkRam::valueOf("SLOTS");
    const int slotBytes = WorkRam::valueOf("SLOT_BYTES");
    const QByteArray beyond = ram.bytes().mid(slots + 3 * slotBytes);
    require(beyond.count('\0') == beyond.size(), "something is in work RAM besides three segments");
    std::set<int> resident;
    for (int slot = 0; slot < 3; ++slot) {
        resident.insert(ram.word("resident", slot));
    }
    require(resident.contains(ram.word("segment")) || ram.word("piece") == 0, "the racer's segment is not resident");
    const std::vector<int> wanted = stage.residentWith(ram.word("segment"));
    require(ram.word("piece") < 2 || std::ranges::all_of(wanted, [&](int one) { return resident.contains(one); }),
            "a neighbouring segment is not resident");
}

/// It throws at anything that should hold on every track.
Lap driveLap(const Baked& track, const std::function<std::set<Button>(const WorkRam&)>& pad) {
    constexpr int looksPerSecond = VirtualBoy::framesPerSecond / framesPerLook;
    const vb::Stage stage = must(vb::layOutStage(track.level, track.track.cuts));
    VirtualBoy console(romOf({track}));
    startRace(console);
    Lap lap;
    WorkRam ram = console.workRam();
    QImage scene;
    for (int look = 1; ram.word("laps_done") == 0; ++look) {
        require(look < 180 * looksPerSecond, "the lap does not end");
        const Vec3 before = placeOf(ram, stage);
        console.run(framesPerLook, pad(ram));
        ram = console.workRam();
        checkMemory(ram, stage);

        const Vec3 place = placeOf(ram, stage);
        double distance = infinity;
        for (const vb::Stretch& station : stage.course.stations()) {
            distance = std::min(distance, flatDistanceToSegment(station.from, station.to, place) / station.halfWidth);
        }
        lap.furthestFromMainWay = std::max(lap.furthestFromMainWay, distance);
        lap.highest = std::max(lap.highest, place.y);
        lap.fastest = std::max(lap.fastest, speedOf(ram));
        lap.longestMove = std::max(lap.longestMove, glm::distance(before, place));
        lap.flew = lap.flew || (ram.word("car_is_airborne") != 0 && ram.word("car_climb") > 500);
        lap.segments.insert(ram.word("segment"));
        if (look % looksPerSecond == 0 && ram.word("laps_done") == 0) {
            const int pictures = std::exchange(console.picturesShown, 0);
            lap.fewestPicturesInASecond = std::min(lap.fewestPicturesInASecond, pictures);
            const auto [lit, differing] = litPixels(console.picture);
            require(lit > 250 && differing > 100, fmt::format("{} pixels are lit, and {} in one eye", lit, differing));
            const QImage earlier = std::exchange(scene, console.picture.copy(0, 64, 384, 160));
            require(scene != earlier || ram.word("falls") > 0, "the picture stands still");
        }
    }
    lap.falls = ram.word("falls");
    require(ram.word("laps_done") == 1 && ram.word("best_lap") > 0, "the lap was not counted once");
    require((ram.word("mode") == WorkRam::valueOf("FINISHED")) == (!stage.isClosed || track.level.laps == 1),
            "the race ends at the wrong lap");
    require(std::ssize(lap.segments) == stage.segmentCount(), "a segment was skipped");
    return lap;
}

Lap driveLap(const Baked& track) {
    return driveLap(track, [](const WorkRam& ram) { return padFor(ram); });
}

Track riverTrack() {
    return withTile(roadTrack({{{2, 2}, {14, 2}}}), {11, 2}, "river-jump", 1);
}

std::string virtualBoyRules(const Track& track) {
    std::string rules;
    for (const Problem& problem : targetsNamed("virtualboy").front()->check(baked(track))) {
        rules += problem.rule + " ";
    }
    return rules;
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

    void eachSampleIsLapped_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("has");
        QTest::newRow("riverside") << "riverside" << "jump";
        QTest::newRow("two-ways") << "two-ways" << "fork";
        QTest::newRow("slingshot") << "slingshot" << "jump beam";
        QTest::newRow("highline") << "highline" << "overpass";
        QTest::newRow("orbit") << "orbit" << "beam teleporter";
        QTest::newRow("paper-chase") << "paper-chase" << "jump";
    }

    void eachSampleIsLapped() {
        QFETCH(QString, name);
        QFETCH(QString, has);
        const Baked track = sample(name);
        const Lap lap = driveLap(track);
        qInfo("%d pictures in the slowest second", lap.fewestPicturesInASecond);
        QVERIFY(lap.fewestPicturesInASecond >= 25);
        QCOMPARE(lap.falls, 0);
        QVERIFY(lap.furthestFromMainWay < 1.3);
        QVERIFY(!has.contains("fork") || track.level.route->forkCount() > 0);
        QVERIFY(!has.contains("jump") || lap.flew);
        QVERIFY(!has.contains("overpass") || lap.highest >= levelHeight - 1);
        QCOMPARE(lap.fastest > track.level.car.topSpeed + 5, has.contains("beam"));
        QCOMPARE(lap.longestMove > cellSize, has.contains("teleporter"));
    }

    void generatedTracksAreLapped_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 10; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void generatedTracksAreLapped() {
        QFETCH(int, seed);
        const GeneratorSettings settings{static_cast<std::uint64_t>(seed), static_cast<RaceMode>(seed % 3),
                                         22 + 2 * seed};
        const Lap lap = driveLap(baked(must(generateTrack(*city(), settings))));
        qInfo("%d pictures in the slowest second", lap.fewestPicturesInASecond);
        QVERIFY(lap.fewestPicturesInASecond >= 25);
        QVERIFY(lap.furthestFromMainWay < 1.3);
    }

    void theEdgesHoldARacerThatSteersIntoThem() {
        const Lap lap = driveLap(baked(loopTrack()), [](const WorkRam&) { return std::set{Button::A, Button::Left}; });
        COMPARE_NEAR(lap.furthestFromMainWay, 1, 0.3);
    }

    void aRacerThatIsTooSlowFallsInAndIsSentOverAgain() {
        const auto dawdling = [](const WorkRam& ram) {
            return ram.word("falls") == 0 && speedOf(ram) > 30 ? std::set<Button>{} : padFor(ram);
        };
        const Lap lap = driveLap(baked(riverTrack()), dawdling);
        QVERIFY(lap.falls == 1 && lap.flew);
    }

    void theSlowestCarThatTheCheckAllowsClearsTheGap() {
        Track track = riverTrack();
        track.car.spec.topSpeed = 20;
        QCOMPARE(virtualBoyRules(track), "virtualboy-jump ");
        while (!virtualBoyRules(track).empty()) {
            ++track.car.spec.topSpeed;
        }
        QCOMPARE(driveLap(baked(track)).falls, 0);
    }

    void aRouteThatClimbsAWallIsRefused() {
        Track track = roadTrack({{{2, 2}, {14, 2}}});
        track.waypoints.put({"a", Cell{8, 2}.centre(), roadWidth, {"b"}});
        track.waypoints.put({"b", Cell{9, 2}.centre(), roadWidth, {"c"}});
        track.waypoints.put({"c", Cell{9, 2}.centre() + Vec3{5, 60, 0}, roadWidth});
        QCOMPARE(virtualBoyRules(track), "virtualboy-too-steep ");
    }

    void theMenuChoosesAndThePadDrivesAgainstATrueClock() {
        Track straight = roadTrack({{{2, 2}, {30, 2}}});
        straight.name = "Côte d'Azur \"№ 1\" ~ a name that is far too long";
        VirtualBoy console(romOf({baked(loopTrack()), baked(straight)}, "日本"));
        console.run(10);
        const QImage menu = console.picture;
        QVERIFY(litPixels(menu).first > 1000);
        console.tap(Button::Down);
        QVERIFY(console.picture != menu);
        startRace(console);
        QCOMPARE(console.workRam().word("chosen"), 1);
        QCOMPARE(speedOf(console.workRam()), 0.0);

        const int ticks = console.workRam().word("race_ticks");
        console.run(250, {Button::A});
        COMPARE_NEAR(console.workRam().word("race_ticks") - ticks, 250, 3);
        COMPARE_NEAR(speedOf(console.workRam()), straight.car.spec.topSpeed, 0.1);
        console.run(50, {Button::B});
        COMPARE_NEAR(speedOf(console.workRam()), straight.car.spec.topSpeed - straight.car.spec.braking, 3);
        console.run(15, {Button::Right});
        QVERIFY(console.workRam().word("car_across") > 256);

        console.tap(Button::Select);
        QCOMPARE(console.workRam().word("race_ticks"), 0);
        console.tap(Button::Start);
        console.tap(Button::Down);
        QVERIFY(console.picture == menu);
    }
};

CHICANE_TEST(formats_rom_test, RomTest, QCoreApplication)
#include "rom_test.moc"
