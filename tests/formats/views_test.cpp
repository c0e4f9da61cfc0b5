#include "core/edits/merge.h"
#include "core/level/level_file.h"
#include "drawing/covered_marks.h"
#include "drawing/sky.h"
#include "drawing/smooth_edges.h"
#include "drawing/track_marks.h"
#include "drawing/view_picture.h"
#include "formats/library/asset_library.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QPainter>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

/// How a track is seen where there is no display: its time of day, its thumbnail and its marks.
class ViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTimeAndTheThumbnailAreSavedMergedAndPacked() {
        const Track base = loopTrack();
        Track ours = base;
        ours.timeOfDay = 21.5;
        Track theirs = base;
        theirs.thumbnail = {{0, 200, 0}, {300, 0, 300}};
        const Merged merged = mergeTracks(base, ours, theirs);
        QVERIFY(merged.conflicts.empty());
        const Track read = must(readTrack(writeTrack(merged.track)));
        QVERIFY(read.timeOfDay == 21.5 && read.thumbnail == theirs.thumbnail);
        const Level packed = readLevel(writeLevel(baked(read).level)).level.value();
        QVERIFY(packed.hour() == 21.5 && packed.lighting == Lighting::Dusk);
        QCOMPARE(cleanRaceHash(packed), cleanRaceHash(baked(base).level));
        ours.timeOfDay = 25;
        VERIFY_CONTAINS(readTrack(writeTrack(ours)).error().message, "timeOfDay");
    }

    void theSunCrossesTheSkyAndItsLightNeverJumps() {
        Level level = baked(loopTrack()).level;
        const auto skyAt = [&](double hour) {
            level.timeOfDay = hour;
            return Sky::of(level, 0);
        };
        QVERIFY(skyAt(7).towardsSun.x > 0.5 && skyAt(17).towardsSun.x < -0.5 && skyAt(12).towardsSun.y > 0.7);
        QVERIFY(skyAt(12).lamps == 0 && skyAt(23).lamps >= 1 && skyAt(23).stars == 1);
        for (int minute = 0; minute < 24 * 60; ++minute) {
            const Sky now = skyAt(minute / 60.0);
            const Sky next = skyAt((minute + 1) / 60.0);
            QVERIFY(glm::distance(now.towardsSun * now.sun.x, next.towardsSun * next.sun.x) < 0.04);
        }
    }

    void aThumbnailIsTheChosenView() {
        Track track = loopTrack();
        const Vec3 road = Cell{7, 6}.centre() + Vec3{0, 0, 9};
        track.thumbnail = {road + Vec3{-40, 12, 0}, road};
        const QImage picture = thumbnailPicture(baked(track), {128, 128});
        const QColor sky = picture.pixelColor(64, 1);
        const QColor tarmac = picture.pixelColor(64, 64);
        QVERIFY(sky.blue() > 200 && sky.blue() > sky.red() + 20);
        QVERIFY(tarmac.value() < 120 && tarmac.saturation() < 90);
        QVERIFY(thumbnailPicture(baked(loopTrack()), {128, 128}) != picture);
    }

    void aTrackGoesByItsFilesNameUntilItHasOne() {
        const QTemporaryDir folder;
        Track track = loopTrack();
        track.name = untitled;
        must(saveTrack(track, folder.filePath("eight.track")));
        QCOMPARE(must(AssetLibrary().loadAndBake(folder.filePath("eight.track"))).level.name, "eight");
        track.name = "Figure";
        must(saveTrack(track, folder.filePath("eight.track")));
        QCOMPARE(must(AssetLibrary().loadAndBake(folder.filePath("eight.track"))).level.name, "Figure");
    }

    void smoothingBringsAJaggedEdgeNearerToTheTrueOne() {
        const auto wedge = [](bool isSmooth) {
            QImage image(203, 101, QImage::Format_RGB32);
            image.fill(Qt::black);
            QPainter painter(&image);
            painter.setRenderHint(QPainter::Antialiasing, isSmooth);
            painter.setPen(Qt::NoPen);
            painter.setBrush(Qt::white);
            painter.drawPolygon(QPolygonF({{10, 10}, {190, 35}, {170, 92}}));
            return image;
        };
        const auto errorOf = [truth = wedge(true)](const QImage& image) {
            double sum = 0;
            for (int index = 0; index < image.width() * image.height(); ++index) {
                const QPoint pixel{index % image.width(), index / image.width()};
                sum += squared(qGreen(image.pixel(pixel)) - qGreen(truth.pixel(pixel)));
            }
            return sum;
        };
        QImage smoothed = wedge(false);
        smoothEdges(smoothed);
        QVERIFY(errorOf(smoothed) < 0.35 * errorOf(wedge(false)));
    }

    void aDeckHidesTheRouteUnderIt() {
        const Baked overpass = baked(overpassTrack());
        const Vec3 crossing = Cell{6, 6}.centre();
        for (const std::optional<Vec3>& eye : {std::optional<Vec3>(), {crossing + Vec3{0, 500, 60}}}) {
            Overlay overlay;
            markRoute(overlay, *overpass.level.route, overpass.level.size.bounds());
            fadeCoveredMarks(overlay, overpass.level, eye);
            const auto isFaint = [](const Overlay::Line& line) { return line.colour.alpha() < 100; };
            std::set<std::pair<bool, bool>> atCrossing;
            for (const Overlay::Line& line : overlay.lines) {
                for (const Vec3& point : line.points) {
                    if (flatDistance(point, crossing) < 10) {
                        atCrossing.emplace(point.y > 5, isFaint(line));
                    }
                }
            }
            QVERIFY((atCrossing == std::set<std::pair<bool, bool>>{{false, true}, {true, false}}));
            QVERIFY(std::ranges::count_if(overlay.lines, isFaint) < std::ssize(overlay.lines) / 5);
        }
    }
};

CHICANE_TEST(formats_views_test, ViewsTest, QCoreApplication)
#include "views_test.moc"
