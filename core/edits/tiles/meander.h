#pragma once

#include "core/geometry/grid.h"
#include "core/geometry/random.h"

#include <vector>

namespace chicane {

/// A river jump has two straights before it and two after.
inline constexpr int jumpSiteCells = 5;

/// Neighbouring cells that never touch another part of the same course. A closed one ends with its first cell again.
/// Its second and third cells are straight, for the start.
using CellCourse = std::vector<Cell>;

struct CourseWish {
    bool closed;
    int length;
    double curviness;
    int jumpSites;
};

/// Begins with a plain line or ring and pushes stretches of it sideways, as a river grows its bends.
CellCourse growCourse(const CourseWish& wish, Random& random);

/// The middle of each run of straights that has room for a jump. No two share a cell.
std::vector<int> jumpSitesOf(const CellCourse& course);

} // namespace chicane
