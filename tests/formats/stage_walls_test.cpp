#include "core/geometry/random.h"
#include "formats/packs/virtualboy/stage/route_tables.h"
#include "formats/track/track_file.h"
#include "tests/support/hand_built.h"

using namespace chicane;
using namespace chicane::test;

namespace {

/// A game's racer, which is moved through the pack's own runtime.
class WalledRacer {
public:
    explicit WalledRacer(const Baked& track)
        : stage(must(vb::layOutStage(track.level, {}))), m_tables(*track.level.route, stage) {}

    vb::Stage stage;

    void startAt(const Vec3& ground) { chicaneStartTracker(&m_tracker, &m_tables.route(), pointOver(ground)); }

    /// Returns whether it hit a wall.
    bool moveTo(const Vec3& ground) {
        ChicanePoint to = pointOver(ground);
        const bool hit = chicaneStopAtWalls(&m_tracker, &to, 3) != 0;
        chicaneTrack(&m_tracker, to, 1);
        return hit;
    }

    Vec3 ground() const {
        const ChicanePoint& own = m_tracker.position;
        return vb::StageFrame::turned(vb::Pixel{own.x, own.y, own.z} - stage.frame.origin()) - up * 3.0;
    }

private:
    ChicanePoint pointOver(const Vec3& ground) const { return vb::pointOf(stage.frame.toPixels(ground + up * 3.0)); }

    vb::RouteTables m_tables;
    ChicaneTracker m_tracker{};
};

bool isOverRoad(const vb::Course& course, const Vec3& point) {
    return std::ranges::any_of(course.near(point), [&](int index) {
        return course.stretches()[index].sharesOver(point, point, -1).has_value();
    });
}

} // namespace

class StageWallsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noWallIsOnTheCentreLineAndEachStopsARacer_data() {
        QTest::addColumn<QString>("path");
        for (const char* name : {"riverside", "two-ways", "slingshot", "highline", "orbit", "paper-chase"}) {
            QTest::newRow(name) << samplePath(name);
        }
        for (const char* name : {"nested-fork", "tile-pit-lane", "pit-past-start"}) {
            QTest::newRow(name) << testFile(QString("routes/%1.track").arg(name));
        }
    }

    void noWallIsOnTheCentreLineAndEachStopsARacer() {
        QFETCH(QString, path);
        WalledRacer racer(baked(must(loadTrack(path))));
        const vb::Course& course = racer.stage.course;
        for (const vb::Stretch& stretch : course.stretches()) {
            const std::string where = fmt::format("at {:.0f}, {:.0f}", stretch.from.x, stretch.from.z);
            racer.startAt(stretch.from);
            const bool isRunOff =
                !racer.stage.isClosed && stretch.span.from >= course.distanceAfter(course.stationCount() - 1);
            const bool isDeadEnd = isRunOff || stretch.next == noIndex || stretch.previous == noIndex;
            QVERIFY2(isDeadEnd || !racer.moveTo(stretch.to), where.c_str());
            for (const double pace : {-30.0, -3.0, 3.0, 30.0}) {
                racer.startAt(stretch.middle());
                const Vec3 step = glm::normalize(stretch.fromSide + stretch.toSide) * pace;
                bool hit = false;
                for (double gone = 0; gone < stretch.halfWidth + 8 && !hit && !isDeadEnd; gone += std::abs(pace)) {
                    hit = racer.moveTo(stretch.middle() + step * (gone / std::abs(pace) + 1));
                    QVERIFY2(isOverRoad(course, racer.ground()), where.c_str());
                }
            }
        }
    }

    void aRacerThatBlundersAboutStaysOnTheRoad() {
        Random random(1);
        for (const Track& track : {loopTrack(), roadTrack({{{2, 2}, {9, 2}, {9, 5}}}),
                                   roadTrack({{{2, 2}, {9, 2}, {9, 6}, {2, 6}, {2, 2}}, {{7, 2}, {7, 6}}})}) {
            WalledRacer racer(baked(track));
            racer.startAt(racer.stage.course.stations().front().middle());
            Box visited;
            Vec3 step{0};
            for (int move = 0; move < 20'000; ++move) {
                if (move % 25 == 0) {
                    step = headingVector(random.between(0, 360));
                    step *= random.between(1, 12);
                }
                racer.moveTo(racer.ground() + step);
                visited.include(racer.ground());
                QVERIFY2(isOverRoad(racer.stage.course, racer.ground()),
                         fmt::format("move {} to {}, {}", move, racer.ground().x, racer.ground().z).c_str());
            }
            QVERIFY(std::min(visited.size().x, visited.size().z) > 2 * cellSize);
        }
    }

    void aWallOnTheRoadIsDrawnAndStopsARacerButNotOneThatFliesOver() {
        Track track = roadTrack({{{2, 2}, {16, 2}}});
        const Vec3 middle{800, 0, 2.5 * cellSize};
        track.walls.put(wallBetween("w", middle + Vec3{0, 0, 2}, middle + Vec3{0, 0, 30}));
        WalledRacer racer(baked(track));
        const auto hitsAt = [&](double height, double aside) {
            racer.startAt(middle + Vec3{-15, height, aside});
            return racer.moveTo(middle + Vec3{15, height, aside});
        };
        QVERIFY(!hitsAt(0, -10) && !hitsAt(14, 10) && hitsAt(0, 10));
        COMPARE_NEAR(racer.ground(), middle + Vec3(-5, 0, 10), 1);
        const vb::Segment& segment =
            racer.stage.segments[racer.stage.segmentOf(racer.stage.course.nearest(middle)->station)];
        QVERIFY(std::ranges::any_of(segment.lines, [&](const vb::Line& line) {
            return line.wallHeight == 10 && flatDistanceToSegment(line.from, line.to, middle + Vec3{-2, 0, 10}) < 1;
        }));
    }
};

CHICANE_TEST(formats_stage_walls_test, StageWallsTest, QCoreApplication)
#include "stage_walls_test.moc"
