#include "core/edits/tiles/generator.h"
#include "core/simulation/driver.h"
#include "tests/support/fixtures.h"
#include "tests/support/virtual_pad.h"
#include "widgets/play/game.h"

#include <QSettings>
#include <QTemporaryDir>

#include <optional>

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr double frameSeconds = 1.0 / 60;

Level fetchLevel(std::uint64_t seed) {
    Level level = baked(must(generateTrack(*city(), {seed, RaceMode::Fetch, 20}))).level;
    level.name = std::to_string(seed);
    return level;
}

void wait(Game& game, double seconds) {
    for (long frame = 0; frame < std::lround(seconds / frameSeconds); ++frame) {
        game.advance(frameSeconds);
    }
}

void tap(Game& game, VirtualPad& pad, SDL_GameControllerButton button) {
    for (const bool isDown : {false, true, false}) {
        pad.hold(button, isDown);
        game.advance(frameSeconds);
    }
}

const Racer& racerOf(const Game& game, int racer) {
    return game.session().state().slots[racer];
}

/// Plays the first car through the pad, as a computer driver would, for up to five minutes.
void driveWhileRacing(Game& game, VirtualPad& pad, const std::function<void()>& eachFrame = [] {}) {
    DriverMemory memory{.skill = Skill::Club};
    for (int frame = 0; frame < 300 * 60 && game.phase() == Game::Phase::Racing; ++frame) {
        RaceState seen = game.session().state();
        seen.tick = 0;
        seen.slots[0].driver = memory;
        pad.drive(driveByComputer(game.session().level(), seen, 0));
        memory = seen.slots[0].driver;
        game.advance(frameSeconds);
        eachFrame();
    }
}

} // namespace

class GameTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    std::optional<QSettings> m_store;

    GameSettings settings() { return GameSettings(m_store.value()); }

private Q_SLOTS:
    void init() {
        m_store.reset();
        m_store.emplace(m_folder.emplace().filePath("settings.ini"), QSettings::IniFormat);
    }

    void aPadThatIsPluggedInLateJoinsAndSteersByDegrees() {
        Game game({.levels = {baked(roadTrack({{{2, 2}, {30, 2}}})).level}}, settings());
        wait(game, 0.5);
        game.pressKey(Qt::Key_Space);
        VirtualPad pad;
        tap(game, pad, SDL_CONTROLLER_BUTTON_A);
        QVERIFY(game.lineUp().players == (std::vector<Device>{{}, {Device::Kind::Pad}}));
        tap(game, pad, SDL_CONTROLLER_BUTTON_START);
        QCOMPARE(game.phase(), Game::Phase::Racing);
        QCOMPARE(game.viewCount(), 2);
        QVERIFY(!racerOf(game, 1).isComputer && racerOf(game, 2).isComputer && racerOf(game, 3).isComputer);

        pad.drive({.throttle = 1});
        wait(game, 2);
        QCOMPARE(game.session().state().tick, 0U);
        wait(game, 1.5);
        QVERIFY(racerOf(game, 1).car.forwardSpeed() > 15);
        pad.drive({.throttle = 1, .steer = 0.56});
        wait(game, 0.3);
        const Inputs& inputs = game.session().recording().ticks.back().inputs;
        COMPARE_NEAR(inputs[1].steer, 0.5, 0.01);
        QVERIFY(inputs[0] == Input{});
        QVERIFY(racerOf(game, 1).car.body.forward().z > 0.1);
    }

    void theRaceWaitsForAPadThatIsUnplugged() {
        Game game({.levels = {sample("riverside").level}}, settings());
        std::optional<VirtualPad> pad(std::in_place);
        tap(game, pad.value(), SDL_CONTROLLER_BUTTON_START);
        wait(game, 4);
        pad.reset();
        wait(game, 0.1);
        const std::uint32_t tick = game.session().state().tick;
        wait(game, 1);
        QVERIFY(game.phase() == Game::Phase::Paused && tick > 0 && game.session().state().tick == tick);

        tap(game, pad.emplace(), SDL_CONTROLLER_BUTTON_START);
        QVERIFY(game.phase() == Game::Phase::Racing && game.session().state().tick > tick);
    }

    void twoShareTheKeyboardAndAreRemembered() {
        Game game({.levels = {sample("riverside").level}}, settings());
        for (const int key : {Qt::Key_Space, Qt::Key_Space, Qt::Key_Down, Qt::Key_Down, Qt::Key_M, Qt::Key_Minus}) {
            game.pressKey(key);
            game.advance(frameSeconds);
        }
        for (const int key : {Qt::Key_Return, Qt::Key_W, Qt::Key_Left, Qt::Key_K}) {
            game.pressKey(key);
        }
        game.controls().releaseKey(Qt::Key_Down);
        wait(game, 3.5);
        const Inputs& inputs = game.session().recording().ticks.back().inputs;
        QVERIFY(inputs[0] == Input{.throttle = 1} && inputs[1] == Input{.steer = -1});
        QVERIFY(game.cameraOf(0).mount() == RaceCamera::Mount::Chase);
        QVERIFY(game.cameraOf(1).mount() == RaceCamera::Mount::Bonnet);

        QSettings later(m_store.value().fileName(), QSettings::IniFormat);
        const GameSettings remembered(later);
        QVERIFY(remembered.isMuted() && remembered.volumePercent() == 60);
        const Game again({.levels = {sample("riverside").level}, .lineUp = remembered.lineUp()}, remembered);
        QVERIFY(again.phase() == Game::Phase::Racing && again.viewCount() == 2);
        QCOMPARE(again.session().state().racerCount, 2);
        const Game lobby({.levels = {sample("riverside").level}}, remembered);
        QVERIFY(lobby.lineUp().players.size() == 2 && lobby.lineUp().computers == 0);
    }

    void aFetchMatchTakesEachTrackInTurn() {
        Game game({.levels = {fetchLevel(1), sample("riverside").level, fetchLevel(2)}}, settings());
        VirtualPad pad;
        tap(game, pad, SDL_CONTROLLER_BUTTON_START);
        std::string tracks;
        std::map<Cue, int> cues;
        while (game.phase() == Game::Phase::Racing) {
            tracks += game.session().level().name;
            driveWhileRacing(game, pad);
            QVERIFY(game.phase() == Game::Phase::Scoreboard && game.session().state().prize.isDelivered);
            for (const Happening& happening : game.takeHappenings()) {
                ++cues[happening.cue];
            }
            wait(game, 7);
        }
        QCOMPARE(tracks, "121");
        QVERIFY(game.match().isOver() && cues[Cue::Steal] > 0 && cues[Cue::Finish] == 3);
        QVERIFY(std::ranges::max(game.match().scores) >= deliveryScore);
    }

    void laterRoundsCanBeOnNewTracks() {
        const auto generate = [] { return std::optional(fetchLevel(7)); };
        Game game({.levels = {fetchLevel(1)}, .generate = generate}, settings());
        VirtualPad pad;
        game.pressKey(Qt::Key_G);
        tap(game, pad, SDL_CONTROLLER_BUTTON_START);
        driveWhileRacing(game, pad);
        wait(game, 7);
        game.pressKey(Qt::Key_Backspace);
        QCOMPARE(game.session().level().name, "7");
    }

    void splitsAreAgainstTheBestLap() {
        Game game({.levels = {baked(loopTrack()).level}, .lineUp = LineUp{}}, settings());
        VirtualPad pad;
        int lapsBeforeFirstSplit = -1;
        driveWhileRacing(game, pad, [&] {
            if (game.splitOf(0) && lapsBeforeFirstSplit < 0) {
                lapsBeforeFirstSplit = racerOf(game, 0).lapsDone();
            }
        });
        QCOMPARE(game.phase(), Game::Phase::Scoreboard);
        QCOMPARE(lapsBeforeFirstSplit, 1);
        const Racer& racer = racerOf(game, 0);
        COMPARE_NEAR(game.splitOf(0).value().secondsLost,
                     racer.lapSeconds(2) - std::min(racer.lapSeconds(0), racer.lapSeconds(1)), 1e-9);
    }

    void theCameraTakesTheSamePathAtAnyFrameRate() {
        const auto eyeAt = [this](int framesPerSecond) {
            Game game({.levels = {sample("riverside").level}, .lineUp = LineUp{.players = {}}}, settings());
            for (int frame = 0; frame < 8 * framesPerSecond; ++frame) {
                game.advance(1.0 / framesPerSecond);
            }
            return game.cameraOf(0).camera(game.session().level(), {1280, 720}).eye;
        };
        COMPARE_NEAR(eyeAt(25), eyeAt(144), 1.5);
    }
};

CHICANE_TEST(widgets_game_test, GameTest, QCoreApplication)
#include "game_test.moc"
