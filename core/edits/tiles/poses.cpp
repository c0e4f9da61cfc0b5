#include "core/edits/tiles/poses.h"

namespace chicane {
namespace {

Cell cellOver(const Pose& pose, const Vec3& point) {
    return Tile{1, static_cast<std::uint8_t>(pose.quarterTurns), pose.mirrored}.cellAt(pose.cell,
                                                                                       point - pose.part.middle());
}

/// How many roads it joins, and then how few it cuts off or covers.
std::pair<int, int> fitOf(const Pose& pose, const TileView& view) {
    const std::vector<TileEdge> mouths = pose.mouths();
    const std::vector<Cell> cells = pose.cells();
    int harm = 0;
    for (const Cell& cell : cells) {
        harm += view.hasRoadAt(cell) ? 1 : 0;
        for (const Side side : allSides) {
            const bool isCutOff = !std::ranges::binary_search(cells, cell.neighbour(side)) &&
                                  !std::ranges::binary_search(mouths, TileEdge{cell, side}) &&
                                  view.isReached({cell, side});
            harm += isCutOff ? cellsPerChunk : 0;
        }
    }
    return {std::ranges::count_if(mouths, [&](const TileEdge& mouth) { return view.isReached(mouth); }), -harm};
}

} // namespace

std::optional<Pose> Pose::at(const TileMap& tiles, const Assets& assets, const Cell& cell) {
    const Tile tile = tiles.at(cell);
    if (!tile || assets.findPart(tiles.refOf(tile)) == nullptr) {
        return std::nullopt;
    }
    return Pose{assets.find(tiles.refOf(tile)), cell, tiles.refOf(tile).part, tile.quarterTurns, tile.mirrored};
}

Placement Pose::placement() const {
    Placement own{cell.centre(), sideVector(turned(Side::South, quarterTurns))};
    own.position = own.toWorld(part.middle() * Vec3{mirrored ? 1 : -1, 0, -1});
    return own;
}

std::vector<Cell> Pose::cells() const {
    std::vector<Cell> all(kind->footprint.count());
    for (int index = 0; index < std::ssize(all); ++index) {
        all[index] = cellOver(*this, PiecePart::numbered(kind->footprint, index).middle());
    }
    std::ranges::sort(all);
    return all;
}

std::vector<TileEdge> Pose::mouths() const {
    std::vector<TileEdge> all;
    for (const Side side : kind->openings.sides()) {
        Cell own = kind->course ? cellOver(*this, kind->course->mouth(side) - sideVector(side)) : cell;
        own.level += kind->course ? kind->course->levelsAt(side) : 0;
        all.push_back({own, turned(mirrored ? Openings{side}.mirrored().sides().front() : side, quarterTurns)});
    }
    std::ranges::sort(all);
    return all;
}

bool Pose::isOn(const MapSize& map) const {
    return std::ranges::all_of(cells(), [&](const Cell& each) { return map.contains(each); });
}

void Pose::putOn(TileMap& tiles) const {
    tiles.set(cell, tiles.tileFor({kind->ref.set, kind->ref.name, part}, quarterTurns, mirrored));
}

std::vector<Pose> posesOver(const TileKind& kind, const Cell& cell, bool mirrored) {
    std::vector<Pose> poses;
    for (int turns = 0; turns < 4; ++turns) {
        for (int index = 0; index < kind.footprint.count(); ++index) {
            poses.push_back({&kind, cell, PiecePart::numbered(kind.footprint, index), turns, mirrored});
        }
    }
    return poses;
}

std::optional<Pose> poseInPlaceOf(const TileKind& kind, const Pose& old) {
    for (Pose pose : kind.footprint.count() == old.kind->footprint.count() ? posesOver(kind, old.cell, old.mirrored)
                                                                           : std::vector<Pose>{}) {
        // Its old turn is tried first.
        pose.quarterTurns = (pose.quarterTurns + old.quarterTurns) & 3;
        if (pose.cells() == old.cells() && pose.mouths() == old.mouths()) {
            return pose;
        }
    }
    return std::nullopt;
}

Pose fittedPose(const TileMap& tiles, const TileView& view, const Pose& chosen, const Vec3& way) {
    std::vector<Pose> best;
    std::pair bestFit{1, std::numeric_limits<int>::min()};
    for (const Pose& pose :
         chosen.kind->hasRoad() ? posesOver(*chosen.kind, chosen.cell, chosen.mirrored) : std::vector<Pose>{}) {
        if (const std::pair fit = fitOf(pose, view); fit >= bestFit && pose.isOn(tiles.size())) {
            best.resize(fit > std::exchange(bestFit, fit) ? 0 : best.size());
            best.push_back(pose);
        }
    }
    if (best.empty()) {
        return chosen;
    }
    const std::vector<Marker>& markers = chosen.kind->carried.markers;
    const Side ahead = markers.empty() ? Side::South : nearestSide(markers.front().placement.forward);
    std::ranges::stable_sort(
        best, {}, [&](const Pose& pose) { return -glm::dot(sideVector(turned(ahead, pose.quarterTurns)), way); });
    // A plain tile that fits as it is turned stays so, as one that has just been picked does.
    const auto asChosen = std::ranges::find(best, chosen.quarterTurns, &Pose::quarterTurns);
    return chosen.kind->role == TileRole::Road && asChosen != best.end() ? *asChosen
                                                                         : best[chosen.quarterTurns % best.size()];
}

} // namespace chicane
