#pragma once

#include <array>
#include <cstdint>

namespace chicane {

/// The kinds of thing that a designer places. Packs store their numbers, so a new one goes last.
enum class Category : std::uint8_t {
    Tile,
    Waypoint,
    Ramp,
    Beam,
    Marker,
    ArcRoad,
    Wall,
    ForceField,
    Teleporter,
    Prop,
    Object,
    Path,
    Count
};

inline constexpr auto allCategories = [] {
    std::array<Category, static_cast<std::size_t>(Category::Count)> all{};
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = static_cast<Category>(index);
    }
    return all;
}();

class CategorySet {
public:
    static CategorySet allBut(Category category) {
        CategorySet others;
        others.m_bits = ~bitOf(category);
        return others;
    }

    bool has(Category category) const { return (m_bits & bitOf(category)) != 0; }
    void set(Category category, bool present) {
        m_bits = present ? m_bits | bitOf(category) : m_bits & ~bitOf(category);
    }
    bool operator==(const CategorySet&) const = default;

private:
    static unsigned bitOf(Category category) { return 1U << static_cast<int>(category); }

    unsigned m_bits = 0;
};

} // namespace chicane
