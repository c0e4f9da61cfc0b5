#include "core/baking/arcs/road_works.h"

#include "core/baking/terrain/earthworks.h"

namespace chicane {
namespace {

/// Longer than from one station to the next.
constexpr double shortestPart = 18;

struct WorkPart {
    Earthwork work;
    bool isChosen; ///< By the designer, or by a road under it. Then it stays, however short.
};

/// Whether the cutting of a lower road takes the ground from under a station.
bool spansOtherRoad(const PieceSetting& setting, const ArcStation& station, const Terrain& terrain) {
    constexpr double leastDrop = 10;
    const auto undermines = [&](const Vec3& place, double distance) {
        const double drop = station.position.y - station.lift() - place.y;
        return drop > leastDrop && distance < 2 * shoulderWidth + quadSize + drop / 2 &&
               earthworkFor(terrain, place.y - terrain.heightAt(place)) != Earthwork::Tunnel;
    };
    const auto isUnder = [&](const PieceSetting::Neighbour& other) {
        if (other.line->bounds.min.y > station.position.y - leastDrop ||
            std::ranges::count(setting.kin, other.line, &PieceSetting::Kin::line) > 0) {
            return false;
        }
        const ArcStation nearest = other.line->nearestTo(station.position);
        return undermines(nearest.position, outsideOf(nearest, station.position));
    };
    return std::ranges::any_of(setting.neighbours, isUnder) ||
           std::ranges::any_of(setting.tiles, [&](const PieceSetting::NearTile& tile) {
               return undermines(tile.cell.centre(),
                                 flatDistance(tile.cell.centre(), station.position) - roadWidth / 2);
           });
}

/// Each run of `from` that is shorter than this becomes `to`. With `onlyGaps`, it must lie between two of `to`.
void absorbShortRuns(std::vector<WorkPart>& parts, Earthwork from, Earthwork to, std::size_t fewest, bool onlyGaps) {
    for (std::size_t first = 0, end = 1; first < parts.size(); first = end++) {
        while (end < parts.size() && parts[end].work == parts[first].work) {
            ++end;
        }
        const std::span run = std::span(parts).subspan(first, end - first);
        if (parts[first].work == from && run.size() < fewest && first > 0 && end < parts.size() &&
            std::ranges::none_of(run, &WorkPart::isChosen) &&
            (!onlyGaps || (parts[first - 1].work == to && parts[end].work == to))) {
            std::ranges::fill(run, WorkPart{to, false});
        }
    }
}

} // namespace

void planEarthworks(std::span<PieceSetting> pieces, const Terrain& terrain) {
    const auto partsIn = [](const PieceSetting& piece) {
        return std::max(1, static_cast<int>(piece.line->length() / shortestPart));
    };
    std::vector<WorkPart> parts;
    for (const PieceSetting& piece : pieces) {
        for (int index = 0; index < partsIn(piece); ++index) {
            const ArcStation station = piece.line->at(piece.line->length() * (index + 0.5) / partsIn(piece));
            WorkPart part{piece.line->from.earthwork, true};
            if (piece.line->isStunt()) {
                part.work = Earthwork::Bridge;
            } else if (part.work == Earthwork::Auto) {
                part = {earthworkFor(terrain, station.position.y - station.lift() - terrain.heightAt(station.position)),
                        false};
                part = part.work == Earthwork::Ground && spansOtherRoad(piece, station, terrain)
                           ? WorkPart{Earthwork::Bridge, true}
                           : part;
            }
            parts.push_back(part);
        }
    }
    for (const auto& [work, fewest] : {std::pair(Earthwork::Tunnel, 4), {Earthwork::Bridge, 3}}) {
        absorbShortRuns(parts, Earthwork::Ground, work, fewest, true);
        absorbShortRuns(parts, work, Earthwork::Ground, fewest, false);
    }
    const int count = static_cast<int>(parts.size());
    const bool isOpen = pieces.front().isFirst;
    for (int first = 0; PieceSetting & piece : pieces) {
        for (int index = first - PieceWorks::margin; index < first + partsIn(piece) + PieceWorks::margin; ++index) {
            piece.works.parts.push_back(
                parts[isOpen ? std::clamp(index, 0, count - 1) : (index + 2 * count) % count].work);
        }
        first += partsIn(piece);
    }
}

} // namespace chicane
