#include "core/edits/tiles/meander.h"

#include "core/edits/tiles/tile_edits.h"

#include <set>

namespace chicane {
namespace {

/// The edges at the head of a course, and at the tail of an open one, that stay as they are.
constexpr int startEdges = 3;
constexpr int finishEdges = 2;
/// Keeps a long course well inside the largest map.
constexpr int longestFirstSide = 600;

bool isStraightAt(const CellCourse& course, int index) {
    return course[index - 1].x == course[index + 1].x || course[index - 1].z == course[index + 1].z;
}

CellCourse courseThrough(const std::vector<Cell>& corners) {
    CellCourse course{corners.front()};
    for (const Cell& corner : corners) {
        std::ranges::copy(cellsTowards(course.back(), corner), std::back_inserter(course));
    }
    return course;
}

CellCourse plainCourse(bool closed, int length, double aspect) {
    if (!closed) {
        return courseThrough({{0, 0}, {std::min(length - 1, longestFirstSide), 0}});
    }
    const int halfWay = std::min(length / 2, longestFirstSide);
    const int width = std::clamp(static_cast<int>(halfWay * aspect), startEdges, halfWay - 2);
    return courseThrough({{0, 0}, {width, 0}, {width, halfWay - width}, {0, halfWay - width}, {0, 0}});
}

class Meander {
public:
    Meander(const CourseWish& wish, Random& random) : m_wish(wish), m_random(random) {
        const double aspect = random.between(0.5, 0.7);
        // A very small ring has no room to bend.
        int length = std::max(std::min(wish.length, 16),
                              static_cast<int>(wish.length * (wish.closed ? 0.8 : 0.7) * (1 - 0.55 * wish.curviness)));
        do {
            m_course = plainCourse(wish.closed, length, aspect);
            length += 2;
        } while (siteCount(m_course) < wish.jumpSites && length <= std::min(wish.length, longestFirstSide));
        m_taken.insert(m_course.begin(), m_course.end());
        m_sites = siteCount(m_course);
    }

    CellCourse grow() {
        const auto attempt = [&](double wholeRunChance) {
            for (int left = 50 * m_wish.length; left > 0 && wantsMore(); --left) {
                growBend(wholeRunChance);
            }
        };
        // Moving a whole straight adds no curves, so a gentle course does it more.
        attempt(0.8 * squared(1 - m_wish.curviness));
        // Where jumps have taken every straight, the length comes before curves, and then before jumps.
        attempt(1);
        m_wish.jumpSites = 0;
        attempt(0.5);
        return m_course;
    }

private:
    static int siteCount(const CellCourse& course) { return static_cast<int>(jumpSitesOf(course).size()); }
    bool wantsMore() const { return std::ssize(m_taken) + 1 < m_wish.length; }

    void growBend(double wholeRunChance) {
        const auto lastMovable = static_cast<int>(m_course.size()) - 1 - (m_wish.closed ? 0 : finishEdges);
        int first = startEdges + m_random.below(lastMovable - startEdges);
        const auto widest = static_cast<int>(2 + 12 * squared(1 - m_wish.curviness));
        const int wanted = 2 + m_random.below(widest) + static_cast<int>(4 * squared(1 - m_wish.curviness));
        int last = first + 1;
        while (last - first < wanted && last < lastMovable && isStraightAt(m_course, last)) {
            ++last;
        }
        const bool wholeRun = m_random.chance(wholeRunChance);
        while (wholeRun && first > startEdges && isStraightAt(m_course, first)) {
            --first;
        }
        while (wholeRun && last < lastMovable && isStraightAt(m_course, last)) {
            ++last;
        }
        const Side along = sideTowards(m_course[first], m_course[last]);
        const Side outwards = turned(along, m_random.chance(0.5) ? 1 : 3);
        for (int depth = 1 + m_random.below(3); depth > 0 && last - first >= 2 && wantsMore(); --depth) {
            if (!hasRoom(first, last, along, outwards) || !push(first, last, outwards)) {
                return;
            }
            // The stretch has gained a cell before it.
            ++first;
            ++last;
        }
    }

    /// A cell is left free on every side, for scenery and so that roads do not run wall to wall.
    bool hasRoom(int first, int last, Side along, Side outwards) const {
        Cell beside = m_course[first].neighbour(opposite(along)).neighbour(outwards);
        for (int index = first - 1; index <= last + 1; ++index, beside = beside.neighbour(along)) {
            if (m_taken.contains(beside) || m_taken.contains(beside.neighbour(outwards))) {
                return false;
            }
        }
        return true;
    }

    /// Refuses if that would cost a jump its straights.
    bool push(int first, int last, Side outwards) {
        CellCourse pushed = m_course;
        pushed.insert(pushed.begin() + last, m_course[last]);
        pushed.insert(pushed.begin() + first, m_course[first]);
        for (int index = first + 1; index <= last + 1; ++index) {
            pushed[index] = pushed[index].neighbour(outwards);
        }
        const int sites = siteCount(pushed);
        if (sites < std::min(m_sites, m_wish.jumpSites)) {
            return false;
        }
        for (int index = first + 1; index < last; ++index) {
            m_taken.erase(m_course[index]);
        }
        m_taken.insert(pushed.begin() + first, pushed.begin() + last + 2);
        m_course = std::move(pushed);
        m_sites = sites;
        return true;
    }

    CourseWish m_wish;
    Random& m_random;
    CellCourse m_course;
    std::set<Cell> m_taken;
    int m_sites = 0;
};

} // namespace

std::vector<int> jumpSitesOf(const CellCourse& course) {
    std::vector<int> sites;
    int straights = 0;
    for (int index = startEdges; index + 1 < std::ssize(course); ++index) {
        straights = isStraightAt(course, index) ? straights + 1 : 0;
        if (straights == jumpSiteCells) {
            sites.push_back(index - jumpSiteCells / 2);
            straights = 0;
        }
    }
    return sites;
}

CellCourse growCourse(const CourseWish& wish, Random& random) {
    return Meander(wish, random).grow();
}

} // namespace chicane
