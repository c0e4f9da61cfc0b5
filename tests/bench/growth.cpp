#include "core/analysis/lab/lab.h"
#include "core/edits/objects/object_edits.h"
#include "core/edits/terrain/landscapes.h"
#include "core/edits/tiles/brush_shapes.h"
#include "core/edits/tiles/tile_edits.h"
#include "formats/packs/pack_export.h"
#include "tests/bench/bench.h"
#include "widgets/document/document.h"

#include <fstream>
#include <malloc.h>

namespace chicane::bench {
namespace {

/// A line of the kernel's account of this process.
double kibibytesOf(std::string_view name) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(name)) {
            return std::stod(line.substr(name.size() + 1));
        }
    }
    throw std::runtime_error("the kernel does not tell the memory in use");
}

struct Cost {
    double seconds = 0;
    double kibibytes = 0; ///< At the peak, over what was in use before.
};

Cost costOf(const std::function<void()>& work) {
    malloc_trim(0);
    constexpr int resetPeak = 5;
    std::ofstream("/proc/self/clear_refs") << resetPeak;
    const double before = kibibytesOf("VmRSS");
    const double seconds = secondsTakenBy(work);
    return {seconds, kibibytesOf("VmHWM") - before};
}

Track longRoad(const Assets& assets, int tiles) {
    return generateTrack(assets, {1, RaceMode::Circuit, tiles}).value();
}

Track circuitOn(const Assets& assets, int size) {
    return paintRoad({.tiles = TileMap({size, size})}, assets, ringOfCells({2, 2}, {12, 10})).value();
}

/// One to a cell, on the grass.
Track manyObjects(const Assets& assets, int count) {
    constexpr int perRow = 200;
    Track track = circuitOn(assets, 256);
    for (int index = 0; index < count; ++index) {
        const std::string id = std::to_string(index);
        const Vec3 place = Cell{index % perRow, 16 + index / perRow}.centre();
        if (index % 3 == 0) {
            track.ramps.put({id, place});
        } else if (index % 3 == 1) {
            track.props.put({id, {"city", "crate"}, place});
        } else {
            track.forceFields.put({id, place});
        }
    }
    return track;
}

/// One beam that runs to and fro over the grass.
Track longBeam(const Assets& assets, int points) {
    constexpr int perRow = 200;
    Track track = circuitOn(assets, 256);
    Beam beam{.id = "long"};
    for (int index = 0; index < points; ++index) {
        const int row = index / perRow;
        const bool goesEast = row % 2 == 0;
        const Cell cell{4 + (goesEast ? index % perRow : perRow - 1 - index % perRow), 16 + row};
        beam.points.push_back({{cell.centre() + up * beamRideHeight, {goesEast ? 60 : -60, 0, 0}}});
    }
    track.beams.put(beam);
    return track;
}

Track longCircuit(const Assets& assets, int tiles) {
    return generateTrack(assets, TrackStyle::Circuit, {1, RaceMode::Circuit, tiles}).value();
}

Track longStage(const Assets& assets, int tiles) {
    return generateTrack(assets, TrackStyle::Rally, {1, RaceMode::Sprint, tiles}).value();
}

/// Wooded hills round a small circuit.
Track wideLand(const Assets& assets, int cells) {
    Track track = circuitOn(assets, std::lround(std::sqrt(cells)));
    track.terrain = landscapeOf(track.size(), LandStyle::Hills, 1);
    return track;
}

using Job = std::function<void(const Baked&)>;

void compareGrowth(std::string_view name, const Job& job, const Baked& small, const Baked& large) {
    constexpr int rounds = 3;
    std::vector<double> timeRatios;
    Cost less;
    Cost more;
    for (int round = 0; round < rounds; ++round) {
        less = costOf([&] { job(small); });
        more = costOf([&] { job(large); });
        timeRatios.push_back(more.seconds / less.seconds);
    }
    fmt::print("  {:<12} time x{:<5.1f} ({:.1f} to {:.1f} ms), memory x{:<5.1f} ({:.0f} to {:.0f} KiB)\n", name,
               medianOf(timeRatios), 1000 * less.seconds, 1000 * more.seconds,
               more.kibibytes / std::max(less.kibibytes, 1.0), less.kibibytes, more.kibibytes);
    std::fflush(stdout);
}

double bytesInUse() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// What clearing the history gives back.
double kibibytesPerStep(const Track& track, const std::function<Result<Track>(const Document&, int step)>& edit) {
    constexpr int steps = 1000;
    Document document;
    document.reset(track, {});
    document.finishChecking();
    for (int step = 0; step < steps; ++step) {
        document.apply("Edit", edit(document, step));
    }
    document.finishChecking();
    if (document.history().count() != steps) {
        throw std::runtime_error("an edit left no step");
    }
    const double held = bytesInUse();
    document.history().clear();
    return (held - bytesInUse()) / steps / 1024;
}

} // namespace

void growth(const AssetsPointer& assets) {
    struct Subject {
        std::string_view name;
        Track (*make)(const Assets&, int);
        int count;
    };
    // The shorter road is there because the Virtual Boy refuses the longer.
    for (const auto& [name, make, count] :
         {Subject{"road tiles", longRoad, 30}, Subject{"road tiles", longRoad, 150},
          Subject{"tiles' lengths of free-form circuit", longCircuit, 50},
          Subject{"tiles' lengths of rally stage", longStage, 50}, Subject{"cells of terrain", wideLand, 68 * 68},
          Subject{"objects", manyObjects, 2000}, Subject{"beam points", longBeam, 1000}}) {
        const Baked small = bake(make(*assets, count), assets);
        const Baked large = bake(make(*assets, 10 * count), assets);
        fmt::print("From {} to {} {}:\n", count, 10 * count, name);
        compareGrowth("bake", [](const Baked& baked) { bake(baked.track, baked.assets); }, small, large);
        compareGrowth("check", [](const Baked& baked) { check(baked); }, small, large);
        compareGrowth(
            "analyse",
            [](const Baked& baked) {
                Task task;
                lab::analyse(baked, task).value();
            },
            small, large);
        for (const PackTarget* target : allTargets()) {
            std::string refusal;
            const Job build = [&](const Baked& baked) {
                if (const Result<NamedFiles> files = target->build({"Bench", {baked}}); !files) {
                    refusal = files.error().message;
                }
            };
            compareGrowth(target->id, build, small, large);
            if (!refusal.empty()) {
                fmt::print("    That was a refusal: {}\n", refusal);
            }
        }
    }
}

void undoMemory(const AssetsPointer& assets) {
    const auto paintCell = [](const Document& document, int step) {
        const std::array cell{Cell{16 + step % 40, 16 + step / 40}};
        return paintTiles(document.track(), document.assets(), {"city", "water"}, 0, cell);
    };
    const auto moveRamp = [](const Document& document, int step) {
        return putObject(document.track(), Ramp{"moved", Cell{16 + step % 40, 16 + step / 40, 8}.centre()});
    };
    const Track small = busyMap(*assets, 68);
    const Track large = busyMap(*assets, maxMapCells);
    const auto report = [&](std::string_view name, const auto& edit) {
        fmt::print("A thousand steps that each {}: {:.1f} KiB each on the 68 x 68 map, {:.1f} on the 1024 x 1024\n",
                   name, kibibytesPerStep(small, edit), kibibytesPerStep(large, edit));
    };
    report("paint a cell", paintCell);
    report("move a ramp", moveRamp);
}

} // namespace chicane::bench
