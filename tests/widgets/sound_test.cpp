#include "core/simulation/vehicle/drivetrain.h"
#include "tests/support/fixtures.h"
#include "widgets/play/race_sound.h"
#include "widgets/sound/synth.h"

#include <QSettings>
#include <QTemporaryDir>

#include <complex>

using namespace chicane;
using namespace chicane::test;

namespace {

std::vector<float> listen(Synth& synth, double seconds) {
    std::vector<float> samples(2 * static_cast<std::size_t>(seconds * soundRate));
    synth.render(samples);
    return samples;
}

/// The strongest frequency in the left ear.
double pitchOf(const std::vector<float>& samples) {
    double pitch = 0;
    double strongest = 0;
    for (int hertz = 20; hertz < 600; ++hertz) {
        std::complex<double> sum;
        for (std::size_t frame = 0; 2 * frame < samples.size(); frame += 8) {
            sum +=
                std::polar(1.0, 2 * pi * hertz * static_cast<double>(frame) / soundRate) * double{samples[2 * frame]};
        }
        if (std::abs(sum) > strongest) {
            strongest = std::abs(sum);
            pitch = hertz;
        }
    }
    return pitch;
}

double loudnessOf(const std::vector<float>& samples, std::size_t ear) {
    double sum = 0;
    for (std::size_t index = ear; index < samples.size(); index += 2) {
        sum += squared(samples[index]);
    }
    return std::sqrt(2 * sum / static_cast<double>(samples.size()));
}

std::vector<float> engineAt(double rpm, double throttle = 1) {
    Synth synth;
    synth.hear({.cars = {{{.rpm = rpm, .throttle = throttle, .ears = {1, 1}}}}});
    listen(synth, 0.2);
    return listen(synth, 0.25);
}

} // namespace

class SoundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theEnginesPitchAndGainFollowItsRevs() {
        for (const double rpm : {1500.0, 3000.0, 5000.0, 7000.0}) {
            COMPARE_NEAR(pitchOf(engineAt(rpm)), rpm / 30, 2);
        }
        QVERIFY(loudnessOf(engineAt(7000), 0) > 1.3 * loudnessOf(engineAt(1500), 0));
        QVERIFY(loudnessOf(engineAt(4000, 1), 0) > 1.5 * loudnessOf(engineAt(4000, 0), 0));
    }

    void thePitchRisesInAGearAndDropsAtTheChange() {
        constexpr double frameSeconds = 0.01;
        const QTemporaryDir folder;
        QSettings store(folder.filePath("settings.ini"), QSettings::IniFormat);
        Game game({.levels = {baked(roadTrack({{{2, 2}, {30, 2}}})).level}, .lineUp = LineUp{}}, GameSettings(store));
        game.pressKey(Qt::Key_W);
        Synth synth;
        std::vector<float> heard;
        std::vector<std::size_t> changes;
        for (int frame = 0; frame < 400; ++frame) {
            game.advance(frameSeconds);
            if (game.session().player().car.gear > std::ssize(changes) + 1) {
                changes.push_back(heard.size());
            }
            synth.hear(soundscapeOf(game, {}, {}));
            std::ranges::copy(listen(synth, frameSeconds), std::back_inserter(heard));
        }

        const auto pitchAfterSecondChange = [&](double seconds) {
            const auto first = heard.begin() + static_cast<long>(changes.at(1)) + 2 * std::lround(seconds * soundRate);
            return pitchOf({first, first + 2 * soundRate / 10});
        };
        QVERIFY(pitchAfterSecondChange(-0.1) > 1.15 * pitchAfterSecondChange(-0.45));
        QVERIFY(pitchAfterSecondChange(0.1) < 0.85 * pitchAfterSecondChange(-0.1));
        QVERIFY(pitchAfterSecondChange(0.6) > 1.1 * pitchAfterSecondChange(0.1));
    }

    void aBoltIsHeardOnItsOwnSideAndFadesWithDistance() {
        const QTemporaryDir folder;
        QSettings store(folder.filePath("settings.ini"), QSettings::IniFormat);
        const Game game({.levels = {sample("slingshot").level}, .lineUp = LineUp{}}, GameSettings(store));
        const auto earsAt = [&](double toRight) {
            Scene scene;
            scene.camera.eye = {0, 0, -20};
            scene.bolts = {{rightOf({0, 0, 1}) * toRight}};
            return soundscapeOf(game, {&scene, 1}, {}).bolts;
        };
        QVERIFY(earsAt(20).right > 2 * earsAt(20).left && earsAt(-20).left > 2 * earsAt(-20).right);
        QVERIFY(earsAt(20).right > 10 * earsAt(200).right);
    }

    void everyCueSoundsInItsOwnEarAndEnds() {
        for (const Cue cue : {Cue::Impact, Cue::Light, Cue::Go, Cue::Pickup, Cue::Steal, Cue::PowerCut, Cue::Firework,
                              Cue::Finish, Cue::Coin, Cue::Boost}) {
            Synth synth;
            synth.hear({.cues = {{cue, {1, 0}}}});
            const std::vector<float> start = listen(synth, 0.3);
            QVERIFY(loudnessOf(start, 0) > 0.02 && loudnessOf(start, 1) == 0);
            listen(synth, 2.5);
            QCOMPARE(loudnessOf(listen(synth, 0.1), 0), 0.0);
        }
    }
};

CHICANE_TEST(widgets_sound_test, SoundTest, QCoreApplication)
#include "sound_test.moc"
