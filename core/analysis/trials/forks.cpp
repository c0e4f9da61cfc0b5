#include "core/analysis/trials/forks.h"

#include "core/model/basics/parallel.h"

#include <deque>
#include <numeric>

namespace chicane::lab {

namespace {

using Edges = std::vector<std::int32_t>;

/// A driver brakes for nothing further ahead, and has settled this far after a merge.
constexpr double forkReach = 350;

/// One round of timing: a lap by the chosen arms, and a run along each other arm that is met on the way.
class ArmTimer {
public:
    /// `ticks` is infinite for a lap that is not finished.
    struct Run {
        std::int32_t arm = noIndex;
        std::size_t parent = 0; ///< The run that passed its fork.
        double ticks = infinity;
        bool isWhole = false; ///< Driven from the grid to the finish, and so exact.
    };

    ArmTimer(const Level& level, Edges choices, const Task& task)
        : m_level(level),
          m_route(*level.route),
          m_task(task),
          m_choices(std::move(choices)),

          m_ticksLeft(m_route.waypoints.size()),
          m_runOfEdge(m_route.edges.size()) {
        m_runs.emplace_back();
        m_pending.push_back({loneCar(level, level.car), {m_choices.front()}, 0});
        for (; !m_pending.empty() && !task.isCancelled(); m_pending.pop_front()) {
            drive(m_pending.front());
        }
    }

    const std::vector<Run>& runs() const { return m_runs; }

    /// Takes a run's arm, and those that lead to it.
    void adopt(std::size_t run, Edges& choices) const {
        for (; run > 0; run = m_runs[run].parent) {
            choices[m_route.edges[m_runs[run].arm].from] = m_runs[run].arm;
        }
    }

    /// For each edge out of a fork that was reached: the quickest lap through it.
    std::map<std::int32_t, double> ticksByArm() const {
        std::map<std::int32_t, double> best;
        std::vector<double> ticks(m_runs.size(), infinity);
        for (std::size_t run = m_runs.size(); run-- > 0;) {
            ticks[run] = std::min(ticks[run], m_runs[run].ticks);
            // The first run is the quickest of those that it leads to, or the round is not the last.
            if (const std::size_t parent = m_runs[run].parent; parent > 0) {
                ticks[parent] = std::min(ticks[parent], ticks[run]);
            }
        }
        for (std::int32_t edge = 0; edge < std::ssize(m_runOfEdge); ++edge) {
            if (const std::optional<std::size_t> run = m_runOfEdge[edge]) {
                const bool isRunsOwn = m_runs[*run].arm == edge;
                best[edge] = isRunsOwn ? ticks[*run] : m_runs[*run].ticks;
            }
        }
        return best;
    }

private:
    struct Job {
        RaceState state;
        Edges way; ///< From where the car is, up to and including the arm.
        std::size_t run;
    };

    /// Carries the way on by the chosen arms, until it has been on timed road for long enough. Returns whether it
    /// stops there, short of the end of the lap.
    bool extend(Edges& way) const {
        double settled = 0;
        for (std::size_t count = 0; count < m_route.edges.size(); ++count) {
            const RouteEdge& last = m_route.edges[way.back()];
            if (last.endsLap || m_route.waypoints[last.to].edgesOut.empty()) {
                return false;
            }
            way.push_back(m_choices[last.to]);
            if (m_ticksLeft[last.to] && settled >= forkReach) {
                return true;
            }
            settled = m_ticksLeft[last.to] ? settled + m_route.edges[way.back()].length : 0;
        }
        return false;
    }

    /// For each place along the way from which a run will set out, the forks that it is for.
    std::multimap<std::size_t, std::size_t> startsAlong(const Edges& way, std::size_t firstNew) const {
        std::multimap<std::size_t, std::size_t> starts;
        std::size_t start = 0;
        double lead = 0;
        for (std::size_t index = 0; index < way.size(); lead += m_route.edges[way[index++]].length) {
            for (; lead - m_route.edges[way[start]].length >= forkReach; ++start) {
                lead -= m_route.edges[way[start]].length;
            }
            const std::int32_t waypoint = m_route.edges[way[index]].from;
            if (index >= firstNew && !m_ticksLeft[waypoint] && m_route.waypoints[waypoint].edgesOut.size() > 1) {
                starts.emplace(start, index);
            }
        }
        return starts;
    }

    void drive(Job& job) {
        // A respawn may skip a few.
        constexpr std::size_t mostEdgesAtOnce = 8;
        Edges& way = job.way;
        const std::size_t firstNew = job.run == 0 ? 0 : way.size();
        const bool isFromGrid = job.state.tick == 0;
        Edges overruled;
        for (const std::int32_t edge : way) {
            overruled.push_back(std::exchange(m_choices[m_route.edges[edge].from], edge));
        }
        const bool stopsShort = extend(way);
        const std::multimap<std::size_t, std::size_t> starts = startsAlong(way, firstNew);
        std::map<std::size_t, RaceState> states;
        std::vector<std::uint32_t> ticks;
        RaceState& state = job.state;
        const auto reach = [&](std::size_t index) {
            while (ticks.size() <= index) {
                if (starts.contains(ticks.size())) {
                    states.emplace(ticks.size(), state);
                }
                ticks.push_back(state.tick);
            }
        };
        const auto watch = [&](const Racer& /*before*/, const Input& /*input*/) {
            const RouteCursor& cursor = state.slots[0].progress.current();
            const std::size_t end = cursor.lap == 0 && !state.slots[0].isHomeward
                                        ? std::min(way.size(), ticks.size() + mostEdgesAtOnce)
                                        : 0;
            for (std::size_t index = ticks.size(); index < end; ++index) {
                if (way[index] == cursor.edge) {
                    reach(index);
                }
            }
        };
        const auto isDone = [&] { return stopsShort && ticks.size() == way.size(); };
        reach(0);
        driveAlone(m_level, state, m_task, watch, {.arms = m_choices, .isDone = isDone});
        for (std::size_t index = overruled.size(); index-- > 0;) {
            m_choices[m_route.edges[way[index]].from] = overruled[index];
        }

        Run& run = m_runs[job.run];
        run.isWhole = isFromGrid && state.finished();
        if (state.finished()) {
            run.ticks = state.tick;
        } else if (isDone()) {
            run.ticks = state.tick + m_ticksLeft[m_route.edges[way.back()].from].value_or(infinity);
        }
        for (std::size_t index = firstNew; index < ticks.size(); ++index) {
            std::optional<double>& left = m_ticksLeft[m_route.edges[way[index]].from];
            left = left.value_or(run.ticks - ticks[index]);
        }
        for (const auto& [start, fork] : starts) {
            if (fork < ticks.size()) {
                branch(job, states.at(start), start, fork);
            }
        }
    }

    void branch(const Job& job, const RaceState& state, std::size_t start, std::size_t fork) {
        for (const std::int32_t edge : m_route.waypoints[m_route.edges[job.way[fork]].from].edgesOut) {
            if (m_runOfEdge[edge]) {
                continue;
            }
            m_runOfEdge[edge] = edge == job.way[fork] ? job.run : m_runs.size();
            if (edge != job.way[fork]) {
                const std::span lead = std::span(job.way).subspan(start, fork - start);
                m_pending.push_back({state, {lead.begin(), lead.end()}, m_runs.size()});
                m_pending.back().way.push_back(edge);
                m_runs.push_back({edge, job.run});
            }
        }
    }

    const Level& m_level;
    const Route& m_route;
    const Task& m_task;
    Edges m_choices;

    std::vector<Run> m_runs;
    std::deque<Job> m_pending;
    std::vector<std::optional<double>> m_ticksLeft; ///< From each waypoint that a run has passed, to the finish.
    std::vector<std::optional<std::size_t>> m_runOfEdge;
};

Edges shortestArms(const Route& route) {
    const auto lengthBy = [&](std::int32_t index) {
        const RouteEdge& edge = route.edges[index];
        return std::pair(edge.isShunned, edge.length + route.remainingAfter(edge));
    };
    Edges choices;
    for (const RouteWaypoint& waypoint : route.waypoints) {
        choices.push_back(waypoint.edgesOut.empty() ? noIndex : std::ranges::min(waypoint.edgesOut, {}, lengthBy));
    }
    return choices;
}

/// Takes every arm that is quicker than the lap, or else only the best, if they get in each other's way. Returns
/// whether there was any.
bool adoptQuickerArms(const Level& level, const ArmTimer& timer, Edges& choices, const Task& task) {
    // A lap that is pieced together may be out by this much.
    constexpr double doubtTicks = 3;
    const std::vector<ArmTimer::Run>& runs = timer.runs();
    std::vector<std::size_t> quicker(runs.size());
    std::iota(quicker.begin(), quicker.end(), 0);
    std::erase_if(quicker, [&](std::size_t run) {
        return runs[run].ticks + (runs[run].isWhole ? 0 : doubtTicks) >= runs[0].ticks;
    });
    if (quicker.empty()) {
        return false;
    }
    std::ranges::stable_sort(quicker, std::greater{}, [&](std::size_t run) { return runs[run].ticks; });
    Edges all = choices;
    for (const std::size_t run : quicker) {
        timer.adopt(run, all);
    }
    timer.adopt(quicker.back(), choices);
    if (all != choices &&
        driveLap(level, level.car, task, all).seconds.value_or(infinity) < runs[quicker.back()].ticks * stepSeconds) {
        choices = all;
    }
    return true;
}

/// The quickest lap, and the ticks of the quickest by each arm.
struct Timings {
    Lap quickest;
    std::map<std::int32_t, double> ticksByArm;
};

Lap lapByWay(const Level& level, const Task& task, ArmChoices arms, LapMemory* memory, std::size_t way) {
    return memory != nullptr && way < memory->drivers.size()
               ? memory->drivers[way].drive(level, task, arms, memory->tolerance)
               : driveLap(level, level.car, task, arms);
}

Timings timePiecemeal(const Level& level, const Task& task, LapMemory* memory) {
    constexpr int mostRounds = 6;
    Edges choices = shortestArms(*level.route);
    Timings timings;
    for (int round = 0; round < mostRounds; ++round) {
        const ArmTimer timer(level, choices, task);
        timings.ticksByArm = timer.ticksByArm();
        if (!adoptQuickerArms(level, timer, choices, task)) {
            break;
        }
    }
    timings.quickest = lapByWay(level, task, choices, memory, 0);
    return timings;
}

/// From the start to the end of the lap, or to a dead end. Nothing if they add up to more than the budget.
std::optional<std::vector<Edges>> everyWay(const Route& route, double budget) {
    std::vector<Edges> ways;
    for (std::vector<Edges> pending{{}}; !pending.empty();) {
        Edges way = std::move(pending.back());
        pending.pop_back();
        while (way.empty() ||
               (!route.edges[way.back()].endsLap && !route.waypoints[route.edges[way.back()].to].edgesOut.empty())) {
            const Edges& onward = route.waypoints[way.empty() ? 0 : route.edges[way.back()].to].edgesOut;
            for (const std::int32_t edge : std::span(onward).subspan(1)) {
                pending.push_back(way);
                pending.back().push_back(edge);
                budget -= route.length;
            }
            way.push_back(onward.front());
            // An arm that loops back makes ways without end.
            if (budget < route.length || way.size() > route.edges.size()) {
                return std::nullopt;
            }
        }
        ways.push_back(std::move(way));
    }
    return ways;
}

Timings timeEach(const Level& level, const std::vector<Edges>& ways, const Task& task, LapMemory* memory) {
    const Route& route = *level.route;
    const Edges shortest = shortestArms(route);
    std::vector<Lap> laps(ways.size());
    forEachInParallel(ways.size(), [&](std::size_t index) {
        Edges choices = shortest;
        for (const std::int32_t edge : ways[index]) {
            choices[route.edges[edge].from] = edge;
        }
        laps[index] = lapByWay(level, task, choices, memory, index);
    });
    Timings timings;
    double least = infinity;
    for (const Edges& way : ways) {
        Lap& lap = laps[&way - ways.data()];
        const double ticks = std::round(lap.seconds.value_or(infinity) * ticksPerSecond);
        for (const std::int32_t edge : way) {
            if (route.waypoints[route.edges[edge].from].edgesOut.size() > 1) {
                double& best = timings.ticksByArm.try_emplace(edge, infinity).first->second;
                best = std::min(best, ticks);
            }
        }
        if (ticks < least) {
            least = ticks;
            timings.quickest = std::move(lap);
        }
    }
    if (least == infinity) {
        // With no way finished, the shortest shows where a driver comes to grief.
        timings.quickest = driveLap(level, level.car, task, shortest);
    }
    return timings;
}

Vec3 middleOfArm(const Route& route, std::int32_t first) {
    Edges arm{first};
    double length = route.edges[first].length;
    for (const RouteWaypoint* end = &route.waypoints[route.edges[first].to];
         end->edgesIn.size() == 1 && end->edgesOut.size() == 1; end = &route.waypoints[route.edges[arm.back()].to]) {
        arm.push_back(end->edgesOut.front());
        length += route.edges[arm.back()].length;
    }
    double left = length / 2;
    auto edge = arm.begin();
    for (; edge + 1 != arm.end() && left > route.edges[*edge].length; ++edge) {
        left -= route.edges[*edge].length;
    }
    return route.waypoints[route.edges[*edge].from].position + route.edges[*edge].direction * left;
}

} // namespace

Laps timeLaps(const Level& level, const Task& task, double budget, LapMemory* memory) {
    const Route& route = *level.route;
    if (route.forkCount() == 0) {
        return {lapByWay(level, task, {}, memory, 0)};
    }
    const std::optional<std::vector<Edges>> ways = everyWay(route, budget);
    auto [quickest, ticks] = ways ? timeEach(level, *ways, task, memory) : timePiecemeal(level, task, memory);
    Laps laps{std::move(quickest)};
    for (const auto& [arm, armTicks] : ticks) {
        const RouteEdge& edge = route.edges[arm];
        const double seconds = std::max(armTicks * stepSeconds, laps.quickest.seconds.value_or(0));
        laps.arms.push_back({route.waypoints[edge.from].position, route.waypoints[edge.to].position,
                             middleOfArm(route, arm), seconds < infinity ? std::optional(seconds) : std::nullopt});
    }
    return laps;
}

} // namespace chicane::lab
