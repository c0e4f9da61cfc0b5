#include "core/edits/terrain/landscapes.h"
#include "formats/circuits/circuit_file.h"
#include "tests/bench/bench.h"
#include "tests/support/free_roads.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/commands/lab_bench.h"

#include <numeric>

namespace chicane::bench {
namespace {

using test::Editor;
using test::middleOf;

constexpr int smallMapCells = 68;
constexpr int movesPerGesture = 20;

/// Among the scenery, across a border between chunks.
Vec3 placeOfMove(int move) {
    return middleOf(22 + move, 30);
}

/// The seconds that each frame of some work took.
using Frames = std::vector<double>;

class Desk {
public:
    explicit Desk(const Track& track) {
        m_editor.run("liveLab");
        m_editor.load(track);
        m_editor.run("showPlan");
        settle();
    }

    /// Four points in turn, from all round the road.
    Frames roadDrags() {
        m_editor.tools().take("arc-road");
        const std::vector<RoadPoint> points = m_editor.track().arcRoads.begin()->points;
        Frames frames;
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            const Vec3 point = points[quarter * points.size() / 4].position;
            m_editor.plan().frame(Box{point, point}.grown(7 * cellSize));
            std::ranges::copy(
                dragAndTakeBack([&](int move) { return point + Vec3{1, 0, 0.5} * (move == 0 ? 0.0 : 8.0 + move); }),
                std::back_inserter(frames));
        }
        return frames;
    }

    Desk(const Assets& assets, int mapCells) {
        Track track = busyMap(assets, mapCells);
        const Vec3 velocity{0, 0, 60};
        const Vec3 end = placeOfMove(0) + up * beamRideHeight;
        track.beams.put({.id = "dragged", .points = {{{end - 6.0 * velocity, velocity}}, {{end, velocity}}}});
        m_editor.run("liveLab");
        m_editor.load(track);
        m_editor.run("showPlan");
        settle();
        m_editor.plan().frame({middleOf(20, 22), middleOf(44, 36)});
    }

    Frames stroke() {
        m_editor.tools().take("road");
        return dragAndTakeBack();
    }

    /// At the same zoom on any map.
    Frames sculpt(const char* views) {
        m_editor.run(views);
        m_editor.plan().frame({middleOf(20, 22), middleOf(44, 36)});
        m_editor.tools().take("terrain");
        return dragAndTakeBack();
    }

    Frames beamDrag() {
        m_editor.tools().take("beam");
        return dragAndTakeBack();
    }

    Frames undo() {
        m_editor.tools().take("road");
        m_editor.drag({placeOfMove(0), placeOfMove(movesPerGesture)});
        Frames frames;
        for (const char* command : {"undo", "redo", "undo", "redo", "undo"}) {
            settle();
            frames.push_back(frameOf([&] { m_editor.run(command); }));
        }
        return frames;
    }

    Frames panWholeMap() { return pan(m_editor.track().size().bounds()); }

    /// The most work for the plan is where tiles are only just large enough to be drawn one by one.
    Frames panSmallTiles() {
        const Vec3 middle = m_editor.track().size().bounds().centre();
        const double halfHeight = cellSize * m_editor.plan().height() / (2 * (leastSpritePixels + 0.5));
        return pan(Box{middle, middle}.grown(halfHeight));
    }

    /// The windows share a display, and one that is covered paints nothing.
    void bringForward() {
        m_editor.window.raise();
        settle();
    }

private:
    void settle() {
        const LiveLab& lab = m_editor.window.page().labBench().lab();
        constexpr int patienceMilliseconds = 120'000;
        const auto isIdle = [&] { return !m_editor.document().isChecking() && !lab.isQuickRunStale(); };
        if (!QTest::qWaitFor(isIdle, patienceMilliseconds)) {
            throw std::runtime_error("the editor did not settle");
        }
    }

    /// With all that the window then does, the repaint of the plan included.
    static double frameOf(const std::function<void()>& act) {
        return secondsTakenBy([&] {
            act();
            QCoreApplication::processEvents();
        });
    }

    Frames pan(const Box& view) {
        m_editor.plan().frame(view);
        Frames frames;
        for (int move = 0; move < movesPerGesture; ++move) {
            frames.push_back(frameOf([&] { m_editor.plan().panTo(view.centre() + view.size() * (move / 400.0)); }));
        }
        return frames;
    }

    Frames dragAndTakeBack(const std::function<Vec3(int)>& placeOf = placeOfMove) {
        const Track before = m_editor.track();
        settle();
        Frames frames{frameOf([&] { m_editor.press(placeOf(0)); })};
        for (int move = 1; move <= movesPerGesture; ++move) {
            frames.push_back(frameOf([&] { m_editor.hover(placeOf(move)); }));
        }
        frames.push_back(frameOf([&] { m_editor.release(); }));
        if (m_editor.track() == before) {
            throw std::runtime_error("the gesture changed nothing");
        }
        m_editor.run("undo");
        return frames;
    }

    Editor m_editor;
};

/// The same work at two desks, and then the frames of the second.
void compareDesks(std::string_view what, std::string_view smallName, Desk& small, std::string_view largeName,
                  Desk& large, const std::function<Frames(Desk&)>& work) {
    Frames onLarge;
    const auto contender = [&](Desk& desk) -> Contender {
        return [&, own = &desk] {
            own->bringForward();
            const Frames frames = work(*own);
            if (own == &large) {
                onLarge.insert(onLarge.end(), frames.begin(), frames.end());
            }
            return static_cast<double>(frames.size()) / std::reduce(frames.begin(), frames.end());
        };
    };
    compare(what, smallName, contender(small), largeName, contender(large), "frames");
    std::ranges::sort(onLarge);
    fmt::print("  On the second a frame takes {:.1f} ms; 95% take at most {:.1f}, and the longest {:.1f}\n",
               1000 * medianOf(onLarge), 1000 * onLarge[onLarge.size() * 95 / 100], 1000 * onLarge.back());
}

} // namespace

void roadDragging(const AssetsPointer& /*assets*/) {
    const Result<CircuitSurveys> spa = loadCircuits(test::dataPath("circuits/tracks/Spa.csv"));
    if (!spa) {
        fmt::print("Skipped: {}\n", spa.error().message);
        return;
    }
    Desk oval(test::trackOfRoads({scaledBy(test::ovalRoad("circuit"), 0.5)}));
    Desk circuit(trackFromSurvey(spa->front()).value());
    compareDesks("Dragging a point of an arc road", "an oval of 480 m", oval, "Spa", circuit, &Desk::roadDrags);
}

void sculpting(const AssetsPointer& /*assets*/) {
    const auto hillsOf = [](int cells) {
        return replaceTerrain({.tiles = TileMap({cells, cells})}, landscapeOf({cells, cells}, LandStyle::Hills, 1))
            .value();
    };
    Desk small(hillsOf(smallMapCells));
    Desk large(hillsOf(256));
    for (const auto& [name, views] :
         {std::pair("Sculpting in the plan", "showPlan"), {"Sculpting with both views", "showBoth"}}) {
        compareDesks(name, "68 x 68 map", small, "256 x 256 map", large,
                     [command = views](Desk& desk) { return desk.sculpt(command); });
    }
}

void editing(const AssetsPointer& assets) {
    Desk small(*assets, smallMapCells);
    Desk large(*assets, maxMapCells);
    const std::vector<std::pair<std::string_view, Frames (Desk::*)()>> deeds{
        {"A brush stroke", &Desk::stroke},
        {"A beam drag", &Desk::beamDrag},
        {"An undo", &Desk::undo},
        {"Panning the whole map", &Desk::panWholeMap},
        {"Panning over small tiles", &Desk::panSmallTiles}};
    for (const auto& [name, deed] : deeds) {
        compareDesks(name, "68 x 68 map", small, "1024 x 1024 map", large, deed);
    }
}

} // namespace chicane::bench
