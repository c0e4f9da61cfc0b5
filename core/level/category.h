#pragma once

#include <array>
#include <cstdint>

namespace chicane {

/// The kinds of thing that a designer places.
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
    Count
};

inline constexpr std::array allCategories{
    Category::Tile,    Category::Waypoint, Category::Ramp,       Category::Beam,       Category::Marker,
    Category::ArcRoad, Category::Wall,     Category::ForceField, Category::Teleporter, Category::Prop};

class CategorySet {
public:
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
