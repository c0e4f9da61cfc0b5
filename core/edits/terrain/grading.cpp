#include "core/edits/terrain/grading.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/objects/road_footing.h"

#include <queue>
#include <ranges>

namespace chicane {
namespace {

/// Of a road's length and height.
struct GradeMark {
    double distance;
    double height;
    std::size_t piece = 0;
    double t = 0;
};

/// The heights that miss the marks' by the least in all, with no more than this gradient. A miss above the ground
/// counts twice, since viaducts are uglier than tunnels. It is the "slope trick": the cost of the best road up to a
/// mark is convex in its height there, and two heaps hold the corners of that function.
void limitGradient(std::vector<GradeMark>& marks, double gradient) {
    std::priority_queue<double> below;
    std::priority_queue<double, std::vector<double>, std::greater<>> above;
    for (GradeMark& mark : marks) {
        const double slack = gradient * mark.distance;
        above.push(mark.height - slack);
        below.push(above.top() + 2 * slack);
        above.pop();
        for (int count = 0; count < 2; ++count) {
            below.push(mark.height + slack);
            above.push(below.top() - 2 * slack);
            below.pop();
        }
        mark.height = std::clamp(mark.height, below.top() - slack, std::max(below.top() - slack, above.top() + slack));
    }
    for (std::size_t index = marks.size() - 1; index-- > 0;) {
        const double slack = gradient * (marks[index + 1].distance - marks[index].distance);
        marks[index].height =
            std::clamp(marks[index].height, marks[index + 1].height - slack, marks[index + 1].height + slack);
    }
}

/// Rounds crests and dips, so that a car at speed stays on the road.
class SmoothGrade {
public:
    SmoothGrade(std::vector<GradeMark> marks, bool isClosed) : m_marks(std::move(marks)), m_isClosed(isClosed) {}

    double heightAt(double distance) const {
        constexpr int steps = 9;
        constexpr double reach = 110;
        double sum = 0;
        double weights = 0;
        for (int step = -steps; step <= steps; ++step) {
            const double weight = squared(1 - squared(step / (steps + 1.0)));
            sum += weight * roughAt(distance + reach * step / steps);
            weights += weight;
        }
        return sum / weights;
    }

    double gradientAt(double distance) const { return (heightAt(distance + 8) - heightAt(distance - 8)) / 16; }

private:
    /// Past an open end it is turned about that end, which thus keeps its height.
    double roughAt(double distance) const {
        const double length = m_marks.back().distance;
        if (distance < 0 || distance > length) {
            const GradeMark& end = distance < 0 ? m_marks.front() : m_marks.back();
            return m_isClosed ? roughAt(std::clamp(distance - length * std::floor(distance / length), 0.0, length))
                              : 2 * end.height - roughAt(std::clamp(2 * end.distance - distance, 0.0, length));
        }
        const auto after =
            std::ranges::lower_bound(m_marks.begin() + 1, m_marks.end() - 1, distance, {}, &GradeMark::distance);
        return glm::mix((after - 1)->height, after->height,
                        (distance - (after - 1)->distance) / (after->distance - (after - 1)->distance));
    }

    std::vector<GradeMark> m_marks;
    bool m_isClosed;
};

/// Holds every mark within reach of one of them.
void holdAt(std::vector<GradeMark>& marks, double distance, double height, double gradient) {
    for (GradeMark& mark : marks) {
        const double slack = gradient * std::abs(mark.distance - distance);
        mark.height = std::clamp(mark.height, height - slack, height + slack);
    }
}

/// The height at which a closed road best begins and ends, found by going round twice.
double heightOfJoin(const std::vector<GradeMark>& marks) {
    std::vector<GradeMark> twice = marks;
    std::ranges::transform(marks.begin() + 1, marks.end(), std::back_inserter(twice), [&](const GradeMark& mark) {
        return GradeMark{mark.distance + marks.back().distance, mark.height};
    });
    limitGradient(twice, steepestGradient);
    return twice[marks.size() - 1].height;
}

/// Chooses few points that follow a grade.
class PointPlacer {
public:
    PointPlacer(const ArcRoad& plan, const std::vector<GradeMark>& marks)
        : m_plan(plan), m_marks(marks), m_grade(marks, plan.closed) {}

    std::vector<RoadPoint> points;

    RoadPoint pointAt(std::size_t index) const {
        const GradeMark& mark = m_marks[index];
        RoadPoint point = m_plan.points[mark.piece % m_plan.points.size()];
        if (mark.t > 0) {
            const ArcStation station = stationAt(point, m_plan.pieceEnd(mark.piece), mark.t);
            point = pointLike(point, glm::round(station.position * 100.0) / 100.0, station.tangent);
            point.width = std::round(10 * station.width) / 10;
            point.bankDegrees = std::round(10 * station.bankDegrees) / 10 + 0.0;
        }
        point.position.y = std::round(m_grade.heightAt(mark.distance) * 100) / 100 + 0.0;
        setGradient(point, std::round(m_grade.gradientAt(mark.distance) * 1e4) / 1e4);
        point.velocity = glm::round(point.velocity * 1e6) / 1e6 + 0.0;
        return point;
    }

    /// Adds those after the first mark, up to the last.
    void addUpTo(std::size_t first, std::size_t last, const RoadPoint& end) {
        constexpr std::size_t fewestMarks = 6;
        if (last - first >= fewestMarks && !fits(first, last, points.back(), end)) {
            const std::size_t middle = (first + last) / 2;
            addUpTo(first, middle, pointAt(middle));
            addUpTo(middle, last, end);
        } else {
            points.push_back(end);
        }
    }

private:
    bool fits(std::size_t first, std::size_t last, const RoadPoint& from, const RoadPoint& to) const {
        constexpr double heightTolerance = 2.5;
        constexpr double planTolerance = 1.5;
        if (pieceFault(from, to) != PieceFault::None) {
            return false;
        }
        const ArcPiece curve(from, to);
        const ArcPiece plan({flat(from.position), flat(from.velocity)}, {flat(to.position), flat(to.velocity)});
        for (std::size_t index = first + 1; index < last; ++index) {
            const double t = static_cast<double>(index - first) / static_cast<double>(last - first);
            const CurveFrame frame = curve.frameAt(t);
            if (std::abs(frame.position.y - m_grade.heightAt(m_marks[index].distance)) > heightTolerance ||
                flatDistance(frame.position, plan.at(t)) > planTolerance ||
                std::abs(frame.tangent.y) >
                    std::max(1.15 * steepestGradient, std::abs(m_grade.gradientAt(m_marks[index].distance)) + 0.02)) {
                return false;
            }
        }
        return true;
    }

    const ArcRoad& m_plan;
    const std::vector<GradeMark>& m_marks;
    SmoothGrade m_grade;
};

/// The road that an end of another lies on.
const ArcRoad* roadJoinedAt(const Track& track, const ArcRoad& road, const RoadPoint& end) {
    const auto found = std::ranges::find_if(track.arcRoads, [&](const ArcRoad& other) {
        return other.id != road.id && RoadFloor(other).under(end.position + up * liftOf(end), 1);
    });
    return road.closed || found == track.arcRoads.end() ? nullptr : &*found;
}

} // namespace

double Grader::heightAt(const Vec3& point) const {
    constexpr double freeboard = 6;
    const double ground = m_terrain.heightAt(point);
    const double water =
        std::max(m_terrain.seaLevel.value_or(-infinity), m_ground.waterLevelOf(m_ground.quadAt(point)));
    return std::max(ground, water + freeboard);
}

ArcRoad Grader::laid(ArcRoad road, bool holdsFirst, bool holdsLast) const {
    const std::vector<Attitude> attitudes = attitudesOf(road);
    const auto isPlain = [&](std::size_t piece) { return !isStunt(road.points[piece], attitudes[piece]); };
    if (std::ranges::all_of(std::views::iota(std::size_t{0}, attitudes.size()), isPlain)) {
        return laidWhole(std::move(road), holdsFirst, holdsLast);
    }
    std::vector<RoadPoint> points{road.points.front()};
    for (std::size_t first = 0, end = 1; first < attitudes.size(); first = end++) {
        ArcRoad run{.points = {road.points[first], road.pieceEnd(first)}};
        for (; isPlain(first) && end < attitudes.size() && isPlain(end); ++end) {
            run.points.push_back(road.pieceEnd(end));
        }
        if (isPlain(first)) {
            run = laidWhole(run, first > 0 || holdsFirst || road.closed,
                            end < attitudes.size() || holdsLast || road.closed);
        }
        points.pop_back();
        points.insert(points.end(), run.points.begin(), run.points.end());
    }
    points.resize(points.size() - (road.closed ? 1 : 0));
    road.points = std::move(points);
    return road;
}

ArcRoad Grader::laidWhole(ArcRoad road, bool holdsFirst, bool holdsLast) const {
    constexpr double spacing = 12;
    ArcRoad plan = road;
    for (RoadPoint& point : plan.points) {
        point.position.y = 0;
        point.velocity = unitOr(flat(point.velocity), Vec3{0});
    }
    if (!plan.spec().sound()) {
        return road;
    }
    std::vector<GradeMark> marks;
    std::vector<std::size_t> ownMarks;
    Vec3 last = plan.points.front().position;
    const auto mark = [&](const Vec3& place, std::size_t piece, double t) {
        marks.push_back({marks.empty() ? 0 : marks.back().distance + glm::distance(std::exchange(last, place), place),
                         heightAt(place), piece, t});
    };
    for (std::size_t piece = 0; piece < plan.pieceCount(); ++piece) {
        const ArcPiece curve(plan.points[piece], plan.pieceEnd(piece));
        ownMarks.push_back(marks.size());
        for (int step = 0, count = static_cast<int>(curve.length() / spacing) + 1; step < count; ++step) {
            mark(curve.at(1.0 * step / count), piece, 1.0 * step / count);
        }
    }
    ownMarks.push_back(marks.size());
    mark(plan.pieceEnd(plan.pieceCount() - 1).position, plan.pieceCount(), 0);

    const double length = marks.back().distance;
    std::array ends{road.points.front().position.y, road.points.back().position.y};
    if (road.closed) {
        ends.fill(heightOfJoin(marks));
    }
    const double gradient =
        std::max(steepestGradient, holdsFirst && holdsLast ? std::abs(ends[1] - ends[0]) / length : 0);
    const auto hold = [&] {
        if (holdsFirst || road.closed) {
            holdAt(marks, 0, ends[0], gradient);
        }
        if (holdsLast || road.closed) {
            holdAt(marks, length, ends[1], gradient);
        }
    };
    hold();
    limitGradient(marks, gradient);
    hold();

    PointPlacer placer(plan, marks);
    placer.points = {holdsFirst && !road.closed ? road.points.front() : placer.pointAt(0)};
    for (std::size_t piece = 1; piece < ownMarks.size(); ++piece) {
        const bool isHeld = holdsLast && !road.closed && piece + 1 == ownMarks.size();
        placer.addUpTo(ownMarks[piece - 1], ownMarks[piece],
                       isHeld ? road.points.back() : placer.pointAt(ownMarks[piece]));
    }
    placer.points.resize(placer.points.size() - (road.closed ? 1 : 0));
    road.points = std::move(placer.points);
    return road;
}

ArcRoad Grader::withPieceLaid(ArcRoad road, std::size_t piece, bool holdsFirst, bool holdsLast) const {
    const std::vector<RoadPoint> own =
        laid({.points = {road.points[piece], road.pieceEnd(piece)}}, holdsFirst, holdsLast).points;
    road.points[(piece + 1) % road.points.size()] = own.back();
    road.points[piece] = own.front();
    road.points.insert(road.points.begin() + static_cast<std::ptrdiff_t>(piece) + 1, own.begin() + 1, own.end() - 1);
    return road;
}

Result<Track> layRoadsOnGround(Track track, const Ground& ground, const std::set<std::string>& ids) {
    const Track before = track;
    const Grader grader(track, ground);
    // A branch is laid after the road that it leaves.
    std::vector<const ArcRoad*> pending;
    for (const ArcRoad& road : before.arcRoads) {
        if ((ids.empty() || ids.contains(road.id)) && road.spec().sound()) {
            pending.push_back(&road);
        }
    }
    std::ranges::stable_sort(pending, {}, [](const ArcRoad* road) { return std::pair(road->closed, lengthOf(*road)); });
    Result<Track> laid = std::move(track);
    for (; !pending.empty() && laid; pending.pop_back()) {
        const ArcRoad& old = *pending.back();
        ArcRoad road = old;
        std::array<bool, 2> isHeld{};
        for (const int end : {0, 1}) {
            RoadPoint& point = end == 0 ? road.points.front() : road.points.back();
            const std::optional<TileEdge> edge = tileEdgeAt(old, end == 0);
            isHeld[end] = static_cast<bool>(before.tiles.at(edge ? edge->cell : cellOfRoadAt(point.position)));
            if (const ArcRoad* other = roadJoinedAt(before, old, point);
                other != nullptr && std::ranges::count(pending, other) == 0) {
                isHeld[end] = true;
                if (const std::optional<Footing> footing =
                        RoadFloor(*laid->arcRoads.find(other->id)).nearest(point.position, arcRoadWidthRange.most)) {
                    seatOn(point, footing->station);
                }
            }
        }
        Track edited = *laid;
        laid = putObject(std::move(edited), grader.laid(std::move(road), isHeld[0], isHeld[1]));
    }
    return laid;
}

} // namespace chicane
