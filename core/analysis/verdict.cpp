#include "core/analysis/verdict.h"

#include "core/analysis/rules/rules.h"
#include "core/analysis/trials/trials.h"
#include "core/baking/route/barriers.h"
#include "core/baking/route/route_queries.h"

namespace chicane {

namespace {

/// Where a driver came to grief, time after time.
struct Setback {
    Vec3 position;
    const Route* route;
    std::int32_t edge;
};

/// Keeps a racer's last respawn, for as long as it gets no further than it had then.
class SetbackWatch {
public:
    void see(const Level& level, const Racer& racer) {
        const Setback here{racer.car.body.position, &routeOf(level, racer), racer.progress.current().edge};
        if (std::exchange(m_respawns, racer.respawns) < racer.respawns) {
            m_respawn = m_last;
        } else if (racer.progress.current().passed > m_mostPassed) {
            m_mostPassed = racer.progress.current().passed;
            m_respawn.reset();
        }
        m_last = here;
    }

    Setback setback() const { return m_respawn.value_or(m_last); }

private:
    Setback m_last{};
    std::optional<Setback> m_respawn;
    std::int32_t m_respawns = 0;
    std::int32_t m_mostPassed = 0;
};

/// Adds the setback of each racer that does not finish, and returns whether any does.
bool raceFullGrid(const Level& level, const RaceSetup& setup, const Task& task, std::vector<Setback>& setbacks) {
    RaceState state = startRace(level, setup);
    std::array<SetbackWatch, maxRacers> watches;
    for (Patience patience(level, state); !state.finished() && patience.lasts(level, state) && !task.isCancelled();) {
        step(level, {}, state);
        for (int racer = 0; racer < state.racerCount; ++racer) {
            watches[racer].see(level, state.slots[racer]);
        }
    }
    for (int racer = 0; racer < state.racerCount; ++racer) {
        // In fetch, the others only follow the carrier.
        if (!state.slots[racer].finished && (state.prize.carrier == noIndex || state.prize.carrier == racer)) {
            setbacks.push_back(watches[racer].setback());
        }
    }
    return std::ranges::any_of(state.racers(), &Racer::finished);
}

std::optional<rules::Culprit> obstacleAt(const Baked& baked, const Setback& setback) {
    constexpr double reach = 24;
    const RayHit floor = floorUnder(baked.level, setback.position - up * rideHeight);
    const Vec3 ground = setback.position - up * (rideHeight + (floor.found() ? floor.distance : 0));
    const Placement road = Placement::lyingOn(ground, floor.normal, setback.route->edges[setback.edge].direction);
    const std::vector<Barrier> barriers =
        barriersIn(baked.level, road, {{-reach, carBox.min.y, -reach / 2}, {reach, carBox.max.y, reach}}, false);
    if (barriers.empty()) {
        return std::nullopt;
    }
    // What was put on a road is more likely to blame than that road's lamps and barriers.
    const Barrier nearest = std::ranges::min(barriers, {}, [&](const Barrier& barrier) {
        return std::pair(barrier.source == Category::Tile || barrier.source == Category::ArcRoad,
                         barrier.distanceTo(ground));
    });
    return rules::culpritAt(baked, nearest.source, nearest.origin,
                            nearestOnSegment(nearest.from, nearest.to, flat(ground)) + up * ground.y);
}

/// Not on a track that is raced over the grass.
bool hasLeftRoad(const Baked& baked, const RouteEdge& edge) {
    const Route& route = *baked.level.route;
    const RoadGraph roads(baked);
    return !baked.track.waypoints.empty() && roads.centreNear(route.waypoints.front().position) &&
           whereOffRoad(route, roads, edge);
}

Problem problemOf(const Baked& baked, const Setback& setback, bool doesAnyFinish) {
    constexpr double steepSine = 0.1;
    const Level& level = baked.level;
    const RouteEdge& edge = setback.route->edges[setback.edge];
    const Vec3& gate = setback.route->waypoints[edge.to].position;
    Problem problem{"unfinished-race", Severity::Warning, "", setback.position - up * rideHeight};
    const bool isWet = lab::isByWater(level, setback.position);
    const bool hasFallen =
        std::min(gate.y, setback.route->waypoints[edge.from].position.y) - setback.position.y > rideHeight;
    bool isAfterRamp = false;
    forEachNear(level, &ChunkIndex::ramps, Box{setback.position, setback.position}.grown(longestJump),
                [&](const RampOutline& ramp) {
                    const Vec3 local = ramp.placement.toLocal(setback.position);
                    isAfterRamp = isAfterRamp || (local.z > 0 && std::abs(local.x) < roadWidth &&
                                                  glm::dot(ramp.placement.forward, edge.direction) > 0.7);
                });
    std::string cause;
    if (!setback.route->line.empty() && setback.route->line[edge.from].isOnStunt) {
        cause =
            "cars do not get through the stunt. Make it smaller or magnetic, or give it a longer run-up or a boost pad";
        problem.position = gate;
    } else if (isWet && setback.route != level.route.get()) {
        cause = "cars end in the water. A gap needs a ramp on each side, so add one with the Ramp tool";
    } else if ((isWet || hasFallen) && isAfterRamp) {
        cause = "cars do not make the jump. Give it a longer run-up, a higher ramp, or a boost with the Beam tool";
    } else if (isWet || hasFallen) {
        cause = fmt::format("cars {}. Bridge the gap with the Road tool, or jump it with the Ramp tool",
                            isWet ? "end in the water" : "fall off the road");
    } else if (setback.route == level.route.get() && hasLeftRoad(baked, edge)) {
        cause = "the route leaves the road. Move its waypoints back with the Waypoint tool";
        problem.fix = rules::fixByDeriving(baked, edge);
    } else if (const std::optional<rules::Culprit> culprit = obstacleAt(baked, setback)) {
        cause = fmt::format("{} is in the way, so {}", inSentence(culprit->title), culprit->remedy());
        problem.object = culprit->object;
    } else if (edge.direction.y > steepSine) {
        cause = "the climb is too steep for this car. Make it gentler, or give the car more acceleration";
    } else {
        cause = fmt::format("cars do not get through the gate at {}. Move or widen it with the Waypoint tool",
                            placeOf(gate));
    }
    // A car that has missed a gate may drive a long way before it gives up.
    if (!isWet && !hasFallen && setback.route->distanceToEdge(setback.edge, setback.position) > cellSize) {
        problem.position = gate;
    }
    problem.message = fmt::format("{} past here{}: {}", doesAnyFinish ? "Some drivers never get" : "No driver gets",
                                  setback.route == level.routeHome.get() ? " on the way home" : "", cause);
    return problem;
}

} // namespace

std::optional<Problem> trialRace(const Baked& baked, const Task& task) {
    // More laps than fit in this would only show the same again.
    constexpr double longestRace = 60'000;
    const Level& level = baked.level;
    std::vector<Setback> setbacks;
    RaceState lone = lab::loneCar(level, level.car);
    SetbackWatch watch;
    lab::driveAlone(level, lone, task,
                    [&](const Racer& /*before*/, const Input& /*input*/) { watch.see(level, lone.slots[0]); });
    bool doesAnyFinish = lone.finished();
    if (!doesAnyFinish) {
        setbacks.push_back(watch.setback());
    }
    RaceSetup setup{.laps = static_cast<int>(std::clamp<double>(longestRace / level.route->length, 1, level.laps))};
    do {
        doesAnyFinish = raceFullGrid(level, setup, task, setbacks) || doesAnyFinish;
    } while (level.playsFetch() && setbacks.empty() && std::cmp_less(++setup.seed, level.rounds));
    if (setbacks.empty() || task.isCancelled()) {
        return std::nullopt;
    }
    return problemOf(baked, setbacks.front(), doesAnyFinish);
}

Problems verdictOn(const Baked& baked, const Task& task) {
    Problems problems = check(baked);
    if (const std::optional<Problem> problem =
            !hasErrors(problems) && hasWholeRoute(baked) ? trialRace(baked, task) : std::nullopt) {
        problems.insert(problems.begin(), *problem);
        dropDismissed(baked.track, problems);
    }
    return problems;
}

Result<Track> applyQuickFix(const Baked& baked, const Problem& problem, const QuickFix& fix, Random& random) {
    return fix.edit(baked, random).and_then([&](const Track& track) -> Result<Track> {
        const Baked fixed = bake(track, baked.assets, &baked);
        const Problems before = check(baked);
        const Problems after = check(fixed);
        const auto isIt = [&](const Problem& other) {
            return other.rule == problem.rule && other.position == problem.position && other.object == problem.object;
        };
        const auto errorsOf = [](const Problems& problems) {
            return std::ranges::count(problems, Severity::Error, &Problem::severity);
        };
        const auto refusal = [&](std::string_view why) {
            return fail(R"(Nothing was changed, because after "{}" {})", fix.label, why);
        };
        if (const auto count = std::ranges::count_if(after, isIt);
            count > 0 && count >= std::ranges::count_if(before, isIt)) {
            return refusal("the problem would still be there");
        }
        // One error may hide the next, as a gap in a road does.
        const Problems fresh = errorsBeyond(after, before, {});
        if (!fresh.empty() && (problem.severity != Severity::Error || errorsOf(after) > errorsOf(before))) {
            return refusal("there would be an " + describe(fresh.front()));
        }
        const Task task;
        if (!hasErrors(before) && hasWholeRoute(baked) && (!hasWholeRoute(fixed) || trialRace(fixed, task)) &&
            !trialRace(baked, task)) {
            return refusal("drivers would no longer finish");
        }
        return track;
    });
}

} // namespace chicane
