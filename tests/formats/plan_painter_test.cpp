#include "drawing/plan_painter.h"
#include "tests/support/fixtures.h"

#include <QPainter>

using namespace chicane;
using namespace chicane::test;

namespace {

QImage farOffPicture(PlanPainter& planPainter, const Track& track) {
    PlanProjection projection;
    projection.pixels = {120, 120};
    projection.frame(track.size().bounds());
    QImage image(projection.pixels.toSize(), QImage::Format_RGB32);
    QPainter painter(&image);
    planPainter.paint(painter, baked(track), projection);
    return image;
}

} // namespace

class PlanPainterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromFarOffItFollowsPaintingErasingAndResizing() {
        const Track loop = loopTrack();
        const Track larger = roadTrack({{{2, 2}, {50, 2}}}, 60);
        PlanPainter used;
        QImage before;
        for (const Track& track : {loop, withTile(loop, {20, 20}, "water"), loop, larger}) {
            PlanPainter fresh;
            const QImage picture = farOffPicture(used, track);
            QCOMPARE(picture, farOffPicture(fresh, track));
            QVERIFY(picture != std::exchange(before, picture));
        }
    }
};

CHICANE_TEST(formats_plan_painter_test, PlanPainterTest, QCoreApplication)
#include "plan_painter_test.moc"
