#include "core/analysis/rules/rules.h"

#include "core/edits/tiles/tile_edits.h"

namespace chicane::rules {
namespace {

Problem problemWith(const TileView& view, const LevelClash& clash) {
    if (clash.headroom) {
        return lowHeadroomAt(clash.lower.centre(), *clash.headroom);
    }
    const TileKind& lower = *view.kindAt(clash.lower);
    Problem problem{"tiles-overlap", Severity::Warning,
                    fmt::format(R"("{}" on level {} reaches into "{}" on level {}: erase one of them)", lower.label,
                                clash.lower.level, view.kindAt(clash.upper)->label, clash.upper.level),
                    clash.upper.centre()};
    if (!lower.hasRoad()) {
        problem.fix = {"Erase the Lower Tile", [cell = clash.lower](const Baked& baked, Random&) {
                           return eraseTiles(baked.track, *baked.assets, std::array{cell});
                       }};
    }
    return problem;
}

} // namespace

void levelClashes(const Baked& baked, Problems& problems) {
    const TileView view(baked.track.tiles, *baked.assets);
    std::size_t count = 0;
    for (const auto& [chunk, clashes] : baked.clashes) {
        for (const LevelClash& clash : *clashes) {
            if (++count <= mostOfOneRule) {
                problems.push_back(problemWith(view, clash));
            }
        }
    }
    if (count > mostOfOneRule) {
        problems.back().message += fmt::format("; {} more such places are not listed", count - mostOfOneRule);
    }
}

} // namespace chicane::rules
