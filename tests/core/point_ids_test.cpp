#include "core/edits/merge.h"
#include "core/edits/objects/chain_edits.h"
#include "formats/io/files.h"
#include "formats/tiled/tiled_map.h"
#include "formats/track/track_file.h"
#include "tests/support/fixtures.h"

#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

Wall straightWall(const std::vector<double>& xs) {
    Wall wall{"w"};
    for (const double x : xs) {
        wall.points.push_back({{{x, 0, 100}, {1, 0, 0}}});
    }
    return wall;
}

/// Read from its text, as each side of a real merge is.
Track savedWith(const Wall& wall) {
    return must(readTrack(writeTrack(must(putObject(Track{}, wall)))));
}

Wall baseWall() {
    return *savedWith(straightWall({100, 200, 300, 400})).walls.begin();
}

Wall withoutPoints(Wall wall, std::size_t first, std::size_t end) {
    wall.points.erase(wall.points.begin() + first, wall.points.begin() + end);
    return wall;
}

Wall withPointAt(Wall wall, std::size_t index, double x) {
    wall.points[index].position.x = x;
    return wall;
}

/// The x of each point, and then each conflict.
std::string mergedPoints(const Track& ours, const Track& theirs) {
    const Merged merged = mergeTracks(savedWith(baseWall()), ours, theirs);
    std::string text;
    for (const WallPoint& point : merged.track.walls.begin()->points) {
        text += fmt::format("{:.0f} ", point.position.x);
    }
    for (const MergeConflict& conflict : merged.conflicts) {
        text += conflict.message;
    }
    return text;
}

} // namespace

class PointIdsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bothSidesMayAddMoveAndDelete() {
        const Track ours = savedWith(withPointAt(withPointInserted(baseWall(), 0.5), 4, 420));
        const Track theirs = savedWith(withoutPoints(withPointInserted(baseWall(), 2.5), 1, 2));
        QCOMPARE(mergedPoints(ours, theirs), "100 150 300 350 420 ");
        QCOMPARE(mergedPoints(theirs, ours), "100 150 300 350 420 ");
    }

    void whatDoesNotGoTogetherIsAConflict() {
        const Track inserted = savedWith(withPointInserted(baseWall(), 2.5));
        QCOMPARE(mergedPoints(inserted, savedWith(withPointInserted(baseWall(), 2.2))),
                 "100 200 300 350 400 wall w, the points after point 3: both sides changed it");
        QCOMPARE(mergedPoints(savedWith(withoutPoints(baseWall(), 2, 4)), inserted),
                 "100 200 wall w, points: both sides changed it");
        VERIFY_CONTAINS(mergedPoints(inserted, savedWith(reversed(baseWall()))), "points: both sides changed it");
        VERIFY_CONTAINS(
            mergedPoints(savedWith(withPointAt(baseWall(), 1, 210)), savedWith(withoutPoints(baseWall(), 1, 2))),
            "point 2");
    }

    void aPointThatWasAddedWithNoIdsIsToldByItsPlace() {
        const Track byHand = savedWith(straightWall({100, 130, 200, 300, 400}));
        QCOMPARE(mergedPoints(byHand, savedWith(withPointAt(withPointInserted(baseWall(), 2.5), 1, 210))),
                 "100 130 210 300 350 400 ");
    }

    void idsSurviveAnEditInTiled() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.tmj");
        must(saveTiledMap(savedWith(baseWall()), *city(), path));
        must(writeFile(
            path,
            must(readFile(path)).replace("{\"x\":100.0,\"y\":0.0}", "{\"x\":40.0,\"y\":0.0},{\"x\":110.0,\"y\":0.0}")));
        const Track edited = must(loadTiledMap(path)).track;
        QCOMPARE(edited.walls.begin()->points.at(2).id.text, "2");
        QCOMPARE(mergedPoints(edited, savedWith(withPointInserted(baseWall(), 2.5))), "100 140 210 300 350 400 ");
    }
};

CHICANE_TEST(core_point_ids_test, PointIdsTest, QCoreApplication)
#include "point_ids_test.moc"
