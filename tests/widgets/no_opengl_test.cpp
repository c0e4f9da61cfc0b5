#include "tests/widgets/editor_driver.h"

#include <QApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

struct ApplicationWithoutOpenGl {
    ApplicationWithoutOpenGl(int& argc, char** argv) {
        qputenv("QT_XCB_GL_INTEGRATION", "none");
        application = std::make_unique<QApplication>(argc, argv);
    }

    std::unique_ptr<QApplication> application;
};

} // namespace

class NoOpenGlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlanChecksAndExportsStillWork() {
        if (QGuiApplication::platformName() != "xcb") {
            QSKIP("OpenGL can be turned off only on X11.");
        }
        const QTemporaryDir folder;
        Editor editor;
        QVERIFY(!editor.viewport().hasOpenGl());
        const QImage explanation = editor.viewport().grab().toImage().convertToFormat(QImage::Format_Grayscale8);
        QVERIFY(*std::max_element(explanation.bits(), explanation.bits() + explanation.sizeInBytes()) > 150);

        editor.drag({middleOf(30, 31), middleOf(37, 31), middleOf(37, 36), middleOf(30, 36), middleOf(30, 31)});
        QVERIFY(editor.document().problems().empty());
        editor.key(Qt::Key_F5);
        QVERIFY(editor.hint().contains("OpenGL"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.find<QLineEdit>("folder")->setText(folder.path());
        QTest::mouseClick(editor.find<QPushButton>("export"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("Untitled.romfs")), 60'000);
    }
};

CHICANE_TEST(widgets_no_opengl_test, NoOpenGlTest, ApplicationWithoutOpenGl)
#include "no_opengl_test.moc"
