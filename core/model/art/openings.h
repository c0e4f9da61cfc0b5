#pragma once

#include "core/geometry/grid.h"

#include <bit>
#include <vector>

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
    /// In the order of Side.
    std::vector<Side> sides() const {
        std::vector<Side> open;
        std::ranges::copy_if(allSides, std::back_inserter(open), [this](Side side) { return has(side); });
        return open;
    }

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

} // namespace chicane
