#include "core/edits/objects/object_edits.h"
#include "core/level/level_queries.h"
#include "tests/support/proving_ground.h"
#include "tests/widgets/editor_driver.h"

#include <QPushButton>
#include <QSlider>
#include <QSpinBox>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Qt takes this only before there is an application.
struct SharingApplication {
    SharingApplication(int& argc, char** argv) {
        SceneRenderer::prepare();
        application.emplace(argc, argv);
    }

    std::optional<QApplication> application;
};

Track trackWithATower() {
    return must(putObject(loopTrack(), Prop{"tower", {"city", "crate"}, middleOf(5, 4), 0, 8, PropBody::Solid}));
}

int greyAt(const Editor& editor, const QImage& picture, const Vec3& place) {
    return qGray(picture.pixel(editor.viewport().camera().toPixels(place).value().toPoint()));
}

int countOf(const Particles& particles, Particles::Kind kind) {
    return static_cast<int>(std::ranges::count(particles.all(), kind, &Particles::Particle::kind));
}

} // namespace

/// The picture, in the editor and in a race.
class LooksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shadowsFallAwayFromTheSunAtEachQualityThatHasThem() {
        Editor editor;
        editor.load(trackWithATower());
        editor.key(Qt::Key_F4);
        // The first grab sends the hidden plan its size, and the camera follows that.
        editor.settledPicture();
        editor.viewport().frame(Box{middleOf(5, 4), middleOf(5, 4)}.grown(90));
        const Vec3 east = middleOf(5, 4) + Vec3{52, 0, -22};
        const Vec3 west = middleOf(5, 4) + Vec3{-52, 0, -22};
        const auto eastOverWest = [&] {
            const QImage picture = editor.settledPicture();
            return 1.0 * greyAt(editor, picture, east) / greyAt(editor, picture, west);
        };
        for (const QString quality : {"low", "medium", "high", "automatic"}) {
            editor.run("quality-" + quality);
            editor.find<QSlider>("hour")->setValue(4 * 15 + 2);
            const double afternoon = eastOverWest();
            editor.find<QSlider>("hour")->setValue(4 * 8 + 2);
            const double morning = eastOverWest();
            QVERIFY2(quality == "low" ? std::abs(afternoon - morning) < 0.03 : afternoon < 0.85 && morning > 1 / 0.85,
                     qPrintable(QString("%1: %2, %3").arg(quality).arg(afternoon).arg(morning)));
            // Only high quality goes straight to the screen.
            QCOMPARE(editor.viewport().findChild<QWidget*>("direct") != nullptr, quality == "high");
        }
        QCOMPARE(editor.track().timeOfDay, 8.5);
        editor.run("undo");
        QCOMPARE(editor.track().timeOfDay, 15.5);
        editor.chooseOption("Lighting", "Dusk");
        QVERIFY(!editor.track().timeOfDay && editor.document().baked().level.hour() == hourOf(Lighting::Dusk));
    }

    void draggingTheClockPreviewsAndIsOneStep() {
        Editor editor;
        editor.load(loopTrack());
        QCoreApplication::processEvents();
        auto* slider = editor.find<QSlider>("hour");
        slider->setSliderDown(true);
        for (const int hour : {16, 20}) {
            slider->setSliderPosition(4 * hour);
            QVERIFY(editor.document().shown().level.hour() == hour && !editor.track().timeOfDay);
        }
        slider->setSliderDown(false);
        QCOMPARE(editor.track().timeOfDay, 20);
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aPictureIsSavedAtAnySizeFromTheEditorAndFromARace() {
        const QTemporaryDir folder;
        Editor editor;
        editor.load(trackWithATower());
        const auto save = [&](const QString& name, const QSize& size) {
            editor.whenDialogOpens([&](QWidget* dialog) {
                dialog->findChild<QSpinBox*>("Width")->setValue(size.width());
                dialog->findChild<QSpinBox*>("Height")->setValue(size.height());
                editor.answerFileDialog(folder.filePath(name));
                dialog->findChild<QPushButton*>("save")->click();
                return true;
            });
            editor.run("savePicture");
            return QImage(folder.filePath(name));
        };
        const QImage wide = save("wide.png", {3000, 200});
        QCOMPARE(wide.size(), QSize(3000, 200));
        QVERIFY(wide.pixelColor(2990, 190).green() > wide.pixelColor(2990, 190).blue() + 30);
        editor.key(Qt::Key_F5);
        const QImage race = save("race.jpg", {320, 240});
        QCOMPARE(race.size(), QSize(320, 240));
        const Camera chase = editor.game().cameraOf(0).camera(editor.game().session().level(), race.size());
        const Body car = editor.game().session().shownBody(0);
        const QColor tail =
            race.pixelColor(chase.toPixels(car.position + car.orientation * Vec3{2, 0, -6.4}).value().toPoint());
        QVERIFY(tail.red() > 2 * tail.green() && editor.game().phase() == Game::Phase::Paused);
        editor.key(Qt::Key_Escape);
        editor.run("takeThumbnail");
        QVERIFY(glm::distance(editor.track().thumbnail.value().eye, editor.viewport().camera().eye) < 1);
    }

    void aLowBarrierNeverHidesTheCar() {
        for (const double height : {3.0, 5.0, 8.0}) {
            for (const double gap : {8.5, 12.0, 20.0}) {
                const Level level =
                    floorOf(Surface::Road, {blockSolid({pad}, {{-50, 0, -gap - 2}, {50, height, -gap}})});
                const Body car{pad + up * rideHeight};
                RaceCamera follower;
                follower.follow(car, true, infinity);
                follower.seeOverBarriers(level, 0.016);
                const Camera camera = follower.camera(level, {1280, 720});
                const Vec3 sight = camera.eye - car.position;
                QVERIFY2(glm::length(sight) > 25, fmt::format("{} high, {} behind", height, gap).c_str());
                QVERIFY(!castRay(level, car.position, glm::normalize(sight), glm::length(sight)).found());
                QVERIFY(QRectF(0, 0, 1280, 700).contains(camera.toPixels(car.position).value()));
            }
        }
    }

    void carsRaiseDustStrikeSparksAndFlame() {
        using enum Particles::Kind;
        const auto mostOf = [](Particles::Kind kind, ProvingGround ground, const Vec3& start, double heading) {
            ground.place(start, heading, 50);
            Particles particles;
            Body before = ground.body();
            int most = 0;
            ground.drive({.throttle = 0.3}, 1.5, [&] {
                particles.step(ground.level, ground.state, {&before, 1});
                before = ground.body();
                most = std::max(most, countOf(particles, kind));
            });
            return most;
        };
        const ProvingGround road(floorOf(Surface::Road));
        for (const Particles::Kind kind : {Dust, Spark, Flame}) {
            QCOMPARE(mostOf(kind, road, pad, 0), 0);
        }
        QVERIFY(mostOf(Dust, ProvingGround(floorOf(Surface::Dirt)), pad, 0) > 10);
        QVERIFY(mostOf(Spark, ProvingGround(floorOf(Surface::Road, {blockSolid({pad}, {{-50, 0, 40}, {50, 20, 45}})})),
                       pad, 0) >= 10);
        QVERIFY(mostOf(Flame, ProvingGround(baked(coinTrack()).level), {540, 0, 442}, 270) > 10);
    }
};

CHICANE_TEST(widgets_looks_test, LooksTest, SharingApplication)
#include "looks_test.moc"
