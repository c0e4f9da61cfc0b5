#pragma once

#include "core/model/track.h"

#include <optional>
#include <set>

namespace chicane {

/// Tiles and objects together.
struct Selection {
    std::vector<Cell> cells; ///< Sorted, each once.
    std::set<ObjectRef> objects;
    std::optional<std::size_t> point; ///< Of a chain or teleporter that is selected alone.
    std::set<std::size_t> morePoints; ///< Of that chain, which move and change with it.
    /// The tiles as they were before the selection was put down on them. They come back when it moves on.
    std::optional<TileMap> beneath;

    static Selection of(const ObjectRef& object) { return {.objects = {object}}; }
    static Selection ofPoint(const ObjectRef& object, std::size_t index) {
        return {.objects = {object}, .point = index};
    }

    /// The selected points, in order. There are none if whole objects are selected.
    std::set<std::size_t> points() const {
        std::set<std::size_t> all = morePoints;
        all.insert(point.value_or(0));
        return point ? all : std::set<std::size_t>{};
    }

    bool empty() const { return cells.empty() && objects.empty(); }
    bool has(const Cell& cell) const { return std::ranges::binary_search(cells, cell); }
    bool has(const ObjectRef& object) const { return objects.contains(object); }

    bool hasAny(Category category) const {
        const auto first = objects.lower_bound({category});
        return first != objects.end() && first->category == category;
    }

    /// The selected objects of one type that the track holds.
    template <typename Object>
    std::vector<const Object*> all(const Track& track) const {
        std::vector<const Object*> found;
        for (auto ref = objects.lower_bound({Object::category});
             ref != objects.end() && ref->category == Object::category; ++ref) {
            if (const Object* object = tableOf<Object>(track).find(ref->id)) {
                found.push_back(object);
            }
        }
        return found;
    }

    /// Null unless just one object is selected, and it is of this type.
    template <typename Object>
    const Object* only(const Track& track) const {
        const bool isOne = objects.size() == 1 && objects.begin()->category == Object::category;
        return isOne ? tableOf<Object>(track).find(objects.begin()->id) : nullptr;
    }

    bool operator==(const Selection& other) const {
        return cells == other.cells && objects == other.objects && point == other.point &&
               morePoints == other.morePoints;
    }
};

/// The tiles whose middles are in a box seen from above, the objects that are in it or on those tiles, and none of
/// the categories left out. With `onlyLevel`, what is on the other levels is left out too.
Selection selectionIn(const Track& track, Box box, CategorySet leftOut = {}, std::optional<int> onlyLevel = {});
Selection selectionOfAll(const Track& track, CategorySet leftOut = {});
/// With the rest of each large piece that it has a part of.
Selection withWholePieces(Selection selection, const TileMap& tiles);
Selection united(Selection first, const Selection& second);
Selection without(Selection selection, const Selection& removed);
/// Less what the track no longer holds, and the categories left out.
Selection pruned(Selection selection, const Track& track, CategorySet leftOut = {});

/// Round the cells, to their edges.
Box boundsOf(std::span<const Cell> cells);
Box boundsOf(const Track& track, const Selection& selection);

} // namespace chicane
