#include "core/level/level_file.h"
#include "formats/track/track_file.h"
#include "resources/samples.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/keys/command_search.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Works the whole window at random, in orders that no designer would: a command in the middle of a drag, say.
class Monkey {
public:
    Monkey(Editor& editor, const QDir& folder, std::uint64_t seed)
        : m_editor(editor), m_folder(folder), m_random(seed), m_dialogRandom(seed + 1) {
        editor.document().random() = Random(seed);
        QObject::connect(&m_answerer, &QTimer::timeout, &m_answerer, [this] { answerLater(); });
        m_answerer.start(10);
    }

    /// How often it has done each kind of thing.
    std::map<QString, int> deeds;

    void act() {
        const int choice = m_random.below(100);
        if (QWidget* other = otherWindow()) {
            useWindow(*other);
        } else if (m_editor.page().workspace().isPlaying()) {
            play();
        } else if (choice < 45) {
            useMouse();
        } else if (choice < 55) {
            takeTool();
        } else if (choice < 63) {
            run(anyOf(std::array{"undo", "undo", "redo"}));
        } else if (choice < 68) {
            run(anyOf(std::array{"save", "saveAs", "open", "drive", "race"}));
        } else if (choice < 69) {
            m_editor.window.open(anyOf(samplePaths()));
        } else if (choice < 77) {
            usePanel();
        } else if (choice < 82) {
            pressKey(anyOf(std::array{Qt::Key_Escape, Qt::Key_Return, Qt::Key_Delete, Qt::Key_Left, Qt::Key_Up}));
        } else {
            run(anyOf(m_editor.page().commands().all()).spec.id);
        }
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    template <typename Items>
    typename Items::value_type anyOf(const Items& items) {
        return items[m_random.below(std::size(items))];
    }

    void note(const QString& deed) {
        ++deeds[deed];
        if (qEnvironmentVariableIsSet("CHICANE_MONKEY_LOG")) {
            qInfo().noquote() << deed;
        }
    }

    void run(const QString& id) {
        // These end the test, or start another program.
        const bool isBarred = id == "quit" || id == "runRom" || id == "raceInSuperTuxKart" || id == "playInBrowser";
        if (QAction* action = m_editor.page().commands().action(id); action->isEnabled() && !isBarred) {
            note(id);
            action->trigger();
        }
    }

    void takeTool() {
        note("tool");
        const auto& tools = m_editor.tools().tools();
        // One with no key is taken up by something else, as the stamp tool is by a paste.
        if (const ToolLook& look = tools[m_random.below(tools.size())]->look(); look.key != Qt::Key_unknown) {
            m_editor.tools().take(look.id);
        }
    }

    void pressKey(Qt::Key key) {
        note("key");
        m_editor.page().workspace().focusView();
        QTest::keyClick(m_editor.window.windowHandle(), key);
    }

    /// Now and then it leaves the button down.
    void useMouse() {
        QWidget* view = m_random.chance(0.7) ? static_cast<QWidget*>(&m_editor.plan()) : &m_editor.viewport();
        if (!view->isVisible() || view->size().isEmpty()) {
            return;
        }
        note("mouse");
        QWindow* window = m_editor.window.windowHandle();
        const auto anyPixel = [&] {
            return view->mapTo(&m_editor.window, QPoint{m_random.below(view->width()), m_random.below(view->height())});
        };
        const auto keys = m_random.chance(0.7)
                              ? Qt::NoModifier
                              : anyOf(std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
        QPoint pixel = anyPixel();
        if (m_heldButton == Qt::NoButton) {
            m_heldButton =
                m_random.chance(0.85) ? Qt::LeftButton : anyOf(std::array{Qt::RightButton, Qt::MiddleButton});
            QTest::mousePress(window, m_heldButton, keys, pixel);
        }
        for (int move = m_random.below(4); move > 0; --move) {
            pixel += (anyPixel() - pixel) / 3;
            QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, keys, pixel);
        }
        if (m_random.chance(0.85)) {
            QTest::mouseRelease(window, std::exchange(m_heldButton, Qt::NoButton), keys, pixel);
        }
    }

    void usePanel() {
        QDockWidget* dock = anyOf(m_editor.window.findChildren<QDockWidget*>());
        dock->show();
        dock->raise();
        QCoreApplication::processEvents();
        useControlOf(*dock->widget());
    }

    /// Such as the tile painter. It has the keyboard while it is open.
    QWidget* otherWindow() const {
        const QWidgetList all = QApplication::topLevelWidgets();
        const auto found = std::ranges::find_if(all, [&](const QWidget* each) {
            const bool isFramed = each->windowType() == Qt::Window || each->windowType() == Qt::Dialog;
            return isFramed && each->isVisible() && each != &m_editor.window;
        });
        return found == all.end() ? nullptr : *found;
    }

    void useWindow(QWidget& window) {
        if (m_random.chance(0.9)) {
            useControlOf(window);
        } else {
            window.close();
            m_editor.window.activateWindow();
        }
    }

    void useControlOf(const QWidget& panel) {
        QList<QWidget*> controls = panel.findChildren<QWidget*>();
        controls.removeIf([](QWidget* each) {
            // A link in the manual may start a browser.
            const bool isInManual = each->parent()->objectName() == "manualPage";
            return !each->isVisible() || !each->isEnabled() || each->size().isEmpty() || isInManual;
        });
        if (controls.isEmpty()) {
            return;
        }
        note("panel");
        QWidget* control = anyOf(controls);
        if (auto* box = qobject_cast<QAbstractSpinBox*>(control)) {
            box->stepBy(anyOf(std::array{-1000, -1, 1, 7, 1000}));
            QTest::keyClick(box, Qt::Key_Return);
        } else if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            // That one starts another program.
            if (!button->text().contains("Mednafen")) {
                button->click();
            }
        } else {
            const QPoint pixel{m_random.below(control->width()), m_random.below(control->height())};
            QTest::mouseClick(control, Qt::LeftButton, {}, pixel);
        }
    }

    void play() {
        note("play");
        if (m_random.chance(0.2)) {
            QTest::keyClick(m_editor.page().workspace().gameView(), Qt::Key_Escape);
            return;
        }
        Game& game = m_editor.game();
        game.releaseAllKeys();
        game.pressKey(Qt::Key_W);
        game.pressKey(anyOf(std::array{Qt::Key_A, Qt::Key_D, Qt::Key_S, Qt::Key_R, Qt::Key_Space, Qt::Key_Return}));
        for (int frame = m_random.below(20); frame > 0; --frame) {
            game.advance(0.2);
        }
    }

    /// An answer may open another dialog, and a timer does not fire again while it is being served.
    void answerLater() {
        QTimer::singleShot(0, &m_answerer, [this] {
            if (QWidget* popup = QApplication::activePopupWidget()) {
                popup->close();
            } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                answer(*dialog);
            }
        });
    }

    void answer(QDialog& dialog) {
        if (dialog.objectName() == "job") {
            return;
        }
        // What it chooses might be barred.
        const bool isSearch = dynamic_cast<CommandSearch*>(&dialog) != nullptr;
        const bool isFirstTime = !dialog.property("wasAnswered").toBool();
        dialog.setProperty("wasAnswered", true);
        if (auto* box = qobject_cast<QMessageBox*>(&dialog)) {
            box->buttons()[m_dialogRandom.below(box->buttons().size())]->click();
        } else if (!isFirstTime || m_dialogRandom.chance(0.2) || isSearch) {
            dialog.reject();
        } else if (auto* files = qobject_cast<QFileDialog*>(&dialog)) {
            chooseFile(*files);
        } else {
            dialog.accept();
        }
    }

    void chooseFile(QFileDialog& dialog) {
        const QString ending = QRegularExpression(R"(\*(\.\w+))").match(dialog.selectedNameFilter()).captured(1);
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(m_folder.filePath(QString("file %1").arg(m_dialogRandom.below(2)) + ending));
        QTest::keyClick(name, Qt::Key_Return);
    }

    Editor& m_editor;
    QDir m_folder;
    Random m_random;
    Random m_dialogRandom; ///< Of its own, since whether a progress bar comes first depends on the clock.
    Qt::MouseButton m_heldButton = Qt::NoButton;
    QTimer m_answerer;
};

/// Empty if the track would open again as it is, and the bake that followed the edits is the one that it would get.
std::string faultOf(Document& document) {
    const Result<Track> reread = readTrack(writeTrack(document.track()));
    if (!reread || *reread != document.track()) {
        return "it does not read back: " + errorOf(reread);
    }
    document.finishChecking();
    Level fresh = bake(document.track(), document.baked().assets).level;
    fresh.name = document.name();
    return writeLevel(fresh) == writeLevel(document.baked().level) ? "" : "its bake is not that of a fresh start";
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// CHICANE_MONKEY_SEED and CHICANE_MONKEY_SECONDS make it another run, or a longer one.
    void nothingBreaks() {
        constexpr int leastSteps = 600;
        const QDeadlineTimer end(1000 * qEnvironmentVariableIntValue("CHICANE_MONKEY_SECONDS"));
        // Whatever a dialog proposes by default is in here too.
        const QTemporaryDir home;
        qputenv("HOME", home.path().toLocal8Bit());
        QDir::setCurrent(home.path());

        Editor editor;
        editor.run("liveLab");
        editor.window.open(samplePaths().front());
        Monkey monkey(editor, home.path(), qEnvironmentVariableIntValue("CHICANE_MONKEY_SEED"));
        const auto hasDoneAll = [&] {
            return std::ranges::all_of(std::array{"mouse", "tool", "undo", "play", "open", "save"},
                                       [&](const char* deed) { return monkey.deeds.contains(deed); });
        };
        int step = 1;
        for (; step <= leastSteps || !end.hasExpired() || (!hasDoneAll() && step < 5 * leastSteps); ++step) {
            monkey.act();
            if (step % 50 == 0) {
                QCOMPARE(fmt::format("step {}: {}", step, faultOf(editor.document())), fmt::format("step {}: ", step));
            }
        }
        qInfo("%d steps of %zu kinds", step - 1, monkey.deeds.size());
        QVERIFY(hasDoneAll());
        QVERIFY2(monkey.deeds["play"] < step / 2, "it could not leave the game");
    }
};

CHICANE_TEST(widgets_monkey_test, MonkeyTest, QApplication)
#include "monkey_test.moc"
