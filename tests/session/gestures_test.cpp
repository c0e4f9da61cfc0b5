#include "tests/support/fixtures.h"
#include "widgets/tools/session.h"

#include <QMouseEvent>

using namespace chicane;
using namespace chicane::test;

namespace {

/// A session worked as a view would work it, with no window and no display.
struct Desk : Session {
    Eye eye{{500, 90, 640}, glm::normalize(Vec3{-1, -1, -1}) * 0.012};
    bool isIn3d = false;

    explicit Desk(const Track& track) { document.reset(track, {}); }

    void send(QEvent::Type type, const Vec3& place) {
        const QPointF pixel = QPointF{place.x, place.z - place.y} * 10;
        const Vec3 towardsViewer = isIn3d ? (eye.position - place) / (eye.position.y - place.y) : up;
        const Pointer pointer{place - towardsViewer * place.y, towardsViewer, 2,
                              isIn3d ? std::optional(eye) : std::nullopt};
        const Qt::MouseButton button = type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton;
        tools.handleMouse(QMouseEvent(type, pixel, pixel, button, Qt::LeftButton, {}), pointer);
    }

    void drag(const Vec3& from, const Vec3& to) {
        send(QEvent::MouseButtonPress, from);
        send(QEvent::MouseMove, to);
        send(QEvent::MouseButtonRelease, to);
    }
};

} // namespace

class GesturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDragIsOneStepOrNoTrace() {
        Desk desk({});
        desk.drag(Cell{2, 2}.centre(), Cell{6, 2}.centre());
        QCOMPARE(desk.document.track().tiles.count(), 5);
        desk.send(QEvent::MouseButtonPress, Cell{2, 5}.centre());
        desk.send(QEvent::MouseMove, Cell{6, 5}.centre());
        QCOMPARE(desk.document.shown().track.tiles.count(), 10);
        desk.tools.finish();
        QCOMPARE(desk.document.shown().track.tiles.count(), 5);
        QCOMPARE(desk.document.history().count(), 1);
    }

    void everyKindThatStandsIsPlacedPickedAndMoved() {
        for (const char* tool : {"ramp", "marker", "force-field", "prop", "waypoint"}) {
            Desk desk({});
            desk.tools.take(tool);
            desk.drag({400, 0, 400}, {400, 0, 400});
            desk.tools.take("select");
            desk.document.select({});
            desk.drag({400, 0, 400}, {450, 0, 420});
            std::vector<Vec3> places;
            forEachObject(desk.document.track(),
                          [&](const auto& object) { places.push_back(object.placement().position); });
            QVERIFY2((places == std::vector<Vec3>{{450, 0, 420}}), tool);
        }
    }

    void theGizmoPitchesAndRollsAPropWhichIsThenPickedAsItLies() {
        Track track;
        track.props.put({.id = "fir", .model = {"city", "fir"}, .position = {400, 0, 540}, .headingDegrees = 30});
        for (const Gizmo::Part part : {Gizmo::Part::Pitch, Gizmo::Part::Roll}) {
            Desk desk(track);
            desk.isIn3d = true;
            desk.tools.take("select");
            desk.document.select(Selection::of({Category::Prop, "fir"}));
            const std::vector<Vec3> ring = desk.tools.gizmo(desk.eye)->lineOf(part);
            desk.drag(ring[4], ring[7]);
            const Prop prop = *desk.document.track().props.begin();
            QCOMPARE(prop.pitchDegrees, part == Gizmo::Part::Pitch ? 30.0 : 0.0);
            QCOMPARE(prop.rollDegrees, part == Gizmo::Part::Roll ? 30.0 : 0.0);
            QCOMPARE(desk.document.history().count(), 1);
        }
        Prop felled = *track.props.begin();
        felled.pitchDegrees = -90;
        const Vec3 tip = felled.placement().toWorld(up * (felled.hulls(*city())[0].box.max.y - 1));
        for (const Prop& prop : {Prop(*track.props.begin()), felled}) {
            track.props.put(prop);
            Desk desk(track);
            desk.tools.take("select");
            desk.drag(tip, tip);
            QCOMPARE(desk.document.selection().objects.size(), prop == felled ? 1U : 0U);
        }
    }
};

CHICANE_TEST(session_gestures_test, GesturesTest, QCoreApplication)
#include "gestures_test.moc"
