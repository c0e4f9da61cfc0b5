#include "core/baking/arcs/piece_setting.h"
#include "core/baking/arcs/road_works.h"

namespace chicane {
namespace {

/// Nearer than this along a road, its lanes overlap only in a hairpin, which is no crossing.
constexpr double shortestSelfCrossing = 400;

bool overlapFromAbove(const Box& first, const Box& second) {
    return Box{flat(first.min), flat(first.max)}.overlaps({flat(second.min), flat(second.max)});
}

class Surveyor {
public:
    Surveyor(const std::vector<LinedRoad>& roads, const Baked& baked)
        : m_roads(roads), m_baked(baked), m_view(baked.track.tiles, *baked.assets) {
        for (int road = 0; road < std::ssize(roads); ++road) {
            std::vector<double>& starts = m_starts.emplace_back(1, 0.0);
            for (int piece = 0; piece < std::ssize(roads[road].lines); ++piece) {
                starts.push_back(starts.back() + roads[road].lines[piece]->length());
                if (!roads[road].lines[piece]->isStunt()) {
                    forEachSquare(roads[road].lines[piece]->bounds,
                                  [&](std::int64_t square) { m_index.push_back({square, road, piece}); });
                }
            }
        }
        std::ranges::sort(m_index);
        for (int road = 0; road < std::ssize(roads); ++road) {
            if (!roads[road].road->closed) {
                noteEnd(road, roads[road].lines.front()->stations.front());
                noteEnd(road, roads[road].lines.back()->stations.back());
            }
        }
    }

    PieceSetting settingOf(int road, int piece) {
        const LinedRoad& own = m_roads[road];
        const bool isOpen = !own.road->closed;
        PieceSetting setting{own.lines[piece],
                             {m_baked.styles, &m_baked.styles->of(*own.road, own.lines[piece]->from)},
                             isOpen && piece == 0,
                             isOpen && piece + 1 == std::ssize(own.lines),
                             kinOf(own, piece)};
        // A band stops half way to the next road.
        const double bandsReach = 2 * setting.style->reach();
        const double junctionsReach = pieceHorizon + std::max(setting.line->from.width, setting.line->to.width);
        const Box region = setting.line->bounds.grown(std::max(bandsReach, junctionsReach));
        const Box nearby = setting.line->bounds.grown(bandsReach);
        for (const auto& [other, index] : piecesIn(region)) {
            const SharedLine& line = m_roads[other].lines[index];
            const bool isSenior = other == road ? index < piece && gapBetween(road, index, piece) > shortestSelfCrossing
                                                : isSeniorTo(other, road);
            if (isSenior || overlapFromAbove(line->bounds, nearby)) {
                setting.neighbours.push_back({line, other, isSenior});
            }
        }
        if (m_baked.track.tiles.count() > 0) {
            setting.tiles = roadTilesIn(region);
        }
        return setting;
    }

private:
    struct Entry {
        std::int64_t square;
        int road;
        int piece;

        auto operator<=>(const Entry&) const = default;
    };

    static void forEachSquare(const Box& box, const auto& visit) {
        constexpr double cellsPerSquare = 8;
        const Cell first = Cell::under(box.min / cellsPerSquare);
        const Cell last = Cell::under(box.max / cellsPerSquare);
        for (std::int64_t x = first.x; x <= last.x; ++x) {
            for (int z = first.z; z <= last.z; ++z) {
                visit(x * (1 << 22) + z);
            }
        }
    }

    /// In order. It lasts until the next call.
    const std::vector<std::pair<int, int>>& piecesIn(const Box& region) {
        m_found.clear();
        forEachSquare(region, [&](std::int64_t square) {
            for (const Entry& entry : std::ranges::equal_range(m_index, square, {}, &Entry::square)) {
                if (overlapFromAbove(m_roads[entry.road].lines[entry.piece]->bounds, region)) {
                    m_found.emplace_back(entry.road, entry.piece);
                }
            }
        });
        std::ranges::sort(m_found);
        m_found.erase(std::ranges::unique(m_found).begin(), m_found.end());
        return m_found;
    }

    void noteEnd(int road, const ArcStation& end) {
        for (const auto& [other, index] : piecesIn(Box{end.position, end.position}.grown(1))) {
            const std::optional<ArcStation> under = m_roads[other].lines[index]->abreastOf(end.position);
            if (other != road && under && outsideOf(*under, end.position) < 1 && areLevel(*under, end)) {
                m_endsOn.emplace(road, other);
            }
        }
    }

    /// A road that another ends on, or else one that is closed, or else the longer.
    bool isSeniorTo(int first, int second) const {
        const auto rankOf = [&](int road, int other) {
            return std::tuple(m_endsOn.contains({other, road}), m_roads[road].road->closed, m_starts[road].back(),
                              -road);
        };
        return rankOf(first, second) > rankOf(second, first);
    }

    double gapBetween(int road, int earlier, int later) const {
        const std::vector<double>& starts = m_starts[road];
        const double roundTheBack =
            m_roads[road].road->closed ? starts.back() - starts[later + 1] + starts[earlier] : infinity;
        return std::min(starts[later] - starts[earlier + 1], roundTheBack);
    }

    /// Offsets are summed from the piece outwards, so that a change further off does not alter their last bits.
    static std::vector<PieceSetting::Kin> kinOf(const LinedRoad& own, int piece) {
        constexpr int mostEachWay = 64;
        const auto count = static_cast<int>(own.lines.size());
        const auto lineAt = [&](int index) -> const SharedLine& { return own.lines[(index % count + count) % count]; };
        const auto exists = [&](int index) {
            return (own.road->closed || (index >= 0 && index < count)) && std::abs(index - piece) <= mostEachWay;
        };
        std::vector<PieceSetting::Kin> kin{{lineAt(piece), 0}};
        for (int index = piece - 1; exists(index) && kin.back().offset > -pieceHorizon; --index) {
            kin.push_back({lineAt(index), kin.back().offset - lineAt(index)->length()});
        }
        std::ranges::reverse(kin);
        const auto end = [&] { return kin.back().offset + kin.back().line->length(); };
        for (int index = piece + 1; exists(index) && end() < lineAt(piece)->length() + pieceHorizon; ++index) {
            kin.push_back({lineAt(index), end()});
        }
        return kin;
    }

    std::vector<PieceSetting::NearTile> roadTilesIn(const Box& region) const {
        const TileMap& tiles = m_baked.track.tiles;
        std::vector<PieceSetting::NearTile> near;
        tiles.size().forEachCellUnder(region, [&](Cell cell) {
            for (const int levels = tiles.levelsIn(tiles.size().chunkOf(cell)); cell.level < levels; ++cell.level) {
                if (const TileKind* kind = m_view.kindAt(cell); kind != nullptr && kind->hasRoad()) {
                    near.push_back({cell, kind, tiles.at(cell).quarterTurns});
                }
            }
        });
        return near;
    }

    const std::vector<LinedRoad>& m_roads;
    const Baked& m_baked;
    TileView m_view;
    std::vector<std::vector<double>> m_starts; ///< Of each road's pieces, and then its length.
    std::vector<Entry> m_index;
    std::vector<std::pair<int, int>> m_found;
    std::set<std::pair<int, int>> m_endsOn; ///< Each road that ends on another, and that other.
};

} // namespace

std::vector<std::vector<PieceSetting>> settingsOf(const std::vector<LinedRoad>& roads, const Baked& baked) {
    Surveyor surveyor(roads, baked);
    std::vector<std::vector<PieceSetting>> settings(roads.size());
    for (int road = 0; road < std::ssize(roads); ++road) {
        settings[road].reserve(roads[road].lines.size());
        for (int piece = 0; piece < std::ssize(roads[road].lines); ++piece) {
            settings[road].push_back(surveyor.settingOf(road, piece));
        }
        if (baked.track.terrain) {
            planEarthworks(settings[road], *baked.track.terrain);
        }
    }
    return settings;
}

} // namespace chicane
