#include "tests/widgets/editor_driver.h"

#include "widgets/commands/lab_bench.h"
#include "widgets/shell/theme.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>

namespace chicane::test {

Editor::Editor(const QString& profileFolder)
    : profile(profileFolder.isEmpty() ? ownFolder.path() : profileFolder,
              profileFolder.isEmpty() ? ownFolder.path() : profileFolder) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    applyTheme(*qApp);
    // Its results would arrive between two pictures that a test compares. The command `liveLab` turns it on again.
    page().labBench().lab().setOn(false);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window)) {
        throw std::runtime_error("the window did not open");
    }
}

QString Editor::hint() const {
    return find<QLabel>("hint")->text();
}

QString Editor::notice(const QString& topic) const {
    const QList<QLabel*> labels = window.findChildren<QLabel*>(topic + "Notice");
    const auto shown = std::ranges::find_if(labels, &QWidget::isVisible);
    return shown == labels.end() ? "" : (*shown)->text();
}

void Editor::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // With no window manager, nothing else hands the keyboard back after a dialog.
    if (!window.isActiveWindow()) {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Editor::hover(const Vec3& place) {
    const QWidget& view = m_in3d ? static_cast<const QWidget&>(viewport()) : plan();
    const std::optional<QPointF> pixel =
        m_in3d ? viewport().orbit().camera(view.size(), document().shown().level.ground).toPixels(place)
               : plan().projection().pixelOf(place);
    if (!pixel || !view.rect().contains(pixel->toPoint())) {
        throw std::runtime_error(fmt::format("{}, {} is out of view", place.x, place.z));
    }
    m_pixel = view.mapTo(&window, pixel->toPoint());
    QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, m_modifiers, m_pixel);
}

void Editor::press(const Vec3& place, Qt::KeyboardModifiers modifiers) {
    m_modifiers = modifiers;
    hover(place);
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, m_modifiers, m_pixel);
}

void Editor::release() {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, std::exchange(m_modifiers, {}), m_pixel);
}

void Editor::click(const Vec3& place, Qt::KeyboardModifiers modifiers) {
    drag({place}, modifiers);
}

void Editor::rightClick(const Vec3& place) {
    hover(place);
    QTest::mouseClick(window.windowHandle(), Qt::RightButton, {}, m_pixel);
}

void Editor::clickButton(const QString& id) {
    QCoreApplication::processEvents();
    auto* button = find<QAbstractButton>(id + "Button");
    QVERIFY2(button->isEnabled(), qPrintable(id));
    QTest::mouseClick(button, Qt::LeftButton);
}

void Editor::run(const QString& id) {
    QVERIFY2(page().commands().action(id)->isEnabled(), qPrintable(id));
    page().commands().action(id)->trigger();
}

void Editor::chooseTile(const QString& label, Qt::KeyboardModifiers modifiers) {
    auto* palette = find<QListWidget>("palette");
    const QListWidgetItem* item = palette->findItems(label, {}).at(0);
    palette->scrollToItem(item);
    QTest::mouseClick(palette->viewport(), Qt::LeftButton, modifiers, palette->visualItemRect(item).center());
}

void Editor::drag(const std::vector<Vec3>& path, Qt::KeyboardModifiers modifiers) {
    press(path.front(), modifiers);
    for (const Vec3& place : path) {
        hover(place);
    }
    release();
}

void Editor::type(const QString& label, const QString& text) {
    QCoreApplication::processEvents();
    auto* field = find<QWidget>(label);
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

void Editor::chooseOption(const QString& name, const QString& option) const {
    QCoreApplication::processEvents();
    auto* box = find<QComboBox>(name);
    const int index = box->findText(option, Qt::MatchContains);
    if (index < 0) {
        throw std::runtime_error("there is no option " + option.toStdString());
    }
    box->setCurrentIndex(index);
    Q_EMIT box->activated(index);
}

void Editor::pressButton(const QString& name) const {
    QCoreApplication::processEvents();
    QTest::mouseClick(find<QAbstractButton>(name), Qt::LeftButton);
}

void Editor::chooseNext(const QString& label) {
    QCoreApplication::processEvents();
    find<QWidget>(label)->setFocus();
    key(Qt::Key_Down);
}

QImage Editor::settledPicture() const {
    if (!QTest::qWaitFor([&] { return viewport().isSettled(); }, 60'000)) {
        throw std::runtime_error("the 3D view did not settle");
    }
    return viewport().grab().toImage();
}

void Editor::whenDialogOpens(const std::function<bool(QWidget*)>& answer) {
    auto* timer = new QTimer(&window);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, answer] {
        QWidget* dialog = QApplication::activeModalWidget();
        // With no window manager, nothing else gives a dialog the keyboard.
        if (dialog != nullptr && !dialog->isActiveWindow()) {
            dialog->activateWindow();
        } else if (dialog != nullptr && answer(dialog)) {
            timer->stop();
        }
    });
    timer->start(10);
}

void Editor::answerFileDialog(const QString& path) {
    whenDialogOpens([path](QWidget* dialog) {
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        if (name != nullptr) {
            name->setText(path);
            QTest::keyClick(name, Qt::Key_Return);
        }
        return name != nullptr;
    });
}

void Editor::answerMessage(const QString& button, QString* text) {
    whenDialogOpens([button, text](QWidget* dialog) {
        auto* box = qobject_cast<QMessageBox*>(dialog);
        const QList<QAbstractButton*> buttons = box == nullptr ? QList<QAbstractButton*>{} : box->buttons();
        const auto found =
            std::ranges::find(buttons, button, [](const QAbstractButton* each) { return each->text().remove('&'); });
        if (found == buttons.end()) {
            return false;
        }
        if (text != nullptr) {
            *text = box->text();
        }
        QTest::mouseClick(*found, Qt::LeftButton);
        return true;
    });
}

void Editor::drop(const QStringList& paths) {
    QMimeData data;
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
    data.setUrls(urls);
    const int steps = document().history().index();
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent event({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    QCoreApplication::sendEvent(window.windowHandle(), &event);
    QTRY_VERIFY_WITH_TIMEOUT(document().history().index() > steps, 30'000);
}

} // namespace chicane::test
