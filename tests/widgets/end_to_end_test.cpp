#include "core/level/level_file.h"
#include "formats/io/files.h"
#include "formats/packs/pack_reader.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

/// One designer's sitting, from a blank map to three packs. Each step builds on the last.
class EndToEndTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;
    QTemporaryDir m_folder;
    std::vector<std::string> m_history;

    void remember() { m_history.push_back(writeTrack(m_editor->track())); }

private Q_SLOTS:
    void initTestCase() {
        m_editor = std::make_unique<Editor>();
        QVERIFY(m_editor->viewport().hasOpenGl());
        remember();
    }

    void paintsALoop() {
        Editor& editor = *m_editor;
        const QImage blank = editor.settledPicture();
        const QColor grass = blank.pixelColor(blank.rect().center() + QPoint{7, 7});
        QVERIFY(grass.green() > grass.red() + 30 && grass.green() > grass.blue() + 30);

        editor.drag({middleOf(30, 31), middleOf(37, 31), middleOf(37, 36), middleOf(30, 36), middleOf(30, 31)});
        QTest::mouseMove(editor.window.windowHandle(), {1, 1});
        QCOMPARE(editor.track().tiles.count(), 24);
        QVERIFY(editor.document().baked().level.route->closed);
        QVERIFY(editor.document().problems().empty());
        QVERIFY(editor.window.isWindowModified());
        remember();

        const QPointF road =
            *editor.viewport().orbit().camera(editor.viewport().size(), {}).toPixels(middleOf(33, 36) + Vec3{0, 0, 12});
        const QColor tarmac = editor.settledPicture().pixelColor(road.toPoint());
        QVERIFY2(tarmac.value() < 120 && tarmac.value() > 50 && tarmac.blue() >= tarmac.green(),
                 qPrintable(tarmac.name()));
    }

    void editsAWaypoint() {
        Editor& editor = *m_editor;
        const Vec3 gate = middleOf(37, 33) + Vec3{0, 0, 34};
        editor.key(Qt::Key_W);
        editor.drag({gate, gate + Vec3{-12, 0, 0}});
        COMPARE_NEAR(editor.document().selection().only<Waypoint>(editor.track())->position, gate + Vec3(-12, 0, 0), 2);
        QCOMPARE(editor.track().waypoints.size(), editor.document().baked().level.route->waypoints.size());
        remember();
    }

    void placesARamp() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_J);
        editor.click(middleOf(35, 36));
        QCOMPARE(editor.track().ramps.size(), 1U);
        QCOMPARE(editor.track().ramps.begin()->position, middleOf(35, 36));
        QCOMPARE(editor.track().ramps.begin()->headingDegrees, 270.0);
        remember();
    }

    void drawsABeamWithALivePreview() {
        Editor& editor = *m_editor;
        const Vec3 first = middleOf(36, 31) + Vec3{34, 0, 0};
        const Vec3 second = middleOf(37, 31) + Vec3{0, 0, 34};
        editor.key(Qt::Key_C);
        editor.drag({first, first + Vec3{30, 0, 0}});
        editor.press(second);

        editor.hover(second + Vec3{30, 0, 10});
        const QImage planBefore = editor.plan().grab().toImage();
        const QImage viewportBefore = editor.settledPicture();
        const Overlay blended = editor.tools().overlay(editor.plan().projection().visible());
        QCOMPARE(std::ranges::count_if(blended.labels, [](const auto& label) { return label.text.startsWith("r "); }),
                 2);

        editor.hover(second + Vec3{0, 0, 30});
        const Overlay circle = editor.tools().overlay(editor.plan().projection().visible());
        QCOMPARE(std::ranges::count(circle.labels, "circle, r 11.3 m", &Overlay::Label::text), 1);
        QVERIFY(circle.bands.at(0).points != blended.bands.at(0).points);
        QVERIFY(editor.plan().grab().toImage() != planBefore);
        QVERIFY(editor.settledPicture() != viewportBefore);
        QVERIFY(editor.track().beams.empty());

        editor.release();
        editor.key(Qt::Key_Return);
        COMPARE_NEAR(editor.document().baked().level.beams.at(0)->length(), pi * 17, 1e-6);
        remember();
    }

    void drivesAndComesBackToTheSameEditor() {
        Editor& editor = *m_editor;
        QTest::mouseMove(editor.window.windowHandle(), {1, 1});
        const QImage before = editor.settledPicture();
        const QRect planPlace = editor.plan().geometry();
        const Box planView = editor.plan().projection().visible();

        editor.key(Qt::Key_F5);
        const PlaySession* session = &editor.game().session();
        QVERIFY(!editor.plan().isVisible());
        const Vec3 start = session->player().car.body.position;
        QTest::keyPress(editor.window.windowHandle(), Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(session->player().car.body.position.x > start.x + 60, 60'000);
        QTest::keyRelease(editor.window.windowHandle(), Qt::Key_W);
        QVERIFY(session->player().progress.current().passed >= 1);

        editor.key(Qt::Key_Escape);
        QVERIFY(!editor.page().workspace().isPlaying());
        QTRY_COMPARE(editor.plan().geometry(), planPlace);
        QVERIFY(editor.plan().projection().visible() == planView);
        QVERIFY(editor.settledPicture() == before);
        QCOMPARE(editor.tools().current().look().id, "beam");
        QCOMPARE(writeTrack(editor.track()), m_history.back());
    }

    void undoesAndRedoesEverything() {
        Editor& editor = *m_editor;
        for (auto earlier = m_history.rbegin() + 1; earlier != m_history.rend(); ++earlier) {
            editor.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(writeTrack(editor.track()), *earlier);
        }
        QVERIFY(!editor.window.isWindowModified());
        for (auto later = m_history.begin() + 1; later != m_history.end(); ++later) {
            editor.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
            QCOMPARE(writeTrack(editor.track()), *later);
        }
    }

    void savesAndReopens() {
        Editor& editor = *m_editor;
        editor.answerFileDialog(m_folder.filePath("mine"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(must(readFile(m_folder.filePath("mine.track"))).toStdString(), m_history.back());
        QVERIFY(!editor.window.isWindowModified());

        editor.key(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(editor.track().tiles.count(), 0);
        editor.answerFileDialog(m_folder.filePath("mine.track"));
        editor.key(Qt::Key_O, Qt::ControlModifier);
        QCOMPARE(writeTrack(editor.track()), m_history.back());
        QVERIFY(editor.window.windowTitle().startsWith("mine.track"));
    }

    void exportsAllThreePacks() {
        Editor& editor = *m_editor;
        editor.key(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(editor.find<QLineEdit>("folder")->text(), m_folder.filePath("packs"));
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(editor.find<QPlainTextEdit>("report")->toPlainText().startsWith("Exported "), 60'000);
        for (const char* pack : {"packs/mine.zip", "packs/mine.romfs"}) {
            QVERIFY(writeLevel(must(loadPackLevels(m_folder.filePath(pack))).front()) ==
                    writeLevel(editor.document().baked().level));
        }
        QVERIFY(must(readFile(m_folder.filePath("packs/vuengine/Track01_mine.c"))).contains(".beamCount = 1"));
    }

    void cleanupTestCase() { m_editor.reset(); }
};

CHICANE_TEST(widgets_end_to_end_test, EndToEndTest, QApplication)
#include "end_to_end_test.moc"
