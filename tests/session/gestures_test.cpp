#include "formats/track/track_file.h"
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

    void theRandomBrushAndTheFillKeepOffEveryKindOfRoad() {
        Track ring = must(loadTrack(testFile("checks/random-over-arc.track")));
        ring.tiles = TileMap(ring.size());
        for (const Track& track : {ring, overpassTrack()}) {
            const std::string before = allRules(track);
            Desk desk(track);
            desk.tools.take("tile");
            desk.tools.setRandom(true);
            desk.tools.setShape(BrushShape::Rectangle);
            desk.drag(Cell{0, 0}.centre(), Cell{50, 50}.centre());
            QVERIFY(desk.document.track().tiles.count() > 1000);
            QCOMPARE(allRules(desk.document.track()), before);
        }
        Desk desk(ring);
        desk.tools.take("tile");
        desk.tools.paintWith({{"city", "office"}});
        desk.tools.setShape(BrushShape::Fill);
        desk.drag(Cell{32, 36}.centre(), Cell{32, 36}.centre());
        QCOMPARE(tileAt(desk.document.track(), {30, 38}), "office");
        QCOMPARE(tileAt(desk.document.track(), {2, 2}), "");
        QCOMPARE(allRules(desk.document.track()), allRules(ring));
    }

    void aSelectionBoxKeepsToTheLevelInView() {
        Track track = overpassTrack();
        track.props.put({.id = "low", .position = Cell{6, 6}.centre()});
        track.props.put({.id = "high", .position = Cell{6, 6, 1}.centre()});
        const auto boxed = [&](int level, bool dims) {
            Desk desk(track);
            desk.tools.take("select");
            desk.tools.setLevel(level);
            desk.tools.setDimsOtherLevels(dims);
            desk.drag(Cell{6, 6}.centre() - Vec3{45, 0, 30}, Cell{6, 6}.centre() + Vec3{30, 0, 30});
            return desk.document.selection();
        };
        for (const int level : {0, 1}) {
            QVERIFY(boxed(level, true).cells == (Corners{{6, 6, level}}));
            QVERIFY(boxed(level, true).objects == (std::set<ObjectRef>{{Category::Prop, level == 0 ? "low" : "high"}}));
        }
        QCOMPARE(boxed(0, false).cells.size(), 2U);
        QCOMPARE(boxed(0, false).objects.size(), 2U);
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
