#include "core/analysis/lab/stunts.h"

#include "core/simulation/respawn.h"

#include <algorithm>

namespace chicane::lab {

namespace {

std::vector<ArcStation> stationsAsDriven(const BakedArc& arc, const Stunt& stunt, bool runsBack) {
    constexpr double tiltedCosine = 0.966;
    // A car has not made a jump until it has driven on from the landing.
    constexpr Vec2 jumpMargins{14, 70};
    const Vec2 margins = stunt.kind != StuntKind::Jump ? Vec2{0}
                         : runsBack                    ? Vec2{jumpMargins.y, jumpMargins.x}
                                                       : jumpMargins;
    std::vector<ArcStation> stations(
        std::ranges::lower_bound(arc.stations, arc.stations[stunt.firstStation].distance - margins.x, {},
                                 &ArcStation::distance),
        std::ranges::upper_bound(arc.stations, arc.stations[stunt.lastStation].distance + margins.y, {},
                                 &ArcStation::distance));
    if (runsBack) {
        std::ranges::reverse(stations);
        for (ArcStation& station : stations) {
            station.right = -station.across();
            station.tangent = -station.tangent;
        }
    }
    const auto tilted =
        std::ranges::find_if(stations, [](const ArcStation& station) { return station.normal().y < tiltedCosine; });
    if (stunt.kind != StuntKind::Jump && tilted != stations.end()) {
        stations.erase(stations.begin(), tilted);
    }
    return stations;
}

/// Follows a car along a course, and notes where its wheels lift and how hard it is pressed down.
class StuntWatch {
public:
    StuntWatch(const StuntCourse& course, const Car& car) : m_course(course), m_car(car) {}

    StuntRun run;

    void see() {
        const Body& body = m_car.body;
        const std::vector<ArcStation>& stations = m_course.stations;
        const bool isLifted =
            m_course.stunt->kind != StuntKind::Jump && !std::ranges::all_of(m_car.wheels, &Wheel::grounded);
        for (;
             !isPast() && isNear() && glm::dot(body.position - stations[m_next].position, stations[m_next].tangent) > 0;
             ++m_next) {
            if (isLifted && !m_wasLifted) {
                run.lifts.emplace_back();
            }
            if (isLifted) {
                run.lifts.back().push_back(stations[m_next].position);
            }
            m_wasLifted = isLifted;
        }
        const bool isOverhead = !isPast() && stations[m_next].normal().y < 0;
        m_fallingTicks = isOverhead && !m_car.grounded() ? m_fallingTicks + 1 : 0;
        m_velocities.push_back(body.velocity);
        constexpr std::size_t window = ticksPerSecond / 10;
        if (m_velocities.size() > window && isNear()) {
            const Vec3 change = body.velocity - m_velocities[m_velocities.size() - 1 - window];
            run.peakLoad =
                std::max(run.peakLoad, glm::dot(change / (window * stepSeconds * gravity) + up, body.upward()));
        }
    }

    bool isPast() const { return m_next == m_course.stations.size(); }

    /// It may yet land on its wheels and drive on, but only by luck.
    bool hasFallen() const { return m_fallingTicks > ticksPerSecond / 4; }

    bool isNear() const {
        const ArcStation& next = m_course.stations[std::min(m_next, m_course.stations.size() - 1)];
        const Vec3 local = next.placement().toLocal(m_car.body.position);
        return (next.curlDegrees != 0 || local.y > -2) && glm::length(local) < next.width + 2 * levelHeight;
    }

private:
    const StuntCourse& m_course;
    const Car& m_car;
    std::size_t m_next = 0;
    bool m_wasLifted = false;
    int m_fallingTicks = 0;
    std::vector<Vec3> m_velocities;
};

} // namespace

std::vector<StuntCourse> stuntsOnRoute(const Baked& baked) {
    const Route& route = *baked.level.route;
    std::vector<StuntCourse> courses;
    for (const auto& arc : baked.arcs) {
        for (const Stunt& stunt : route.empty() ? std::span<const Stunt>{} : arc->stunts) {
            const ArcStation& middle = arc->stations[(stunt.firstStation + stunt.lastStation) / 2];
            if (const std::int32_t edge = route.nearestEdge(middle.position);
                route.distanceToEdge(edge, middle.position) < middle.width) {
                const bool runsBack = glm::dot(route.edges[edge].direction, middle.tangent) < 0;
                courses.push_back({arc.get(), &stunt, runsBack, stationsAsDriven(*arc, stunt, runsBack)});
            }
        }
    }
    std::ranges::stable_sort(courses, {}, [&](const StuntCourse& course) { return route.nearestEdge(course.entry()); });
    return courses;
}

StuntRun driveStunt(const Level& level, const StuntCourse& course, double speed) {
    constexpr double rollingBackSpeed = -2; ///< u/s
    RaceState state = loneCarAt(level, level.car, carOnStunt(course.stations.front().placement()), speed);
    Racer& racer = state.slots[0];
    racer.progress = progressAt(*level.route, {level.route->nearestEdge(course.entry()), -1}, racer.car.body.position);
    // No car is so fast without a boost, which then fades.
    racer.isBoosted = speed > level.car.topSpeed;
    StuntWatch watch(course, racer.car);
    bool hasFailed = false;
    const auto see = [&](const Racer& before, const Input& /*input*/) {
        hasFailed = racer.respawns > 0 ||
                    (isCrash(before, racer) && racer.car.forwardSpeed() < before.car.forwardSpeed() / 2) ||
                    (racer.car.grounded() && racer.car.forwardSpeed() < rollingBackSpeed) || !watch.isNear() ||
                    watch.hasFallen();
        if (!hasFailed) {
            watch.see();
        }
    };
    driveAlone(level, state, {}, see, {.isDone = [&] { return hasFailed || watch.isPast(); }});
    watch.run.getsThrough = !hasFailed && (watch.isPast() || racer.finished);
    // A wheel that skips for a moment is no news.
    std::erase_if(watch.run.lifts,
                  [](const Path& lift) { return glm::distance(lift.front(), lift.back()) < wheelbase; });
    return watch.run;
}

std::optional<double> arrivalAt(const StuntCourse& course, const Lap& lap) {
    const ArcStation& entry = course.stations.front();
    for (std::size_t index = 1; index < lap.samples.size(); ++index) {
        const Vec3 before = entry.placement().toLocal(lap.samples[index - 1].position);
        const Vec3 after = entry.placement().toLocal(lap.samples[index].position);
        if (before.z < 0 && after.z >= 0 && after.z - before.z < 20 && std::abs(after.x) < entry.halfDeckWidth() &&
            std::abs(after.y) < levelHeight) {
            return glm::length(lap.samples[index].velocity);
        }
    }
    return std::nullopt;
}

StuntStudy studyStunt(const Level& level, const StuntCourse& course, const Lap& lap, const Task& task) {
    const auto heightOf = [](const ArcStation& station) { return station.position.y; };
    StuntStudy study{course.stunt->kind,
                     course.arc->road()->id,
                     course.entry(),
                     std::ranges::max(course.stations, {}, heightOf).position,
                     {},
                     arrivalAt(course, lap)};
    const double top = level.car.topSpeed;
    study.run = driveStunt(level, course, study.arrivalSpeed.value_or(top));
    const auto works = [&](double speed) {
        return !task.isCancelled() && driveStunt(level, course, speed).getsThrough;
    };
    std::optional<double> enough =
        study.run.getsThrough ? std::optional(study.arrivalSpeed.value_or(top)) : std::nullopt;
    for (const double share : {1.0, 1.25, 1.5, 0.7, 2.0, 0.4, 2.5}) {
        enough = !enough && works(share * top) ? std::optional(share * top) : enough;
    }
    if (enough) {
        double slow = 0;
        double fast = works(0) ? 0 : *enough;
        while (fast - slow > std::max(0.005 * fast, 0.1)) {
            const double middle = (slow + fast) / 2;
            (works(middle) ? fast : slow) = middle;
        }
        study.leastSpeed = fast;
    }
    return study;
}

std::string accountOf(const StuntStudy& study) {
    const std::string need = !study.leastSpeed        ? "no speed gets through"
                             : *study.leastSpeed == 0 ? "any speed will do"
                                                      : fmt::format("needs {:.0f} u/s", std::ceil(*study.leastSpeed));
    const std::string arrival =
        study.arrivalSpeed ? fmt::format("cars come at {:.0f} u/s", *study.arrivalSpeed) : "not reached";
    return fmt::format("{}; {}; {:.1f} g", need, arrival, study.run.peakLoad);
}

} // namespace chicane::lab
