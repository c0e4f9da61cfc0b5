#include "formats/packs/virtualboy/stage/stage.h"
#include "formats/packs/virtualboy/stage/outlines.h"

#include <set>

namespace chicane::vb {
namespace {

/// Rather than make a segment shorter than this, and so show little of the road ahead, it sheds detail.
constexpr int leastStations = 8;
/// The ROM draws no further than this.
constexpr int mostStations = 88;
constexpr std::size_t mostLinks = 0xFFFE;

void addUpTo(Detail least, const Figures& scenery, Segment& segment) {

    for (const Figure& figure : scenery) {
        // Far past the budget, more makes no difference.
        if (figure.detail <= least && std::ssize(segment.lines) < 8 * std::ptrdiff_t{budget.lines}) {
            segment.add(figure);
        }
    }
}

/// A third of the budget. Where that is not whole, it is rounded up whenever the two before leave room.
Load allowanceAfter(std::span<const Load> earlier) {
    const auto share = [&](int Load::* part) {
        const int whole = budget.*part;
        if (earlier.size() < 2) {
            return whole / 3;
        }
        return std::clamp(whole - earlier.back().*part - earlier[earlier.size() - 2].*part, whole / 3, (whole + 2) / 3);
    };
    return {share(&Load::lines), share(&Load::blocks)};
}

/// The station after the longest run from `first` that fits with this much detail, and its load.
std::pair<int, Load> longestRun(std::span<const Figures> scenery, int first, int most, Detail least,
                                const Load& limit) {
    Segment trial;
    std::pair<int, Load> run{first, {}};
    for (int station = first; station < std::min<int>(first + most, std::ssize(scenery)); ++station) {
        addUpTo(least, scenery[station], trial);
        const Load load = trial.load();
        if ((!load.fitsIn(limit) || !fitsOnStage(trial.bounds())) && station > first) {
            break;
        }
        run = {station + 1, load};
    }
    return run;
}

/// Landmarks take only what room is left, so they have no say.
std::set<int> automaticStarts(std::span<const Figures> scenery) {
    std::set<int> starts;
    std::vector<Load> loads;
    for (int first = 0; first < std::ssize(scenery);) {
        const Load limit = allowanceAfter(loads);
        const auto [end, load] = std::max(longestRun(scenery, first, mostStations, Detail::Gates, limit),
                                          longestRun(scenery, first, leastStations, Detail::RoadEdges, limit),
                                          [](const auto& one, const auto& other) { return one.first < other.first; });
        starts.insert(std::exchange(first, end));
        loads.push_back(load);
    }
    // A scrap at the end would leave next to nothing in view ahead, so the last two share alike if they can.
    if (starts.size() > 1) {
        const int before = *std::next(starts.rbegin());
        const int middle = (before + static_cast<int>(scenery.size())) / 2;
        const Load limit = allowanceAfter({});
        if (middle < *starts.rbegin() &&
            longestRun(scenery, middle, mostStations, Detail::Gates, limit).first == std::ssize(scenery)) {
            starts.erase(std::prev(starts.end()));
            starts.insert(middle);
        }
    }
    return starts;
}

class Furnisher {
public:
    Furnisher(Stage& stage, std::span<const Figures> scenery) : m_stage(stage), m_scenery(scenery) {
        for (Segment& segment : stage.segments) {
            for (const Figures& own : sceneryOf(segment)) {
                addUpTo(Detail::RoadEdges, own, segment);
            }
            m_loads.push_back(segment.load());
        }
    }

    /// As much as every window has room for. With `fairly`, a segment takes no more than its own third.
    void add(Detail detail, bool fairly) {
        for (int index = 0; index < m_stage.segmentCount(); ++index) {
            for (const Figures& own : sceneryOf(m_stage.segments[index])) {
                for (const Figure& figure : own) {
                    if (figure.detail == detail && !m_stage.segments[index].shed) {
                        tryAdding(figure, index, fairly);
                    }
                }
            }
        }
    }

private:
    std::span<const Figures> sceneryOf(const Segment& segment) const {
        return m_scenery.subspan(segment.firstStation, segment.endStation - segment.firstStation);
    }

    void tryAdding(const Figure& figure, int index, bool fairly) {
        Segment trial = m_stage.segments[index];
        trial.add(figure);
        const Load before = std::exchange(m_loads[index], trial.load());
        const auto windowHasRoom = [&](int middle) {
            Load load;
            for (const int resident : m_stage.residentWith(middle)) {
                load = load + m_loads[resident];
            }
            return load.fitsIn(budget);
        };
        const bool isFair = !fairly || m_stage.segmentCount() < 3 || m_loads[index].fitsIn(allowanceAfter({}));
        if (isFair && std::ranges::all_of(m_stage.residentWith(index), windowHasRoom)) {
            m_stage.segments[index] = std::move(trial);
        } else {
            m_loads[index] = before;
            m_stage.segments[index].shed = figure.detail;
        }
    }

    Stage& m_stage;
    std::span<const Figures> m_scenery;
    std::vector<Load> m_loads;
};

} // namespace

int Stage::segmentOf(int station) const {
    return static_cast<int>(std::ranges::upper_bound(segments, station, {}, &Segment::endStation) - segments.begin());
}

Vec3 Stage::middleOf(int segment) const {
    return course.stations()[(segments[segment].firstStation + segments[segment].endStation) / 2].from;
}

std::vector<Vec3> Stage::cuts() const {
    std::vector<Vec3> places;
    for (const Segment& segment : std::span(segments).subspan(1)) {
        places.push_back(glm::round(course.stations()[segment.firstStation].cutPlace() * 10.0) / 10.0);
    }
    return places;
}

Pixel Stage::baseOf(int segment) const {
    if (frame.fits()) {
        return Pixel{0};
    }
    Box bounds = segments[segment].bounds();
    bounds.include(middleOf(segment));
    return (frame.toPixels(bounds.centre()) - maxStagePixels / 2) * Pixel{1, 0, 1};
}

std::vector<int> Stage::residentWith(int segment) const {
    std::vector<int> resident;
    for (const int step : {-1, 0, 1}) {
        const int other = isClosed ? (segment + step + segmentCount()) % segmentCount() : segment + step;
        if (other >= 0 && other < segmentCount() && std::ranges::count(resident, other) == 0) {
            resident.push_back(other);
        }
    }
    return resident;
}

Window Stage::windowAt(int segment) const {
    Window window{residentWith(segment)};
    for (const int resident : window.segments) {
        window.load = window.load + segments[resident].load();
        window.bounds.include(segments[resident].bounds());
    }
    return window;
}

Result<Stage> layOutStage(const Level& level, std::span<const Vec3> cuts) {
    const Route& route = *level.route;

    if (route.empty() || route.finish == noIndex) {
        return fail("There is no route from a start to a finish");
    }
    if (route.edges.size() > mostLinks) {
        return fail("The route has {} links, but a Virtual Boy track holds at most {}", route.edges.size(), mostLinks);
    }
    // About 29,000 road tiles. It keeps the work, and the numbers in the pack, within bounds.
    constexpr double mostPaving = 2.0 * maxStagePixels * maxStagePixels;
    double paving = 0;
    for (const RouteEdge& edge : route.edges) {
        const double width = std::max({route.waypoints[edge.from].width, route.waypoints[edge.to].width, cellSize});
        paving += edge.length * width * (width / cellSize);
    }
    if (paving > mostPaving) {
        return fail("The route is too long and wide for the Virtual Boy");
    }
    Stage stage{StageFrame(route), Course(route), route.closed};
    if (stage.course.stationCount() == 0) {
        return fail("The route has no length");
    }

    const std::vector<Figures> scenery = sceneryOf(level, stage.course);
    std::set<int> starts = cuts.empty() ? automaticStarts(scenery) : std::set{0};
    for (const Vec3& cut : cuts) {
        starts.insert(stage.course.stationOfCut(cut).value_or(0));
    }
    for (const int start : starts) {
        const auto next = starts.upper_bound(start);
        stage.segments.push_back({start, next == starts.end() ? stage.course.stationCount() : *next});
    }
    if (stage.segments.size() > mostLinks) {
        return fail("The route needs {} segments, but a Virtual Boy track holds at most {}", stage.segments.size(),
                    mostLinks);
    }
    Furnisher furnisher(stage, scenery);
    for (const Detail detail : {Detail::Walls, Detail::Ramps, Detail::Beams, Detail::Devices, Detail::Ridges,
                                Detail::Gates, Detail::Landmarks}) {
        furnisher.add(detail, detail == Detail::Landmarks);
    }
    return stage;
}

} // namespace chicane::vb
