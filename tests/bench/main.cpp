#include "formats/library/asset_library.h"
#include "tests/bench/bench.h"

#include <QApplication>

#include <chrono>

namespace chicane::bench {

double medianOf(std::vector<double> figures) {
    std::ranges::sort(figures);
    return figures[figures.size() / 2];
}

double secondsTakenBy(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(std::string_view what, std::string_view firstName, const Contender& first, std::string_view secondName,
             const Contender& second, std::string_view unit) {
    constexpr std::size_t rounds = 9;
    std::array<double, rounds> firsts{};
    std::array<double, rounds> seconds{};
    std::array<double, rounds> ratios{};
    for (std::size_t round = 0; round < rounds; ++round) {
        firsts[round] = first();
        seconds[round] = second();
        ratios[round] = firsts[round] / seconds[round];
    }
    for (auto* figures : {&firsts, &seconds, &ratios}) {
        std::ranges::sort(*figures);
    }
    fmt::print("{}: {} {:.1f} {}/s, {} {:.1f} {}/s, ratio {:.2f} ({:.2f} to {:.2f})\n", what, firstName,
               firsts[rounds / 2], unit, secondName, seconds[rounds / 2], unit, ratios[rounds / 2], ratios.front(),
               ratios.back());
}

Contender ownRace(const Level& level, int ticks) {
    return [&level, ticks] {
        // Repeated, because one run is too short to time well.
        constexpr int runs = 8;
        return runs * ticks / secondsTakenBy([&] {
                   for (int run = 0; run < runs; ++run) {
                       RaceState state = startRace(level, {.laps = maxLaps});
                       for (int tick = 0; tick < ticks; ++tick) {
                           step(level, {}, state);
                       }
                   }
               });
    };
}

} // namespace chicane::bench

int main(int argc, char** argv) try {
    using namespace chicane::bench;
    const std::vector<std::pair<std::string_view, void (*)(const AssetsPointer&)>> benchmarks{
        {"bullet", againstBullet}, {"step-cost", stepCost},    {"drivers", drivers},
        {"editing", editing},      {"frames", frames},         {"lab", liveLab},
        {"tiled", againstTiled},   {"json", jsonParsers},      {"growth", growth},
        {"undo", undoMemory},      {"forks", forks},           {"roads", roadDragging},
        {"sculpting", sculpting},  {"terrain", terrain},       {"terrain-frames", terrainFrames},
        {"stunts", stunts},        {"quality", qualityFrames}, {"start-up", startUp},
        {"lab-waits", labWaits},   {"low-frames", lowFrames}};
    const QApplication application(argc, argv);
    const AssetsPointer assets = chicane::AssetLibrary().assetsFor({});
    bool ranAny = false;
    for (const auto& [name, run] : benchmarks) {
        if (argc < 2 || name == argv[1]) {
            run(assets);
            ranAny = true;
        }
    }
    if (!ranAny) {
        std::fputs("Name one of these, or none to run them all:\n", stderr);
        for (const auto& [name, run] : benchmarks) {
            fmt::print(stderr, "  {}\n", name);
        }
    }
    return ranAny ? 0 : 2;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
