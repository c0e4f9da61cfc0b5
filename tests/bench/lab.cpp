#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "tests/bench/bench.h"
#include "widgets/commands/lab_bench.h"
#include "widgets/window/main_window.h"

#include <QApplication>
#include <QTemporaryDir>

namespace chicane::bench {

void forks(const AssetsPointer& assets) {
    const auto analysing = [&](int count) -> Contender {
        std::vector<std::vector<Cell>> roads{{{1, 4}, {5 * count + 14, 4}}};
        for (int x = 10; x < 10 + 5 * count; x += 5) {
            roads.push_back({{x, 4}, {x, 2}, {x + 3, 2}, {x + 3, 4}});
        }
        Track track = trackFromRoads(*assets, {5 * count + 16, 8}, roads).value();
        track = paintTiles(track, *assets, {"city", "start"}, 1, std::array{Cell{3, 4}}).value();
        return [ladder = bake(track, assets), count] {
            Task task;
            return count / secondsTakenBy([&] { lab::analyse(ladder, task).value(); });
        };
    };
    compare("Analysing a ladder of forks", "160 forks", analysing(160), "40 forks", analysing(40), "forks");
}

void liveLab(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    MainWindow window(profile);
    Document& document = window.session().document;
    LiveLab& lab = window.page().labBench().lab();
    document.reset(generateTrack(*assets, {1, RaceMode::Circuit, 72}).value(), {});
    window.show();
    const auto runUntil = [](const auto& isDone) {
        while (!isDone()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    };
    runUntil([&] { return !lab.isFullRunStale() && window.page().workspace().viewport().isSettled(); });

    const Placement grid = document.baked().level.grid.value();
    const auto rampAt = [&](double ahead) {
        return putObject(document.track(), Ramp{"ramp", grid.toWorld({0, 0, ahead}), headingDegrees(grid.forward)});
    };
    std::array<double, 9> waits{};
    for (double& wait : waits) {
        wait = secondsTakenBy([&] {
            document.apply("Move Ramp", rampAt(10 + static_cast<double>(&wait - waits.data())));
            runUntil([&] { return !lab.isQuickRunStale(); });
        });
        runUntil([&] { return window.page().workspace().viewport().isSettled(); });
    }
    std::ranges::sort(waits);
    fmt::print("A lap of {:.1f} s is raced again {:.0f} ms after an edit ({:.0f} to {:.0f})\n",
               lab.quickRun().lap.seconds.value(), 1000 * waits[waits.size() / 2], 1000 * waits.front(),
               1000 * waits.back());

    const auto dragging = [&](bool isOn) -> Contender {
        return [&, isOn] {
            constexpr int moves = 30;
            lab.setOn(isOn);
            const double seconds = secondsTakenBy([&] {
                for (int move = 0; move < moves; ++move) {
                    document.preview(rampAt(20 + move).value(), Selection::of({Category::Ramp, "ramp"}));
                    const int before = window.page().workspace().viewport().frameCount();
                    runUntil([&] { return window.page().workspace().viewport().frameCount() > before; });
                }
            });
            document.endPreview();
            return moves / seconds;
        };
    };
    compare("Dragging a ramp in both views", "lab on", dragging(true), "lab off", dragging(false), "frames");
}

} // namespace chicane::bench
