#include "core/edits/tiles/brush_choice.h"

#include "core/baking/tiles/plain_tiles.h"
#include "core/geometry/random.h"

namespace chicane {
namespace {

bool isForBrush(const TileKind& kind) {
    return suitsBrush(kind) && kind.brushWeight > 0;
}

bool isWideCorner(const TileKind& kind) {
    return isForBrush(kind) && kind.footprint.isLarge();
}

std::optional<Pose> drawnByWeight(std::span<const Pose> poses) {
    if (poses.empty()) {
        return std::nullopt;
    }
    double total = 0;
    for (const Pose& pose : poses) {
        total += pose.kind->brushWeight;
    }
    constexpr int steps = 1 << 20;
    const Cell& cell = poses.front().cell;
    double left = total * Random(static_cast<std::uint64_t>(cell.z) * maxMapCells + cell.x).below(steps) / steps;
    const auto drawn =
        std::ranges::find_if(poses, [&](const Pose& pose) { return (left -= pose.kind->brushWeight) < 0; });
    return drawn == poses.end() ? poses.back() : *drawn;
}

/// The edges by which a wide corner at this cell would meet the road; none if there is no room for it.
std::vector<TileEdge> mouthsRound(const TileMap& tiles, const TileView& view, const std::set<Cell>& stroke,
                                  const Cell& corner, int across) {
    const std::vector<Side> sides = view.openingsAt(corner).sides();
    std::vector<TileEdge> mouths;
    for (int first = 0; first < across; ++first) {
        for (int second = 0; second < across; ++second) {
            Cell cell =
                Cell::under(corner.centre() +
                            (sideVector(sides[0]) * (1.0 * first) + sideVector(sides[1]) * (1.0 * second)) * cellSize);
            cell.level = corner.level;
            const Side way = sides[first > 0 ? 0 : 1];
            const bool isArm = (first > 0) != (second > 0);
            const bool isFree = isArm
                                    ? stroke.contains(cell) && view.openingsAt(cell) == Openings{way, opposite(way)} &&
                                          view.kindAt(cell)->role == TileRole::Road
                                    : cell == corner || !tiles.at(cell);
            if (!isFree) {
                return {};
            }
            if (isArm && first + second == across - 1) {
                mouths.push_back({cell, way});
            }
        }
    }
    std::ranges::sort(mouths);
    return mouths;
}

} // namespace

std::optional<Pose> plainRoadFor(const Assets& assets, const Cell& cell, Openings openings) {
    std::vector<Pose> poses;
    for (const TileKind* kind : assets.allTiles()) {
        if (!isForBrush(*kind) || kind->footprint.isLarge() ||
            (!poses.empty() && poses.front().kind->ref.set != kind->ref.set)) {
            continue;
        }
        for (int turns = 0; turns < 4; ++turns) {
            if (kind->openings.turnedBy(turns) == openings) {
                poses.push_back(Pose::of(*kind, cell, turns));
                break;
            }
        }
    }
    return drawnByWeight(poses);
}

void widenCorners(TileMap& tiles, const Assets& assets, std::span<const Cell> stroke, int widest) {
    const TileView view(tiles, assets);
    const std::set<Cell> cells(stroke.begin(), stroke.end());
    for (const Cell& cell : stroke) {
        const Openings openings = view.openingsAt(cell);
        if (openings.count() != 2 || openings == openings.turnedBy(2) || view.kindAt(cell)->role != TileRole::Road) {
            continue;
        }
        std::vector<Pose> fitting;
        for (int across = std::min(widest, maxPieceCells); across > 1 && fitting.empty(); --across) {
            const std::vector<TileEdge> mouths = mouthsRound(tiles, view, cells, cell, across);
            for (const TileKind& kind : assets.findSet(view.kindAt(cell)->ref.set)->tiles) {
                const std::vector<Pose> poses =
                    !mouths.empty() && isWideCorner(kind) && kind.footprint.columns == across ? posesOver(kind, cell)
                                                                                              : std::vector<Pose>{};
                if (const auto pose = std::ranges::find(poses, mouths, &Pose::mouths); pose != poses.end()) {
                    fitting.push_back(*pose);
                }
            }
        }
        if (const std::optional<Pose> pose = drawnByWeight(fitting)) {
            pose->putOn(tiles);
        }
    }
}

int widestCornerOf(const Assets& assets) {
    int widest = 1;
    for (const TileKind* kind : assets.allTiles()) {
        widest = std::max(widest, isWideCorner(*kind) && kind->ref.set == assets.mainSet ? kind->footprint.columns : 1);
    }
    return widest;
}

} // namespace chicane
