#include "core/analysis/lab/shortcuts.h"

#include "core/analysis/lab/shortcut_fixes.h"
#include "core/edits/objects/route_edits.h"

namespace chicane::lab {
namespace {

using Moment = HonestLap::Moment;
using Moments = std::span<const Moment>;

constexpr double leastSecondsSaved = 0.5;
/// Of the road, beyond the straight way across.
constexpr double leastDetour = 120;
constexpr int mostTrialsPerLink = 48;
/// The two runs are compared this long after they join, so that arriving sideways is paid for.
constexpr int momentsToSettle = 6;
/// From the road to either end of a beam.
constexpr double longestWayToBeam = 3 * cellSize;

/// A way to try from one moment of the honest lap to a later one.
struct Cut {
    int from = 0;
    int to = 0;
    Path via; ///< Empty for a straight line.
};

struct ProvedCut {
    Cut cut;
    Shortcut shortcut;
};

Input inputTowards(const Car& car, const Vec3& target, double mostSpeed) {
    const Vec3 ahead = unitOr(flat(target - car.body.position), car.body.forward());
    const double cosine = glm::dot(ahead, car.body.forward());
    const double toRight = glm::dot(ahead, rightOf(car.body.forward()));
    const double speed = std::min(mostSpeed, cosine > 0.9 ? infinity : 25 + 30 * std::max(0.0, cosine));
    return {std::clamp((speed - car.forwardSpeed()) / 2, -1.0, 1.0),
            cosine > 0 ? std::clamp(4 * toRight, -1.0, 1.0) : std::copysign(1.0, toRight)};
}

/// Flat out along the cut, then along the honest line at its speed.
std::optional<Shortcut> drive(const Level& level, Moments moments, const Cut& cut) {
    constexpr double nearEnough = 24;
    const int last = std::min<int>(cut.to + momentsToSettle, std::ssize(moments) - 1);
    const Body& goal = moments[last].car.body;
    RaceState state = loneCar(level, level.car);
    Racer& racer = state.slots[0];
    const Vec3& position = racer.car.body.position;
    racer.car = moments[cut.from].car;
    // The honest lap's level numbers its beams differently.
    racer.car.ride = {};
    racer.progress = moments[cut.from].progress;
    Shortcut shortcut{moments[cut.from].position(), moments[cut.to].position(), 0, state};
    const auto mostTicks = static_cast<std::uint32_t>((last - cut.from) * HonestLap::ticksPerMoment);
    auto via = cut.via.begin();
    for (int aim = cut.to; state.tick < mostTicks && racer.respawns == 0;) {
        if (aim == last && glm::dot(position - goal.position, goal.velocity) >= 0) {
            shortcut.secondsSaved = (mostTicks - state.tick) * stepSeconds;
            const bool counts = racer.progress.current().passed >= moments[last - 1].gatesPassed();
            return counts && shortcut.secondsSaved >= leastSecondsSaved ? std::optional(shortcut) : std::nullopt;
        }
        while (via != cut.via.end() && glm::distance(position, *via) < nearEnough) {
            ++via;
        }
        while (aim < last && glm::distance(position, moments[aim].position()) < nearEnough) {
            via = cut.via.end();
            ++aim;
        }
        const double mostSpeed = aim == cut.to ? infinity : glm::length(moments[aim].car.body.velocity) + 5;
        const Vec3& target = via != cut.via.end() ? *via : moments[aim].position();
        shortcut.inputs.push_back(inputTowards(racer.car, target, mostSpeed));
        shortcut.path.push_back(position);
        step(level, {shortcut.inputs.back()}, state);
    }
    return std::nullopt;
}

/// The first moment after this one at which more than this many further gates have been passed.
int momentPast(Moments moments, int first, int gates) {
    int end = first;
    while (end < std::ssize(moments) && std::abs(moments[end].gatesPassed() - moments[first].gatesPassed()) <= gates) {
        ++end;
    }
    return end;
}

/// From between two gates to further along that link, or to the next one if the line passes within the gate.
std::vector<Cut> straightCutsFrom(const Route& route, Moments moments, int first) {
    const int linkEnd = momentPast(moments, first, 0);
    const int end = momentPast(moments, first, 1);
    const RouteWaypoint& gate = route.waypoints[route.edges[moments[linkEnd - 1].progress.current().edge].to];
    const int stride = std::max(2, (end - first) / 32);
    std::vector<std::tuple<double, int, int>> detours;
    for (int from = first; from < linkEnd; from += stride) {
        for (int to = end - 1; to > from; to -= stride) {
            const Vec3& start = moments[from].position();
            const Vec3& finish = moments[to].position();
            // The grass is slower than the road.
            const double gain = moments[to].distance - moments[from].distance - 1.2 * glm::distance(start, finish);
            const bool counts = to < linkEnd || flatDistanceToSegment(start, finish, gate.position) < gate.gateReach;
            if (gain > leastDetour && counts) {
                detours.emplace_back(-gain, from, to);
            }
        }
    }
    std::ranges::sort(detours);
    std::vector<Cut> cuts;
    // Spread over the list, since the most tempting are often all behind one wall.
    for (std::size_t index = 0; index < detours.size(); index += detours.size() / mostTrialsPerLink + 1) {
        cuts.push_back({std::get<1>(detours[index]), std::get<2>(detours[index])});
    }
    return cuts;
}

std::optional<int> momentNear(Moments moments, const Vec3& place) {
    const auto miss = [&](const Moment& moment) { return glm::distance(moment.position(), place); };
    const auto nearest = std::ranges::min_element(moments, {}, miss);
    if (nearest == moments.end() || miss(*nearest) > longestWayToBeam) {
        return std::nullopt;
    }
    return static_cast<int>(nearest - moments.begin());
}

/// With run-ups and run-outs of several lengths.
std::vector<Cut> cutsThrough(const BeamPath& beam, Moments moments) {
    Path via;
    for (const double place : beam.places(12, 2)) {
        via.push_back(beam.frameAt(place).position);
    }
    const std::optional<int> entry = momentNear(moments, via.front());
    const std::optional<int> exit = momentNear(moments, via.back());
    std::vector<Cut> cuts;
    if (!entry || !exit || *entry >= *exit) {
        return cuts;
    }
    for (const int runUp : {2, 5, 8}) {
        for (const int runOut : {2, 5, 8}) {
            cuts.push_back({std::max(0, *entry - runUp), std::min<int>(*exit + runOut, std::ssize(moments) - 1), via});
        }
    }
    return cuts;
}

bool isOnRoute(const BeamPath& beam, const Route& route) {
    const Vec3 middle = beam.frameAt(static_cast<double>(beam.spec().pieceCount()) / 2).position;
    const auto isCarriedThere = [&](const LinePoint& point) {
        return point.carried && glm::distance(point.position, middle) < beam.spec().radius + roadWidth;
    };
    return std::ranges::any_of(route.line, isCarriedThere);
}

/// The best first. Of several that leave out the same stretch of road, only the best is kept.
std::vector<ProvedCut> distinctCuts(std::vector<ProvedCut> all) {
    std::ranges::stable_sort(all, std::greater{}, [](const ProvedCut& proved) { return proved.shortcut.secondsSaved; });
    std::vector<ProvedCut> kept;
    for (ProvedCut& proved : all) {
        const auto overlaps = [&](const ProvedCut& other) {
            return proved.cut.from < other.cut.to && other.cut.from < proved.cut.to;
        };
        if (std::ranges::none_of(kept, overlaps)) {
            kept.push_back(std::move(proved));
        }
    }
    return kept;
}

} // namespace

Cheats findCheats(const Baked& baked, Task& task) {
    if (baked.track.waypoints.empty()) {
        return {};
    }
    const Level& level = baked.level;
    Track honestTrack = clearWaypoints(baked.track).value();
    std::vector<const BeamPath*> strayBeams;
    for (const auto& beam : level.beams) {
        if (!isOnRoute(*beam, *level.route)) {
            strayBeams.push_back(beam.get());
            honestTrack.beams.erase(beam->spec().id);
        }
    }
    const Result<Baked> road = finishBake(bakeQuickly(honestTrack, baked.assets, &baked), task);
    if (!road || road->level.route->empty() || !road->level.grid) {
        return {};
    }
    const HonestLap lap = driveHonestly(road->level, *level.route, task);
    const Moments moments = lap.moments;

    std::vector<ProvedCut> proved;
    const auto tryAll = [&](const std::vector<Cut>& cuts) {
        for (auto cut = cuts.begin(); cut != cuts.end() && !task.isCancelled(); ++cut) {
            if (std::optional<Shortcut> shortcut = drive(level, moments, *cut)) {
                proved.push_back({*cut, std::move(*shortcut)});
            }
        }
    };
    for (int first = 0; first < std::ssize(moments); first = momentPast(moments, first, 0)) {
        tryAll(straightCutsFrom(*level.route, moments, first));
    }
    for (const BeamPath* beam : strayBeams) {
        tryAll(cutsThrough(*beam, moments));
    }

    Cheats cheats{.missedGates = lap.missedGates};
    for (auto& [cut, shortcut] : distinctCuts(std::move(proved))) {
        const Moments skipped = moments.subspan(cut.from, cut.to - cut.from + 1);
        shortcut.gate = gateAgainst(baked, skipped);
        shortcut.wall = wallAgainst(level, shortcut.path, skipped);
        cheats.shortcuts.push_back(std::move(shortcut));
    }
    return cheats;
}

} // namespace chicane::lab
