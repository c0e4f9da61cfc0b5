#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "core/model/names.h"
#include "core/simulation/driver.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "tests/bench/bench.h"
#include "tests/support/virtual_pad.h"
#include "widgets/play/game_view.h"
#include "widgets/window/main_window.h"

#include <QEventLoop>
#include <QTemporaryDir>
#include <QTimer>

#include <ctime>
#include <deque>
#include <numeric>

namespace chicane::bench {
namespace {

void runEventsFor(double seconds) {
    QEventLoop loop;
    QTimer::singleShot(std::lround(seconds * 1000), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// People's cars, steered through virtual pads by the computer drivers' own rules.
class Players {
public:
    Players(Game& game, int count) : m_game(game), m_pads(count) {
        const auto tap = [&game](test::VirtualPad& pad, SDL_GameControllerButton button) {
            for (const bool isDown : {false, true, false}) {
                pad.hold(button, isDown);
                game.advance(0);
            }
        };
        for (test::VirtualPad& pad : m_pads) {
            tap(pad, SDL_CONTROLLER_BUTTON_A);
        }
        tap(m_pads.front(), SDL_CONTROLLER_BUTTON_START);
        m_memories.fill({.skill = Skill::Novice});
    }

    void steer() {
        RaceState seen = m_game.session().state();
        seen.tick = 0;
        for (int racer = 0; racer < std::ssize(m_pads); ++racer) {
            seen.slots[racer].driver = m_memories[racer];
            m_pads[racer].drive(driveByComputer(m_game.session().level(), seen, racer));
            m_memories[racer] = seen.slots[racer].driver;
        }
    }

private:
    Game& m_game;
    std::deque<test::VirtualPad> m_pads;
    std::array<DriverMemory, maxRacers> m_memories;
};

/// Frames a second over the first seconds of a race, and in the slowest of them.
std::pair<double, std::string> frameRates(const Level& level, int playerCount, Profile& profile,
                                          SceneRenderer& renderer, int seconds = 12) {
    GameView view({.levels = {level}}, GameSettings(profile.settings()), renderer);
    view.resize(1280, 720);
    view.setMostFramesPerSecond(1000);
    view.show();
    Players players(view.game(), playerCount);
    QTimer steering;
    QObject::connect(&steering, &QTimer::timeout, &view, [&players] { players.steer(); });
    steering.start(16);
    while (!view.game().session().hasStarted()) {
        runEventsFor(0.1);
    }
    std::vector<double> rates(seconds);
    for (double& rate : rates) {
        const int before = view.frameCount();
        const double taken = secondsTakenBy([] { runEventsFor(1); });
        rate = (view.frameCount() - before) / taken;
    }
    const double mean = std::accumulate(rates.begin(), rates.end(), 0.0) / seconds;
    return {mean, fmt::format("{:.0f} frames/s (slowest second {:.0f}, {} gates passed)", mean, std::ranges::min(rates),
                              view.game().session().player().progress.current().passed)};
}

/// The share of one core that the whole process takes, after a play-test has come and gone.
double idleShare(const Track& track, Profile& profile) {
    MainWindow window(profile);
    Document& document = window.session().document;
    document.reset(track, {});
    window.show();
    if (const Result<> started = window.page().workspace().play(GameSettings(profile.settings()), LineUp{}); !started) {
        throw std::runtime_error(started.error().message);
    }
    runEventsFor(2);
    window.page().workspace().stopPlaying();
    runEventsFor(2);
    const std::clock_t before = std::clock();
    const double seconds = secondsTakenBy([] { runEventsFor(10); });
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds;
}

} // namespace

void terrainFrames(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    const std::unique_ptr<SceneRenderer> renderer = SceneRenderer::create();
    const auto rateOf = [&](const QString& name) {
        return frameRates(bake(loadTrack(":/samples/" + name + ".track").value(), assets).level, 1, profile, *renderer)
            .first;
    };
    for (int round = 0; round < 2; ++round) {
        const double city = rateOf("riverside");
        const double rally = rateOf("fellside");
        const double pass = rateOf("high-pass");
        fmt::print("Riverside {:.1f} frames/s; Fellside {:.1f}, ratio {:.2f}; High Pass {:.1f}, ratio {:.2f}\n", city,
                   rally, rally / city, pass, pass / city);
    }
}

void qualityFrames(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    for (const QString& path : samplePaths()) {
        const Level level = bake(loadTrack(path).value(), assets).level;
        for (const int players : {1, maxRacers}) {
            const auto rateAt = [&](Quality quality) {
                return frameRates(level, players, profile, *SceneRenderer::create(quality), 4).first;
            };
            const double low = rateAt(Quality::Low);
            fmt::print("{}, {} playing: low {:.1f} frames/s, medium {:.1f}\n", level.name, players, low,
                       rateAt(Quality::Medium));
            // It is so slow without a graphics card that one track must do.
            if (path == samplePaths().front()) {
                fmt::print("  high {:.1f}\n", rateAt(Quality::High));
            }
            std::fflush(stdout);
        }
    }
}

void lowFrames(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    const std::unique_ptr<SceneRenderer> renderer = SceneRenderer::create(Quality::Low);
    for (const QString name : {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase"}) {
        const Level level = bake(loadTrack(":/samples/" + name + ".track").value(), assets).level;
        const double alone = frameRates(level, 1, profile, *renderer, 4).first;
        fmt::print("{}: one player {:.0f} frames/s; four {:.0f}\n", level.name, alone,
                   frameRates(level, maxRacers, profile, *renderer, 4).first);
        std::fflush(stdout);
    }
}

void frames(const AssetsPointer& assets) {
    std::vector<Track> tracks;
    for (const QString& path : samplePaths()) {
        tracks.push_back(loadTrack(path).value());
    }
    for (const int size : {64, maxMapCells}) {
        tracks.push_back(fullMap(*assets, size));
        tracks.back().name = fmt::format("A full {0} x {0} map", size);
    }
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    fmt::print("An idle editor: {:.2f}% of a core\n", 100 * idleShare(tracks.front(), profile));

    const std::unique_ptr<SceneRenderer> renderer = SceneRenderer::create();
    for (const Track& track : tracks) {
        const Level level = bake(track, assets).level;
        const std::string alone = frameRates(level, 1, profile, *renderer).second;
        fmt::print("{}, {}: one player {}; four {}\n", track.name, nameOf(level.lighting), alone,
                   frameRates(level, maxRacers, profile, *renderer).second);
        std::fflush(stdout);
    }
}

} // namespace chicane::bench
