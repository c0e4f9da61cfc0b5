#pragma once

#include "core/geometry/grid.h"
#include "core/level/level.h"

#include <bit>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>

namespace chicane {

/// The sides of a cell through which a road leaves it.
class Openings {
public:
    Openings() = default;

    Openings(std::initializer_list<Side> sides) {
        for (const Side side : sides) {
            add(side);
        }
    }

    bool has(Side side) const { return (m_bits & bitOf(side)) != 0; }
    bool includes(Openings other) const { return (other.m_bits & ~m_bits) == 0; }
    int count() const { return std::popcount(m_bits); }
    void add(Side side) { m_bits |= bitOf(side); }
    void add(Openings other) { m_bits |= other.m_bits; }
    void remove(Side side) { m_bits &= ~bitOf(side); }

    Openings turnedBy(int quarterTurns) const {
        Openings result;
        result.m_bits = ((m_bits << quarterTurns) | (m_bits >> (4 - quarterTurns))) & 15;
        return result;
    }

    /// With east and west swapped.
    Openings mirrored() const {
        Openings result;
        for (const Side side : allSides) {
            result.m_bits |= has(side) ? bitOf(turned(Side::South, -static_cast<int>(side))) : 0;
        }
        return result;
    }

    bool operator==(const Openings&) const = default;

private:
    static unsigned bitOf(Side side) { return 1U << static_cast<int>(side); }

    unsigned m_bits = 0;
};

/// The road brush chooses among Road tiles. A Feature is a road that is placed on purpose, such as a start or a jump.
enum class TileRole : std::uint8_t { Road, Feature, Park, Building, Water };

/// A slope climbs one level over two cells, both of the lower level. Each half rises along its own +z.
enum class Slope : std::uint8_t { None, Foot, Crest };

/// The height of a tile's road at this z of its own. The halves are parabolas, which bend as gently as can be.
inline double heightOnSlope(Slope slope, double z) {
    const double share = std::clamp(z / cellSize + 0.5, 0.0, 1.0);
    if (slope == Slope::Foot) {
        return levelHeight / 2 * squared(share);
    }
    return slope == Slope::Crest ? levelHeight - levelHeight / 2 * squared(1 - share) : 0;
}

/// How a tile is built where it stands.
struct TileForm {
    bool raised = false;  ///< A thin deck, with barriers if it is road.
    bool covered = false; ///< Under a deck, which plain road's lamps and trees must stop short of.
};

/// A tile's name in a track, or a prop's.
struct TileRef {
    std::string set;
    std::string name;

    auto operator<=>(const TileRef&) const = default;
};

/// One kind of tile, ready to be placed. Its own frame has its origin in the middle of the cell, on the road surface.
struct TileKind {
    TileRef ref;
    std::string label;
    TileRole role = TileRole::Road;
    Openings openings;
    Slope slope = Slope::None;
    Contents contents; ///< On the ground, under the sky.
    /// Each other form is baked when it is first asked for, from any thread.
    std::function<const Contents&(TileForm)> contentsAs;
    Texture plan;                           ///< Seen from above, a texel to a voxel.
    std::shared_ptr<const TileKind> mirror; ///< The same with its x reversed. Null in that one itself.

    /// Whether this is a road with that scenery's water across it.
    bool jumps(const TileKind& river) const {
        return role == TileRole::Feature && river.role == TileRole::Water && !contents.volumes.empty() &&
               std::ranges::equal(contents.volumes, river.contents.volumes, {}, &Volume::localBox, &Volume::localBox);
    }

    const Marker* marker(MarkerKind kind) const {
        const auto found = std::ranges::find(contents.markers, kind, &Marker::kind);
        return found == contents.markers.end() ? nullptr : &*found;
    }
};

/// A model that is placed freely. Its origin is the middle of its base.
struct PropKind {
    TileRef ref;
    std::string label;
    bool rolls = false; ///< When it is loose.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Shape> shape;
};

struct TileSet {
    std::string label;
    std::vector<TileKind> tiles;
    std::vector<PropKind> props;
};

/// The art that a track is baked with: a read-only snapshot.
struct Assets {
    std::map<std::string, std::shared_ptr<const TileSet>> tileSets; ///< By the name that the track gives each.
    std::map<std::string, std::string> unreadSets;                  ///< Why each of the others could not be read.
    CarArt carArt;

    /// Null if there is no such tile.
    const TileKind* find(const TileRef& ref) const { return findAmong(&TileSet::tiles, ref); }
    const PropKind* findProp(const TileRef& ref) const { return findAmong(&TileSet::props, ref); }

    std::vector<const TileKind*> allTiles() const { return allOf(&TileSet::tiles); }
    std::vector<const PropKind*> allProps() const { return allOf(&TileSet::props); }

private:
    template <typename Kind>
    const Kind* findAmong(std::vector<Kind> TileSet::* list, const TileRef& ref) const {
        const auto set = tileSets.find(ref.set);
        if (set == tileSets.end()) {
            return nullptr;
        }
        const std::vector<Kind>& kinds = *set->second.*list;
        const auto found = std::ranges::find(kinds, ref, &Kind::ref);
        return found == kinds.end() ? nullptr : &*found;
    }

    template <typename Kind>
    std::vector<const Kind*> allOf(std::vector<Kind> TileSet::* list) const {
        std::vector<const Kind*> all;
        for (const auto& [name, set] : tileSets) {
            for (const Kind& kind : *set.*list) {
                all.push_back(&kind);
            }
        }
        return all;
    }
};

} // namespace chicane
