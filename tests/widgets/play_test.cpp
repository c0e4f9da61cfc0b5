#include "formats/io/files.h"
#include "formats/packs/pack_export.h"
#include "tests/widgets/editor_driver.h"

#include <QElapsedTimer>
#include <QProcess>

using namespace chicane;
using namespace chicane::test;

namespace {

double brightnessOf(const QImage& picture, const QRectF& share) {
    const QRect part = QTransform::fromScale(picture.width(), picture.height()).mapRect(share).toRect();
    return qGray(picture.copy(part).scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0));
}

QImage nextPicture(GameView& view) {
    const int wanted = view.frameCount() + 3;
    if (!QTest::qWaitFor([&] { return view.frameCount() >= wanted; }, 60'000)) {
        throw std::runtime_error("the game draws nothing");
    }
    return view.grab().toImage();
}

float peakOf(const QByteArray& sound) {
    const std::span samples(reinterpret_cast<const float*>(sound.constData()), sound.size() / sizeof(float));
    return samples.empty() ? 0 : std::ranges::max(samples);
}

} // namespace

/// The game as it is seen and heard, in the editor and in the player.
class PlayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBlackoutLeavesOnlyTheHeadlights() {
        // As seen from the grid, through the start's gantry.
        constexpr QRectF sky{0.17, 0.25, 0.1, 0.05};
        constexpr QRectF roadAhead{0.45, 0.55, 0.035, 0.06};
        constexpr QRectF verge{0.16, 0.45, 0.08, 0.05};
        Editor editor;
        editor.load(roadTrack({{{2, 2}, {30, 2}}}));
        std::vector<QImage> pictures;
        for (int lighting = 0; lighting < 3; ++lighting) {
            editor.key(Qt::Key_F5);
            GameView& view = *editor.page().workspace().gameView();
            QTest::keyClick(editor.window.windowHandle(), Qt::Key_W);
            for (int quarter = 0; quarter < 40; ++quarter) {
                view.game().advance(0.25);
            }
            pictures.push_back(nextPicture(view));
            editor.key(Qt::Key_Escape);
            editor.chooseOption("Lighting", lighting == 0 ? "Dusk" : "Blackout");
        }
        QCOMPARE(editor.track().race.lighting, Lighting::Blackout);
        for (const QRectF& part : {sky, verge}) {
            QVERIFY(brightnessOf(pictures[0], part) > 1.3 * brightnessOf(pictures[1], part));
            QVERIFY(brightnessOf(pictures[1], part) > 2 * brightnessOf(pictures[2], part));
        }
        QVERIFY(brightnessOf(pictures[2], roadAhead) > 2 * brightnessOf(pictures[2], verge));
    }

    void theLobbySplitsTheScreenAndF5RepeatsItsLineUp() {
        Editor editor;
        editor.load(sample("riverside").track);
        for (const Qt::Key key : {Qt::Key_F7, Qt::Key_Space, Qt::Key_Space, Qt::Key_Return, Qt::Key_Escape}) {
            editor.key(key);
        }
        QVERIFY(!editor.page().workspace().isPlaying());
        editor.key(Qt::Key_F5);
        QVERIFY(editor.game().phase() == Game::Phase::Racing && editor.game().viewCount() == 2);

        // Each half has its own player's car in the middle.
        const QImage picture = nextPicture(*editor.page().workspace().gameView());
        const auto colourOfCar = [&](int racer) {
            const QSize half{picture.width(), picture.height() / 2};
            const Camera camera = editor.game().cameraOf(racer).camera(editor.game().session().level(), half);
            const Body body = editor.game().session().shownBody(racer);
            const QPoint middle = camera.toPixels(body.position - body.forward() * 5.0).value().toPoint();
            const QRect patch(middle + QPoint{-12, racer * half.height() - 12}, QSize{24, 24});
            return picture.copy(patch).scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
        };
        QVERIFY(colourOfCar(0).red() > colourOfCar(0).blue() + 15);
        QVERIFY(colourOfCar(1).blue() > colourOfCar(1).red() + 15);
    }

    void thePlayerPlaysAPackAlone_data() {
        QTest::addColumn<QString>("pack");
        QTest::addColumn<bool>("hasAudio");
        QTest::newRow("desktop") << "cup.zip" << true;
        QTest::newRow("switch, with no audio device") << "cup.romfs" << false;
    }

    void thePlayerPlaysAPackAlone() {
        QFETCH(QString, pack);
        QFETCH(bool, hasAudio);
        const QTemporaryDir folder;
        must(exportPack({"cup", {sample("slingshot")}}, {allTargets()[0], allTargets()[1]}, folder.path()));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", folder.path());
        environment.insert("XDG_RUNTIME_DIR", folder.path());
        environment.insert("SDL_DISKAUDIOFILE", folder.filePath("sound"));
        if (hasAudio) {
            environment.insert("SDL_AUDIODRIVER", "disk");
        }
        QProcess player;
        player.setProcessEnvironment(environment);
        player.start(CHICANE_PROGRAM_DIR "/chicane-player", {folder.filePath(pack)});
        const auto press = [](const QStringList& keys) {
            const QStringList findWindow{"search", "--sync", "--onlyvisible", "--name", "^cup - Chicane"};
            return QProcess::execute("xdotool", findWindow + QStringList{"windowfocus", "--sync"}) == 0 &&
                   QProcess::execute("xdotool", QStringList{"key"} + keys) == 0;
        };
        QVERIFY(press({"Return"}));
        if (hasAudio) {
            QTRY_VERIFY_WITH_TIMEOUT(peakOf(readFile(folder.filePath("sound")).value_or("")) > 0.02F, 60'000);
        }
        QVERIFY(press({"Escape", "q", "Escape"}));
        QVERIFY(player.waitForFinished(60'000) && player.exitStatus() == QProcess::NormalExit);
        QCOMPARE(player.exitCode(), 0);
        QVERIFY(hasAudio || player.readAllStandardError().isEmpty());
        VERIFY_CONTAINS(must(readFile(folder.filePath("chicane-player/settings.ini"))).toStdString(), "players=WASD");
    }

    void thePlayerSaysWhyItCannotPlay() {
        const QTemporaryDir folder;
        const auto complaintAbout = [&](const QString& file) {
            const Run run = runProgram(CHICANE_PROGRAM_DIR "/chicane-player", {file}, folder.path());
            return run.exitCode == 2 ? run.err : "";
        };
        must(exportPack({"cup", {sample("slingshot")}}, targetsNamed("desktop"), folder.path()));
        VERIFY_CONTAINS(complaintAbout("absent.zip"), "absent.zip");
        VERIFY_CONTAINS(complaintAbout(samplePath("riverside")), "a pack is a .zip or a .romfs");
        VERIFY_CONTAINS(complaintAbout("cup.zip"), "no display");
    }
};

CHICANE_TEST(widgets_play_test, PlayTest, QApplication)
#include "play_test.moc"
