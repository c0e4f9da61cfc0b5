#include "core/analysis/lab/shortcuts.h"

#include "core/edits/route_edits.h"

namespace chicane::lab {
namespace {

constexpr int ticksPerMoment = ticksPerSecond / 4;
constexpr double leastSecondsSaved = 0.5;
/// Of the road, beyond the straight way across.
constexpr double leastDetour = 120;
constexpr int mostTrialsPerLink = 48;
/// The two runs are compared this long after they join, so that arriving sideways is paid for.
constexpr int momentsToSettle = 6;

/// The honest driver at one moment, with its progress along the designer's route.
struct Moment {
    Car car;
    Progress progress;
    double distance = 0;

    const Vec3& position() const { return car.body.position; }
};

/// Drives the road, whatever the waypoints say, and sees which gates that passes.
class HonestLap {
public:
    HonestLap(const Level& road, const Route& route, const Task& task) : m_route(route) {
        RaceState state = loneCar(road, road.car);
        const Car& car = state.slots[0].car;
        m_progress = startingProgress(route, car.body.position);
        double distance = 0;
        driveAlone(road, state, task, [&](const Racer& before, const Input& /*input*/) {
            const Vec3& from = before.car.body.position;
            if (state.slots[0].isHomeward) {
                return;
            }
            if (isTooFarForOneTick(from, car.body.position)) {
                followTeleport(route, from, car.body.position, m_progress);
            } else {
                trackProgress(route, {from, car.body.position, car.grounded() && !car.ride.held()}, m_progress);
            }
            distance += glm::length(car.body.velocity) * stepSeconds;
            if (state.tick % ticksPerMoment == 0) {
                skipMissedGate(car.body.position);
                moments.push_back({car, m_progress, distance});
            }
        });
    }

    std::vector<Moment> moments;
    std::vector<Vec3> missedGates;

private:
    /// It has missed one if it is at the gate after it, and well clear of the link that it should still be on.
    void skipMissedGate(const Vec3& position) {
        const RouteCursor cursor = m_progress.current();
        const RouteWaypoint& due = m_route.waypoints[m_route.edges[cursor.edge].to];
        for (const std::int32_t edge : due.edgesOut) {
            const RouteWaypoint& after = m_route.waypoints[m_route.edges[edge].to];
            if (glm::distance(position, after.position) < after.gateReach && m_route.edges[edge].length > 0 &&
                m_progress.along > m_route.edges[cursor.edge].length && isOffRoute(m_route, m_progress, position)) {
                missedGates.push_back(due.position);
                m_progress = progressAt(m_route, {edge, cursor.lap, cursor.passed + 1}, position);
                return;
            }
        }
    }

    const Route& m_route;
    Progress m_progress;
};

Input inputTowards(const Car& car, const Vec3& target, double mostSpeed) {
    const Vec3 ahead = unitOr(flat(target - car.body.position), car.body.forward());
    const double cosine = glm::dot(ahead, car.body.forward());
    const double toRight = glm::dot(ahead, rightOf(car.body.forward()));
    const double speed = std::min(mostSpeed, cosine > 0.9 ? infinity : 25 + 30 * std::max(0.0, cosine));
    return {std::clamp((speed - car.forwardSpeed()) / 2, -1.0, 1.0),
            cosine > 0 ? std::clamp(4 * toRight, -1.0, 1.0) : std::copysign(1.0, toRight)};
}

/// Straight across from one moment to another, then along the honest line.
std::optional<Shortcut> tryCutting(const Level& level, std::span<const Moment> moments, int from, int to) {
    constexpr double nearEnough = 24;
    const int last = std::min<int>(to + momentsToSettle, std::ssize(moments) - 1);
    RaceState state = loneCar(level, level.car);
    Racer& racer = state.slots[0];
    racer.car = moments[from].car;
    racer.progress = moments[from].progress;
    Shortcut shortcut{moments[from].position(), moments[to].position(), 0, state};
    const auto mostTicks = static_cast<std::uint32_t>((last - from) * ticksPerMoment);
    for (int aim = to; state.tick < mostTicks && racer.respawns == 0;) {
        const Body& goal = moments[last].car.body;
        if (aim == last && glm::dot(racer.car.body.position - goal.position, goal.velocity) >= 0) {
            shortcut.secondsSaved = (mostTicks - state.tick) * stepSeconds;
            const bool counts = racer.progress.current().passed >= moments[last - 1].progress.current().passed;
            return counts && shortcut.secondsSaved >= leastSecondsSaved ? std::optional(shortcut) : std::nullopt;
        }
        while (aim < last && glm::distance(racer.car.body.position, moments[aim].position()) < nearEnough) {
            ++aim;
        }
        const double mostSpeed = glm::length(moments[aim].car.body.velocity) + (aim == to ? 1e3 : 5);
        shortcut.inputs.push_back(inputTowards(racer.car, moments[aim].position(), mostSpeed));
        step(level, {shortcut.inputs.back()}, state);
    }
    return std::nullopt;
}

/// At the far end of the road that was left out.
Mend gateAgainst(const Baked& baked, std::span<const Moment> skipped) {
    const auto miss = [&](const Moment& moment) {
        return flatDistanceToSegment(skipped.front().position(), skipped.back().position(), moment.position());
    };
    const Moment& furthest = *std::ranges::max_element(skipped, {}, miss);
    const RouteEdge& edge = baked.level.route->edges[furthest.progress.current().edge];
    return {"Add a Gate",
            [from = baked.waypointIds[edge.from], to = baked.waypointIds[edge.to],
             place = glm::round(furthest.position() - up * rideHeight) + 0.0](const Baked& now, Random& random) {
                return insertWaypoint(now.track, from, to, {freshId(now.track, random), place});
            }};
}

/// The best among the moments from `first` up to `end`, which are all between the same two gates.
std::optional<Shortcut> bestWithin(const Baked& baked, std::span<const Moment> moments, int first, int end) {
    const int stride = std::max(2, (end - first) / 24);
    std::vector<std::tuple<double, int, int>> detours;
    for (int from = first; from < end; from += stride) {
        for (int to = end - 1; to > from; to -= stride) {
            const double across = glm::distance(moments[from].position(), moments[to].position());
            // The grass is slower than the road.
            if (const double gain = moments[to].distance - moments[from].distance - 1.2 * across; gain > leastDetour) {
                detours.emplace_back(-gain, from, to);
            }
        }
    }
    std::ranges::sort(detours);
    std::optional<Shortcut> best;
    // Spread over the list, since the most tempting are often all behind one wall.
    for (std::size_t index = 0; index < detours.size(); index += detours.size() / mostTrialsPerLink + 1) {
        const auto [loss, from, to] = detours[index];
        const std::optional<Shortcut> found = tryCutting(baked.level, moments, from, to);
        if (found && (!best || found->secondsSaved > best->secondsSaved)) {
            best = found;
            best->mend = gateAgainst(baked, moments.subspan(from, to - from + 1));
        }
    }
    return best;
}

} // namespace

Cheats findCheats(const Baked& baked, const Task& task) {
    if (baked.track.waypoints.empty()) {
        return {};
    }
    const Level road = bake(clearWaypoints(baked.track).value(), baked.assets, &baked).level;
    if (road.route->empty() || !road.grid) {
        return {};
    }
    const HonestLap lap(road, *baked.level.route, task);
    Cheats cheats{.missedGates = lap.missedGates};
    const auto passedAt = [&](int moment) { return lap.moments[moment].progress.current().passed; };
    for (int first = 0, end = 0; first < std::ssize(lap.moments) && !task.isCancelled(); first = end) {
        while (end < std::ssize(lap.moments) && passedAt(end) == passedAt(first)) {
            ++end;
        }
        if (const std::optional<Shortcut> best = bestWithin(baked, lap.moments, first, end)) {
            cheats.shortcuts.push_back(*best);
        }
    }
    return cheats;
}

} // namespace chicane::lab
