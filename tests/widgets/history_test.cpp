#include "core/edits/map_edits.h"
#include "core/level/level_file.h"
#include "formats/track/track_file.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/inspector/inspector_fields.h"

#include <QApplication>

using namespace chicane;
using namespace chicane::test;

namespace {

/// Makes one random edit in the window: with a tool, a command, the inspector or a quick fix.
class RandomEditor {
public:
    /// One that builds upwards uses the levels, arcs, devices and props in place of the flat tools.
    RandomEditor(Editor& editor, std::uint64_t seed, bool buildsUpwards)
        : m_editor(editor), m_random(seed), m_buildsUpwards(buildsUpwards) {
        editor.document().random() = Random(seed);
    }

    void edit() {
        m_editor.plan().frame(m_editor.track().size().bounds().grown(cellSize));
        const int choice = m_random.below(20);
        if (choice < 8) {
            useTool();
        } else if (choice < 16) {
            runCommand();
        } else if (choice < 19) {
            useInspector();
        } else {
            changeMap();
        }
    }

private:
    template <typename Items>
    auto anyOf(const Items& items) {
        return items[m_random.below(std::size(items))];
    }

    /// Often on an object, where the tools do more.
    Vec3 anyPlace() {
        const Box map = m_editor.track().size().bounds().grown(cellSize / 2);
        std::vector<Vec3> points;
        forEachObject(m_editor.track(), [&](const auto& object) {
            std::ranges::copy_if(pointsOf(object), std::back_inserter(points),
                                 [&](const Vec3& point) { return map.contains(flat(point)); });
        });
        if (!points.empty() && m_random.chance(0.4)) {
            return anyOf(points);
        }
        const double x = m_random.between(map.min.x, map.max.x);
        return {x, 0, m_random.between(map.min.z, map.max.z)};
    }

    void useTool() {
        if (m_buildsUpwards) {
            m_editor.run(anyOf(std::array{"select", "road", "tile", "eraser", "arc-road", "arc-road", "wall",
                                          "force-field", "teleporter", "prop", "ring"}));
            m_editor.tools().setLevel(m_random.below(3));
        } else {
            m_editor.run(anyOf(std::array{"select", "road", "tile", "eraser", "waypoint", "ramp", "beam", "beam",
                                          "marker", "markFinish", "line", "rectangle", "fill", "random"}));
        }
        if (m_editor.tools().isCurrent("tile") && !m_editor.tools().brush().isRandom) {
            m_editor.tools().paintWith({anyOf(city()->allTiles())->ref});
        }
        if (m_editor.tools().hasChainToolInHand() && m_editor.hint().contains("to start a")) {
            // Off the map's corner there is nothing to click on, so this only begins a chain.
            m_editor.click(Vec3{-60, 0, -60});
        } else if (m_editor.tools().isCurrent("teleporter") && m_editor.hint().contains("entrance")) {
            m_editor.click(Vec3{10, 0, 10});
        }
        const ObjectTable<Waypoint>& waypoints = m_editor.track().waypoints;
        const bool takesWaypoint = m_editor.tools().isCurrent("waypoint") && !waypoints.empty() &&
                                   m_editor.track().size().bounds().contains(flat(waypoints.begin()->position));
        const Vec3 from = takesWaypoint && m_random.chance(0.5) ? waypoints.begin()->position : anyPlace();
        const Vec3 to = m_random.chance(0.3) ? from : anyPlace();
        m_editor.drag({from, to}, m_random.chance(0.2) ? Qt::ShiftModifier : Qt::NoModifier);
    }

    void selectSomething() {
        const Track& track = m_editor.track();
        const Vec3 first = anyPlace();
        const Vec3 second = anyPlace();
        Selection selection = selectionIn(track, {glm::min(first, second), glm::max(first, second)});
        if (m_random.chance(0.5)) {
            selection.cells.clear();
        }
        std::vector<ObjectRef> chains;
        forEachChain(track, [&](const auto& chain) { chains.push_back(refOf(chain)); });
        if (!chains.empty() && m_random.chance(0.3)) {
            selection = Selection::ofPoint(anyOf(chains), 1);
        } else if (!chains.empty() && m_buildsUpwards && m_random.chance(0.6)) {
            selection = Selection::of(anyOf(chains));
        }
        m_editor.tools().reveal(selection);
    }

    void runCommand() {
        constexpr std::array ids{"cut",        "paste",       "pasteInPlace", "duplicate",    "delete",   "turnRight",
                                 "flipAcross", "nudgeLeft",   "raise",        "drop",         "decorate", "mend",
                                 "editRoute",  "deriveAgain", "followRoad",   "reverseRoute", "mainWay",  "unlink",
                                 "circle",     "smooth",      "oneSpeed",     "reverseBeam",  "split",    "join"};
        constexpr std::array upwardIds{"helixLeft",  "loop",  "bank", "beamAlong", "raise", "drop",
                                       "flipAcross", "split", "join", "duplicate", "mend",  "reverseRoute"};
        // The upward ones take turns, since they get too few rounds for chance to reach them all.
        const char* id = m_buildsUpwards ? upwardIds[m_commandsRun++ % upwardIds.size()] : anyOf(ids);
        QAction* action = m_editor.page().commands().action(id);
        // Most commands need a particular sort of selection.
        const int steps = m_editor.document().history().index();
        for (int tries = 0;
             tries < 6 && m_editor.document().history().index() == steps && !m_editor.tools().isCurrent("stamp");
             ++tries) {
            selectSomething();
            action->trigger();
        }
        if (m_editor.tools().isCurrent("stamp")) {
            m_editor.click(anyPlace());
            m_editor.key(Qt::Key_Escape);
        }
    }

    void useInspector() {
        selectSomething();
        const Track track = m_editor.track();
        const Field field = anyOf(fieldsOf(m_editor.document().baked(), m_editor.document().selection(), {}));
        if (const auto* number = std::get_if<Field::Number>(&field.control)) {
            m_editor.document().applyChange("Change a Number",
                                            number->edit(track, std::round(m_random.between(-5, 90))));
        } else if (const auto* text = std::get_if<Field::Text>(&field.control)) {
            m_editor.document().applyChange("Change a Text", text->edit(track, QString::number(m_random.below(99))));
        } else if (const auto* property = std::get_if<Field::NewProperty>(&field.control)) {
            m_editor.document().applyChange("Add Property",
                                            property->edit(track, QString::number(m_random.below(9)), true));
        }
    }

    void changeMap() {
        const Track& track = m_editor.track();
        if (m_random.chance(0.5)) {
            const TileRef from = anyOf(city()->allTiles())->ref;
            m_editor.document().apply("Replace Tiles",
                                      replaceTiles(track, *city(), from, anyOf(city()->allTiles())->ref));
        } else {
            m_editor.document().applyDespiteLocks("Resize the Map",
                                                  resizeMap(track, {17 + m_random.below(4), 18}, {1, 2}));
        }
    }

    Editor& m_editor;
    Random m_random;
    bool m_buildsUpwards;
    std::size_t m_commandsRun = 0;
};

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Editor> m_editor;
    QTemporaryDir m_folder;

    std::string savedBytes() const { return writeTrack(m_editor->track()); }

    /// What the editor holds of the track equals what opening its file would give.
    bool isFresh() {
        Document& document = m_editor->document();
        const Baked fresh = bake(must(readTrack(savedBytes())), document.baked().assets);
        return document.finishChecking() && document.shown().track == fresh.track &&
               document.problems() == check(fresh) && writeLevel(document.shown().level) == writeLevel(fresh.level) &&
               document.baked().waypointIds == fresh.waypointIds;
    }

private Q_SLOTS:
    void initTestCase() {
        m_editor = std::make_unique<Editor>();
        // Drawing each step in software would take most of the time.
        m_editor->key(Qt::Key_F3);
    }
    void cleanupTestCase() { m_editor.reset(); }

    void everyUndoAndRedoGivesTheBytesOfItsStep() {
        QUndoStack& history = m_editor->document().history();
        QStringList unseen{"Draw Arc Road",
                           "Draw Wall",
                           "Place Force Field",
                           "Place Teleporter",
                           "Place Prop",
                           "Add a Helix",
                           "Add a Loop",
                           "Bank the Bends",
                           "Paint Road",
                           "Paint Tiles",
                           "Scatter Tiles",
                           "Erase",
                           "Move",
                           "Place Ramp",
                           "Draw Beam",
                           "Place Finish",
                           "Move Waypoint",
                           "Cut",
                           "Paste",
                           "Duplicate",
                           "Delete",
                           "Turn",
                           "Flip",
                           "Nudge",
                           "Drop to the Ground",
                           "Decorate",
                           "Edit Route",
                           "Derive Again",
                           "Follow the Road",
                           "Reverse the Route",
                           "Choose the Main Way",
                           "Unlink",
                           "Make a Circle",
                           "Smooth",
                           "One Speed",
                           "Reverse Beam",
                           "Split Beam",
                           "Join Beams",
                           "Change a Number",
                           "Change a Text",
                           "Add Property",
                           "Replace Tiles",
                           "Resize the Map"};
        int refusals = 0;
        const QObject counter;
        connect(&m_editor->document(), &Document::refused, &counter, [&] { ++refusals; });
        // Any change to a sample or a tool sends the monkey another way, so it goes on until it has done everything.
        for (std::uint64_t seed = 0; seed < 16 || (seed < 40 && !unseen.empty()); ++seed) {
            const bool buildsUpwards = seed >= 12 && seed / 4 % 2 == 1;
            const auto names = buildsUpwards ? std::array{"highline", "orbit"} : std::array{"two-ways", "slingshot"};
            m_editor->tools().setChainMode(ChainMode::Points);
            m_editor->load(sample(names[seed % 2]).track);
            RandomEditor monkey(*m_editor, seed, buildsUpwards);
            std::vector<std::string> steps{savedBytes()};
            for (int round = 0; round < 45; ++round) {
                const int before = history.index();
                monkey.edit();
                const std::string place =
                    fmt::format("seed {}, round {}, {}", seed, round, history.undoText().toStdString());
                if (history.index() == before) {
                    QVERIFY2(savedBytes() == steps[before], place.c_str());
                    continue;
                }
                QVERIFY2(history.index() == before + 1 && savedBytes() != steps[before] && isFresh(), place.c_str());
                unseen.removeAll(history.undoText());
                steps.resize(history.index());
                steps.push_back(savedBytes());
                if (round % 9 == 0) {
                    m_editor->run("undo");
                    QVERIFY2(savedBytes() == steps[before] && isFresh(), place.c_str());
                }
            }
            while (history.canUndo()) {
                m_editor->run("undo");
                QVERIFY(savedBytes() == steps[history.index()] && (seed % 4 != 0 || isFresh()));
            }
            QVERIFY(!m_editor->window.isWindowModified());
            while (history.canRedo()) {
                m_editor->run("redo");
                QCOMPARE(savedBytes(), steps[history.index()]);
            }
            QVERIFY(isFresh());
        }
        QVERIFY(refusals > 20);
        QVERIFY2(unseen.empty(), qPrintable(unseen.join(", ")));
    }

    void aRefusedEditLeavesTheTrackAndUndoAlone() {
        Editor& editor = *m_editor;
        editor.load(loopTrack());
        editor.key(Qt::Key_T);
        editor.click(middleOf(5, 4));
        const Track before = editor.track();
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(editor.hint().contains("off the map") && editor.track() == before);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.track() == loopTrack());
    }

    void anInterruptedDragLeavesNoTrace() {
        Editor& editor = *m_editor;
        Track track = loopTrack();
        track.beams.put(
            {.id = "b",
             .points = {{{middleOf(4, 5) + up * 6.0, {60, 0, 0}}}, {{middleOf(7, 5) + up * 6.0, {60, 0, 0}}}}});
        const QString path = m_folder.filePath("interrupted.track");
        must(saveTrack(track, path));
        const std::vector<std::function<void()>> interruptions{
            [&] { editor.key(Qt::Key_Escape); },
            [&] { editor.key(Qt::Key_Z, Qt::ControlModifier); },
            [&] { editor.key(Qt::Key_Delete); },
            [&] { editor.key(Qt::Key_S, Qt::ControlModifier); },
            [&] { editor.key(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier); },
            [&] { editor.key(Qt::Key_I); },
            [&] { editor.plan().clearFocus(); },
            [&] {
                editor.key(Qt::Key_F5);
                editor.key(Qt::Key_Escape);
            },
        };
        const Vec3 onRoad = middleOf(7, 6) + Vec3{-34, 0, 0};
        const std::vector<std::pair<QStringList, Vec3>> drags{{{"road"}, onRoad},
                                                              {{"tile"}, onRoad},
                                                              {{"rectangle"}, onRoad},
                                                              {{"random"}, onRoad},
                                                              {{"eraser"}, onRoad},
                                                              {{"waypoint"}, onRoad},
                                                              {{"ramp"}, onRoad},
                                                              {{"marker"}, onRoad},
                                                              {{"beam"}, middleOf(7, 5)},
                                                              {{"selectAll"}, onRoad},
                                                              {{"selectAll", "copy", "paste"}, onRoad}};
        for (const auto& [commands, from] : drags) {
            for (const auto& interrupt : interruptions) {
                must(editor.document().open(path));
                for (const QString& id : commands) {
                    editor.run(id);
                }
                editor.press(from);
                editor.hover(middleOf(6, 4));
                QVERIFY2(editor.document().shown().track != track, qPrintable(commands.back()));
                interrupt();
                editor.release();
                editor.key(Qt::Key_R);
                QCoreApplication::processEvents();
                QVERIFY2(editor.document().shown().track == track && must(loadTrack(path)) == track,
                         qPrintable(commands.back()));
                QCOMPARE(editor.document().history().count(), 0);
            }
        }
    }
};

CHICANE_TEST(widgets_history_test, HistoryTest, QApplication)
#include "history_test.moc"
