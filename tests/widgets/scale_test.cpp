#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QProcess>
#include <QScreen>

using namespace chicane;
using namespace chicane::test;

/// Finds things by their colour on the screen, and clicks those pixels through the X server, so no mapping of the
/// editor's own is trusted. CMake runs it at several display scales.
class ScaleTest : public QObject {
    Q_OBJECT

    /// In the screen's own pixels.
    static QRect findOnScreen(const QWidget& view, const std::function<bool(const QColor&)>& isWanted) {
        const QImage screen = view.screen()->grabWindow(0).toImage();
        const QRect area(view.mapToGlobal(QPoint{2, 2}) * view.devicePixelRatioF(),
                         (view.size() - QSize{4, 4}) * view.devicePixelRatioF());
        QRect found;
        for (int y = area.top(); y < area.bottom(); ++y) {
            for (int x = area.left(); x < area.right(); ++x) {
                found |= isWanted(screen.pixelColor(x, y)) ? QRect(x, y, 1, 1) : QRect();
            }
        }
        return found;
    }

    static void pointAt(const QPoint& pixel, const QStringList& then = {}) {
        QCOMPARE(
            QProcess::execute("xdotool",
                              QStringList{"mousemove", QString::number(pixel.x()), QString::number(pixel.y())} + then),
            0);
    }

    static void showFresh(Editor& editor, const Track& track) {
        pointAt({0, 0});
        editor.load(track);
        editor.plan().frame(Box{middleOf(30, 30), middleOf(35, 35)});
        editor.settledPicture();
        QTRY_VERIFY(!editor.tools().pointer());
        editor.window.repaint();
        QGuiApplication::sync();
    }

private Q_SLOTS:
    void clicksLandOnWhatIsDrawn() {
        if (QGuiApplication::platformName() != "xcb") {
            QSKIP("xdotool works only on X11.");
        }
        const auto isWater = [](const QColor& colour) {
            return colour.blue() > 170 && colour.red() < 110 && colour.blue() > colour.green() + 25;
        };
        const auto isRed = [](const QColor& colour) { return colour == QColor(255, 92, 92); };
        Track lake = loopTrack();
        lake = withTile(lake, {33, 32}, "water");
        Track stray;
        stray.race = {RaceMode::Sprint, 1, "a"};
        stray.waypoints = ObjectTable<Waypoint>(
            {{"a", middleOf(2, 2), 46, {"b"}}, {"b", middleOf(4, 2)}, {"stray", middleOf(31, 33)}});

        Editor editor;
        QCOMPARE(editor.window.devicePixelRatioF(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        for (const QSize& size : {QSize{1270, 680}, QSize{1003, 611}}) {
            editor.window.resize(size);
            QTRY_COMPARE(editor.window.windowHandle()->size(), size);
            editor.key(Qt::Key_E);
            for (const int corner : {0, 1}) {
                showFresh(editor, lake);
                const QRect water = findOnScreen(editor.plan(), isWater);
                COMPARE_NEAR(water.width(),
                             cellSize * editor.plan().projection().zoom * editor.window.devicePixelRatioF(), 3);
                pointAt(corner == 0 ? water.topLeft() + QPoint{3, 3} : water.bottomRight() - QPoint{3, 3},
                        {"click", "1"});
                QTRY_COMPARE(tileAt(editor.track(), {33, 32}), "");
            }
            editor.key(Qt::Key_R);
            for (const QWidget* view : std::array<QWidget*, 2>{&editor.plan(), &editor.viewport()}) {
                showFresh(editor, stray);
                const QRect handle = findOnScreen(*view, isRed);
                QVERIFY(handle.isValid() && handle.width() < 30);
                pointAt(handle.center(), {"click", "1"});
                QTRY_VERIFY(editor.document().selection().has({Category::Waypoint, "stray"}));
                QVERIFY(editor.tools().pointer()->distanceTo(middleOf(31, 33)) < editor.tools().pointer()->reach / 3);
            }
        }
    }
};

CHICANE_TEST(widgets_scale_test, ScaleTest, QApplication)
#include "scale_test.moc"
