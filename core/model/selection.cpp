#include "core/model/selection.h"

namespace chicane {

Selection selectionIn(const Track& track, Box box, CategorySet leftOut, std::optional<int> onlyLevel) {
    box = {flat(box.min), flat(box.max)};
    Selection selection;
    const Cell first = track.size().nearest(Cell::under(box.min));
    const Cell last = track.size().nearest(Cell::under(box.max));
    // In the order that cells sort in.
    for (int x = first.x; x <= last.x && !leftOut.has(Category::Tile); ++x) {
        for (int z = first.z; z <= last.z; ++z) {
            const int levels =
                box.contains(Cell{x, z}.centre()) ? track.tiles.levelsIn(track.size().chunkOf({x, z})) : 0;
            for (int level = 0; level < levels; ++level) {
                if (track.tiles.at({x, z, level}) && level == onlyLevel.value_or(level)) {
                    selection.cells.push_back({x, z, level});
                }
            }
        }
    }
    selection = withWholePieces(std::move(selection), track.tiles);
    box.include(boundsOf(selection.cells));
    const auto isInside = [&](const Vec3& point) {
        // What floats over the level, with no tile of its own to stand on, belongs to it too.
        const Cell cell = cellOfRoadAt(point);
        const bool isOnLevel =
            !onlyLevel || cell.level == *onlyLevel || (cell.level > *onlyLevel && !track.tiles.at(cell));
        return isOnLevel && box.contains(flat(point));
    };
    forEachObject(track, [&](const auto& object) {
        if (!leftOut.has(object.category) && std::ranges::any_of(pointsOf(object), isInside)) {
            selection.objects.insert(refOf(object));
        }
    });
    return selection;
}

Selection selectionOfAll(const Track& track, CategorySet leftOut) {
    return selectionIn(track, {Vec3{-infinity}, Vec3{infinity}}, leftOut);
}

Selection withWholePieces(Selection selection, const TileMap& tiles) {
    if (tiles.hasLargePieces()) {
        std::set<Cell> cells;
        for (const Cell& cell : selection.cells) {
            if (!cells.contains(cell)) {
                std::ranges::copy(tiles.cellsOfPieceAt(cell), std::inserter(cells, cells.end()));
            }
        }
        selection.cells.assign(cells.begin(), cells.end());
    }
    return selection;
}

Selection united(Selection first, const Selection& second) {
    Selection both{.objects = std::move(first.objects)};
    both.objects.insert(second.objects.begin(), second.objects.end());
    std::ranges::set_union(first.cells, second.cells, std::back_inserter(both.cells));
    return both;
}

Selection without(Selection selection, const Selection& removed) {
    std::erase_if(selection.cells, [&](const Cell& cell) { return removed.has(cell); });
    std::erase_if(selection.objects, [&](const ObjectRef& object) { return removed.has(object); });
    selection.point.reset();
    return selection;
}

Selection pruned(Selection selection, const Track& track, CategorySet leftOut) {
    std::erase_if(selection.cells,
                  [&](const Cell& cell) { return leftOut.has(Category::Tile) || !track.tiles.at(cell); });
    selection = withWholePieces(std::move(selection), track.tiles);
    std::erase_if(selection.objects, [&](const ObjectRef& object) {
        return leftOut.has(object.category) || !visitObject(track, object, [](const auto&) {});
    });
    std::size_t pointCount = 0;
    if (selection.objects.size() == 1) {
        visitObject(track, *selection.objects.begin(), [&]<typename Object>(const Object& object) {
            pointCount = hasOwnPoints<Object> ? pointsOf(object).size() : 0;
        });
    }
    if (pointCount == 0) {
        selection.point.reset();
    } else if (selection.point) {
        selection.point = std::min(*selection.point, pointCount - 1);
    }
    std::erase_if(selection.morePoints, [&](std::size_t index) { return !selection.point || index >= pointCount; });
    return selection;
}

Box boundsOf(std::span<const Cell> cells) {
    Box bounds;
    for (const Cell& cell : cells) {
        bounds.include(flat(cell.centre()));
    }
    constexpr Vec3 half{cellSize / 2, 0, cellSize / 2};
    return {bounds.min - half, bounds.max + half};
}

Box boundsOf(const Track& track, const Selection& selection) {
    Box bounds;
    constexpr Vec3 half{cellSize / 2, 0, cellSize / 2};
    for (const Cell& cell : selection.cells) {
        bounds.include(Box{cell.centre() - half, cell.centre() + half});
    }
    for (const ObjectRef& ref : selection.objects) {
        visitObject(track, ref, [&](const auto& object) {
            for (const Vec3& point : pointsOf(object)) {
                bounds.include(point);
            }
        });
    }
    return bounds;
}

} // namespace chicane
