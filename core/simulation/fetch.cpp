#include "core/simulation/fetch.h"

namespace chicane {
namespace {

/// A paper roll is forgiving: brushing past it is enough.
constexpr double pickupReach = prizeRadius + 2;
constexpr double touchingGap = 0.6;
/// A chaser turns round only once the carrier is this far behind it, so that it does not dither.
constexpr double turningMargin = 20;

MovingBox boxOf(Racer& racer) {
    return MovingBox::of(racer.car.body, chassisHalfSize, racer.spec.mass);
}

bool areTouching(Racer& first, Racer& second) {
    if (lengthSquared(first.car.body.position - second.car.body.position) > squared(3 * chassisHalfSize.z)) {
        return false;
    }
    // Stepping from box to box closes in on their nearest points.
    const MovingBox firstBox = boxOf(first);
    const MovingBox secondBox = boxOf(second);
    Vec3 onFirst = first.car.body.position;
    Vec3 onSecond = second.car.body.position;
    for (int round = 0; round < 6; ++round) {
        onFirst = firstBox.nearestPoint(onSecond);
        onSecond = secondBox.nearestPoint(onFirst);
    }
    return glm::distance(onFirst, onSecond) < touchingGap;
}

void follow(const Level& level, Racer& racer, bool isHomeward, std::int32_t edge) {
    racer.isHomeward = isHomeward;
    racer.progress =
        progressAt(routeOf(level, racer), {edge, 0, racer.progress.current().passed}, racer.car.body.position);
    racer.driver = {racer.driver.skill, racer.driver.seed};
    racer.wrongWayTicks = 0;
}

void pickUp(const Level& level, RaceState& state) {
    const Vec3 prize = prizePosition(level, state);
    double nearest = pickupReach;
    for (int index = 0; index < state.racerCount; ++index) {
        Racer& racer = state.slots[index];
        if (lengthSquared(racer.car.body.position - prize) > squared(3 * chassisHalfSize.z)) {
            continue;
        }
        if (const double gap = glm::distance(boxOf(racer).nearestPoint(prize), prize); gap < nearest) {
            nearest = gap;
            state.prize.carrier = index;
        }
    }
    if (state.prize.carrier != noIndex) {
        Racer& carrier = state.slots[state.prize.carrier];
        carrier.score += pickupScore;
        state.events.add({EventKind::Prize, state.prize.carrier});
        follow(level, carrier, true, level.routeHome->waypoints.front().edgesOut.front());
    }
}

void steal(const Level& level, RaceState& state) {
    Racer& carrier = state.slots[state.prize.carrier];
    for (int index = 0; index < state.racerCount && !carrier.isGhost(); ++index) {
        Racer& thief = state.slots[index];
        if (&thief != &carrier && !thief.isGhost() && areTouching(thief, carrier)) {
            state.events.add({EventKind::Steal, index, noIndex, state.prize.carrier});
            state.prize = {index, 0, state.prize.steals + 1};
            // The gates that the prize has passed stay passed, however the thief got here.
            follow(level, thief, true, carrier.progress.current().edge);
            return;
        }
    }
}

/// Along the route, whichever way the racer is facing.
double distanceFromHome(const Level& level, const Racer& racer) {
    if (racer.isHomeward) {
        return remainingInLap(*level.routeHome, racer.progress);
    }
    const RouteEdge& edge = level.routeHome->edges[racer.progress.current().edge];
    return level.routeHome->remainingAfter(edge) + std::clamp(racer.progress.along, 0.0, edge.length);
}

void turnChasers(const Level& level, RaceState& state) {
    const Racer& carrier = state.slots[state.prize.carrier];
    const double carrierDistance = distanceFromHome(level, carrier);
    for (Racer& chaser : state.racers()) {
        const std::int32_t edge = chaser.progress.current().edge;
        const double lead = carrierDistance - distanceFromHome(level, chaser);
        // One that is only a little ahead on the way home does better to wait for the carrier than to turn back.
        const bool shouldTurn = chaser.isHomeward ? lead > 12 * turningMargin : lead < -turningMargin;
        if (&chaser != &carrier && shouldTurn && chaser.car.grounded() &&
            level.route->edges[edge].kind == EdgeKind::Road) {
            follow(level, chaser, !chaser.isHomeward, edge);
        }
    }
}

void rankByScore(const Level& level, RaceState& state) {
    std::array<std::pair<int, double>, maxRacers> keys;
    for (int index = 0; index < state.racerCount; ++index) {
        const Racer& racer = state.slots[index];
        const double own = distanceFromHome(level, racer);
        const bool isWaiting = state.prize.carrier == noIndex;
        keys[index] = {-racer.score,
                       isWaiting ? -own : std::abs(own - distanceFromHome(level, state.slots[state.prize.carrier]))};
        state.slots[index].place = 1;
    }
    for (int first = 0; first < state.racerCount; ++first) {
        for (int second = first + 1; second < state.racerCount; ++second) {
            ++state.slots[keys[second] < keys[first] ? first : second].place;
        }
    }
}

} // namespace

Vec3 prizePosition(const Level& level, const RaceState& state) {
    const std::int32_t carrier = state.prize.carrier;
    return (carrier == noIndex ? level.prize : state.slots[carrier].car.body.position) + up * prizeHeight;
}

void playFetch(const Level& level, RaceState& state) {
    Prize& prize = state.prize;
    if (prize.isDelivered) {
        return;
    }
    if (prize.carrier == noIndex) {
        pickUp(level, state);
    } else if (Racer& carrier = state.slots[prize.carrier]; carrier.progress.current().lap >= 1) {
        prize.isDelivered = true;
        carrier.score += deliveryScore;
        for (Racer& racer : state.racers()) {
            racer.finished = true;
        }
    } else {
        carrier.score += ++prize.heldTicks % ticksPerHoldingPoint == 0 ? 1 : 0;
        if (prize.heldTicks > graceTicks) {
            steal(level, state);
        }
        turnChasers(level, state);
    }
    rankByScore(level, state);
}

void Match::addRound(const RaceState& state) {
    ++roundsDone;
    for (int racer = 0; racer < state.racerCount; ++racer) {
        scores[racer] += state.slots[racer].score;
    }
}

int Match::placeOf(int racer, const RaceState& lastRound) const {
    const auto keyOf = [&](int index) { return std::pair(-scores[index], lastRound.slots[index].place); };
    int place = 1;
    for (int other = 0; other < lastRound.racerCount; ++other) {
        place += keyOf(other) < keyOf(racer) ? 1 : 0;
    }
    return place;
}

std::vector<Level> fetchLevelsFrom(std::span<const Level> levels, std::size_t first) {
    std::vector<Level> chosen;
    for (std::size_t count = 0; count < levels.size(); ++count) {
        if (const Level& level = levels[(first + count) % levels.size()]; level.playsFetch() && level.grid) {
            chosen.push_back(level);
        }
    }
    return chosen;
}

} // namespace chicane
