#include "tests/support/rom_race.h"

#include <QtEndian>

using namespace chicane;
using namespace chicane::test;
using Button = VirtualBoy::Button;

namespace {

bool isIn(VirtualBoy& console, const char* mode) {

    return console.workRam().word("mode") == WorkRam::valueOf(mode);
}

/// From the lowest sample of the last run to the highest.
int loudnessOf(const VirtualBoy& console) {
    return std::ranges::max(console.sound) - std::ranges::min(console.sound);
}

/// Of a saw wave, which drops once in each period.
double hertzOf(const VirtualBoy& console) {
    constexpr std::size_t dropSamples = 8;
    const int drop = loudnessOf(console) / 2;
    int drops = 0;
    for (std::size_t index = dropSamples; index < console.sound.size(); ++index) {
        if (console.sound[index - dropSamples] - console.sound[index] > drop) {
            ++drops;
            index += 2 * dropSamples;
        }
    }
    return drops * 44'100.0 / static_cast<double>(console.sound.size());
}

constexpr int silence = 20;

} // namespace

class RomScreensTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!QFile::exists(CHICANE_BEETLE_VB)) {
            QSKIP("libretro-beetle-vb is not installed");
        }
    }

    void threeScreensLeadToTheMenuWhichChoosesATrack() {
        Track straight = roadTrack({{{2, 2}, {30, 2}}});
        straight.name = "Côte d'Azur \"№ 1\" ~ a name that is far too long";
        VirtualBoy console(romOf({baked(loopTrack()), baked(straight)}, "日本"));
        console.run(10);
        QVERIFY(isIn(console, "AT_PRECAUTIONS"));
        console.tap(Button::A);
        QVERIFY(isIn(console, "AT_FOCUS"));
        const auto eyesAt = [&](int x, int y) {
            return std::pair(qRed(console.picture.pixel(x, y)) > 0, qBlue(console.picture.pixel(x, y)) > 0);
        };
        QVERIFY(eyesAt(4, 4) == std::pair(true, false) && eyesAt(379, 219) == std::pair(true, false));
        QVERIFY(eyesAt(379, 4) == std::pair(false, true) && eyesAt(4, 219) == std::pair(false, true));
        console.tap(Button::Start);
        QVERIFY(isIn(console, "AT_AUTO_PAUSE"));
        console.tap(Button::Start);
        QVERIFY(isIn(console, "IN_MENU"));

        const QImage menu = console.picture;
        console.tap(Button::Down);
        QVERIFY(console.picture != menu);
        console.tap(Button::A);
        QVERIFY(isIn(console, "RACING") && console.workRam().word("chosen") == 1);
        console.tap(Button::Start);
        console.tap(Button::B);
        console.tap(Button::Down);
        QVERIFY(console.picture == menu);
    }

    void pauseStopsEverythingAndSelectStartsAgain() {
        RomRace race(baked(roadTrack({{{2, 2}, {9, 2}}})));
        race.hold(100, {Button::A});
        race.console.tap(Button::Start);
        QVERIFY(isIn(race.console, "PAUSED"));
        race.hold(50);
        const auto moment = [&] {
            return std::tuple(race.ram.word("race_ticks"), race.position(), race.position(1), race.speed());
        };
        const auto paused = moment();
        race.hold(100, {Button::A});
        QVERIFY(moment() == paused && race.speed() > 30 && loudnessOf(race.console) < silence);
        race.console.tap(Button::Start);
        race.hold(10);
        COMPARE_NEAR(race.ram.word("race_ticks") - std::get<0>(paused), 15, 4);

        race.hold(400, {Button::A});
        QVERIFY(isIn(race.console, "FINISHED"));
        race.console.tap(Button::Select);
        race.hold(1);
        QVERIFY(race.ram.word("race_ticks") == 0 && race.speed() == 0 && race.progress(1) < 0);
    }

    void itAsksForARestUnlessThatIsTurnedOff() {
        // Twenty minutes would take as long to emulate as all the other tests, so they are made ten seconds.
        QByteArray rom = romOf({baked(loopTrack())});
        char* restTicks = rom.data() + WorkRam::valueOf("rest_ticks") - WorkRam::valueOf("reset");
        QCOMPARE(qFromLittleEndian<qint32>(restTicks), 20 * 60 * VirtualBoy::framesPerSecond);
        qToLittleEndian<qint32>(500, restTicks);
        for (const bool isOn : {true, false}) {
            VirtualBoy console(rom);
            console.run(10);
            for (const Button button :
                 {Button::A, Button::A, isOn ? Button::Up : Button::Right, Button::A, Button::A}) {
                console.tap(button);
            }
            console.run(480);
            QVERIFY(isIn(console, "RACING"));
            console.run(30, {Button::A});
            QVERIFY(isIn(console, isOn ? "RESTING" : "RACING"));
            console.tap(Button::Start);
            QVERIFY(isIn(console, isOn ? "RACING" : "PAUSED"));
        }
    }

    void theEnginesNoteFollowsTheRevsAndABlowIsHeard() {
        RomRace race(baked(roadTrack({{{2, 2}, {30, 2}}})));
        race.hold(8);
        const int startingBeep = loudnessOf(race.console);
        race.hold(150);
        race.hold(50);
        const int idling = loudnessOf(race.console);
        QVERIFY(idling > 10 * silence && startingBeep > 1.5 * idling);
        COMPARE_NEAR(hertzOf(race.console), 90, 10);
        race.hold(400, {Button::A});
        race.hold(25, {Button::A});
        COMPARE_NEAR(hertzOf(race.console), 300, 15);
        const int driving = loudnessOf(race.console);
        race.hold(75, {Button::A, Button::Left});
        QVERIFY(driving > idling && loudnessOf(race.console) > 1.5 * driving);
    }
};

CHICANE_TEST(formats_rom_screens_test, RomScreensTest, QCoreApplication)
#include "rom_screens_test.moc"
