#include "core/edits/objects/object_edits.h"
#include "core/edits/tiles/tile_edits.h"
#include "formats/circuits/circuit_file.h"
#include "tests/bench/bench.h"
#include "tests/support/fixtures.h"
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

namespace {

void runUntil(const std::function<bool()>& isDone) {
    while (!isDone()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// `editAt` is given a place on the lap, from 0 to 1.
void timeWaits(const char* what, const Track& track, const std::function<Track(const Baked&, double)>& editAt) {
    constexpr int edits = 15;
    for (const bool has3d : {false, true}) {
        const QTemporaryDir folder;
        Profile profile(folder.path(), folder.path());
        MainWindow window(profile);
        Document& document = window.session().document;
        Workspace& workspace = window.page().workspace();
        const LiveLab& lab = window.page().labBench().lab();
        document.reset(track, {});
        workspace.showViews(has3d ? Workspace::Views::Both : Workspace::Views::Plan);
        window.show();
        const auto isSettled = [&] {
            return !lab.isQuickRunStale() && !document.isChecking() && (!has3d || workspace.viewport().isSettled());
        };
        runUntil([&] { return isSettled() && !lab.isFullRunStale(); });
        std::vector<double> waits;
        for (int index = 0; index < edits; ++index) {
            const Track edited = editAt(document.baked(), (index * 7 % edits + 0.5) / edits);
            waits.push_back(secondsTakenBy([&] {
                document.apply("Edit", edited);
                runUntil([&] { return !lab.isQuickRunStale(); });
            }));
            runUntil(isSettled);
        }
        fmt::print("{}, {}: a lap of {:.0f} s shows {:.0f} ms after an edit ({:.0f} to {:.0f})\n", what,
                   has3d ? "with both views" : "in the plan", lab.quickRun().lap.seconds.value(),
                   1000 * medianOf(waits), 1000 * std::ranges::min(waits), 1000 * std::ranges::max(waits));
    }
}

Track withSlowZoneAt(const Baked& baked, double share) {
    const std::vector<RouteWaypoint>& gates = baked.level.route->waypoints;
    const RouteWaypoint& gate = gates[static_cast<std::size_t>(share * static_cast<double>(gates.size()))];
    Track track = baked.track;
    track.objects.put({"mud", "slow-zone", gate.position, headingDegrees(gate.gateNormal)});
    return track;
}

} // namespace

void labWaits(const AssetsPointer& assets) {
    timeWaits("Moving a slow zone in a city", generateTrack(*assets, {1, RaceMode::Circuit, 72}).value(),
              withSlowZoneAt);
    const Result<CircuitSurveys> surveys = loadCircuits(test::dataPath("circuits/tracks/Spa.csv"));
    if (!surveys) {
        fmt::print("Skipped: {}\n", surveys.error().message);
        return;
    }
    const Track spa = trackFromSurvey(surveys->front()).value();
    timeWaits("Moving a slow zone on Spa", spa, withSlowZoneAt);
    timeWaits("Moving a point of Spa", spa, [](const Baked& baked, double share) {
        Track track = baked.track;
        ArcRoad road = *track.arcRoads.begin();
        road.points[static_cast<std::size_t>(share * static_cast<double>(road.points.size()))].position.x += 2;
        track.arcRoads.put(road);
        return track;
    });
}

void liveLab(const AssetsPointer& assets) {
    const QTemporaryDir folder;
    Profile profile(folder.path(), folder.path());
    MainWindow window(profile);
    Document& document = window.session().document;
    LiveLab& lab = window.page().labBench().lab();
    document.reset(generateTrack(*assets, {1, RaceMode::Circuit, 72}).value(), {});
    window.show();
    runUntil([&] { return !lab.isFullRunStale() && window.page().workspace().viewport().isSettled(); });

    const Placement grid = document.baked().level.grid.value();
    const auto rampAt = [&](double ahead) {
        return putObject(document.track(), Ramp{"ramp", grid.toWorld({0, 0, ahead}), headingDegrees(grid.forward)});
    };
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
